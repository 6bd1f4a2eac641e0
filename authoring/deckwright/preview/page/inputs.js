// An input for any value: its shape is the value's own, or else what its schema asks for.
// Each has an `element`, and `read`, which gives what was there unless it has been changed. Typing is heard by
// its events; any other change calls `changed`.
import { button, fill, make, onEnter } from "./dom.js";
import { game } from "./game.js";
import { choose } from "./pickers.js";

const LONG_LIST = 12;
const FEW_KEYS = 4; // of an object, which are then all shown
export const NO_SCHEMA = { types: [], choices: [], suggestions: [], required: [], blank: true };
let lists = 0;

export const findControl = (element) => element.querySelector("input, textarea, select:not([hidden])") ?? element;
const isBlank = (value) => !value || (typeof value === "object" && !Object.keys(value).length);

export function makeInput(value, about, changed) {
  about ??= NO_SCHEMA;
  const { types, item } = about;
  const only = (...wanted) => !value && types.length && types.every((type) => wanted.includes(type));
  if (about.lines) return linesInput(value, about);
  if (Array.isArray(value) || only("array") || (only("array", "string") && item?.types.join() === "string" && !about.choices.length)) {
    const items = value || [];
    const plain = items.every((each) => typeof each === "string" && each.trim() && !each.includes("\n"));
    return plain && !item?.pick && (items.length || !item?.types.includes("object")) ? wordsInput(items, about) : listInput(items, about, changed);
  }
  if ((value && typeof value === "object") || only("object")) return fieldsInput(value || {}, about, changed);
  const input = about.choices.length ? choiceInput(value, about) : textInput(value, about);
  return types.includes("object") && (about.other || !isBlank(about.fields)) ? offerFields(input, about, changed) : input;
}

const unlessChanged = (element, value, read) => {
  const first = element.value;
  return () => (element.value === first ? value : read(element.value));
};

function choiceInput(value, about) {
  const options = [...new Set([...about.choices, value].filter(Boolean))].map((each) => new Option(each, each));
  const element = make("select", {}, new Option(about.default == null ? "" : `(${about.default})`, ""), ...options);
  element.value = value ?? "";
  return { element, read: unlessChanged(element, value, (text) => text || null) };
}

function textInput(value, about) {
  const numeric = about.types.length && about.types.every((type) => ["integer", "number"].includes(type));
  const shared = { value: (value ?? "").replace(/\n+$/, ""), placeholder: about.default ?? "", dir: "auto" };
  const suggestions = { colour: Object.keys(game.view.colours ?? {}), deck: game.view.lists.map((list) => list.name) }[about.pick] ?? about.suggestions;
  const list = suggestions.length && !shared.value.includes("\n") && make("datalist", { id: `list-${++lists}` }, ...suggestions.map((each) => new Option(each)));
  // Not type=number, which would drop the comma of 2,5 as it is typed.
  const isShort = numeric || list || about.pick || (about.types.includes("number") && shared.value.length < 25 && !about.markup);
  const input = isShort && !shared.value.includes("\n") ? make("input", { className: numeric ? "number" : "", ...shared })
    : make("textarea", { rows: Math.min(6, Math.ceil(shared.value.length / 50) || 1), ...shared });
  if (list) input.setAttribute("list", list.id);
  const helper = about.pick === "colour" ? makeSwatch(input) : about.pick && about.pick !== "deck" ? makeChooser(input, about.pick) : about.markup && makeInserter(input, "icon", (name) => `:${name}:`);
  const element = make("span", { className: "text", "data-pick": about.pick ?? "" }, input, list, helper);
  return { element, read: unlessChanged(input, value, (text) => text.trim() || (about.blank ? "" : null)) };
}

// Puts text into an input as if it had been typed: in place of all, or of what is selected.
export function typeInto(input, text, atCaret) {
  if (atCaret) input.setRangeText(text, input.selectionStart, input.selectionEnd, "end");
  else input.value = text;
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  input.closest("details")?.setAttribute("open", "");
  input.focus();
}

const makeChooser = (input, kind) => button("Choose…", () => choose(kind, (name) => typeInto(input, name)), { title: `Choose the ${kind}` });
const makeInserter = (input, kind, format) =>
  button(`+ ${kind}`, () => choose(kind, (name) => typeInto(input, format(name), true)), { title: `Put ${kind === "icon" ? "an" : "a"} ${kind} in the text`, tabIndex: -1 });

