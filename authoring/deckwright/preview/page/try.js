// Try it: a position is dealt, a person answers, the rules judge that, and only then the solver answers.
import { $, make, onEnter, renewIfChanged } from "./dom.js";
import { showSides } from "./faces.js";
import { game, saveId } from "./game.js";
import { tryOrNotify } from "./notices.js";
import { ask } from "./server.js";

const TO_FILL = { _: "1", "?": "2" }; // each with the look that it has in a form
let deals = 0, asks = 0, save = null;
let position = { values: [], blanks: [] };

const question = () => [...new FormData($("question"))];

// An answer was for the game as it was, so it goes with any save.
export function drawTry() {
  $("try").hidden = !game.view.playable;
  if (!deals || !$("try").open) return;
  if (save === saveId()) return drawPosition();
  save = saveId();
  loadPosition();
}

async function deal() {
  const dealt = await tryOrNotify("The deal", () => ask("/deal", { seed: deals + 1 }));
  if (!dealt) return;
  deals++;
  save = saveId();
  $("fields").replaceChildren(...Object.entries(dealt).map(([name, value]) =>
    make("label", {}, name.replaceAll("_", " "), make("input", { name, value, size: Math.max(16, value.length + 2) }))));
  $("attempt").reset();
  loadPosition();
}

async function loadPosition() {
  const mine = ++asks;
  $("answer").textContent = $("ruling").textContent = "";
  const reply = await ask("/position", question()).catch((failure) => ({ values: [], blanks: [], trouble: failure.message }));
  if (mine !== asks) return;
  position = reply;
  drawPosition();
  $("attempt").hidden = !reply.blanks.length;
  if (!reply.trouble) renewIfChanged($("blanks"), reply.blanks, () => reply.blanks.map(drawBlank));
  const remark = reply.trouble || (game.view.stale && "The game has errors, so this is played as it was before them.");
  if (remark) $("ruling").replaceChildren(make("p", { className: "remark" }, remark));
}

function drawPosition() {
  const fronts = position.values.map((value) => value.things.map((each) => game.pieces.get(each.piece)?.front));
  renewIfChanged($("dealt"), [position.values, fronts], () => position.values.flatMap(({ columns, things }) => {
    const side = Math.sqrt(things.length); // a larger square stays square
    const across = Number.isInteger(side) ? Math.max(side, columns) : columns;
    return columns ? [make("div", { className: "block", "--columns": across }, ...things.map(drawThing))] : things.map(drawThing);
  }));
}

function drawThing({ text, piece }) {
  if (!game.pieces.has(piece)) return make("b", { className: piece === undefined ? "letter" : "letter unknown" }, text);
  const sides = make("div", { className: "sides" });
  showSides(sides, game.pieces.get(piece), { plain: true });
  return sides;
}

function drawBlank({ label, rows }) {
  if (!rows.length) return make("label", {}, label, make("input", { autocomplete: "off" }));
  const spaces = rows.flatMap((row, r) => row.map((mark, c) => (mark in TO_FILL
    ? make("input", { className: `space mark-${TO_FILL[mark]}`, maxLength: 4, autocomplete: "off", placeholder: mark === "?" ? mark : "", "aria-label": `${label}, row ${r + 1}, column ${c + 1}` })
    : make("span", { className: mark === "." ? "" : "space mark-letter" }, mark !== "." && mark))));
  return make("div", {}, label, make("div", { className: "spaces", "--columns": rows[0].length }, ...spaces));
}

// To the next space, unless what is typed may yet become a group that was rolled, such as QU.
function moveOn(space) {
  const rolled = position.values.flatMap((value) => value.things.filter((each) => !("piece" in each)).map((each) => each.text));
  const spaces = [...$("blanks").querySelectorAll("input.space")];
  const [typed, next] = [space.value.toUpperCase(), spaces[spaces.indexOf(space) + 1]];
  if (!next || rolled.some((face) => face !== typed && face.startsWith(typed))) return;
  next.focus();
  next.select();
  if ([...space.value].length < 2 || rolled.includes(typed)) return;
  [space.value, next.value] = [space.value.slice(0, -1), space.value.slice(-1)];
  moveOn(next);
}

// A grid is answered as one is typed in a file.
function answerTo({ rows }, element) {
  const typed = [...element.querySelectorAll("input")].map((input) => input.value.trim());
  const space = (mark) => (mark in TO_FILL && typed.shift()) || mark;
  return rows.length ? rows.map((row) => row.map(space).map((each) => ([...each].length > 1 ? `(${each})` : each)).join("")).join("/") : typed[0];
}

// Gives the reply, unless the position has changed meanwhile.
async function askAboutPosition(path, more = []) {
  const mine = asks;
  const reply = await ask(path, [...question(), ...more]).catch((failure) => ({ error: failure.message }));
  return mine === asks && reply;
}

$("deal").onclick = deal;
$("try").ontoggle = () => $("try").open && (deals ? drawTry() : deal());
$("question").oninput = loadPosition;
// Enter goes on to the answer that is to be tried. It mustn't give that away.
$("question").onsubmit = (event) => event.preventDefault();
onEnter($("fields"), () => $("blanks").querySelector("input")?.focus());
$("blanks").onkeydown = ({ key, target }) => {
  const spaces = [...$("blanks").querySelectorAll("input.space")];
  // The key then deletes what is in the space before.
  const before = key === "Backspace" && !target.value && spaces[spaces.indexOf(target) - 1];
  if (before) (before.focus(), before.select());
};
$("reveal").onclick = async () => {
  const reply = await askAboutPosition("/solve");
  if (reply && !position.trouble) $("answer").textContent = reply.answer ?? reply.error;
};
$("attempt").oninput = (event) => {
  $("ruling").replaceChildren();
  if (event.target.matches(".space") && event.data && !event.isComposing) moveOn(event.target);
};
$("attempt").onsubmit = async (event) => {
  event.preventDefault();
  const reply = await askAboutPosition("/judge", position.blanks.map((each, number) => ["(answer)", answerTo(each, $("blanks").children[number])]));
  if (!reply) return;
  $("ruling").replaceChildren(reply.error ? make("p", { className: "remark" }, reply.error)
    : make("div", { className: `finding ${reply.stands ? "good" : "error"}` },
      make("span", { className: "place" }, reply.stands ? "It stands." : "It doesn't stand."), ...reply.reasons.map((each) => make("p", {}, each))));
};
