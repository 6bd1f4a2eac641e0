// Edits that are one click, and the typing that must be saved before them.
import { tryOrNotify } from "./notices.js";
import { enqueueSave, send } from "./server.js";

export const unsaved = new Map(); // each field that is being typed in, and how to save it now

export function saveTyping() {
  for (const save of [...unsaved.values()]) save();
}

// `asked` may be a function, for what is known only once the edits before it are done.
export function edit(topic, asked) {
  saveTyping();
  return tryOrNotify(topic, () => enqueueSave(() => send(asked instanceof Function ? asked() : asked)));
}
