// On every page: shows a hand that this phone holds, wherever the page itself does not.
import { describe } from "./hand.js";
import { currentHand, keptHand } from "./kept-hand.js";

// On the score page a hand passes from the keypad to a card, and is on neither for a moment.
const GRACE_MS = 400;
const OPENINGS = {
  typing: "This hand is not saved yet",
  sending: "This hand is kept, and is saved as soon as the club's computer answers",
  held: "This hand was typed here and could not be saved",
};
const banner = document.getElementById("unsaved");
let timer;

function paint() {
  const hand = currentHand();
  banner.hidden = !hand || Boolean(document.querySelector("[data-shows-hand]"));
  if (banner.hidden) return;
  banner.querySelector("p").textContent = `${OPENINGS[hand.state]}: ${describe(hand)}.`;
  const link = banner.querySelector("a");
  link.href = hand.place.nightUrl;
  link.hidden = location.pathname === hand.place.nightUrl;
}

export function paintUnsaved() {
  clearTimeout(timer);
  if (banner.hidden && document.getElementById("keypad")) timer = setTimeout(paint, GRACE_MS);
  else paint();
}

keptHand.addEventListener("change", paintUnsaved);
paintUnsaved();
