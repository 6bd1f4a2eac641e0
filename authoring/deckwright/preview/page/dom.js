// Users' text only ever becomes text nodes, never markup.
export const $ = (id) => document.getElementById(id);

// A property with a hyphen is an attribute, or with two a CSS variable.
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.filter(Boolean));
  return element;
}

export const button = (text, onclick, properties) => make("button", { type: "button", onclick, ...properties }, text);
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const isTyping = (event) => event.target.matches("textarea, select, input:not([type=checkbox])");

export function onEnter(input, act) {
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    act();
  });
}

// Unlike replaceChildren, this leaves alone what is already in place, which keeps focus and scrolling.
export function fill(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

const shows = new WeakMap();

// Gives the element new children, only if what they are made from has changed.
export function renewIfChanged(element, data, children) {
  const written = JSON.stringify(data);
  if (shows.get(element) !== written) element.replaceChildren(...children().filter(Boolean));
  shows.set(element, written);
}

// Shows a dialog, with a button for each of the `answers`. It is `closed` with the one that was given, or with "".
export function showDialog(title, content, answers = {}) {
  const close = (answer = "") => element.close(answer);
  const buttons = Object.entries({ ...answers, "": "Cancel" }).map(([answer, text]) => button(text, () => close(answer)));
  const element = make("dialog", { "aria-label": title }, make("h2", {}, title), ...content, make("div", { className: "actions" }, ...buttons));
  const closed = new Promise((resolve) => (element.onclose = () => (resolve(element.returnValue), setTimeout(() => element.remove()))));
  document.body.append(element);
  element.showModal();
  return { element, close, closed };
}

export function setOptions(select, choices, chosen = select.value) {
  renewIfChanged(select, choices, () => choices.map(([value, text]) => new Option(text, value)));
  if (choices.some(([value]) => value === chosen)) select.value = chosen;
}
