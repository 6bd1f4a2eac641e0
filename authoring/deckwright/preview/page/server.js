// All that is said to the server. A failure is an Error whose message is for the designer.
import { dismiss, noteSave, notify } from "./notices.js";

const STOPPED = "The preview has stopped. Run it again to go on.";
const STRANGER = "The preview has stopped, and another game or program has its port. Run it again, and open the address that it prints.";
const PATIENCE = 1500; // milliseconds, after which an edit is said not to be saved

const token = new URLSearchParams(location.search).get("token");
let lost = false; // whoever answers next may not be our server
let queue = Promise.resolve();
let waiting = 0; // edits

const fetchOrStopped = (address, options) => fetch(address, options).catch(() => ((lost = true), Promise.reject(new Error(STOPPED))));
const toHex = (bytes) => [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// While the preview is stopped, another account can take its port. That mustn't be given the token.
async function recogniseServer() {
  const challenge = crypto.randomUUID();
  const proof = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${challenge}:${token}`));
  if ((await (await fetchOrStopped(`/proof?challenge=${challenge}`)).text()) !== toHex(proof)) throw new Error(STRANGER);
  lost = false;
}

export async function fetchWithToken(address, options = {}) {
  if (lost) await recogniseServer();
  const reply = await fetchOrStopped(address, { ...options, headers: { ...options.headers, Authorization: `Bearer ${token}` } });
  if (reply.ok) return reply;
  const { error, ...more } = await reply.json().catch(() => ({}));
  const message = error ?? `The preview failed (${reply.status}). Its terminal says why.`;
  throw Object.assign(new Error(message), more, { conflict: reply.status === 409 });
}

export const ask = async (path, question = {}) => (await fetchWithToken(`${path}?${new URLSearchParams(question)}`)).json();

export async function send(edit) {
  const headers = { "Content-Type": "application/json" };
  const done = await (await fetchWithToken("/edit", { method: "POST", headers, body: JSON.stringify(edit) })).json();
  noteSave(done.save);
  if (done.said) notify("Undo", done.said, { tone: "good" });
  return done;
}

// Edits, and the readings that they rest on, go one at a time: each needs the file as the last one left it.
export function enqueue(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

// Queues an edit. For as long as it has to wait, the page says that it isn't saved.
export async function enqueueSave(task) {
  const sayNotSaved = () => notify("Waiting", "Not saved yet: the preview hasn't answered. Keep this page open.", { actions: {} });
  const timer = setTimeout(sayNotSaved, PATIENCE);
  waiting++;
  try {
    return await enqueue(task);
  } finally {
    clearTimeout(timer);
    if (!--waiting) dismiss("Waiting");
  }
}

export const isSaving = () => waiting > 0;
