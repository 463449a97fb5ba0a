// Asking the club's computer, and sorting out what came back.
const TIMEOUT_MS = 6000;
export const RETRY_MS = 1500;
const NO_CONNECTION = "No connection to the club's computer.";

// The outcome is one of:
//   done     it is stored, now or before
//   shown    here is the page that was asked for, or it has not changed
//   refused  it breaks a rule, as `problem` says
//   clash    the sheet has moved on
//   away     this page is no longer the place for it; `goTo` is
//   lost     nobody knows, so it must be sent again; `reason` says why
export async function ask(url, fields) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method: fields ? "POST" : "GET",
      body: fields && new URLSearchParams(fields),
      headers: { "HX-Request": "true" },
      redirect: "manual",
      signal: stop.signal,
    });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return sortOut(response, page, Boolean(fields));
  } catch {
    return { outcome: "lost", reason: NO_CONNECTION };
  } finally {
    clearTimeout(timer);
  }
}

function sortOut({ status, headers, type }, page, wasSent) {
  const answer = {
    board: page.getElementById("board"),
    said: page.getElementById("said")?.textContent.trim(),
    problem: problemOn(page),
    goTo: headers.get("HX-Redirect"),
  };
  if (headers.has("Unoclub-Done")) return { ...answer, outcome: "done" };
  const isTurnedAway =
    headers.has("HX-Refresh") || type === "opaqueredirect" || [403, 404].includes(status);
  if (answer.goTo || isTurnedAway) return { outcome: "away", goTo: answer.goTo ?? "/" };
  if (answer.board && wasSent) return { ...answer, outcome: status === 409 ? "clash" : "refused" };
  if (answer.board || (status === 204 && !wasSent)) return { ...answer, outcome: "shown" };
  return { outcome: "lost", reason: answer.problem?.text ?? NO_CONNECTION };
}

export function problemOn(page) {
  const element = page.getElementById("problem");
  if (!element?.textContent) return null;
  return {
    text: element.textContent,
    field: element.dataset.field,
    isQuery: "query" in element.dataset,
  };
}
