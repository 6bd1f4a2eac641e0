// A deck as a table. A cell is text until it has the focus, and is then a field like a form's.
import { $, button, fill, make, onEnter, renewIfChanged } from "./dom.js";
import { edit, onceButton, saveTyping } from "./edits.js";
import { showSides } from "./faces.js";
import { makeField } from "./field.js";
import { currentKey, findPiece, game, saveId } from "./game.js";
import { NO_SCHEMA } from "./inputs.js";
import { go, mode, setMode } from "./modes.js";
import { describeValue, notify } from "./notices.js";
import { ask, enqueue } from "./server.js";

const EMPTY = { columns: [], rows: [] };
// A spreadsheet puts quotes round a cell that has a line break or a tab in it.
const CELL = /(?:"((?:[^"]|"")*)"(?=[\t\n])|([^\t\n]*))([\t\n])/g;

let deck = "", table = EMPTY, newColumns = [];
let rows = new Map(); // each one's element, by its entry's key
let loadedFor = "", waiting = false;
let lastKey = "", wantedKey = ""; // the rows that had the focus last, and that will get it

go.table = (name) => {
  if (name !== deck) [deck, table, newColumns, rows, lastKey] = [name, EMPTY, [], new Map(), ""];
  setMode("table", name);
  draw();
  reload();
};

export function drawTable() {
  if (mode() !== "table") return;
  if (loadedFor !== saveId()) reload();
  markFindings();
  drawPiece();
}

function reload() {
  if (waiting) return;
  waiting = true;
  enqueue(async () => {
    [waiting, loadedFor] = [false, saveId()];
    const name = deck;
    const reply = await ask("/table", { deck }).catch((failure) => ({ ...table, trouble: failure.message }));
    if (name !== deck) return;
    table = reply;
    draw();
  });
}

function listColumns() {
  const typed = table.columns.map((column) => column.heading);
  return [...table.columns, ...newColumns.filter((heading) => !typed.includes(heading)).map((heading) => ({ heading, about: NO_SCHEMA }))];
}

function draw() {
  const columns = listColumns();
  $("table-title").textContent = game.view.decks.find((each) => each.origin === deck)?.title ?? deck;
  $("table-remark").textContent = table.trouble ?? table.locked ?? "";
  $("table-tools").hidden = Boolean(table.trouble || table.locked);
  name.hidden = addColumn.hidden = !table.is_open;
  renewIfChanged($("head"), columns.map((each) => each.heading), () => [make("td", {}), ...columns.map((each) => make("th", { scope: "col", title: each.about.description ?? "" },
    each.heading, !table.locked && makeRemover(`Empty the column ${each.heading}`, () => emptyColumn(each.heading))))]);
  const focused = $("rows").contains(document.activeElement) && document.activeElement;
  const old = new Map([...rows].map(([key, row]) => [currentKey(key), row]));
  rows = new Map(table.rows.map(({ key }) => [key, old.get(key) ?? makeRow(key)]));
  table.rows.forEach(({ key, values }, number) => drawRow(rows.get(key), columns, values, number));
  fill($("rows"), [...rows.values()]);
  if (focused && focused !== document.activeElement) focused.focus(); // its row has moved
  rows.get(wantedKey)?.children[1].focus();
  if (rows.has(wantedKey)) wantedKey = "";
  markFindings();
  drawPiece();
}

function makeRow(key) {
  const record = { address: { get key() { return (key = currentKey(key)); }, deck }, reload };
  const open = button("", () => go.opened({ entry: record.address.key, origin: deck }), { title: "Open it", tabIndex: -1 });
  const remove = makeRemover("Delete this row", () => change("Deleting", { do: "delete", ...record.address }, "Deleted a row."));
  return make("tr", { record, cellsByHeading: new Map() }, make("th", { scope: "row" }, open, !table.locked && remove));
}

