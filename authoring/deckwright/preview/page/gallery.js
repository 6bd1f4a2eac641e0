// Every piece, by deck, as the search and the filters leave them.
import { $, button, counted, fill, make, renewIfChanged, setOptions } from "./dom.js";
import { edit, onceButton } from "./edits.js";
import { showSides } from "./faces.js";
import { findingSignature, makeFinding } from "./findings.js";
import { addEarlierFindings, canEdit, game } from "./game.js";
import { go } from "./modes.js";
import { ask } from "./server.js";

const PX_PER_MM = 96 / 25.4;
const MOST_NOTES = 2; // the rest are folded, so that the cards stay in sight

export const gallery = { items: [] }; // what is shown, in order
let elements = new Map(); // by key, so that a save redraws only what changed
let found = null; // the keys that the search matches, each with its rank
let notes = [];

export const figureOf = (item) => elements.get(item.key ?? item.entry);

export async function search() {
  const text = $("search").value;
  const keys = text.trim() && (await ask("/search", { text }).catch(() => ({ keys: [] }))).keys;
  if (text === $("search").value) found = keys ? new Map(keys.map((key, rank) => [key, rank])) : null;
}

export function drawGallery() {
  const { view } = game;
  $("gallery").style.setProperty("--mm", `${(PX_PER_MM * $("zoom").value) / 100}px`);
  offerFilters(view);
  const code = $("finding").value;
  const matches = (each) => ["", "*", each.code].includes(code);
  drawNotes(view, matches);

  const next = new Map();
  const reuse = (key, create) => next.set(key, elements.get(key) ?? create()).get(key);
  const rankOf = (item) => (found ? found.get(item.key ?? item.entry) : 0);
  const isWanted = (item) => (!code || item.found?.some(matches)) && rankOf(item) !== undefined;
  const listItems = ({ pieces, list }) =>
    [...pieces, ...(list?.unseen ?? []).map((each) => ({ ...each, origin: list.name }))].filter(isWanted).sort((one, other) => rankOf(one) - rankOf(other));
  const chosen = listSections(view).filter((each) => [each.name, ""].includes($("deck").value)).map((each) => ({ ...each, items: listItems(each) }));
  const sections = [];
  gallery.items = [];
  for (const { name, title, small, list, items } of chosen.filter((each) => each.items.length).sort((one, other) => rankOf(one.items[0]) - rankOf(other.items[0]))) {
    const section = reuse(`deck ${name}`, () => make("section", {}, make("div", { className: "heading" }), make("div", { className: "pieces" })));
    section.className = small ? "small" : "";
    const adds = canEdit() && list && !list.locked;
    renewIfChanged(section.firstChild, [title, adds, list?.name], () => [
      make("h2", {}, title),
      adds && onceButton("Add", () => add(list.name), { title: `Add to ${title}` }),
      list && button("Table", () => go.table(list.name), { title: `Show ${title} as a table` }),
    ]);
    fill(section.lastChild, items.map((item) => (item.key ? drawPiece(reuse(item.key, figure), item) : drawUnseen(reuse(item.entry, () => make("div", {})), item))));
    sections.push(section);
    gallery.items.push(...items);
  }
  fill($("decks"), sections);
  elements = next;
  $("matches").textContent = !code && !found ? "" : gallery.items.length ? `${counted(gallery.items.length, "piece")} found.` : "No piece matches.";
}

// Each deck with the list of its entries. A list whose entries are all left out has a section of its own.
function listSections(view) {
  const owner = (list) => view.decks.find((deck) => deck.origin === list.name && deck.pieces.some((each) => each.entry));
  const decks = view.decks.map((deck) => ({ ...deck, list: view.lists.find((list) => owner(list) === deck) }));
  return [...decks, ...view.lists.filter((list) => !owner(list)).map((list) => ({ name: list.name, title: list.name, pieces: [], list }))];
}

function offerFilters(view) {
  setOptions($("deck"), [["", "All"], ...new Map(view.decks.map((deck) => [deck.name, deck.title]))]);
  // The chosen code stays on offer when its last finding is mended, so that the page doesn't jump.
  const codes = new Set([...view.findings.map((each) => each.code), $("finding").value].filter((code) => code && code !== "*"));
  if (game.settled || !$("finding").length) setOptions($("finding"), [["", "All pieces"], ["*", "Any finding"], ...[...codes].sort().map((code) => [code, code])]);
}

function drawNotes(view, matches) {
  const beside = new Set(view.decks.flatMap((deck) => deck.pieces.flatMap((each) => each.findings)));
  const apart = view.findings.filter((each) => !each.pinned && !beside.has(each.number));
  notes = view.analysing ? addEarlierFindings(apart, notes) : apart;
  const shown = notes.filter(matches).sort((one, other) => one.severity.localeCompare(other.severity));
  const open = $("notes").querySelector("details")?.open ?? false;
  renewIfChanged($("notes"), shown.map(findingSignature), () => {
    const all = shown.map((each) => makeFinding(each, true));
    const rest = all.splice(MOST_NOTES);
    return [...all, rest.length && make("details", { open }, make("summary", {}, counted(rest.length, "more finding")), ...rest)];
  });
}

function figure() {
  return make("figure", {}, make("button", { className: "sides" }), make("figcaption", {}));
}

function drawPiece(element, piece) {
  const [sides, caption] = element.children;
  showSides(sides, piece, { lazy: true, backs: $("backs").checked, dpi: $("zoom").value * devicePixelRatio > 130 ? 300 : 150 });
  sides.onclick = () => go.opened(piece);
  element.classList.toggle("outdated", piece.outdated);
  const about = [piece.count > 1 && `× ${piece.count}`, piece.place, ...piece.captions, piece.outdated && "as it last could be drawn"];
  const found = piece.found.filter((each) => !each.pinned);
  renewIfChanged(caption, [piece.id, about, found.map(findingSignature)], () =>
    [make("b", {}, piece.id), ` ${about.filter(Boolean).join(" · ")}`, ...found.map((each) => makeFinding(each))]);
  return element;
}

function drawUnseen(element, item) {
  renewIfChanged(element, [item.id, item.left_out], () => [button(item.left_out ? `${item.id} × 0` : item.id, () => go.opened(item), { className: "unseen" })]);
  return element;
}

async function add(deck) {
  const done = await edit("Adding", { do: "add", deck });
  if (done) go.opened({ entry: done.key, origin: deck }, true);
}
