// A finding, with a button for each fix that can be applied.
import { button, make } from "./dom.js";
import { edit } from "./edits.js";
import { canEdit } from "./game.js";

// With `open`, it shows its line as typed, and a button that opens its entry.
export function makeFinding(each, open) {
  const apply = (words, number) => button(`Apply: ${words}`, () =>
    edit("The fix", { do: "fix", finding: each.number, edit: number, save: each.save }), { className: "fix", disabled: Boolean(each.earlier) });
  return make("div", { className: `finding ${each.severity} ${each.earlier ? "earlier" : ""}` },
    open && each.entry && button("Open", () => open({ entry: each.entry }), { className: "open" }),
    make("span", { className: "place", title: each.file }, `${each.place} ${each.severity}[${each.code}]`),
    make("p", {}, each.message),
    open && each.source && make("pre", {}, each.source),
    make("p", {}, each.remedy),
    ...(canEdit() ? each.edits.map(apply) : []));
}

// What a finding shows, without the numbers that every save changes.
export const findingSignature = (each) => [each.place, each.message, each.remedy, each.source, each.entry, each.earlier, each.edits.length && [each.save, each.number]];
