// One field of an entry. What is typed is saved after a pause; what can't be saved is never just dropped.
import { make } from "./dom.js";
import { unsaved } from "./edits.js";
import { makeInput } from "./inputs.js";
import { dismiss, notify } from "./notices.js";
import { ask, enqueueSave, send } from "./server.js";
import { spacesInput, trimGrid } from "./spaces.js";

const PAUSE = 250; // milliseconds
let made = 0;

const serialise = (value) => JSON.stringify(value, (_, each) => (typeof each === "string" ? each.replace(/\n+$/, "") : each) || "").replace(/^\[\]$/, '""');
const describeValue = (value) => (Array.isArray(value) ? value.map((each) => (Array.isArray(each) ? each.join("") : describeValue(each))).join(", ") : value && typeof value === "object" ? JSON.stringify(value) : value) || "(nothing)";

// `entry` is shared by all its fields: its key, its deck, the revision of its file, and `reload`.
export function makeField(entry, data) {
  const { heading, about } = data;
  const id = `field-${++made}`;
  const valueIn = (sent) => (data.rows ? trimGrid(sent.rows ?? []) : sent.value);
  const input = data.rows ? spacesInput(data.rows, about.spaces, () => (run++, scheduleSave(0))) : makeInput(data.value, about, () => scheduleSave(0), data.suggestions);
  let saved = serialise(valueIn(data)); // as last sent
  let inFile = saved;
  let timer, run = 0, failed = false, saving = 0;

  const control = [input.element, ...input.element.children].find((each) => each.matches("input, textarea, select"));
  if (control) control.id = id;
  const noNumber = make("p", { className: "hint remark", hidden: true, role: "alert" }, "That isn't a number, so it isn't saved.");
  const element = make("fieldset", { className: "field", disabled: Boolean(data.locked), oninput: () => scheduleSave(PAUSE), onchange: save },
    make("label", { htmlFor: id }, heading), input.element, noNumber,
    about.description && make("p", { className: "hint description" }, about.description),
    data.locked !== entry.locked && make("p", { className: "hint locked" }, data.locked));
  if (!control) element.setAttribute("aria-label", heading);
  element.addEventListener("focusout", () => (save(), run++)); // one visit to a field is one step of Undo

  function scheduleSave(pause) {
    clearTimeout(timer);
    timer = setTimeout(save, pause);
    unsaved.set(element, save);
  }

  function save() {
    clearTimeout(timer);
    if (!unsaved.delete(element)) return;
    noNumber.hidden = !control?.validity.badInput;
    const value = input.read();
    if (noNumber.hidden && (serialise(value) !== saved || failed)) write(value, `${id} ${run}`);
  }

  // Without a `run`, it is written over whatever the file has now.
  async function write(value, run) {
    const change = data.rows && value.length ? { rows: value } : { value: data.rows ? null : value };
    const sendFor = (revision) => send({ do: "set", entry: entry.address.key, deck: entry.address.deck, heading, revision, run, ...change });
    saved = serialise(value);
    saving++;
    try {
      await enqueueSave(async () => {
        const revision = run ? entry.revision : (await ask("/entry", entry.address)).revision;
        entry.revision = (await sendFor(revision).catch((failure) => retryIfNoClash(failure, sendFor))).revision;
        inFile = serialise(value);
      });
      failed = false;
      dismiss(id);
    } catch (failure) {
      failed = true; // so it stays in the field
      await explain(failure, value, run);
    } finally {
      saving--;
      entry.reload();
    }
  }

  // A save elsewhere that left this entry alone needs no choice.
  async function retryIfNoClash(failure, sendFor) {
    const form = failure.conflict && (await ask("/entry", entry.address).catch(() => null));
    if (!form || !form.fields.every((each) => entry.fields.get(each.heading)?.wasInFile(each) ?? each.value === null)) throw failure;
    const done = await sendFor(form.revision);
    notify("Both", `${form.file} was changed elsewhere while you typed. It now has both that change and yours.`, { good: true });
    return done;
  }

  async function explain(failure, value, run) {
    const version = (whose, text) => make("p", { className: "version" }, make("b", {}, `${whose} ${heading}: `), describeValue(text));
    const now = failure.conflict && (await ask("/entry", entry.address).catch(() => null))?.fields.find((each) => each.heading === heading);
    const discard = () => ((failed = false), entry.reload());
    const actions = now ? { "Write mine": () => write(value), "Keep the file's": discard } : { "Try again": () => write(value, run), Discard: discard };
    notify(id, failure.message, { details: [version("Your", value), now && version("The file's", valueIn(now))], actions });
  }

  return {
    element,
    get busy() { return unsaved.has(element) || saving > 0 || failed; },
    wasInFile: (sent) => serialise(valueIn(sent)) === inFile,
    // Whether it still shows what the server has.
    shows: (sent) => serialise(valueIn(sent)) === saved && sent.locked === data.locked && Boolean(sent.rows) === Boolean(data.rows),
  };
}
