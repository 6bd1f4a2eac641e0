// The shapes of the open piece: click one for its lines in the layout, and drag it or its edges.
import { $, make, setOptions } from "./dom.js";
import { canHold, formatDragged, measureDrag } from "./dragging.js";
import { saveTyping } from "./edits.js";
import { tryOrNotify } from "./notices.js";
import { ask, enqueue, enqueueSave, send } from "./server.js";

const GRIPS = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
const NUDGES = { ArrowLeft: [-0.5, 0], ArrowRight: [0.5, 0], ArrowUp: [0, -0.5], ArrowDown: [0, 0.5] };
const SLACK = 4; // pixels, within which a drag is a click

let piece = null;
let known = { shapes: {}, sides: [] };
let chosen = ""; // a shape's name
let dragging = false, waiting = false, runs = 0;
const marks = new WeakMap(); // each box's

const list = make("select", { "aria-label": "Shape", onchange: () => choose(list.value) });
const [source, hint] = [make("pre", {}), make("p", { className: "hint" })];
const inputs = [..."xywh"].map((name) => make("input", { name, size: 8, onchange: ({ target: { value } }) => write(() => ({ [name]: value.trim() })) }));
const details = make("div", {}, source, make("div", { className: "fields" }, ...inputs.map((each) => make("label", {}, each.name, each))), hint);
$("shape").append(list, details);

export function showShapes(opened) {
  piece = opened;
  if (waiting) return;
  waiting = true;
  enqueue(() => ((waiting = false), load()));
}

async function load() {
  known = await ask("/shapes", { piece: piece?.key ?? "" }).catch(() => ({ shapes: {}, sides: [] }));
  if (!dragging) draw();
}

function choose(name) {
  if (details.contains(document.activeElement)) document.activeElement.blur(); // which saves it, for the last shape
  chosen = name;
  runs++;
  draw();
}

function draw() {
  [...$("large").children].forEach((face, side) => {
    const layer = face.children[2] ?? face.appendChild(make("div", { className: "marks", tabIndex: -1, onpointerdown, onkeydown }));
    // The smallest on top, so that each can be reached.
    const sorted = piece ? (known.sides[side] ?? []).toSorted((one, other) => area(other) - area(one)) : [];
    layer.replaceChildren(...sorted.map(makeBox));
  });
  const named = Object.entries(known.shapes).map(([name, shape]) => [name, `${shape.file}:${shape.line} ${shape.label}`]);
  $("shape").hidden = !named.length;
  setOptions(list, [["", "Click a shape to see its line in the layout"], ...named], chosen in known.shapes ? chosen : "");
  details.hidden = !(chosen in known.shapes);
  if (!details.hidden) describe(known.shapes[chosen]);
}

const area = (mark) => Math.abs(mark.box[2] * mark.box[3]);

function makeBox(mark) {
  const shape = known.shapes[mark.shape];
  const box = make("div", { className: "mark" });
  marks.set(box, mark);
  placeBox(box, mark, { x: 0, y: 0, w: 0, h: 0 });
  if (mark.shape !== chosen) return box;
  box.classList.add("chosen", canHold(shape) ? "movable" : "fixed");
  const upright = !mark.turn && mark.box[2] >= 0 && mark.box[3] >= 0;
  box.append(...GRIPS.filter((grip) => upright && canHold(shape, grip)).map((grip) =>
    make("i", { grip, "--across": grip[0], "--down": grip[1], "data-grip": grip.join() })));
  return box;
}

function placeBox(box, mark, by) {
  const [x, y, w, h] = mark.box.map((each, number) => each + by["xywh"[number]]);
  const [width, height] = piece.deck.size;
  const shares = { left: Math.min(x, x + w) / width, top: Math.min(y, y + h) / height, width: Math.abs(w) / width, height: Math.abs(h) / height };
  for (const [name, share] of Object.entries(shares)) box.style[name] = `${100 * share}%`;
  box.style.rotate = `${mark.turn}deg`;
}

