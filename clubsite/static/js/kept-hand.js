// The one hand that this phone holds: kept through reloads, shared by its tabs, and sent until
// the server has answered for it, from whichever page is open.
import { next } from "./hand.js";
import { ask, RETRY_MS } from "./server.js";

const STORE = "unoclub-hand";
// Private browsing may refuse storage. The hand then lives in the page alone.
let inThisPage = null;
let isStorable = true;
let tokenInFlight = null;
let lastLoss = null;

// "change" follows every event. "answer" carries what the server said to the hand.
export const keptHand = new EventTarget();

export function currentHand() {
  try {
    return isStorable ? JSON.parse(localStorage.getItem(STORE)) : inThisPage;
  } catch {
    return inThisPage;
  }
}

// Why the hand that is being sent has not got through, once a try has failed.
export function handTrouble() {
  return lastLoss?.token === sendingToken() ? lastLoss.reason : null;
}

function sendingToken() {
  const hand = currentHand();
  return hand?.state === "sending" ? hand.request.fields.token : null;
}

export function dispatch(event) {
  const before = currentHand();
  inThisPage = next(before, event);
  try {
    if (inThisPage !== before) localStorage.setItem(STORE, JSON.stringify(inThisPage));
  } catch {
    isStorable = false;
  }
  changed();
}

function changed() {
  keptHand.dispatchEvent(new Event("change"));
  deliver();
}

async function deliver() {
  const token = sendingToken();
  if (!token || token === tokenInFlight) return;
  tokenInFlight = token;
  const { url, fields } = currentHand().request;
  while (sendingToken() === token) {
    const answer = await ask(url, fields);
    if (sendingToken() !== token) return;
    if (answer.outcome === "lost") {
      lastLoss = { token, reason: answer.reason };
      changed();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    } else {
      dispatch({ type: answer.outcome, problem: answer.problem });
      keptHand.dispatchEvent(new CustomEvent("answer", { detail: answer }));
    }
  }
}

addEventListener("storage", changed);
addEventListener("pageshow", changed);
document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-discard]")) return;
  event.preventDefault();
  dispatch({ type: "discard" });
  dispatchEvent(new CustomEvent("appeared", { detail: {} }));
});
