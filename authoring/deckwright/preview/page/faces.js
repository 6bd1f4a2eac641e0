// A piece's picture, with its cut line and safe zone.
import { $, fill, make, renewIfChanged } from "./dom.js";
import { game } from "./game.js";

export function makeImage(alt, lazy = true) {
  const image = make("img", { loading: lazy ? "lazy" : "eager", alt, draggable: false });
  image.onerror = () => image.classList.add("failed");
  image.onload = () => image.classList.remove("failed");
  return image;
}

// The browser goes on showing the old one until the new one has come.
export function setImagePath(image, path) {
  const address = `${path}&token=${game.view.picture_token}`;
  if (image.getAttribute("src") !== address) image.src = address;
}

export function retryPictures() {
  for (const image of document.querySelectorAll("img.failed")) image.src = image.getAttribute("src");
}

// Makes `parent` hold the piece's front, and with `backs` its back.
export function showSides(parent, piece, { backs = false, dpi = 150, plain = false, lazy = false } = {}) {
  const sides = [["Front", piece.front], ["Back", backs && piece.back]].filter(([, digest]) => digest);
  const { deck } = piece;
  const bleed = $("bleed").checked && !plain ? deck.bleed : 0;
  const guided = deck.guides && !plain && Object.entries({ cut: "bleed", safe: "safe" }).filter(([, id]) => $(id).checked);
  fill(parent, sides.map(([side, digest], number) => {
    const face = parent.children[number] ?? make("div", { className: "face" }, makeImage("", lazy), make("div", { className: "guides" }));
    const measures = { w: deck.size[0] + 2 * bleed, h: deck.size[1] + 2 * bleed, bleed };
    for (const [name, value] of Object.entries(measures)) face.style.setProperty(`--${name}`, value);
    face.firstChild.alt = `${side} of ${piece.id}`;
    setImagePath(face.firstChild, `/face/${digest}.png?dpi=${dpi}${bleed ? `&bleed=${bleed}` : ""}`);
    renewIfChanged(face.children[1], [guided, deck.guides, bleed], () => [guided?.length && drawGuides(deck, bleed, guided)]);
    return face;
  }));
}

function drawGuides(deck, bleed, wanted) {
  const makeSvg = (tag, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };
  const svg = makeSvg("svg", { viewBox: [-bleed, -bleed, ...deck.size.map((side) => side + 2 * bleed)].join(" "), "aria-hidden": true });
  svg.append(...wanted.map(([name]) => makeSvg("path", { class: name, d: deck.guides[name] })));
  return svg;
}
