// The game as a whole: the forms of game.yaml, and its decks, beside a few of its pieces.
import { $, button, fill, make, onEnter, renewIfChanged, setOptions, showDialog } from "./dom.js";
import { edit, onceButton } from "./edits.js";
import { showSides } from "./faces.js";
import { findingSignature, makeFinding } from "./findings.js";
import { makeForm } from "./form.js";
import { canEdit, game, saveId } from "./game.js";
import { go, mode, setMode } from "./modes.js";
import { notify, tryOrNotify } from "./notices.js";
import { ask, enqueue } from "./server.js";

const FIRST = "settings";
const MOST_SAMPLES = 4;

let settings = { sections: [], decks: [], kinds: [], general: [] };
let chosen = FIRST, wantedLine = 0, loadedFor = "", watched = "";
const form = makeForm($("settings-form"));

// It is given a form's key without its first part, or else a line of game.yaml.
go.settings = (wanted = "") => {
  wantedLine = typeof wanted === "number" ? wanted : 0;
  if (!wantedLine) chosen = wanted ? `${FIRST}/${wanted}` : FIRST;
  loadedFor = watched = "";
  setMode("settings", chosen.slice(FIRST.length + 1));
  scrollTo(0, 0);
  if (!wantedLine) form.show(chosen); // at once, so that no typing goes to the last one
  drawSettings();
};

export function drawSettings() {
  if (mode() !== "settings") return form.show(""), $("sample-pieces").replaceChildren();
  drawSamples();
  drawFindings();
  if (loadedFor === saveId()) return;
  loadedFor = saveId();
  enqueue(async () => {
    settings = await ask("/settings").catch((failure) => ({ ...settings, trouble: failure.message }));
    if (mode() === "settings") draw();
  });
}

// The key of the form that has this line of game.yaml.
function findPart(line) {
  const starts = [...settings.sections, ...settings.decks, ...settings.general.map((line) => ({ key: FIRST, line }))];
  return starts.filter((each) => each.line && each.line <= line).sort((one, other) => other.line - one.line)[0]?.key ?? FIRST;
}

function drawFindings() {
  const own = game.view.findings.filter((each) => !each.pinned && each.place.startsWith(`${settings.file}:`) && findPart(each.line) === chosen);
  if (game.settled || game.view.stale) renewIfChanged($("settings-findings"), own.map(findingSignature), () => own.map((each) => makeFinding(each)));
}

function draw() {
  const parts = [...settings.sections, ...settings.decks];
  if (wantedLine) return go.settings(findPart(wantedLine).slice(FIRST.length + 1));
  drawFindings();
  const part = parts.find((each) => each.key === chosen) ?? parts[0];
  const makeLink = (each) => button(each.title, () => go.settings(each.key.slice(FIRST.length + 1)), { ariaPressed: each === part });
  const hadFocus = $("parts").contains(document.activeElement);
  renewIfChanged($("parts"), [parts.map((each) => each.key), part?.key], () => [...settings.sections.map(makeLink), settings.decks.length && make("h2", {}, "Decks"), ...settings.decks.map(makeLink)]);
  if (hadFocus && !$("parts").contains(document.activeElement)) $("parts").querySelector("[aria-pressed=true]").focus();
  $("new-deck").hidden = !canEdit() || !settings.kinds.length;
  setOptions(kind, settings.kinds.map((each) => [each, each]));
  $("settings-title").textContent = part?.title ?? "Game";
  $("about-settings").textContent = settings.trouble ?? part?.about ?? "";
  form.show(part?.key ?? "");
  const hasEntries = game.view.lists.some((list) => list.name === part?.deck);
  renewIfChanged($("deck-tools"), [part?.key, hasEntries, part?.prose], () => [
    hasEntries && button("Show it as a table", () => go.table(part.deck)),
    part?.prose && button("Edit its text", () => go.opened({ entry: part.prose })),
    part?.is_removable && canEdit() && onceButton("Remove this deck…", () => removeDeck(part.deck)),
  ]);
}

function drawSamples() {
  const own = game.view.decks.filter((deck) => chosen === `${FIRST}/decks/${deck.origin}`);
  const pieces = (own.length ? own : game.view.decks).map((deck) => deck.pieces[0]).filter(Boolean).slice(0, MOST_SAMPLES);
  fill($("sample-pieces"), pieces.map((piece, number) => {
    const sides = $("sample-pieces").children[number] ?? make("button", { className: "sides" });
    sides.onclick = () => go.opened(piece);
    showSides(sides, piece, { backs: true, plain: true });
    return sides;
  }));
  $("sample-pieces").classList.toggle("outdated", Boolean(game.view.stale));
  // The server draws first whichever piece was last asked about.
  if (pieces.length && watched !== pieces[0].key) enqueue(() => ask("/shapes", { piece: (watched = pieces[0].key) })).catch(() => {});
}

async function removeDeck(deck) {
  const plan = await tryOrNotify("Removing the deck", () => enqueue(() => ask("/removal", { deck })));
  if (!plan) return;
  const list = make("ul", {}, ...[...plan, "Undo brings it all back."].map((each) => make("li", {}, each)));
  if (!(await showDialog(`Remove ${deck} from the game?`, [list], { remove: "Remove it" }).closed)) return;
  if (!(await edit("Removing the deck", { do: "remove-deck", deck }))) return;
  go.settings();
  notify("Undo", `Removed ${deck}. Undo brings it back.`, { tone: "good" });
}

const name = make("input", { "aria-label": "A new deck's name", placeholder: "A new deck's name" });
const kind = make("select", { "aria-label": "Its kind" });
const add = onceButton("Add the deck", async () => {
  if (!name.value.trim()) return name.focus();
  const done = await edit("Adding the deck", { do: "add-deck", name: name.value, kind: kind.value });
  if (!done) return;
  name.value = "";
  go.settings(done.key.slice(FIRST.length + 1));
});
onEnter(name, () => add.click());
$("new-deck").append(name, kind, add);
$("show-settings").onclick = () => (mode() === "settings" ? go.gallery() : go.settings());