const makeRemover = (title, act) => onceButton("×", act, { className: "clear", title, "aria-label": title, tabIndex: -1 });

async function change(topic, asked, done) {
  if ((await edit(topic, asked)) && done) notify("Undo", `${done} Undo brings it back.`, { tone: "good" });
  reload();
}

function emptyColumn(heading) {
  const empty = ({ key, values }) => (Object.hasOwn(values, heading) ? [{ key, was: { [heading]: values[heading] }, values: { [heading]: null } }] : []);
  newColumns = newColumns.filter((each) => each !== heading);
  return change("Emptying the column", () => ({ do: "paste", deck, rows: table.rows.flatMap(empty) }), `Emptied ${heading}.`);
}

function drawRow(row, columns, values, number) {
  row.firstChild.firstChild.textContent = number + 1;
  const cells = columns.map(({ heading, about }) => {
    const cell = row.cellsByHeading.get(heading) ?? row.cellsByHeading.set(heading, make("td", { tabIndex: 0 })).get(heading);
    cell.data = { heading, about, value: Object.hasOwn(values, heading) ? values[heading] : null, locked: table.locked };
    drawCell(cell);
    return cell;
  });
  fill(row, [row.firstChild, ...cells]);
}

function drawCell(cell) {
  const isInUse = cell.contains(document.activeElement) || (cell.field && document.querySelector("dialog"));
  if (cell.field?.busy || (cell.field && isInUse && cell.field.shows(cell.data))) return;
  const text = describeValue(cell.data.value);
  if (isInUse && !cell.data.locked) {
    cell.field = makeField(cell.parentElement.record, cell.data);
    cell.replaceChildren(cell.field.element);
    cell.field.focus()?.select?.();
  } else if (cell.field || cell.textContent !== text) {
    cell.field = null;
    cell.textContent = text;
  }
  cell.tabIndex = cell.field ? -1 : 0;
}

function markFindings() {
  for (const marked of $("rows").querySelectorAll("[data-finding]")) (delete marked.dataset.finding, (marked.title = ""));
  const said = [...game.view.findings.map((each) => [each.entry, each]), ...[...game.pieces.values()].flatMap((piece) => piece.found.map((each) => [piece.entry, each]))];
  for (const [key, finding] of said.reverse()) {
    const cell = rows.get(key)?.cellsByHeading.get(finding.field) ?? rows.get(key)?.firstChild;
    if (cell) [cell.dataset.finding, cell.title] = [finding.severity, `${finding.message}. ${finding.remedy}`];
  }
}

function drawPiece() {
  const key = currentKey(lastKey) || table.rows[0]?.key;
  const piece = findPiece((each) => each.entry === key);
  $("table-piece").classList.toggle("outdated", Boolean(game.view.stale || piece?.outdated));
  if (piece) showSides($("table-piece"), piece, { plain: true });
  else $("table-piece").replaceChildren();
}

