// Choosing by sight: a picture, a font, an icon or a piece. A file of one's own can be uploaded or dropped in.
import { $, button, make, onEnter, showDialog } from "./dom.js";
import { makeImage, setImagePath, showSides } from "./faces.js";
import { addressOf, game, saveId } from "./game.js";
import { tryOrNotify } from "./notices.js";
import { ask, enqueueSave, fetchWithToken } from "./server.js";

const ENDINGS = { picture: ".png,.jpg,.jpeg,.webp,.svg", font: ".ttf,.otf,.ttc,.woff,.woff2" };
const MOST_PIECES = 200;

export const kindOfFile = (name) => Object.keys(ENDINGS).find((kind) => ENDINGS[kind].split(",").some((ending) => name.toLowerCase().endsWith(ending)));

// Adds a file to the game, and gives its name there; or nothing, if it was refused or the designer thought again.
export function upload(file, onClash = "") {
  return tryOrNotify(`Adding ${file.name}`, async () => {
    const address = `/upload?${new URLSearchParams({ name: file.name, on_clash: onClash })}`;
    try {
      return (await enqueueSave(async () => (await fetchWithToken(address, { method: "POST", body: file })).json())).file;
    } catch (failure) {
      if (!failure.conflict || onClash) throw failure;
      const answer = await showDialog(failure.message, [], { "keep-both": "Keep both", replace: "Replace it" }).closed;
      return answer && upload(file, answer);
    }
  });
}

// Calls `use` with the name of what is chosen, if anything is.
export async function choose(kind, use) {
  const choices = make("div", { className: `choices of-${kind}` });
  const search = make("input", { type: "search", placeholder: "Search", "aria-label": `Search for ${kind}s`, oninput: () => (drawing = draw()) });
  const chosenFile = make("input", { type: "file", accept: ENDINGS[kind] ?? "", hidden: true, onchange: () => take(chosenFile.files[0]) });
  const tools = make("div", { className: "actions" }, search, chosenFile, kind in ENDINGS && button(`Upload a ${kind}…`, () => chosenFile.click()));
  const dialog = showDialog(`Choose ${kind === "icon" ? "an" : "a"} ${kind}`, [tools, choices]);
  dialog.element.takeFile = kind in ENDINGS && take;
  let files, drawing;
  onEnter(search, () => drawing.then(() => choices.querySelector("button")?.click()));

  async function take(file) {
    dialog.close();
    const name = await upload(file);
    if (name) use(name);
  }

  async function list(text) {
    const has = (name) => text.toLowerCase().split(" ").every((word) => name.toLowerCase().includes(word));
    if (kind === "icon") return (await ask("/icons", { text })).map(({ name, file, path }) => [name, file ? makeThumbnail(file) : makeIcon(path)]);
    if (kind === "piece") return listPieces().filter(([address]) => has(address)).slice(0, MOST_PIECES).map(([address, piece]) => [address, makeFace(piece)]);
    files ??= await ask("/files", { kind });
    return files.filter(has).map((file) => [file, kind === "picture" && makeThumbnail(file)]);
  }

  async function draw() {
    const text = search.value;
    const found = await tryOrNotify("The search", () => list(text));
    if (text !== search.value || !found) return;
    const none = make("p", { className: "hint" }, text ? "Nothing has that name." : `The game has no ${kind}s yet. Upload one, or drop it here.`);
    choices.replaceChildren(...found.map(([name, picture]) => make("button", { type: "button", onclick: () => dialog.close(name) }, picture, make("span", {}, name))));
    if (!found.length) choices.append(none);
  }

  drawing = draw();
  const name = await dialog.closed;
  if (name) use(name);
}

// Each piece that a rulebook can show, by its address there. A die's faces are one.
function listPieces() {
  const nameOf = (piece) => addressOf(piece.entry).match(/\/([^~]+)$/)?.[1] ?? piece.id;
  const named = [...game.pieces.values()].filter((each) => each.entry).map((each) => [`${each.deck.origin}:${nameOf(each)}`, each]);
  return named.filter(([address], number) => address !== named[number - 1]?.[0]);
}

function makeFace(piece) {
  const sides = make("div", { className: "sides" });
  showSides(sides, piece, { plain: true, lazy: true });
  return sides;
}

function makeThumbnail(file) {
  const image = makeImage("");
  setImagePath(image, `/picture/thumbnail.png?${new URLSearchParams({ file, save: saveId() })}`);
  return image;
}

function makeIcon(path) {
  const svg = $("icon").content.firstElementChild.cloneNode(true);
  svg.firstElementChild.setAttribute("d", path);
  return svg;
}
