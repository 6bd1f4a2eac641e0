// Files that are dropped on the page. Each is added to the game, and used by whatever it was dropped on.
import { $ } from "./dom.js";
import { canEdit } from "./game.js";
import { formatPicture, typeInto } from "./inputs.js";
import { mode } from "./modes.js";
import { notify } from "./notices.js";
import { kindOfFile, upload } from "./pickers.js";

const hasFiles = (event) => event.dataTransfer.types.includes("Files");

// The input that a file is meant for: the one that it was dropped on, or else the open form's for such a file.
function findInput(target, kind) {
  const wanted = `fieldset:enabled :is([data-pick=${kind}] > input${kind === "picture" ? ", [data-pick=lines] > textarea" : ""})`;
  const forms = mode() === "opened" ? [...$("opened").querySelectorAll("form:not([hidden])")].filter((form) => form.offsetParent) : [];
  return [target.closest(".key"), target.closest(".field"), ...forms, mode() === "opened" && $("form")].map((each) => each?.querySelector?.(wanted)).find(Boolean);
}

// Left to itself, the browser would show the file in place of the page.
addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
addEventListener("drop", async (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  const takeFile = event.target.closest("dialog")?.takeFile;
  if (!canEdit()) return notify("Dropping", "The preview was started with --read-only.");
  if (takeFile) return takeFile(files[0]);
  const kind = files.length === 1 && kindOfFile(files[0].name);
  const input = kind && findInput(event.target, kind);
  const added = [];
  for (const file of files) added.push(await upload(file));
  const names = added.filter(Boolean);
  if (!names.length) return;
  if (input?.isConnected) typeInto(input, input.matches("textarea") ? formatPicture(input, names[0]) : names[0], input.matches("textarea"));
  else notify("Dropping", `The game now has ${names.join(", ")}. Choose… offers it beside each field for a ${kindOfFile(names[0])}${kindOfFile(names[0]) === "font" ? ", under Game, Fonts" : ""}.`, { tone: "good" });
});
