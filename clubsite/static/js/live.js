// A live page: keeps its board up to date, sends its taps until they are answered, and says
// when the club's computer is out of reach.
import { listen } from "./news.js";
import { readRadio } from "./radio.js";
import { ask, problemOn, RETRY_MS } from "./server.js";

const byId = (id) => document.getElementById(id);
const revisionOf = (board) => Number(board.dataset.revision);
const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

// "board" follows each new board, and "undone" this phone's own Undo.
export const live = Object.assign(new EventTarget(), {
  // The keypad sets these: the hand that the board must show, and why one is not getting through.
  heldFields: () => null,
  handTrouble: () => null,
  // Why the last tap was refused. It stays until the next.
  problem: problemOn(document),
});
const lostTaps = new Map();
let refreshTrouble = null;
let heard = 0;
let isRefreshing = false;
let wantsRefresh = false;
// The held hand that the board on screen was drawn for.
let drawnFor = "null";

export function paintTrouble() {
  const [lostTap] = lostTaps.values();
  let words = refreshTrouble && `${refreshTrouble} Trying again…`;
  if (lostTap) words = `${lostTap.reason} “${lostTap.label}” will be sent as soon as it can.`;
  if (live.handTrouble())
    words = `${live.handTrouble()} This hand is kept, and will be saved as soon as it can.`;
  byId("offline").hidden = !words;
  if (words && byId("offline").textContent !== words) byId("offline").textContent = words;
}

function draw(board, heldFields) {
  const before = byId("board");
  const hadFocus = before.contains(document.activeElement);
  htmx.swap("#live", board.outerHTML, { swapStyle: "innerHTML", swapDelay: 0, settleDelay: 0 });
  drawnFor = JSON.stringify(byId("held") && heldFields);
  if (board.dataset.prompt !== before.dataset.prompt) appeared({ everywhere: true });
  if (hadFocus && !byId("board").contains(document.activeElement)) {
    document.querySelector(".chip, .dock .primary")?.focus({ preventScroll: true });
  }
  followAddress();
  readRadio();
  live.dispatchEvent(new Event("board"));
  speak();
}

const appeared = (detail = {}) => dispatchEvent(new CustomEvent("appeared", { detail }));

// The night may have been given another date, and a refused form leaves its own address behind.
function followAddress() {
  const { url } = byId("board").dataset;
  if (![url, "/"].includes(location.pathname)) history.replaceState(null, "", url);
}

export function speak() {
  const [said, question] = [byId("said"), document.querySelector(".dock h2")?.textContent ?? ""];
  const sheet = said ? `${said.textContent.trim()} Totals: ${said.dataset.totals}.` : "";
  const words = byId("problem")?.textContent || `${sheet} ${question}`;
  if (byId("spoken").textContent !== words) byId("spoken").textContent = words;
}

// Shows the answer to something that this phone sent. A late one must not bring back an older sheet.
export function showAnswer({ board, said, goTo, outcome }) {
  if (goTo) return location.replace(goTo);
  const isOwnView = board?.dataset.view === byId("board").dataset.view;
  if (isOwnView && revisionOf(board) >= revisionOf(byId("board"))) {
    draw(board, outcome === "clash" ? live.heldFields() : null);
  } else if (!board && said && byId("said")) {
    byId("said").textContent = said;
  }
  appeared();
  catchUp();
}

// Fetches the board if there is news, or it was drawn for another held hand than this phone's.
export function catchUp({ anyway = false } = {}) {
  const isBehind =
    heard > revisionOf(byId("board")) || drawnFor !== JSON.stringify(live.heldFields());
  wantsRefresh ||= anyway;
  if (!isRefreshing && (isBehind || wantsRefresh)) refresh();
}

async function refresh() {
  [isRefreshing, wantsRefresh] = [true, false];
  const [{ source, night, revision }, held] = [byId("board").dataset, live.heldFields()];
  const seen = drawnFor === JSON.stringify(held) ? revision : "";
  const answer = await ask(`${source}?${new URLSearchParams({ night, seen, ...held })}`);
  if (answer.goTo) return location.replace(answer.goTo);
  refreshTrouble = answer.reason;
  paintTrouble();
  if (answer.outcome === "lost") {
    wantsRefresh = true;
    await pause();
  } else if (answer.board && JSON.stringify(held) === JSON.stringify(live.heldFields())) {
    const lead = revisionOf(answer.board) - revisionOf(byId("board"));
    if (lead > 0 || (lead === 0 && drawnFor !== JSON.stringify(held))) drawNews(answer.board, held);
    // Only another club at this address, such as a fresh sample, counts backwards.
    if (revisionOf(answer.board) < Number(revision)) return location.reload();
  }
  isRefreshing = false;
  catchUp();
}

function drawNews(board, held) {
  const titleOf = (page) => page.querySelector("h1").textContent;
  // What this phone was last told is old once play has moved on.
  if (titleOf(board) !== titleOf(byId("board")))
    byId("messages")?.querySelector(".notice")?.remove();
  draw(board, held);
  // Undo may now mean another phone's hand, which the finger on its way there has not seen.
  const undo = byId("undo");
  if (!undo || undo === document.activeElement) return;
  undo.inert = true;
  setTimeout(() => (undo.inert = false), RETRY_MS / 3);
}

export function forgetLastTap() {
  live.problem = null;
  byId("messages")?.replaceChildren();
}

async function sendTap(form, button) {
  const fields = {
    ...Object.fromEntries(new FormData(form)),
    ...(button.name && { [button.name]: button.value }),
  };
  // The form's own `action` property is hidden by any field of that name.
  const [url, label] = [form.getAttribute("action"), button.textContent.trim()];
  form.classList.add("sending");
  let answer = await ask(url, fields);
  while (answer.outcome === "lost") {
    lostTaps.set(form, { label, reason: answer.reason });
    paintTrouble();
    await pause();
    answer = await ask(url, fields);
  }
  lostTaps.delete(form);
  form.classList.remove("sending");
  paintTrouble();
  forgetLastTap();
  live.problem = answer.problem;
  showAnswer(answer);
  live.dispatchEvent(
    new Event(button.id === "undo" && answer.outcome === "done" ? "undone" : "answered"),
  );
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("live" in form.dataset)) return;
  event.preventDefault();
  if (!form.classList.contains("sending"))
    sendTap(form, event.submitter ?? form.querySelector("button"));
});

listen(byId("live").dataset.events, (revision) => {
  heard = revision ?? 0;
  catchUp({ anyway: revision === null });
});
followAddress();

// Browsers allow the wake lock only in a secure context.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
