// An entry's form, which follows its file; and the buttons that copy and delete it.
import { $, button, fill, make, onEnter } from "./dom.js";
import { edit, saveTyping } from "./edits.js";
import { makeField } from "./field.js";
import { currentKey } from "./game.js";
import { NO_SCHEMA } from "./inputs.js";
import { notify } from "./notices.js";
import { ask, enqueue } from "./server.js";

let current = null;

// `open` is given the entry that an edit has made, or left in this one's place.
export function showForm(key, deck, open) {
  if (current?.address.key !== key) {
    saveTyping();
    current = key ? { address: { get key() { return currentKey(key); }, deck: deck ?? "" }, fields: new Map(), open } : null;
    if (current) current.reload = reload.bind(null, current);
    $("form").inert = true; // the last one's stays in sight until this one's has come
  }
  $("form").hidden = !current;
  current?.reload();
}

export const typeIn = (heading) => current && (current.wanted = heading);
export const typedIn = () => current?.wanted || [...(current?.fields ?? [])].find(([, field]) => field.element.contains(document.activeElement))?.[0];

function reload(entry) {
  if (entry.waiting) return;
  entry.waiting = true;
  enqueue(async () => {
    entry.waiting = false;
    const form = entry === current && (await ask("/entry", entry.address).catch((failure) => ({ trouble: failure.message })));
    if (entry === current) draw(entry, form);
  });
}

function draw(entry, form) {
  entry.parts ??= makeParts(entry);
  const { place, remark, usual, more, naming, actions } = entry.parts;
  const busy = [...entry.fields.values()].some((field) => field.busy);
  $("form").inert = Boolean(entry.leaving);
  fill($("form"), [place, remark, usual, more, actions]);
  remark.textContent = form.trouble ?? (form.locked || form.note);
  if (form.trouble) return void (actions.hidden = more.hidden = true);
  // What is being typed was begun on the older file, and saving it must find that out.
  if (!busy) entry.revision = form.revision;
  entry.locked = form.locked;
  place.textContent = `${form.file}, ${form.place}`;
  for (const data of form.fields) drawField(entry, data, data.usual ? usual : more);
  naming.hidden = !form.open || Boolean(form.locked);
  more.append(...(naming.contains(document.activeElement) ? [] : [naming]));
  more.hidden = Boolean(form.locked) || (naming.hidden && more.children.length < 3);
  actions.hidden = form.fixed;
  const wanted = entry.wanted === true ? entry.fields.values().next().value : entry.fields.get(entry.wanted);
  const control = wanted && focusOn(wanted);
  if (entry.wanted === true) control?.select?.(); // a made-up name is typed over
  entry.wanted = null;
}

function drawField(entry, data, parent) {
  const old = entry.fields.get(data.heading);
  if (old && (old.busy || old.shows(data))) return;
  const field = makeField(entry, data);
  const focused = old?.element.contains(document.activeElement);
  entry.fields.set(data.heading, field);
  if (old) old.element.replaceWith(field.element);
  else parent.append(field.element);
  if (focused) focusOn(field);
}

// The caret goes to the end.
function focusOn(field) {
  const control = field.element.querySelector("[tabindex='0'], input, textarea, select");
  field.element.closest("details")?.setAttribute("open", "");
  control?.focus();
  if (control?.selectionStart === 0) control.selectionStart = control.value.length;
  return control;
}

function makeParts(entry) {
  // The form takes no typing meanwhile, since that would be meant for the entry that comes next.
  async function leave(topic, verb) {
    saveTyping();
    $("form").inert = entry.leaving = true;
    const done = await edit(topic, () => ({ do: verb, entry: entry.address.key, deck: entry.address.deck, revision: entry.revision }));
    entry.leaving = false;
    if (done) entry.open({ entry: done.entry, origin: entry.address.deck }, verb === "duplicate");
    else entry.reload();
    return done;
  }
  async function remove(click) {
    const which = $("name").textContent;
    // The second click of a double one would delete the next.
    if (click.detail < 2 && (await leave("Deleting", "delete"))) notify("Undo", `Deleted ${which}. Undo brings it back.`, { good: true });
  }
  const name = make("input", { "aria-label": "A new field's name", placeholder: "A new field's name" });
  const usual = make("div", {});
  const addField = () => {
    const heading = name.value.trim().replace(/\s+/g, " ");
    if (!heading) return name.focus();
    if (!entry.fields.has(heading)) drawField(entry, { heading, value: null, about: NO_SCHEMA, locked: "" }, usual);
    name.value = "";
    focusOn(entry.fields.get(heading));
  };
  onEnter(name, addField);
  return {
    place: make("p", { className: "hint" }),
    remark: make("p", { className: "remark" }),
    usual,
    more: make("details", {}, make("summary", {}, "More fields")),
    naming: make("div", { className: "actions" }, name, button("Add the field", addField)),
    actions: make("div", { className: "actions" },
      button("Duplicate", () => leave("Copying", "duplicate")), button("Delete", remove)),
  };
}

$("form").addEventListener("submit", (event) => (event.preventDefault(), saveTyping()));
