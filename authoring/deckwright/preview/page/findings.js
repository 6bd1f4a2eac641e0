// A finding, with a button for each fix that can be applied.
import { button, make } from "./dom.js";
import { edit, onceButton } from "./edits.js";
import { canEdit, findPiece, game } from "./game.js";
import { go } from "./modes.js";

const SETTINGS_FILE = /^game\.ya?ml:/i;

// Where in the page it can be mended, if anywhere.
function findOpener({ entry, field, layout, line, place }) {
  const file = place.replace(/:\d+$/, "");
  if (entry) return () => go.opened({ entry }, field);
  if (layout) return () => go.opened({ layout, line });
  if (SETTINGS_FILE.test(place)) return () => go.settings(line);
  const page = findPiece((piece) => piece.deck.form && piece.place.startsWith(`${file}:`));
  return page && (() => go.opened(page));
}

function listFixes(each) {
  const fixes = each.edits.map((words, number) => [words, { do: "fix", finding: each.number, edit: number, save: each.save }]);
  if (each.code === "unknown-key" && each.field) fixes.push([`remove its ${each.field}`, { do: "set", key: each.entry, heading: each.field, value: null }]);
  if (each.code === "unused-layout" && each.layout && !game.view.stale) fixes.push(["set its file aside", { do: "set-aside", layout: each.layout }]);
  return fixes;
}

// One that stands `apart` from its piece shows its line as typed, and a button that opens it.
export function makeFinding(each, apart) {
  const open = apart && findOpener(each);
  const makeFix = ([words, asked]) => onceButton(`Apply: ${words}`, () => edit("The fix", asked), { className: "fix", disabled: Boolean(each.earlier) });
  return make("div", { className: `finding ${each.severity} ${each.earlier ? "earlier" : ""}` },
    open && button("Open", open, { className: "open" }),
    make("span", { className: "place", title: each.file }, `${each.place} ${each.severity}[${each.code}]`),
    make("p", {}, each.message),
    apart && each.source && make("pre", {}, each.source),
    make("p", {}, each.remedy),
    ...(canEdit() ? listFixes(each).map(makeFix) : []));
}

// What a finding shows, without the numbers that every save changes.
export const findingSignature = (each) => [each.place, each.message, each.remedy, each.source, each.entry, each.earlier, each.edits.length && [each.save, each.number]];
