// Keeps the card that is at the top of the window there, while the page changes round it.
import { $ } from "./dom.js";

let held = null; // kept until the designer scrolls, or each zoom would slip back to the start of a row

const figures = () => [...$("decks").querySelectorAll("figure")];
const top = (figure) => figure.getBoundingClientRect().top - $("top").offsetHeight;

function findAnchor() {
  if (held?.figure.isConnected && Math.abs(held.scrolled - scrollY) < 2) return held;
  const all = figures();
  const figure = scrollY > 0 && all.find((each) => top(each) > -each.offsetHeight / 2);
  return figure && { figure, share: Math.min(0, top(figure) / figure.offsetHeight), gap: Math.max(0, top(figure)) };
}

export function keepScrollPlace(change) {
  const place = $("gallery").hidden ? null : findAnchor();
  const following = place && figures().slice(figures().indexOf(place.figure));
  change();
  const figure = place && following.find((each) => each.isConnected);
  if (figure) scrollBy(0, top(figure) - place.gap - place.share * figure.offsetHeight);
  held = figure ? { ...place, figure, scrolled: scrollY } : null;
}

export function bringIntoView(figure) {
  const room = innerHeight - $("top").offsetHeight;
  if (top(figure) < 0 || top(figure) + Math.min(figure.offsetHeight, room) > room) scrollBy(0, top(figure) - 12);
}