function splitCells(text) {
  const pasted = [[]];
  for (const [all, quoted, plain, end] of text.replace(/\r\n?/g, "\n").replace(/\n?$/, "\n").matchAll(CELL)) {
    pasted.at(-1).push((plain ?? (/[\t\n"]/.test(quoted) ? quoted.replaceAll('""', '"') : all)).trim());
    if (end === "\n") pasted.push([]);
  }
  return pasted.slice(0, -1);
}

// Cells go down and to the right from this one. Under a row of the deck's headings, each goes to its own column.
async function paste(cell, pasted) {
  const columns = listColumns();
  const findColumn = (text) => columns.find((each) => each.heading.toLowerCase() === text.trim().toLowerCase());
  const named = pasted[0].map(findColumn);
  if (named.length === 1 && pasted[0][0].split(/[,;]/).filter(findColumn).length > 1) {
    return notify("Pasting", "Nothing was pasted, since that is a CSV file's text. Open it in a spreadsheet program, and copy its cells.");
  }
  const hasHeadings = pasted.length > 1 && (named.filter(Boolean).length > 1 || named[0] === columns[cell.cellIndex - 1]);
  const targets = hasHeadings ? pasted.shift().map((heading, number) => named[number] ?? (heading && { heading, about: NO_SCHEMA })) : columns.slice(cell.cellIndex - 1);
  if (pasted.some((cells) => cells.some((text, number) => text && !targets[number]))) {
    return notify("Pasting", "Nothing was pasted, since some cells have no column to go in. Add columns first, or copy the sheet's headings too.");
  }
  const first = cell.parentElement.sectionRowIndex;
  saveTyping();
  await enqueue(() => {});
  await enqueue(() => {}); // the reload that such a save asks for
  const changes = pasted.map((cells, number) => {
    const filled = cells.map((text, column) => [targets[column], text]).filter(([target]) => target);
    const values = Object.fromEntries(filled.map(([{ heading, about }, text]) => [heading, text || (about.blank ? "" : null)]));
    const row = table.rows[first + number];
    return row ? { key: row.key, values, was: Object.fromEntries(Object.entries(row.values).filter(([heading]) => Object.hasOwn(values, heading))) } : cells.some(Boolean) && { values };
  });
  change("Pasting", { do: "paste", deck, rows: changes.filter(Boolean) });
}

$("rows").addEventListener("focusin", ({ target }) => {
  const cell = target.closest("td");
  if (!cell) return;
  lastKey = cell.parentElement.record.address.key;
  if (target === cell) cell.field ? cell.field.focus() : drawCell(cell);
  drawPiece();
});
$("rows").addEventListener("focusout", ({ target }) => {
  const cell = target.closest("td");
  if (cell) setTimeout(() => drawCell(cell));
});
$("rows").addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  const cell = event.target.closest?.("td");
  if (!cell || table.locked || !/[\t\n]/.test(text) || event.target.closest(".list, .fields")) return;
  event.preventDefault();
  paste(cell, splitCells(text));
});
// Enter goes down, Shift-Enter breaks the line, and Escape takes the typing back.
// The arrows leave a cell from its first or last line.
$("rows").addEventListener("keydown", (event) => {
  const { target, key } = event;
  const cell = target.closest("td");
  // A cell that hasn't been typed in has nothing of its own to undo, so a paste can be undone from it.
  if ((event.ctrlKey || event.metaKey) && key.toLowerCase() === "z" && cell?.field?.isTouched === false) {
    event.preventDefault();
    return $(event.shiftKey ? "redo" : "undo").click();
  }
  if (!cell || event.isComposing || event.shiftKey || event.altKey || target.closest(".list, .fields, button")) return;
  if (key === "Escape") return cell.field?.revert();
  const isText = target.matches("textarea");
  const beyond = isText && { ArrowUp: target.value.slice(0, target.selectionStart), ArrowDown: target.value.slice(target.selectionEnd) }[key];
  const leaves = key === "Enter" || (["ArrowUp", "ArrowDown"].includes(key) && !target.matches("select, [list]") && !(isText && beyond.includes("\n")));
  if (!leaves) return;
  event.preventDefault();
  saveTyping();
  cell.parentElement[key === "ArrowUp" ? "previousElementSibling" : "nextElementSibling"]?.children[cell.cellIndex].focus();
});

const name = make("input", { "aria-label": "A new column's name", placeholder: "A new column's name" });
const addColumn = button("Add the column", () => {
  const heading = name.value.trim().replace(/\s+/g, " ");
  if (!heading) return name.focus();
  newColumns = [...new Set([...newColumns, heading])];
  name.value = "";
  draw();
  $("rows").firstChild.cellsByHeading.get(heading).focus();
});
const addRow = onceButton("Add a row", async () => {
  wantedKey = (await edit("Adding", { do: "add", deck }))?.key;
  reload();
});
onEnter(name, () => addColumn.click());
$("table-tools").append(addRow, name, addColumn);