// The browser's own colour chooser, which shows the colour that is typed, and types the one that is chosen.
function makeSwatch(input) {
  const swatch = make("input", { type: "color", title: "Choose the colour", oninput: () => (input.value = swatch.value) });
  const follow = () => {
    const pen = document.createElement("canvas").getContext("2d");
    const typed = input.value.trim() || input.placeholder;
    pen.fillStyle = "white"; // which stays if the next is no colour
    pen.fillStyle = (game.view.colours?.[typed] ?? typed).replace(/^#?([\da-f]{6})([\da-f]{2})?$/i, "#$1");
    if (pen.fillStyle.startsWith("#")) swatch.value = pen.fillStyle;
  };
  input.addEventListener("input", follow);
  follow();
  return swatch;
}

// Writes one of the game's pictures as Markdown. A rulebook looks for it from its own folder first.
export const formatPicture = (textarea, file) => `![](<${textarea.dataset.toTop}${file}>)`;

// A whole Markdown file. Its value is its lines.
function linesInput(lines, about) {
  const input = make("textarea", { value: lines.join("\n"), dir: "auto", spellcheck: true, "data-to-top": about.to_top });
  input.selectionEnd = 0;
  const tools = make("div", { className: "actions" },
    makeInserter(input, "icon", (name) => `:${name}:`),
    makeInserter(input, "picture", (file) => formatPicture(input, file)),
    makeInserter(input, "piece", (address) => `![](<card:${address}>)`),
    make("span", { className: "hint" }, "# Heading, **bold**, *italic*, - list"));
  return { element: make("div", { "data-pick": "lines" }, input, tools), read: () => input.value.split("\n") };
}

// A list of texts: one on each line, or with commas between.
function wordsInput(items, about) {
  const commas = (about.commas || items.length > LONG_LIST) && !items.some((item) => item.includes(","));
  const text = items.join(commas ? ", " : "\n");
  const element = make("textarea", { value: text, rows: 3, dir: "auto", placeholder: commas ? "With commas between" : "One on each line" });
  const typed = new Map(items.map((item) => [item.trim(), item]));
  const splitItems = (text) => text.split(commas ? /[,\n]/ : "\n").map((item) => item.trim()).filter(Boolean);
  return { element, read: () => (element.value.trim() || items.length ? splitItems(element.value).map((item) => typed.get(item) ?? item) : null) };
}

function listInput(items, about, changed) {
  const element = make("div", { className: "list" });
  const makeRow = (item, wanted, isNew) => {
    const own = wanted ? fieldsInput({}, about.item, changed, wanted) : makeInput(item, about.item, changed);
    const remove = button("×", () => (rows.splice(rows.indexOf(row), 1), redraw(), changed()), { "aria-label": "Remove this one" });
    const row = { read: own.read, isNew, element: make("div", {}, own.element, remove) };
    return row;
  };
  const rows = items.map((item) => makeRow(item));
  // A new one has the shape of the last, and none of its values. It isn't saved while it is blank.
  const add = (wanted) => {
    const last = rows.at(-1)?.read();
    const like = wanted ?? (last && typeof last === "object" && !Array.isArray(last) && Object.keys(last).filter((key) => !key.includes(".")));
    rows.push(makeRow(Array.isArray(last) ? [] : null, like, true));
    redraw();
    findControl(rows.at(-1).element).focus();
  };
  const starts = Object.entries(about.item?.starts ?? { "One more": undefined });
  const more = make("div", { className: "actions" }, ...starts.map(([text, wanted]) => button(text, () => add(wanted))));
  const redraw = () => fill(element, [...rows.map((each) => each.element), more]);
  redraw();
  const read = () => rows.map((row) => [row, row.read()]).filter(([row, now]) => !(row.isNew && isBlank(now))).map(([, now]) => now);
  return { element, read: () => (read().length || (items.length && !about.item?.starts) ? read() : null) };
}

// Shows the keys that it has, needs or is `wanted` to have, and offers the others. `odds.min` is a key within one.
function fieldsInput(value, about, changed, wanted = []) {
  const known = Object.keys(about?.fields ?? {});
  const inputs = new Map();
  const element = make("div", { className: "fields" });
  const menu = make("select", { "aria-label": "Add a key", onchange: () => add(menu.value, true) });
  const name = make("input", { placeholder: "Add a name…", "aria-label": "Add a name", size: 12, onchange: () => add(name.value.trim(), true) });
  const adding = make("div", { className: "adding" }, menu, (!about?.fields || about.other) && name);
  onEnter(name, name.onchange);

  function add(key, focus, within) {
    const own = (known.includes(key) ? about.fields[key] : about?.other) ?? undefined;
    if (key && !inputs.has(key)) {
      inputs.set(key, within ? fieldsInput({}, own, changed, [within]) : makeInput(Object.hasOwn(value, key) ? value[key] : null, own && { ...own, blank: false }, changed));
      const input = inputs.get(key).element;
      const isNested = input.matches(".fields, .list");
      if (!isNested) findControl(input).ariaLabel = key;
      adding.before(make("div", { className: "key" }, make("span", {}, key), input, known.includes(key) && make("p", { className: "hint" }, own.description)));
    }
    const rest = known.filter((each) => !inputs.has(each));
    menu.replaceChildren(new Option("Add…", ""), ...rest.map((each) => make("option", { value: each, title: about.fields[each].description ?? "" }, each)));
    menu.hidden = !rest.length;
    name.value = "";
    const added = focus && inputs.get(key)?.element;
    if (added) findControl(added).focus();
  }

  element.append(adding);
  for (const key of ["", ...Object.keys(value)]) add(key);
  for (const [key, within] of wanted.map((path) => path.split("."))) add(key, false, within);
  for (const key of [...(about?.required ?? []), ...(known.length <= FEW_KEYS ? known : [])]) add(key);
  // A field that is blank stays only if it was so already.
  const kept = ([key, now]) => !isBlank(now) || (Object.hasOwn(value, key) && JSON.stringify(now) === JSON.stringify(value[key]));
  const read = () => Object.fromEntries([...inputs].map(([key, input]) => [key, input.read()]).filter(kept));
  return { element, read: () => (isBlank(read()) ? null : read()) };
}

// For a value that may be a plain one or have keys, as a count may be a range.
function offerFields(plain, about, changed) {
  let input = plain;
  const expand = () => {
    // A font's file becomes its regular one, and a number its least.
    const first = Object.keys(about.fields).find((key) => (about.pick ? about.fields[key].pick === about.pick : key === "min" && !isNaN(parseFloat(plain.read()))));
    input = fieldsInput(first && plain.read() ? { [first]: plain.read() } : {}, about, changed);
    changed();
    element.replaceChildren(input.element);
    findControl(element).focus();
  };
  const title = about.other ? "Give it names and values instead" : `Give its ${Object.keys(about.fields).slice(0, 4).join(", ")} instead`;
  const element = make("span", { className: "text" }, plain.element, button("⋯", expand, { title, "aria-label": title }));
  return { element, read: () => input.read() };
}
