// One piece, large: its sides and their shapes, its form, and what the analysis says of it.
import { $, isTyping, make, renewIfChanged } from "./dom.js";
import { showSides } from "./faces.js";
import { findingSignature, makeFinding } from "./findings.js";
import { showForm, typeIn, typedIn } from "./form.js";
import { figureOf, gallery } from "./gallery.js";
import { currentKey, game } from "./game.js";
import { mode, setMode } from "./modes.js";
import { bringIntoView } from "./place.js";
import { showShapes } from "./shapes.js";

const PIXELS = 900; // along a large picture's longer side, on an ordinary screen
const MOST_SIBLINGS = 100;
let item = null; // a piece; or an entry that has none, or none yet
let place = 0; // among the gallery's, for when a filter no longer has it

// With `typing`, that field of its form gets the focus; or with true, its first.
export function open(wanted, typing) {
  const arriving = mode() !== "opened";
  item = wanted;
  setMode("opened");
  drawOpened();
  if (typing) typeIn(typing);
  if (arriving || !$("opened").contains(document.activeElement) || $("form").contains(document.activeElement)) $("name").focus({ preventScroll: true });
}

const findOpenPiece = () => game.pieces.get(currentKey(item.key)) ?? [...game.pieces.values()].find((each) => item.entry && each.entry === item.entry);

export function drawOpened(onlyPictures) {
  if (mode() !== "opened") return;
  const { view } = game;
  item = { ...item, entry: currentKey(item.entry) };
  const piece = findOpenPiece();
  const unseen = view.lists.flatMap((list) => list.unseen).find((each) => each.entry === item.entry);
  item = { ...item, ...unseen, ...piece };
  const origin = item.deck?.origin ?? item.origin;
  // A row of a sheet is shown by the whole sheet.
  const shown = piece ?? (unseen?.left_out === false && view.decks.find((deck) => deck.origin === origin)?.pieces[0]);
  const number = gallery.items.findIndex((each) => (piece ? each.key === piece.key : each.entry === item.entry));
  place = number < 0 ? Math.ceil(place) - 0.5 : number;
  $("name").textContent = item.id ?? "";
  $("which").textContent = number < 0 ? "" : `${number + 1} of ${gallery.items.length}`;
  $("previous").disabled = place <= 0;
  $("next").disabled = place >= gallery.items.length - 1;
  $("large").classList.toggle("outdated", Boolean(view.stale || shown?.outdated));
  $("large").classList.toggle("analysed", view.decks.some((deck) => deck.origin === origin && deck.pieces.some((each) => each.captions.length)));
  if (shown) showSides($("large"), shown, { backs: true, dpi: dpiFor(shown.deck.size) });
  else $("large").replaceChildren();
  if (onlyPictures) return;
  showShapes(shown || null);
  showForm(item.entry, origin, open);
  drawSiblings(piece);
  drawVerdict(piece, unseen);
}

// The small pieces that the same entry prints beside this one.
function drawSiblings(piece) {
  const all = piece?.deck.small && piece.entry ? piece.deck.pieces : [];
  const [number, isOther] = [all.indexOf(piece), (each) => each.entry !== piece.entry];
  const following = all.slice(all.slice(0, number).findLastIndex(isOther) + 1);
  const fellows = following.slice(0, following.some(isOther) ? following.findIndex(isOther) : MOST_SIBLINGS);
  renewIfChanged($("fellows"), fellows.map((each) => [each.key, each.front]), () => fellows.map((each) => {
    const sides = make("button", { className: "sides", onclick: () => open(each) });
    showSides(sides, each, { plain: true });
    return sides;
  }));
}

// Resolves when the large pictures have loaded, or after 200 ms.
export const waitForLargePictures = () => Promise.race([
  Promise.allSettled([...$("large").querySelectorAll("img")].map((image) => image.decode())),
  new Promise((resolve) => setTimeout(resolve, 200)),
]);

const dpiFor = (size) => Math.min(600, Math.round((PIXELS * Math.min(2, devicePixelRatio) * 25.4) / Math.max(...size)));

function drawVerdict(piece, unseen) {
  const { view } = game;
  const own = view.findings.filter((each) => item.entry && each.entry === item.entry && !piece?.found.includes(each));
  const found = [...(piece?.found ?? []), ...own].filter((each) => !each.pinned);
  const state = view.stale ? (piece ? "The game has errors, so this is as it was before them." : "The game has errors, so this can't be drawn yet.")
    : piece?.outdated ? "An error keeps it from being drawn, so this is its last good picture."
    : unseen?.left_out ? "With a count of 0 it is left out of the game."
    : view.analysing ? "Working…" : found.length ? "" : "No findings.";
  $("verdict").classList.toggle("earlier", !game.settled);
  renewIfChanged($("verdict"), [state, piece?.captions, piece?.example, found.map(findingSignature)], () => [
    state && make("p", { className: "hint" }, state),
    piece?.captions.length && make("ul", {}, ...piece.captions.map((caption) => make("li", {}, caption))),
    piece?.example.length && make("div", { className: "example" }, "For example", make("pre", {}, piece.example.join("\n"))),
    ...found.map((each) => makeFinding(each)),
  ]);
}

function step(by) {
  const next = gallery.items[by > 0 ? Math.floor(place) + 1 : Math.ceil(place) - 1];
  if (next) open(next, typedIn());
}

// The gallery comes back at the piece that was last open.
export function leaveOpened() {
  const figure = item && (figureOf(item) ?? figureOf({ entry: item.entry }));
  showForm(null);
  showShapes(null);
  if (figure?.isConnected && mode() === "gallery") {
    bringIntoView(figure);
    if (document.activeElement !== $("search")) figure.querySelector("button").focus({ preventScroll: true });
  }
  $("large").replaceChildren();
  item = null;
}

// What is pinned at the bottom mustn't cover the field that is being typed in.
new ResizeObserver(() => {
  const field = document.activeElement;
  if (!field.matches("#opened :is(input, textarea, select)")) return;
  scrollBy(0, Math.max(0, field.getBoundingClientRect().bottom + 8 - $("pinned").getBoundingClientRect().top));
}).observe($("pinned"));
$("previous").onclick = () => step(-1);
$("next").onclick = () => step(1);
$("close").onclick = () => setMode("gallery");
addEventListener("keydown", (event) => {
  if (mode() !== "opened" || event.altKey || event.ctrlKey || event.metaKey) return;
  const by = { PageUp: -1, PageDown: 1, ...(isTyping(event) ? {} : { ArrowLeft: -1, ArrowRight: 1 }) }[event.key];
  if (by) (event.preventDefault(), step(by));
  else if (event.key === "Escape") isTyping(event) ? $("name").focus() : setMode("gallery");
});
