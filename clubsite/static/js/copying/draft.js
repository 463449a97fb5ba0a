// The sheet that is being copied, kept in the browser until the server has stored it.
export const form = document.getElementById("copy");
export const isWinners = form.dataset.mode === "winners";
const STORE = `unoclub-sheet-${form.dataset.mode}-${form.dataset.reopened}`;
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
  return { ...start, names: start.names.length ? start.names : names, id, basis };
}

function opening() {
  const [kept, refused] = [recall(STORE), JSON.parse(form.elements.sheet.value || "null")];
  // A refused sheet comes back without the rows that had nothing to send.
  if (refused?.names) return { ...(kept?.id === refused.id ? kept : refused), basis };
  if (kept && kept.id === address.get("saved")) {
    remember(`${STORE}-last`, kept);
    return fresh(kept.names);
  }
  const last = recall(`${STORE}-last`);
  if (address.has("again") && last) {
    history.replaceState(null, "", location.pathname);
    return { ...last, id: fresh().id };
  }
  return kept?.basis === basis ? kept : fresh();
}

export const sheet = opening();
export const keep = () => remember(STORE, sheet);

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
