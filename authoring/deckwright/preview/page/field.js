// One field of a form or a table. What is typed is saved after a pause; what can't be saved is never just dropped.
import { button, make } from "./dom.js";
import { refused, unsaved } from "./edits.js";
import { saveId } from "./game.js";
import { findControl, makeInput } from "./inputs.js";
import { describeValue, dismiss, notify } from "./notices.js";
import { enqueueSave, send } from "./server.js";
import { spacesInput, trimGrid } from "./spaces.js";

const PAUSE = 250; // milliseconds
const PAGE = crypto.randomUUID(); // so that two pages' typing is never taken for one run
let made = 0;

const serialise = (value) => JSON.stringify(value, (_, each) => (typeof each === "string" ? each.replace(/\n+$/, "") : each) || "").replace(/^(\[\]|\{\})$/, '""');

// `record` is what it is a field of: its `address`, why it is `locked`, and how to `reload` it.
export function makeField(record, data) {
  const { heading, about } = data;
  const id = `field-${++made}`;
  const input = data.rows ? spacesInput(data.rows, about.spaces, () => (visit++, scheduleSave(0))) : makeInput(data.value, about, () => scheduleSave(0));
  let was = data.value; // in the file, as far as this field knows
  let sent = serialise(data.rows ? trimGrid(data.rows) : was);
  let timer, visit = 0, saving = 0, isRemoved = false, isTouched = false;

  const control = input.element.matches(".fields, .list, .grid-input") ? null : findControl(input.element);
  if (control) control.id = id;
  const clear = button("×", remove, { className: "clear", tabIndex: -1, title: `Remove ${heading}`, "aria-label": `Remove ${heading}`, hidden: was === null || Boolean(about.lines) });
  const element = make("fieldset", { className: `field ${about.lines ? "prose" : ""}`, disabled: Boolean(data.locked), oninput: () => scheduleSave(PAUSE), onchange: save },
    make("label", { htmlFor: id }, heading), input.element, clear,
    about.description && make("p", { className: "hint description" }, about.description),
    data.locked && data.locked !== record.locked && make("p", { className: "hint locked" }, data.locked));
  if (!control) element.setAttribute("aria-label", heading);
  element.addEventListener("focusout", () => (save(), visit++)); // one visit to a field is one step of Undo

  function scheduleSave(pause) {
    clearTimeout(timer);
    timer = setTimeout(save, pause);
    isTouched = true;
    unsaved.set(element, save);
  }

  function save() {
    clearTimeout(timer);
    if (!unsaved.delete(element)) return;
    const value = input.read();
    if (serialise(value) !== sent || refused.has(id)) write(value, { run: `${PAGE} ${id} ${visit}` });
  }

  function remove() {
    unsaved.delete(element);
    isRemoved = true;
    write(null);
  }

  // With `overwrite`, it is written even where the file has been changed too.
  async function write(value, { run, overwrite } = {}) {
    const change = data.rows && value?.length ? { rows: value } : { value: data.rows ? null : value };
    sent = serialise(value);
    saving++;
    const triedAt = saveId();
    try {
      await enqueueSave(async () => ({ was } = await send({ do: "set", ...record.address, heading, run, ...change, was, overwrite })));
      clear.hidden = was === null || Boolean(about.lines);
      forget();
    } catch (failure) {
      // So it stays in the field. Another try takes what is there by then, unless that is on its way already.
      refused.set(id, () => saving || write(isRemoved ? null : input.read()));
      explain(failure, value);
    } finally {
      saving--;
      record.reload();
      if (saveId() !== triedAt) refused.get(id)?.(); // what was in its way may have gone meanwhile
    }
  }

  function forget() {
    refused.delete(id);
    dismiss(id);
  }

  function explain(failure, value) {
    const describe = (each) => describeValue(data.rows && Array.isArray(each?.[0]) ? each.map((row) => row.join("")) : each, about.lines ? "\n" : ", ");
    const version = (whose, each) => make("p", { className: "version" }, make("b", {}, `${whose} ${heading}: `), describe(each) || "(nothing)");
    const discard = () => (forget(), (isRemoved = true), record.reload());
    const isClash = "now" in failure;
    const actions = isClash ? { "Write mine": () => write(isRemoved ? null : input.read(), { overwrite: true }), "Keep the file's": discard } : { "Try again": refused.get(id), Discard: discard };
    notify(id, failure.message, { details: [make("div", { className: "versions" }, version("Your", value), isClash && version("The file's", failure.now))], actions });
  }

  return {
    element,
    about,
    get isTouched() { return isTouched; },
    get busy() { return unsaved.has(element) || saving > 0 || refused.has(id); },
    // Whether it still shows what the server has.
    shows: (now) => !isRemoved && serialise(now.value) === serialise(was) && now.locked === data.locked &&
      Boolean(now.rows) === Boolean(data.rows) && String(now.about.choices) === String(about.choices),
    // Takes back all that has been typed since it was made.
    revert() {
      unsaved.delete(element);
      forget();
      isRemoved = true;
      if (sent === serialise(data.value)) record.reload();
      else write(data.value, { run: `${PAGE} ${id} ${visit}` });
    },
    // The caret goes to the end.
    focus() {
      const first = element.querySelector("[tabindex='0'], input, textarea, select:not([hidden])");
      element.closest("details")?.setAttribute("open", "");
      first?.focus();
      if (first?.selectionStart === 0 && !about.lines) first.selectionStart = first.value.length;
      return first;
    },
  };
}
