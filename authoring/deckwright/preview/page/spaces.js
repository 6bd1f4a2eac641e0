// A grid whose spaces are clicked. Each click gives a space the next mark; a key gives it a letter.
import { button, make } from "./dom.js";

const NOTHING = ".";
const LEAST = 5; // spaces on a side, so that most grids never move as they grow
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

const transposed = (rows) => (rows[0] ?? []).map((_, column) => rows.map((row) => row[column]));
const isEmpty = (row) => row.every((space) => space === NOTHING);

// Without the empty rows and columns round it.
export function trimGrid(rows) {
  const width = Math.max(0, ...rows.map((row) => row.length));
  const full = rows.map((row) => [...row, ...Array(width - row.length).fill(NOTHING)]);
  const cut = (lines) => lines.slice(Math.max(0, lines.findIndex((row) => !isEmpty(row))), lines.findLastIndex((row) => !isEmpty(row)) + 1);
  return transposed(cut(transposed(cut(full))));
}

// `marks` names the signs that a click goes through.
export function spacesInput(typed, marks, changed) {
  const cycle = [NOTHING, ...Object.keys(marks)];
  const grid = make("div", { className: "spaces", onkeydown, onpointerleave });
  const letter = make("input", { size: 3, maxLength: 4, oninput: (event) => (event.stopPropagation(), put(letter.value.trim().toUpperCase() || NOTHING, false)) });
  let rows = trimGrid(typed).length ? trimGrid(typed) : [[NOTHING]];
  let at = [0, 0];
  let pointing = false; // then it grows only right and down, so that no space moves from under the pointer

  function onpointerleave() {
    if (!pointing) return;
    pointing = false;
    draw(grid.contains(document.activeElement));
  }

  // It has an empty space on each side, to grow into.
  function widen() {
    for (const axis of [0, 1]) {
      const empty = () => Array(rows[0].length).fill(NOTHING);
      if (!pointing && !isEmpty(rows[0])) (rows.unshift(empty()), at[axis]++);
      while (!isEmpty(rows.at(-1)) || rows.length < LEAST) rows.push(empty());
      rows = transposed(rows);
    }
  }

  function draw(focus) {
    widen();
    grid.style.setProperty("--columns", rows[0].length);
    grid.replaceChildren(...rows.flatMap((row, r) => row.map((space, c) => {
      const kind = cycle.indexOf(space);
      const click = (event) => ((at = [r, c]), (pointing = event.detail > 0), put(cycle[(Math.max(0, kind) + 1) % cycle.length], true));
      return button(kind === 0 || kind === 1 ? "" : space, click, {
        className: `space mark-${kind < 0 ? "letter" : kind}`,
        onfocus: () => (at = [r, c]),
        tabIndex: r === at[0] && c === at[1] ? 0 : -1,
        "aria-label": `Row ${r + 1}, column ${c + 1}: ${kind ? marks[space] ?? space : "nothing"}`,
      });
    })));
    if (focus) grid.querySelector("[tabindex='0']").focus();
    if (document.activeElement !== letter) letter.value = cycle.includes(rows[at[0]][at[1]]) ? "" : rows[at[0]][at[1]];
  }

  function put(space, focus) {
    rows[at[0]][at[1]] = space;
    draw(focus);
    changed();
  }

  function onkeydown(event) {
    const step = STEPS[event.key];
    const typed = ["Backspace", "Delete"].includes(event.key) ? NOTHING : event.key;
    if (event.ctrlKey || event.metaKey || !(step || cycle.includes(typed) || /^\p{L}$/u.test(typed))) return;
    event.preventDefault();
    event.stopPropagation();
    pointing = false;
    if (!step) return put(typed.toUpperCase().length === typed.length ? typed.toUpperCase() : typed, true);
    if (rows[at[0] + step[0]]?.[at[1] + step[1]]) at = [at[0] + step[0], at[1] + step[1]];
    draw(true);
  }

  draw(false);
  const help = `Click a space for ${Object.values(marks).join(", again for ")}, and again to clear it. Or type a letter in it.`;
  const beside = make("div", {}, make("p", { className: "hint" }, help), make("label", {}, "Letters in this space ", letter));
  return { element: make("div", { className: "grid-input" }, grid, beside), read: () => trimGrid(rows) };
}
