// What a drag or an arrow key makes of a shape's x, y, w and h. Distances are millimetres on the face.
const AXES = [["x", "w"], ["y", "h"]];

const isFree = (shape, key) => "number" in shape.values[key];

// A grip is the edge that is held on each axis: -1, 1, or 0 for neither. With none, the whole shape moves.
export function canHold(shape, grip) {
  if (!grip) return AXES.some(([start]) => isFree(shape, start));
  return AXES.every(([start, size], axis) => !grip[axis] || (isFree(shape, size) && (grip[axis] > 0 || isFree(shape, start))));
}

// By how much each of the four changes.
export function measureDrag(shape, box, grip, moved) {
  const by = { x: 0, y: 0, w: 0, h: 0 };
  AXES.forEach(([start, size], axis) => {
    if (!grip) by[start] = isFree(shape, start) ? moved[axis] : 0;
    else by[size] = Math.max(grip[axis] * moved[axis], Math.min(0, 1 - box[axis + 2]));
    if (grip?.[axis] < 0) by[start] = -by[size];
  });
  return by;
}

// The texts to write, each in the unit that it had.
export function formatDragged(shape, by) {
  // A size that was left out runs to the far edge, so a shape that moves must now be given it.
  const needed = AXES.filter(([start, size]) => by[start] && !shape.values[size].typed && isFree(shape, size)).map(([, size]) => size);
  return Object.fromEntries(Object.keys(by).filter((key) => by[key] || needed.includes(key)).map((key) => {
    const { number, unit, size } = shape.values[key];
    const places = size > 5 ? 2 : 1;
    return [key, `${Number((number + Number((by[key] / size).toFixed(places))).toFixed(4))}${unit}`];
  }));
}