function describe(shape) {
  const values = Object.entries(shape.values);
  const bound = values.filter(([, value]) => !("number" in value)).map(([key]) => key).join(", ");
  const shared = values.map(([, value]) => value.locked).find(Boolean);
  hint.textContent = shape.locked || (shared && `Not all of it can be edited here: ${shared}.`) ||
    (bound ? `Only plain numbers can be dragged, and not in a stack. Type ${bound} here.` : "Drag it or its edges, or use the arrow keys.");
  source.textContent = shape.source.map((line, number) => `${String(shape.line + number).padStart(3)}  ${line}`).join("\n");
  for (const input of inputs) {
    const { typed, locked } = shape.values[input.name];
    const beingTyped = input === document.activeElement && input.value !== input.defaultValue;
    if (!beingTyped && input.value !== typed) input.value = typed;
    Object.assign(input, { defaultValue: typed, disabled: Boolean(locked) });
  }
}

// `values` is asked only once the edits before it are done.
function write(values, run) {
  const name = chosen;
  saveTyping();
  tryOrNotify("Moving the shape", () => enqueueSave(async () => {
    const shape = known.shapes[name];
    try {
      if (!shape) throw new Error("The preview no longer shows that shape, so the change isn't saved.");
      await send({ do: "shape", file: shape.file, line: shape.at[0], column: shape.at[1], revision: shape.revision, values: values(shape), run });
    } finally {
      await load();
    }
  }));
}

function onpointerdown(down) {
  if (down.button) return;
  const layer = down.currentTarget;
  const { grip } = down.target;
  const hits = document.elementsFromPoint(down.clientX, down.clientY).filter((each) => marks.has(each)).map((each) => marks.get(each));
  const smallest = hits.toSorted((one, other) => area(one) - area(other))[0];
  // A group that was chosen from the list is dragged by any of its shapes.
  const held = hits.find((each) => each.shape === chosen && (known.shapes[chosen].holds || area(each) <= area(smallest)));
  const mark = grip ? marks.get(down.target.parentElement) : held ?? smallest;
  if (!mark) return choose("");
  const shape = known.shapes[mark.shape];
  const face = layer.getBoundingClientRect();
  const size = piece.deck.size[0] / face.width;
  // An edge may go into the bleed, but a shape that left the face would seem lost.
  const clamp = (at, least, most) => (grip ? at : Math.max(least, Math.min(most, at)));
  let by = null;
  if (mark.shape !== chosen) choose(mark.shape);
  layer.focus({ preventScroll: true });
  layer.setPointerCapture(down.pointerId);
  down.preventDefault();
  dragging = true;
  layer.onpointermove = (event) => {
    const moved = [clamp(event.clientX, face.left, face.right) - down.clientX, clamp(event.clientY, face.top, face.bottom) - down.clientY];
    if (!canHold(shape, grip) || (!by && Math.hypot(...moved) < SLACK)) return;
    by = measureDrag(shape, mark.box, grip, moved.map((pixels) => pixels * size));
    for (const box of layer.querySelectorAll(".chosen")) placeBox(box, marks.get(box), by);
  };
  layer.onpointerup = layer.onpointercancel = (event) => {
    layer.onpointermove = layer.onpointerup = layer.onpointercancel = null;
    dragging = false;
    if (by && event.type === "pointerup") write((now) => formatDragged(now, by));
    else choose(grip || by ? chosen : smallest.shape);
  };
}

function onkeydown(event) {
  const shape = known.shapes[chosen];
  const nudge = NUDGES[event.key];
  if (!shape || !((nudge && canHold(shape)) || event.key === "Escape")) return;
  event.preventDefault();
  event.stopPropagation();
  if (nudge) write((now) => formatDragged(now, measureDrag(now, [], null, nudge)), `nudge ${runs}`);
  else choose("");
}
