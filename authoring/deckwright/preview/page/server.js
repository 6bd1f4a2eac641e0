// All that is said to the server. A failure is an Error whose message is for the designer.
export const STOPPED = "The preview has stopped. Run it again to go on.";

const secretIn = (page) => page.querySelector("meta[name=secret]").content;
let secret = secretIn(document);
let queue = Promise.resolve();

export async function fetched(address, options) {
  const reply = await fetch(address, options).catch(() => Promise.reject(new Error(STOPPED)));
  if (reply.ok) return reply;
  const { error } = await reply.json().catch(() => ({}));
  const message = error ?? `The preview failed (${reply.status}). Its terminal says why.`;
  throw Object.assign(new Error(message), { conflict: reply.status === 409 });
}

export const ask = async (path, question = {}) => (await fetched(`${path}?${new URLSearchParams(question)}`)).json();

export async function send(edit) {
  const headers = { "Content-Type": "application/json", "X-Deckwright-Secret": secret };
  return (await fetched("/edit", { method: "POST", headers, body: JSON.stringify(edit) })).json();
}

// Edits, and the readings that they rest on, go one at a time: each needs the file as the last one left it.
export function inTurn(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

// A server that was started again has another.
export async function renewSecret() {
  secret = secretIn(new DOMParser().parseFromString(await (await fetched("/")).text(), "text/html"));
}
