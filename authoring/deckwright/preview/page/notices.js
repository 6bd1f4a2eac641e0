// What came of something that the designer did. It stays in sight until it is dealt with.
import { $, button, make } from "./dom.js";

const byTopic = new Map();

export function dismiss(topic) {
  byTopic.get(topic)?.remove();
  byTopic.delete(topic);
}

// `actions` maps each button's text to what it does. A newer notice on the same topic replaces this one.
export function notify(topic, message, { details = [], actions = { Close: null }, good = false } = {}) {
  dismiss(topic);
  const buttons = Object.entries(actions).map(([text, act]) => button(text, () => (dismiss(topic), act?.())));
  const notice = make("div", { className: `notice ${good ? "good" : ""}` }, make("div", {}, make("p", {}, message), ...details), ...buttons);
  byTopic.set(topic, notice);
  $("notices").append(notice);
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
