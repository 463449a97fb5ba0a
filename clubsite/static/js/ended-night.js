// A night that has just ended is still on every phone. Each follows its payments, and an Undo.
import { listen } from "./news.js";

const stateOn = (page) => page.querySelector("[name=night-state]");
const { content: drawn, dataset } = stateOn(document);
let known = Number(dataset.revision);
let isLeaving = false;

// Looking would use up the message that is meant for the next page.
addEventListener("submit", () => (isLeaving = true));

listen(dataset.events, async (revision) => {
  if (revision === null || revision === known || isLeaving) return;
  try {
    const answer = await fetch(location.href);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    known = revision;
    if (answer.ok && !isLeaving && stateOn(page)?.content !== drawn) location.reload();
  } catch {
    // The next word from the server brings another look.
  }
});
