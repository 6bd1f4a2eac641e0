// Edits that are one click, and the typing that must be saved before them.
import { button } from "./dom.js";
import { tryOrNotify } from "./notices.js";
import { enqueueSave, send } from "./server.js";

export const unsaved = new Map(); // each field that is being typed in, and how to save it now
export const refused = new Map(); // each field whose save failed, and how to try it again

export function saveTyping() {
  for (const save of [...unsaved.values()]) save();
}

// `asked` may be a function, for what is known only once the edits before it are done.
export function edit(topic, asked) {
  saveTyping();
  return tryOrNotify(topic, () => enqueueSave(() => send(asked instanceof Function ? asked() : asked)));
}

// A button for what mustn't happen twice by accident. It ignores a double click's second, which may land on
// its successor, and any click while it is at work.
export function onceButton(text, act, properties) {
  const element = button(text, async (click) => {
    if (click.detail > 1 || element.ariaBusy) return;
    element.ariaBusy = "true";
    await Promise.resolve(act()).finally(() => (element.ariaBusy = null));
  }, properties);
  return element;
}
