// The page shows one of these at a time. Its address says which, and what is open there, so a reload keeps it.
import { $ } from "./dom.js";

const MODES = ["gallery", "opened", "table", "settings", "sheets"];
const listeners = [];
let scrolled = 0;

export const mode = () => document.body.dataset.mode;
export const onMode = (listener) => listeners.push(listener);
// How to show each, given what follows it in the address. Each part puts its own here, so none need import another.
export const go = { gallery: () => setMode("gallery") };

export function setMode(next, subject = "") {
  const last = mode();
  const hash = next === "gallery" ? "" : `#${next}/${encodeURI(subject.toWellFormed())}`;
  if (hash !== location.hash) history[next === last ? "replaceState" : "pushState"](null, "", location.search + hash);
  if (next === last) return;
  if (last === "gallery") scrolled = scrollY;
  document.body.dataset.mode = next;
  for (const id of MODES) $(id).hidden = id !== next;
  scrollTo(0, next === "gallery" ? scrolled : 0);
  for (const listener of listeners) listener(last);
}

export function followAddress() {
  const [, name, subject] = location.hash.match(/^#(\w+)\/(.*)/) ?? [];
  if (MODES.includes(name)) go[name](decodeURIComponent(subject));
  else go.gallery();
}

history.scrollRestoration = "manual";
addEventListener("popstate", followAddress);
