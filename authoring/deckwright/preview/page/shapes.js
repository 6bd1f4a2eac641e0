// The layouts of the open piece: the list of their shapes, the chosen one's form, and the choice of another layout.
import { $, button, make, renewIfChanged, setOptions, showDialog } from "./dom.js";
import { makeOverlay } from "./dragging.js";
import { edit, onceButton } from "./edits.js";
import { makeImage, setImagePath } from "./faces.js";
import { makeForm } from "./form.js";
import { canEdit, noteAddress, saveId } from "./game.js";
import { ask, enqueue } from "./server.js";

const NOTHING = { layouts: [], tops: [], sides: [], looks: [], unprinted: [] };
const SIDES = ["Front", "Back"];

let piece = null, alone = ""; // the name of a layout that is open with no piece
let known = NOTHING;
let chosen = "", listed = "", wantedLine = 0; // a shape's key, or its layout's
let waiting = false, runs = 0;

const form = makeForm($("shape-form"));
const layoutOf = (key) => known.layouts.find((layout) => layout.name === key.split("/")[1]);
const shapeOf = (key) => layoutOf(key)?.shapes.find((shape) => shape.key === key);
const hasChosen = () => Boolean(shapeOf(chosen)) || layoutOf(chosen)?.key === chosen; // Undo may have taken it away
const isEditable = (key) => canEdit() && layoutOf(key)?.locked === "";

const overlay = makeOverlay({
  get size() { return piece.deck.size; },
  get sides() { return piece && canShowMarks() ? known.sides : []; },
  get chosen() { return chosen; },
  get listed() { return listed === chosen && listed; },
  get parents() { return new Map(known.layouts.flatMap((layout) => layout.shapes.map((shape) => [shape.key, shape.parent]))); },
  canMove: (mark) => isEditable(mark.key),
  choose: (key) => (key && showTab("layout"), choose(key)),
  move: (mark, by, run) => change("Moving the shape", { do: "drag", key: mark.key, mark, by, run: run && `${run} ${runs}` }),
});
const canShowMarks = () => known.piece === piece.key;

export const shapesChanged = new EventTarget(); // it sends "change"
export const isUnprinted = (field) => known.unprinted.includes(field) && isEditable(`layout/${known.tops[0]}`);
export const putField = (field) => add({ field }, `layout/${known.tops[0]}`);

export function showTab(name) {
  for (const tab of $("tabs").children) tab.ariaPressed = tab.dataset.tab === name;
  $("opened").dataset.tab = name;
}

// With no piece, it shows one `layout` by its name. The shape at a `line` of that is then chosen.
export function showShapes(opened, layout = "", line = 0) {
  [piece, alone] = [opened, layout];
  wantedLine ||= line;
  if (waiting) return;
  waiting = true;
  enqueue(async () => {
    waiting = false;
    const key = piece?.key ?? "";
    known = { ...NOTHING, piece: key, ...(await ask("/shapes", { piece: key, layout: alone }).catch(() => ({}))) };
    for (const shape of known.layouts.flatMap((layout) => layout.shapes)) noteAddress(shape.key, shape.address);
    const named = wantedLine && layoutOf(`/${alone}`);
    if (named) chosen = (named.shapes.findLast((shape) => shape.line <= wantedLine) ?? named).key;
    wantedLine = 0;
    draw();
    shapesChanged.dispatchEvent(new Event("change"));
  });
}

function choose(key) {
  if ($("shape-form").contains(document.activeElement)) document.activeElement.blur(); // which saves it, for the last shape
  chosen = key;
  runs++;
  draw();
}

async function change(topic, asked) {
  const done = await edit(topic, asked);
  if (done?.key) chosen = listed = done.key;
  showShapes(piece, alone);
  return done;
}

async function add(what, key = hasChosen() ? chosen : known.layouts[0].key) {
  const side = Math.max(0, known.sides.findIndex((marks) => marks.some((mark) => layoutOf(mark.key) === layoutOf(key))), known.tops.indexOf(layoutOf(key).name));
  if (await change("Adding the shape", { do: "add-shape", key, piece: piece.key, side, ...what })) showTab("layout");
}

