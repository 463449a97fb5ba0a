// The score page's keypad: turns taps and keys into the hand's events, and paints the hand.
import { blanks, cardsOf, fieldsOf, hasPoints, isOnKeypad, pointsOf } from "./hand.js";
import { currentHand, dispatch, handTrouble, keptHand } from "./kept-hand.js";
import { catchUp, forgetLastTap, live, paintTrouble, showAnswer, speak } from "./live.js";
import { paintUnsaved } from "./unsaved.js";

const byId = (id) => document.getElementById(id);
const chips = () => [...document.querySelectorAll(".chip")];
const keypad = byId("keypad");
// Said in place of the hint when a key did nothing.
let warning = null;
const IDLE_MS = 10_000;
let idleTimer;

function place() {
  if (!byId("hand")) return null;
  const { night, url: nightUrl } = byId("board").dataset;
  const { url, game, revision, hands, csrf } = byId("hand").dataset;
  const players = chips().map((chip) => ({
    id: chip.dataset.player,
    name: chip.firstElementChild.textContent,
  }));
  return { night, nightUrl, url, game, revision, hands: Number(hands), csrf, players };
}

function tonightsHand() {
  const hand = currentHand();
  return hand?.place.night === byId("board").dataset.night ? hand : null;
}

// The keypad is withheld while the phone holds a hand that is not on it.
function isKeypadFree() {
  const hand = currentHand();
  return hand ? isOnKeypad(hand, place()) : Boolean(place());
}

function press(key) {
  const hand = currentHand();
  if (!isKeypadFree()) return;
  if (key === "Escape") return dispatch({ type: "discard" });
  warning = null;
  if (!hand?.out && !key.startsWith("player")) warning = "First tap who went out.";
  else if (key === "Enter" && !hasPoints(hand, hand.active))
    warning = "Enter the points, or 0 for a zero.";
  dispatch({ type: "key", key, place: place() });
}

function followBoard() {
  warning = null;
  const { verdict } = byId("board").dataset;
  // A verdict is about the hand that was held when the board was drawn, and serves once.
  byId("board").dataset.verdict = "";
  if (tonightsHand() && verdict) dispatch({ type: verdict, place: place() });
  if (tonightsHand()) dispatch({ type: "board", place: place() });
  paint();
}

function paint() {
  const hand = tonightsHand();
  const problem = hand?.problem ?? live.problem;
  byId("problem").textContent = problem?.text ?? "";
  byId("problem").hidden = !problem;
  keypad.hidden = !isKeypadFree();
  if (byId("hand")) byId("hand").hidden = keypad.hidden;
  document.body.classList.toggle("entering", !keypad.hidden);
  keypad.toggleAttribute("data-shows-hand", !keypad.hidden);
  // The card of a hand that has ended is on the board until the next one arrives.
  byId("held")?.toggleAttribute("hidden", !hand);
  byId("held")?.toggleAttribute("data-shows-hand", Boolean(hand));
  byId("held")?.classList.toggle("sending", hand?.state === "sending");
  clearTimeout(idleTimer);
  if (!keypad.hidden && handsSince(hand))
    idleTimer = setTimeout(() => dispatch({ type: "idle" }), IDLE_MS);
  if (!keypad.hidden) {
    paintChips(hand);
    paintKeys(hand);
  }
  paintTrouble();
  paintUnsaved();
}

function paintChips(hand) {
  for (const chip of chips()) {
    const { player } = chip.dataset;
    const wentOut = hand?.out === player;
    chip.classList.toggle("went-out", wentOut);
    chip.classList.toggle("active", hand?.active === player);
    chip.classList.toggle("wrong", hand?.problem?.field === `p${player}`);
    chip.setAttribute("aria-pressed", wentOut);
    const points = hasPoints(hand, player) ? pointsOf(hand, player) : "";
    chip.lastElementChild.textContent = wentOut ? "went out" : points;
  }
}

function paintKeys(hand) {
  const cards = byId("hand").dataset.cards.split(" ");
  keypad.querySelectorAll(".card-key").forEach((key, at) => {
    key.textContent = cards[at] ? `+${cards[at]}` : "";
    key.dataset.key = `card${cards[at]}`;
  });
  const isLast = hand?.active && blanks(hand, place()).every((player) => player === hand.active);
  keypad.querySelector(".primary").textContent = isLast ? "Save" : "Next";
  keypad.classList.toggle("sending", hand?.state === "sending");
  const [left, right, clear] = byId("hint").children;
  const canClear = hand?.state === "sending" ? handTrouble() : hand?.isCarried || handsSince(hand);
  clear.hidden = !canClear;
  [left.textContent, right.textContent = ""] = warning ? [warning] : hint(hand);
}

const handsSince = (hand) => (hand ? place().hands - hand.place.hands : 0);

function hint(hand) {
  if (hand?.state === "sending") return ["Saving…"];
  if (handsSince(hand) > 0) return ["Another hand was saved meanwhile. Your typing is kept."];
  if (handsSince(hand) < 0) return ["A hand was taken back. Your typing is kept."];
  const chip = chips().find(({ dataset }) => dataset.player === hand?.active);
  if (!chip) return ["Tap who went out."];
  const name = chip.firstElementChild.textContent;
  if (!hasPoints(hand, hand.active)) return [`${name}'s points?`];
  const total = Number(chip.dataset.total) + pointsOf(hand, hand.active);
  const over = total > Number(byId("hand").dataset.limit) ? ", over" : "";
  return [`${name}: ${cardsOf(hand, hand.active).join(" + ")}`, `would be ${total}${over}`];
}

document.addEventListener("click", (event) => {
  const { player, key } = event.target.closest(".chip, [data-key]")?.dataset ?? {};
  if (player || key) press(player ? `player${player}` : key);
});

document.addEventListener("keydown", (event) => {
  if (keypad.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  const focused = event.target.closest("a, button");
  // Enter means Next once someone has gone out; Space still presses whatever has the focus.
  const isNext =
    event.key === "Enter" &&
    currentHand()?.out &&
    (!focused || focused.matches(".chip, [data-key]"));
  if (isNext || /^([0-9+]|Backspace|Escape)$/.test(event.key)) {
    event.preventDefault();
    press(event.key);
  }
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.id !== "held") return;
  event.preventDefault();
  const fields = { ...Object.fromEntries(new FormData(form)), choice: submitter.value };
  dispatch({ type: "choice", url: form.action, fields });
});

live.heldFields = () => {
  const hand = tonightsHand();
  const isChoosing = hand?.state === "sending" && "choice" in hand.request.fields;
  return hand?.state === "held" || isChoosing ? fieldsOf(hand) : null;
};
live.handTrouble = handTrouble;
live.addEventListener("board", followBoard);
live.addEventListener("answered", paint);
live.addEventListener("undone", () => dispatch({ type: "undone", place: place() }));
keptHand.addEventListener("change", () => {
  paint();
  // After the answer that caused the change, which may bring the board that is needed.
  setTimeout(catchUp);
});
keptHand.addEventListener("answer", ({ detail: answer }) => {
  forgetLastTap();
  showAnswer(answer);
  followBoard();
  speak();
});
followBoard();
