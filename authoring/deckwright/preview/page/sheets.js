// The pages as they will print, and the PDF of them. A choice made here lasts only while they are shown, unless it is kept.
import { $, button, counted, fill, make, setOptions } from "./dom.js";
import { edit, saveTyping } from "./edits.js";
import { makeImage, setImagePath } from "./faces.js";
import { canEdit, saveId } from "./game.js";
import { go, mode, onMode, setMode } from "./modes.js";
import { tryOrNotify } from "./notices.js";
import { ask, enqueue, fetchWithToken } from "./server.js";

const BACKS = { "long-edge": "Two-sided, long edge", "short-edge": "Two-sided, short edge", fold: "Folded", none: "None" };
let chosen = {}; // in place of what game.yaml says
const selects = {};
let asked = "";

function choice(name, label, choices, value) {
  if (!selects[name]) {
    selects[name] = make("select", { onchange: () => ((chosen[name] = selects[name].value), drawSheets()) });
    $("printing").append(make("label", {}, label, selects[name]));
  }
  setOptions(selects[name], choices, chosen[name] ?? value);
}

export async function drawSheets() {
  const query = new URLSearchParams({ ...chosen, save: saveId() }).toString();
  if (mode() !== "sheets" || query === asked) return;
  asked = query;
  $("sheets").classList.add("earlier");
  const sheets = await ask("/sheets", chosen).catch((failure) => ({ trouble: failure.message, pages: [] }));
  if (query !== asked) return;
  $("sheets").classList.remove("earlier");
  fill($("pages"), sheets.pages.map((page, number) => drawPage($("pages").children[number], page, number, query)));
  const paper = sheets.pages.filter((page) => !page.behind).length;
  $("about-sheets").textContent = sheets.trouble ??
    `${counted(sheets.pages.length, "page")} on ${counted(paper, "sheet")}, as Download PDF gives them.${sheets.draft ? " The game has errors, so they are marked as a draft." : ""}`;
  if (Object.keys(chosen).length) $("about-sheets").append(" These choices last until you leave this view. ", canEdit() ? button("Keep them in game.yaml", keep) : "");
  if (sheets.trouble) return void (asked = "");
  const papers = new Set([...sheets.papers, sheets.paper, ...[...(selects.paper?.options ?? [])].map((each) => each.value)]);
  choice("paper", "Paper", [...papers].map((name) => [name, name[0].toUpperCase() + name.slice(1)]), sheets.paper);
  choice("backs", "Print backs", Object.entries(BACKS), sheets.backs);
  choice("low_ink", "Ink", [["false", "Full"], ["true", "Low"]], String(sheets.low_ink));
}

function drawPage(element, page, number, query) {
  element ??= make("figure", {}, makeImage(`Page ${number + 1}`), make("figcaption", {}));
  element.firstChild.style.aspectRatio = page.size.join(" / ");
  setImagePath(element.firstChild, `/sheet/${number}.png?dpi=${devicePixelRatio > 1 ? 150 : 90}&${query}`);
  element.lastChild.textContent = [`Page ${number + 1}`, ...page.title, page.behind && `the back of ${number}`, page.blank && "blank"].filter(Boolean).join(" · ");
  return element;
}

async function keep() {
  for (const [heading, value] of Object.entries(chosen)) {
    if (await edit("Keeping them", { do: "set", key: "settings/print", heading, value })) delete chosen[heading];
  }
  drawSheets();
}

go.sheets = () => setMode("sheets");
onMode(() => (chosen = {}));
$("show-sheets").onclick = () => (mode() === "sheets" ? go.gallery() : go.sheets());
$("download").onclick = async (event) => {
  const link = event.currentTarget;
  event.preventDefault();
  if (link.ariaBusy) return;
  link.ariaBusy = "true";
  saveTyping();
  await enqueue(() => {});
  await tryOrNotify("The download", async () => {
    const pdf = await (await fetchWithToken(`${link.href}?${new URLSearchParams(chosen)}`)).blob();
    const href = URL.createObjectURL(pdf);
    make("a", { href, download: "print-and-play.pdf" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  link.ariaBusy = null;
};