function draw() {
  const [layout, shape] = [layoutOf(chosen), shapeOf(chosen)];
  const isThere = hasChosen();
  overlay.draw();
  $("tabs").hidden = !known.layouts.length;
  renewIfChanged($("shapes"), known.layouts, () => known.layouts.map(listShapes));
  $("shapes").value = isThere ? chosen : "";
  form.show(isThere ? chosen : "");
  $("about-shape").textContent = describe(isThere ? layout : known.layouts[0], shape);
  const siblings = layout?.shapes.filter((each) => each.parent === shape?.parent) ?? [];
  const isFree = Boolean(shape) && isEditable(chosen);
  $("shape-tools").hidden = !canEdit();
  Object.entries({ up: shape !== siblings[0], down: shape !== siblings.at(-1), remove: true }).forEach(([name, can]) => (tools[name].disabled = !(isFree && can)));
  const holder = shape?.label.match(/^(group|stack|row)\b/)?.[0];
  const kinds = (known.layouts[0]?.kinds ?? []).map((kind) => [kind, kind]);
  setOptions(tools.add, [["", holder ? `Add to this ${holder}…` : "Add a shape…"], ...kinds, ...known.unprinted.map((field) => [`=${field}`, `the field ${field}`])], "");
  tools.add.disabled = !piece || !isEditable(isThere ? chosen : known.layouts[0]?.key ?? "");
  renewIfChanged($("looks"), [known.looks, canEdit()], () => known.looks.map((looks, side) =>
    canEdit() && looks.length > 1 && button(`Choose the ${SIDES[side].toLowerCase()}…`, () => chooseLook(side))));
}

function listShapes(layout) {
  const side = SIDES[known.tops.indexOf(layout.name)] ?? "Within";
  const options = layout.shapes.map((shape) => new Option("\u2003".repeat(shape.depth) + shape.label, shape.key));
  return make("optgroup", { label: `${side}: ${layout.built_in ? `the built-in ${layout.built_in}` : layout.file ?? layout.name}` }, new Option("the whole face", layout.key), ...options);
}

function describe(layout, shape) {
  if (!layout || !canEdit()) return "";
  if (layout.locked) return `This layout can't be edited here: ${layout.locked}`;
  const mark = known.sides.flat().find((each) => each.key === shape?.key);
  const how = !shape ? "Click a shape on the piece, or in this list. A later one is drawn over an earlier."
    : !mark ? "It isn't drawn on this piece."
    : mark.is_free ? "Drag it or its edges, or click it and use the arrow keys." : "Its stack or row places it. Dragging it moves the whole.";
  return `${how} ${layout.built_in ? `The first change copies this layout to ${layout.file}.` : "A change is made on every piece that has this layout."}`;
}

async function chooseLook(side) {
  const { key } = piece;
  const choices = known.looks[side].map((layout) => {
    const image = layout !== "none" && makeImage("", false);
    if (image) setImagePath(image, `/picture/look.png?${new URLSearchParams({ piece: key, side, layout, dpi: Math.round(9000 / Math.max(...piece.deck.size)), save: saveId() })}`);
    return make("button", { type: "button", onclick: () => dialog.close(layout), ariaPressed: layout === (piece.layouts[side] ?? "none") }, image, make("span", {}, layout));
  });
  const dialog = showDialog(`The ${SIDES[side].toLowerCase()} of ${piece.deck.title}`, [make("div", { className: "choices of-look" }, ...choices)]);
  const layout = await dialog.closed;
  if (layout) change("Choosing the layout", { do: "look", piece: key, side, layout });
}

const reorder = (forward) => () => change("Moving the shape", { do: "reorder-shape", key: chosen, forward });
const tools = {
  add: make("select", { "aria-label": "Add a shape", onchange: ({ target: { value } }) => value && add(value[0] === "=" ? { field: value.slice(1) } : { kind: value }) }),
  up: button("Move up", reorder(false), { title: "Draw it earlier, and so behind the others" }),
  down: button("Move down", reorder(true), { title: "Draw it later, and so over the others" }),
  remove: onceButton("Delete the shape", () => change("Deleting the shape", { do: "delete-shape", key: chosen })),
};
$("shape-tools").append(...Object.values(tools));
$("shapes").onchange = () => choose((listed = $("shapes").value));
for (const tab of $("tabs").children) tab.onclick = () => showTab(tab.dataset.tab);
