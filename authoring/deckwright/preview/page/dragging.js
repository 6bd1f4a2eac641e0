// The boxes over a large piece, by which a shape is chosen, moved and resized. Distances are millimetres on the face.
import { $, make } from "./dom.js";

const GRIPS = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
const NUDGES = { ArrowLeft: [-0.5, 0], ArrowRight: [0.5, 0], ArrowUp: [0, -0.5], ArrowDown: [0, 0.5] };
const SLACK = 4; // pixels, within which a drag is a click
const marks = new WeakMap(); // each box's

const area = (mark) => Math.abs(mark.box[2] * mark.box[3]);

// By how much x, y, w and h each change. A grip is the edge that is held on each axis: -1, 1, or 0 for neither.
function measureDrag(box, grip, moved) {
  const by = { x: 0, y: 0, w: 0, h: 0 };
  [["x", "w"], ["y", "h"]].forEach(([start, size], axis) => {
    if (!grip) by[start] = moved[axis];
    else by[size] = Math.max(grip[axis] * moved[axis], Math.min(0, 1 - box[axis + 2]));
    if (grip?.[axis] < 0) by[start] = -by[size];
  });
  return by;
}

// In a group that is turned, x and y run askew.
function untilt(by, { tilt }) {
  const [cos, sin] = [Math.cos((tilt * Math.PI) / 180), Math.sin((tilt * Math.PI) / 180)];
  return { ...by, x: by.x * cos + by.y * sin, y: by.y * cos - by.x * sin };
}

// `shapes` has the piece's `size`, the marks of its `sides`, the `chosen` key, that key as `listed` if it was
// chosen from the list, and each key's `parents`. It is told to `choose` a key, and to `move` a mark.
export function makeOverlay(shapes) {
  let dragging = false, cancel = null;

  function draw() {
    if (dragging) return;
    [...$("large").children].forEach((face, side) => {
      const layer = face.children[2] ?? face.appendChild(make("div", { className: "marks", tabIndex: -1, onpointerdown, onkeydown }));
      // The smallest on top, so that each can be reached.
      layer.replaceChildren(...(shapes.sides[side] ?? []).toSorted((one, other) => area(other) - area(one)).map(makeBox));
    });
  }

  function makeBox(mark) {
    const box = make("div", { className: "mark" });
    marks.set(box, mark);
    placeBox(box, mark, { x: 0, y: 0, w: 0, h: 0 });
    if (mark.key !== shapes.chosen) return box;
    box.classList.add("chosen", shapes.canMove(mark) ? "movable" : "fixed");
    const canResize = mark.is_free && shapes.canMove(mark) && !mark.turn && mark.box[2] >= 0 && mark.box[3] >= 0;
    if (canResize) box.append(...GRIPS.map((grip) => make("i", { grip, "--across": grip[0], "--down": grip[1], "data-grip": grip.join() })));
    return box;
  }

  function placeBox(box, mark, by) {
    const [x, y, w, h] = mark.box.map((each, number) => each + by["xywh"[number]]);
    const [width, height] = shapes.size;
    const shares = { left: Math.min(x, x + w) / width, top: Math.min(y, y + h) / height, width: Math.abs(w) / width, height: Math.abs(h) / height };
    for (const [name, share] of Object.entries(shares)) box.style[name] = `${100 * share}%`;
    box.style.rotate = `${mark.turn}deg`;
  }

  // A stack or a row places its own parts, so dragging one of those moves the whole.
  function findFree(mark, layer) {
    const all = [...layer.children].map((box) => marks.get(box));
    while (mark && !mark.is_free) mark = all.find((each) => each.key === shapes.parents.get(mark.key));
    return mark && shapes.canMove(mark) ? mark : null;
  }

  function onpointerdown(down) {
    if (down.button) return;
    const layer = down.currentTarget;
    const { grip } = down.target;
    const hits = document.elementsFromPoint(down.clientX, down.clientY).filter((each) => marks.has(each)).map((each) => marks.get(each));
    const smallest = hits.toSorted((one, other) => area(one) - area(other))[0];
    // What was chosen from the list is dragged from anywhere within it, since others may cover it.
    const held = grip ? marks.get(down.target.parentElement) : hits.find((each) => each.key === shapes.listed) ?? smallest;
    if (!held) return shapes.choose("");
    const mark = findFree(held, layer);
    const face = layer.getBoundingClientRect();
    // An edge may go into the bleed, but a shape that left the face would seem lost.
    const clamp = (at, least, most) => (grip ? at : Math.max(least, Math.min(most, at)));
    let by = null;
    layer.focus({ preventScroll: true });
    layer.setPointerCapture(down.pointerId);
    down.preventDefault();
    layer.onpointermove = (event) => {
      const moved = [clamp(event.clientX, face.left, face.right) - down.clientX, clamp(event.clientY, face.top, face.bottom) - down.clientY];
      if (!mark || (!by && Math.hypot(...moved) < SLACK)) return;
      if (!by) shapes.choose(mark.key);
      dragging = true;
      cancel = () => layer.onpointercancel({});
      by = measureDrag(mark.box, grip, moved.map((pixels) => (pixels * shapes.size[0]) / face.width));
      for (const box of layer.querySelectorAll(".chosen")) placeBox(box, marks.get(box), by);
    };
    layer.onpointerup = layer.onpointercancel = (event) => {
      layer.onpointermove = layer.onpointerup = layer.onpointercancel = null;
      [dragging, cancel] = [false, null];
      if (by && event.type === "pointerup") shapes.move(mark, untilt(by, mark));
      else shapes.choose(grip || by ? shapes.chosen : smallest.key);
    };
  }

  function onkeydown(event) {
    const chosen = event.currentTarget.querySelector(".chosen");
    const mark = chosen && findFree(marks.get(chosen), event.currentTarget);
    const nudge = NUDGES[event.key];
    if (!chosen || !((nudge && mark) || event.key === "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    if (nudge) shapes.move(mark, untilt(measureDrag([], null, nudge), mark), "nudge");
    else if (cancel) cancel();
    else shapes.choose("");
  }

  return { draw };
}
