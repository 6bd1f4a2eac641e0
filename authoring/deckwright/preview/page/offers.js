// What the server asks the designer to decide: edits that another program overwrote, and mentions of an old name.
import { make } from "./dom.js";
import { edit } from "./edits.js";
import { canEdit, game, saveId } from "./game.js";
import { describeValue, dismiss, notify } from "./notices.js";
import { ask } from "./server.js";

let shown = new Map(); // each offer's JSON, by its id
let askedFor = "";

export async function drawOffers() {
  const mine = `${saveId()} ${game.view.answered}`;
  if (!canEdit() || mine === askedFor) return;
  askedFor = mine;
  const offers = await ask("/offers").catch(() => null);
  if (!offers || mine !== askedFor) return;
  const now = new Map(offers.map((offer) => [offer.id, JSON.stringify(offer)]));
  for (const id of shown.keys()) if (!now.has(id)) dismiss(id);
  for (const offer of offers) if (shown.get(offer.id) !== now.get(offer.id)) drawOffer(offer);
  shown = now;
}

function drawOffer(offer) {
  const boxes = offer.items.map((item) => item.id && make("input", { type: "checkbox", value: item.id, checked: item.is_sure }));
  const describe = (value) => describeValue(value, "\n") || "(nothing)";
  const rows = offer.items.map((item, number) => make("label", { className: "version" }, boxes[number],
    make("span", {}, item.label && make("b", {}, `${item.label}: `), make("del", {}, describe(item.now)), " → ", make("ins", {}, describe(item.offered)))));
  const answer = (verb) => async () => {
    const chosen = boxes.filter((box) => box?.checked).map((box) => box.value);
    if (!(await edit("Your choice", { do: verb, offer: offer.id, chosen }))) drawOffer(offer);
  };
  const actions = { [offer.accept]: answer("accept"), [offer.decline]: answer("decline") };
  notify(offer.id, offer.message, { details: [make("div", { className: "versions" }, ...rows)], actions, tone: "warning" });
}
