// One piece, large: its sides and their shapes, its form, and what the analysis says of it.
import { $, isTyping, make, renewIfChanged } from "./dom.js";
import { edit, onceButton, saveTyping } from "./edits.js";
import { showSides } from "./faces.js";
import { findingSignature, makeFinding } from "./findings.js";
import { makeForm } from "./form.js";
import { figureOf, gallery } from "./gallery.js";
import { addressOf, currentKey, findPiece, game } from "./game.js";
import { go, mode, setMode } from "./modes.js";
import { notify } from "./notices.js";
import { bringIntoView } from "./place.js";
import { isUnprinted, putField, shapesChanged, showShapes, showTab } from "./shapes.js";

const PIXELS = 900; // along a large picture's longer side, on an ordinary screen
const MOST_SIBLINGS = 100;
// A piece; an entry that has none, or none yet; a rulebook or a box by its form's key, as `entry`; or a layout.
let item = null;
let place = 0; // among the gallery's, for when a filter no longer has it

const actions = make("div", { className: "actions" }, onceButton("Duplicate", () => leave("Copying", "duplicate")), onceButton("Delete", remove));
const form = makeForm($("form"), { actions, drawn: drawFieldButtons });

// `wanted` may also be what the page's address has. With `typing`, that field gets the focus; or with true, the first.
go.opened = (wanted, typing) => {
  const arriving = mode() !== "opened";
  if (typeof wanted === "string") wanted = wanted.startsWith("layout/") ? { layout: wanted.slice(7) } : game.pieces.get(wanted) ?? { entry: wanted };
  const user = wanted.layout && (findOpenPiece()?.layouts.includes(wanted.layout) ? item : findPiece((piece) => piece.layouts.includes(wanted.layout)));
  item = { ...user, ...wanted };
  if (arriving || typing || wanted.layout) showTab(wanted.layout ? "layout" : "fields");
  setMode("opened", findAddress());
  drawOpened();
  if (typing) form.typeIn(typing);
  if (arriving || !$("opened").contains(document.activeElement) || $("form").contains(document.activeElement)) $("name").focus({ preventScroll: true });
};

const formKeyOf = (each) => each.entry || each.deck?.form || "";
const findAddress = () => addressOf(currentKey(formKeyOf(item))) || item.key || `layout/${item.layout}`;

function findOpenPiece() {
  const key = item && currentKey(formKeyOf(item));
  return game.pieces.get(item?.key) ?? (key ? findPiece((each) => formKeyOf(each) === key) : undefined);
}

export function drawOpened(onlyPictures) {
  if (mode() !== "opened") return;
  const { view } = game;
  const piece = findOpenPiece();
  const entry = currentKey(formKeyOf(piece ?? item));
  const unseen = view.lists.flatMap((list) => list.unseen.map((each) => ({ ...each, origin: list.name }))).find((each) => each.entry === entry);
  item = { ...item, ...unseen, ...piece, entry };
  const origin = item.deck?.origin ?? item.origin;
  // A row of a sheet is shown by the whole sheet.
  const shown = piece ?? (unseen?.left_out === false && view.decks.find((deck) => deck.origin === origin)?.pieces[0]);
  const number = gallery.items.findIndex((each) => (piece ? each.key === piece.key : each.entry === entry));
  place = number < 0 ? Math.ceil(place) - 0.5 : number;
  setMode("opened", findAddress());
  $("name").textContent = item.id ?? item.layout ?? addressOf(entry).replace(/^.*?\/|~\w+$/g, "");
  $("which").textContent = number < 0 ? "" : `${number + 1} of ${gallery.items.length}`;
  $("previous").disabled = place <= 0;
  $("next").disabled = place >= gallery.items.length - 1;
  $("opened").classList.toggle("prose", entry.startsWith("prose/"));
  $("large").classList.toggle("outdated", Boolean(view.stale || shown?.outdated));
  $("large").classList.toggle("analysed", view.decks.some((deck) => deck.origin === origin && deck.pieces.some((each) => each.captions.length)));
  if (shown) showSides($("large"), shown, { backs: true, dpi: dpiFor(shown.deck.size) });
  else $("large").replaceChildren();
  if (onlyPictures) return;
  if (!entry) showTab("layout");
  showShapes(shown || null, item.layout, item.line);
  item.line = 0;
  form.show(entry, origin);
  drawSiblings(piece);
  drawVerdict(piece, unseen);
}

