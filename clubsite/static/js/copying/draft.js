// The sheet that is being copied, kept in the browser until the server has stored it.
export const form = document.getElementById("copy");
export const isWinners = form.dataset.mode === "winners";
const storeOf = (mode) => `unoclub-sheet-${mode}-${form.dataset.reopened}`;
const STORE = storeOf(form.dataset.mode);
const FEWEST_COLUMNS = 2;
const address = new URLSearchParams(location.search);
// What a reopened night looked like. A draft of another state of it is out of date.
const basis = form.elements.seen?.value ?? "";

export const blankRow = (columns) => ({ cells: Array(columns).fill(""), game: "", note: "" });
export const isBlank = (row) => !row.note && row.cells.every((cell) => !cell.trim());

// Private browsing may refuse storage. The draft then lives in the page alone.
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    document.getElementById("kept").textContent = "this browser keeps no draft";
  }
}

function fresh(names = []) {
  const start = JSON.parse(document.getElementById("start").textContent);
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { ...start, names: start.names.length ? start.names : names, id, basis, cursor: null };
}

const hasRows = (draft) =>
  draft?.rows.some(({ cells }) => cells.some((cell) => cell && cell !== "0"));

function opening() {
  const [kept, refused] = [recall(STORE), JSON.parse(form.elements.sheet.value || "null")];
  // A refused sheet comes back without the rows that had nothing to send.
  if (refused?.names) return { ...(kept?.id === refused.id ? kept : refused), basis };
  if (kept && kept.id === address.get("saved")) {
    remember(`${STORE}-last`, kept);
    const waiting = recall(`${STORE}-waiting`);
    remember(`${STORE}-waiting`, null);
    return waiting ?? fresh(kept.names);
  }
  const last = recall(`${STORE}-last`);
  if (address.has("again") && last) {
    history.replaceState(null, "", location.pathname);
    // The sheet that was begun since comes back once the undone one is saved again.
    if (hasRows(kept)) remember(`${STORE}-waiting`, kept);
    return { ...last, id: fresh().id };
  }
  const other = recall(storeOf(isWinners ? "totals" : "winners"));
  if (address.has("instead") && other && !hasRows(kept)) {
    history.replaceState(null, "", location.pathname);
    return { ...fresh(other.names), date: other.date };
  }
  return kept?.basis === basis ? kept : fresh();
}

export const sheet = opening();
const stored = () => JSON.stringify(recall(STORE));
let lastSeen = stored();

export function keep() {
  remember(STORE, sheet);
  lastSeen = stored();
}

// Takes up what another tab has typed since. Returns whether there was any.
export function catchUp() {
  const isBehind = stored() !== lastSeen && recall(STORE)?.basis === basis;
  if (isBehind) Object.assign(sheet, recall(STORE));
  lastSeen = stored();
  return isBehind;
}

// Gives every row a cell for each name.
export function square() {
  while (sheet.names.length < FEWEST_COLUMNS) sheet.names.push("");
  for (const cells of [sheet.money, ...sheet.rows.map((row) => row.cells)]) {
    while (cells.length < sheet.names.length) cells.push("");
    cells.length = sheet.names.length;
  }
}

export function removeColumn(column) {
  for (const cells of [sheet.names, sheet.money, ...sheet.rows.map((row) => row.cells)])
    cells.splice(column, 1);
}

export function clear() {
  Object.assign(sheet, fresh(sheet.names));
}
