// A form that follows its file: an entry's, a shape's, or one of game.yaml's.
import { button, fill, make, onEnter } from "./dom.js";
import { saveTyping } from "./edits.js";
import { makeField } from "./field.js";
import { currentKey } from "./game.js";
import { typeInto } from "./inputs.js";
import { ask, enqueue } from "./server.js";

// `actions` is an element to show under the fields, and `drawn` is called whenever the form has been read again.
export function makeForm(element, { actions = make("div", {}), drawn = () => {} } = {}) {
  let current = null;
  element.addEventListener("submit", (event) => (event.preventDefault(), saveTyping()));

  // What is typed while the next form is on its way is for the field that will get the focus.
  addEventListener("keydown", (event) => {
    if (!current?.wanted || event.ctrlKey || event.metaKey || !([...event.key].length === 1 || event.key === "Backspace")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    current.early = event.key === "Backspace" ? current.early.slice(0, -1) : current.early + event.key;
  }, true);

  function show(key, deck = "") {
    if (current?.address.key !== currentKey(key)) {
      saveTyping();
      const record = { address: { get key() { return (key = currentKey(key)); }, deck }, fields: new Map(), early: "", reload: () => reload(record) };
      current = key ? record : null;
      element.inert = true; // the last one's stays in sight until this one's has come
    }
    element.hidden = !current;
    current?.reload();
  }

  function reload(record) {
    if (record.waiting) return;
    record.waiting = true;
    enqueue(async () => {
      record.waiting = false;
      const form = record === current && (await ask("/form", record.address).catch((failure) => ({ trouble: failure.message })));
      if (record === current) draw(record, form);
    });
  }

  function draw(record, form) {
    record.parts ??= makeParts(record);
    const { place, remark, usual, more, naming } = record.parts;
    element.inert = Boolean(record.leaving);
    fill(element, [place, remark, usual, more, naming, actions]);
    remark.textContent = form.trouble ?? (form.locked || form.note || "");
    if (form.trouble) return void ((record.wanted = null), (actions.hidden = more.hidden = naming.hidden = true));
    Object.assign(record, { locked: form.locked, other: form.other });
    place.textContent = `${form.file}, ${form.place}`;
    const headings = new Set(form.fields.map((data) => data.heading));
    for (const [heading, field] of record.fields) {
      if (headings.has(heading) || field.busy || field.element.querySelector("input:focus, textarea:focus")) continue;
      if (field.isNew && field.shows({ value: null, locked: "", about: field.about })) continue;
      field.element.remove();
      record.fields.delete(heading);
    }
    for (const data of form.fields) drawField(record, data, data.usual ? usual : more);
    naming.hidden = !form.other || form.fixed || Boolean(form.locked);
    more.hidden = Boolean(form.locked) || more.children.length < 2;
    actions.hidden = form.fixed;
    const wanted = record.wanted === true ? record.fields.values().next().value : record.fields.get(record.wanted);
    const control = wanted?.focus();
    if (record.wanted === true) control?.select?.(); // a made-up name is typed over
    if (record.early && control?.setRangeText) typeInto(control, record.early, true);
    Object.assign(record, { wanted: null, early: "" });
    drawn(record);
  }

  return {
    show,
    get record() { return current; },
    // That field gets the focus once it is there; or with true, the first.
    typeIn: (heading) => current && (current.wanted = heading),
    typedIn: () => current?.wanted || [...(current?.fields ?? [])].find(([, field]) => field.element.contains(document.activeElement))?.[0],
  };
}

function drawField(record, data, parent) {
  const old = record.fields.get(data.heading);
  if (old && (old.busy || old.shows(data))) return old;
  const field = makeField(record, data);
  const typed = old?.element.contains(document.activeElement) && document.activeElement;
  record.fields.set(data.heading, field);
  if (old) old.element.replaceWith(field.element);
  else parent.append(field.element);
  const control = typed && field.focus();
  if (data.about.lines && control) {
    control.setSelectionRange(typed.selectionStart, typed.selectionStart);
    control.scrollTop = typed.scrollTop;
  }
  return field;
}

function makeParts(record) {
  const name = make("input", { "aria-label": "A new field's name", placeholder: "A new field's name" });
  const usual = make("div", {});
  const addField = () => {
    const heading = name.value.trim().replace(/\s+/g, " ");
    if (!heading) return name.focus();
    const known = [...record.fields.keys()].find((each) => each === heading || (!record.address.key.includes("/") && each.toLowerCase() === heading.toLowerCase()));
    const field = record.fields.get(known) ?? Object.assign(drawField(record, { heading, value: null, about: record.other, locked: "" }, usual), { isNew: true });
    name.value = "";
    field.focus();
  };
  onEnter(name, addField);
  return {
    place: make("p", { className: "hint" }),
    remark: make("p", { className: "remark" }),
    usual,
    more: make("details", {}, make("summary", {}, "More fields")),
    naming: make("div", { className: "actions" }, name, button("Add the field", addField)),
  };
}
