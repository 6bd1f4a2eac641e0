// What came of something that the designer did.
import { $, button, make } from "./dom.js";
import { game } from "./game.js";

const LEAST_TIME = 4000; // milliseconds, to read of a failure
const byTopic = new Map();
let lastSave = 0; // the page's own, which the view may not show yet

export const noteSave = (save) => (lastSave = save);

export function dismiss(topic) {
  byTopic.get(topic)?.element.remove();
  byTopic.delete(topic);
}

// `actions` maps each button's text to what it does. A notice that has any stays until it is dealt with; any
// other only until the game changes. A newer notice on the same topic replaces this one.
export function notify(topic, message, { details = [], actions, tone = "error" } = {}) {
  dismiss(topic);
  const buttons = Object.entries(actions ?? { Close: null }).map(([text, act]) => button(text, () => (dismiss(topic), act?.())));
  const element = make("div", { className: `notice ${tone}` }, make("div", {}, make("p", {}, message), ...details), ...buttons);
  const readBy = tone === "error" ? Date.now() + LEAST_TIME : 0;
  byTopic.set(topic, { element, lasts: Boolean(actions), readBy, run: game.view.run, save: Math.max(game.view.save, lastSave) });
  $("notices").append(element);
}

// Takes away the notices that were about an earlier save; or with `all`, about another part of the page.
export function dismissPassing(all) {
  for (const [topic, notice] of byTopic) {
    if (notice.lasts || !(all || notice.run !== game.view.run || notice.save < game.view.save)) continue;
    setTimeout(() => byTopic.get(topic) === notice && dismiss(topic), Math.max(0, notice.readBy - Date.now()));
  }
  if (lastSave <= game.view.save) lastSave = 0;
}

// Gives what the task gives; or nothing, having said why it failed.
export async function tryOrNotify(topic, task) {
  try {
    dismiss(topic);
    return await task();
  } catch (failure) {
    notify(topic, `${topic} failed. ${failure.message}`);
  }
}

// A value in a few words, for a notice or a table's cell.
export function describeValue(value, separator = ", ") {
  if (Array.isArray(value)) return value.map((each) => (each && typeof each === "object" ? `(${describeValue(each)})` : each)).join(separator);
  return value && typeof value === "object" ? Object.entries(value).map(([key, each]) => `${key}: ${describeValue(each)}`).join(", ") : value ?? "";
}
