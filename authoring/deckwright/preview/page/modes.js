// The page shows the gallery, one piece opened, or the sheets. The browser's Back returns to the gallery.
import { $ } from "./dom.js";

const listeners = [];
let scrolled = 0;

export const mode = () => document.body.dataset.mode;
export const onMode = (listener) => listeners.push(listener);

export function setMode(next) {
  const last = mode();
  if (next === last) return;
  if (last === "gallery") scrolled = scrollY;
  if (last === "gallery" && !history.state?.away) history.pushState({ away: true }, "");
  document.body.dataset.mode = next;
  for (const id of ["gallery", "opened", "sheets"]) $(id).hidden = id !== next;
  scrollTo(0, next === "gallery" ? scrolled : 0);
  for (const listener of listeners) listener(last);
}

history.scrollRestoration = "manual";
addEventListener("popstate", () => setMode("gallery"));
