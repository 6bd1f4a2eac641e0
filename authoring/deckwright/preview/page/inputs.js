// An input for any value: its shape is the value's own, or else what its schema asks for.
// Each has an `element`, and `read`, which gives what was there unless it has been changed.
import { button, fill, make } from "./dom.js";

const LONG_LIST = 12;
export const NO_SCHEMA = { types: [], choices: [], blank: true };
let lists = 0;

export function makeInput(value, about, changed, suggestions = []) {
  about ??= NO_SCHEMA;
  const only = (type) => !value && about.types.length === 1 && about.types[0] === type;
  if (Array.isArray(value) || only("array")) {
    const items = value || [];
    const plain = items.every((item) => typeof item === "string" && item.trim() && !item.includes("\n"));
    return plain && (items.length || !about.item?.types.includes("object")) ? wordsInput(items, about) : listInput(items, about, changed);
  }
  if ((value && typeof value === "object") || only("object")) return fieldsInput(value || {}, about, changed);
  const choices = about.types.join() === "boolean" ? ["true", "false"] : about.choices;
  return choices.length ? choiceInput(value, choices, about) : textInput(value, about, suggestions);
}

const unlessChanged = (element, value, read) => {
  const first = element.value;
  return () => (element.value === first ? value : read(element.value));
};

function choiceInput(value, choices, about) {
  const options = [...new Set([...choices, value].filter(Boolean))].map((each) => new Option(each, each));
  const element = make("select", {}, new Option(about.default == null ? "" : `(${about.default})`, ""), ...options);
  element.value = value ?? "";
  return { element, read: unlessChanged(element, value, (text) => text || null) };
}

function textInput(value, about, suggestions) {
  const numeric = about.types.length && about.types.every((type) => ["integer", "number"].includes(type));
  const shared = { value: (value ?? "").replace(/\n+$/, ""), placeholder: about.default ?? "", dir: "auto" };
  let input, element;
  if (numeric && /^(-?\d+(\.\d+)?)?$/.test(shared.value)) {
    const step = about.types.includes("number") ? "any" : 1;
    element = input = make("input", { type: "number", min: about.minimum ?? "", max: about.maximum ?? "", step, ...shared });
  } else if (suggestions.length && !shared.value.includes("\n")) {
    const list = make("datalist", { id: `list-${++lists}` }, ...suggestions.map((each) => new Option(each)));
    input = make("input", shared);
    input.setAttribute("list", list.id);
    element = make("span", {}, input, list);
  } else {
    element = input = make("textarea", { rows: Math.min(6, Math.ceil(shared.value.length / 50) || 1), ...shared });
  }
  return { element, read: unlessChanged(input, value, (text) => text.trim() || (about.blank ? "" : null)) };
}

// A list of texts: one on each line, or with commas between.
function wordsInput(items, about) {
  const commas = (about.commas || items.length > LONG_LIST) && !items.some((item) => item.includes(","));
  const text = items.join(commas ? ", " : "\n");
  const element = make("textarea", { value: text, rows: 3, dir: "auto", placeholder: commas ? "With commas between" : "One on each line" });
  const typed = new Map(items.map((item) => [item.trim(), item]));
  const splitItems = (text) => text.split(commas ? /[,\n]/ : "\n").map((item) => item.trim()).filter(Boolean);
  return { element, read: () => splitItems(element.value).map((item) => typed.get(item) ?? item) };
}

function listInput(items, about, changed) {
  const element = make("div", { className: "list" });
  const row = (item) => {
    const own = makeInput(item, about.item, changed);
    const remove = button("×", () => (rows.splice(rows.indexOf(made), 1), redraw(), changed()), { "aria-label": "Remove this one" });
    const made = { read: own.read, element: make("div", {}, own.element, remove) };
    return made;
  };
  const rows = items.map(row);
  const more = button("One more", () => (rows.push(row(rows.length ? rows.at(-1).read() : about.item?.types.join() === "object" ? {} : "")), redraw(), changed()));
  const redraw = () => fill(element, [...rows.map((each) => each.element), more]);
  redraw();
  return { element, read: () => rows.map((each) => each.read()) };
}

function fieldsInput(value, about, changed) {
  const keys = [...new Set([...Object.keys(about.fields ?? {}), ...Object.keys(value)])];
  const inputs = keys.map((key) => [key, makeInput(Object.hasOwn(value, key) ? value[key] : null, about.fields?.[key], changed)]);
  const element = make("div", { className: "fields" }, ...inputs.map(([key, input]) => make("label", {}, key, input.element)));
  // A field that is blank stays only if it was so already.
  const kept = ([key, now]) => (now && now.length !== 0) || (Object.hasOwn(value, key) && JSON.stringify(now) === JSON.stringify(value[key]));
  return { element, read: () => Object.fromEntries(inputs.map(([key, input]) => [key, input.read()]).filter(kept)) };
}