// The other pages of a rulebook, or the small pieces that the same entry prints beside this one.
function drawSiblings(piece) {
  const all = piece && ((piece.deck.small && piece.entry) || piece.deck.form) ? piece.deck.pieces : [];
  const [number, isOther] = [all.indexOf(piece), (each) => each.entry !== piece.entry];
  const following = all.slice(all.slice(0, number).findLastIndex(isOther) + 1);
  const fellows = all.length < 2 ? [] : following.slice(0, following.some(isOther) ? following.findIndex(isOther) : MOST_SIBLINGS);
  renewIfChanged($("fellows"), fellows.map((each) => [each.key, each.front]), () => fellows.map((each) => {
    const sides = make("button", { className: "sides", onclick: () => go.opened(game.pieces.get(each.key)) });
    showSides(sides, each, { plain: true, lazy: true, dpi: Math.min(150, Math.round(4000 / Math.max(...each.deck.size))) });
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
  const fileOf = (each) => each.place.replace(/:\d+$/, "");
  const isOwn = (each) => (piece?.deck.form.startsWith("prose/") ? fileOf(each) === fileOf(piece) : item.entry && each.entry === item.entry);
  const found = [...(piece?.found ?? []), ...view.findings.filter((each) => isOwn(each) && !piece?.found.includes(each))].filter((each) => !each.pinned);
  const state = view.stale ? (piece ? "The game has errors, so this is as it was before them." : "The game has errors, so this can't be drawn yet.")
    : piece?.outdated ? "An error keeps it from being drawn, so this is its last good picture."
    : unseen?.left_out ? "With a count of 0 it is left out of the game."
    : view.analysing ? "Working…" : !(piece || unseen) ? "The game has no such piece now." : found.length ? "" : "No findings.";
  $("verdict").classList.toggle("earlier", !game.settled);
  renewIfChanged($("verdict"), [state, piece?.captions, piece?.example, found.map(findingSignature)], () => [
    state && make("p", { className: "hint" }, state),
    piece?.captions.length && make("ul", {}, ...piece.captions.map((caption) => make("li", {}, caption))),
    piece?.example.length && make("div", { className: "example" }, "For example", make("pre", {}, piece.example.join("\n"))),
    ...found.map((each) => makeFinding(each)),
  ]);
}

// A field that no layout prints can be put on the piece from where it is typed.
function drawFieldButtons() {
  actions.hidden ||= Boolean(form.record?.address.key.includes("/")); // only an entry can be copied or deleted
  for (const [heading, { element }] of form.record?.fields ?? []) {
    const offered = element.querySelector(".put");
    if (!isUnprinted(heading)) offered?.remove();
    else if (!offered) element.append(onceButton("Put it on the card", () => putField(heading), { className: "put" }));
  }
}

// The form takes no typing meanwhile, since that would be meant for the entry that comes next.
async function leave(topic, verb) {
  const { record } = form;
  saveTyping();
  $("form").inert = record.leaving = true;
  const done = await edit(topic, () => ({ do: verb, ...record.address }));
  record.leaving = false;
  if (done) go.opened({ entry: done.key, origin: record.address.deck }, verb === "duplicate");
  else record.reload();
  return done;
}

async function remove() {
  const which = $("name").textContent;
  if (await leave("Deleting", "delete")) notify("Undo", `Deleted ${which}. Undo brings it back.`, { tone: "good" });
}

function step(by) {
  const next = gallery.items[by > 0 ? Math.floor(place) + 1 : Math.ceil(place) - 1];
  if (next) go.opened(next, form.typedIn());
}

// The gallery comes back at the piece that was last open.
export function leaveOpened() {
  const figure = item && (figureOf(item) ?? figureOf({ entry: item.entry }));
  form.show("");
  showShapes(null);
  if (figure?.isConnected && mode() === "gallery") {
    bringIntoView(figure);
    if (document.activeElement !== $("search")) figure.querySelector("button").focus({ preventScroll: true });
  }
  $("large").replaceChildren();
  item = null;
}

// A rulebook shows the page that is being typed on.
function followCaret({ target }) {
  if (!target.matches(".prose textarea") || !item.deck) return;
  const line = target.value.slice(0, target.selectionStart).split("\n").length;
  const page = findOpenPiece()?.deck.pieces.findLast((each, number) => !number || Number(each.place.split(":").at(-1)) <= line);
  if (!page || page.key === item.key) return;
  item = page;
  drawOpened();
}

for (const type of ["keyup", "click"]) $("form").addEventListener(type, followCaret);
shapesChanged.addEventListener("change", drawFieldButtons);
// What is pinned at the bottom mustn't cover the field that is being typed in.
new ResizeObserver(() => {
  const field = document.activeElement;
  if (!field.matches(":is(#opened, #settings, #table) :is(input, textarea, select):not(.prose *)")) return;
  scrollBy(0, Math.max(0, field.getBoundingClientRect().bottom + 8 - $("pinned").getBoundingClientRect().top));
}).observe($("pinned"));
$("previous").onclick = () => step(-1);
$("next").onclick = () => step(1);
addEventListener("keydown", (event) => {
  if (mode() !== "opened" || event.altKey || event.ctrlKey || event.metaKey || event.target.closest("dialog")) return;
  const paging = event.target.matches(".prose textarea") ? {} : { PageUp: -1, PageDown: 1 };
  const by = { ...paging, ...(isTyping(event) ? {} : { ArrowLeft: -1, ArrowRight: 1 }) }[event.key];
  if (by) (event.preventDefault(), step(by));
  else if (event.key === "Escape") isTyping(event) ? $("name").focus() : go.gallery();
});
