// The rows of a night that is known only by its winners. Each is a first row of totals, in which
// the players have 0 and one has "won", so the server reads it as it does any other sheet.
import { blankRow, sheet } from "./draft.js";

const rows = document.getElementById("rows");
const hasWinner = (row) => row.cells.includes("won");
let page;

// The same people play the next game.
export function nextRow() {
  const last = sheet.rows.at(-1);
  if (last && !hasWinner(last)) return null;
  return {
    ...blankRow(0),
    cells: sheet.names.map((_, at) => (!last || last.cells[at] ? "0" : "")),
  };
}

export const finishedRows = () =>
  sheet.rows.map((row) =>
    hasWinner(row)
      ? { ...row, cells: row.cells.map((cell, at) => (sheet.names[at] ? cell : "")) }
      : blankRow(0),
  );
export const rowsToSave = finishedRows;

export function joinLastGame(column) {
  sheet.rows.at(-1).cells[column] = "0";
}

export function drawCell(row, column) {
  const cell = document.getElementById("winner-cell").content.firstElementChild.cloneNode(true);
  const [button, box] = cell.querySelectorAll("button, input");
  const [state, name] = [sheet.rows[row].cells[column], sheet.names[column]];
  button.textContent = state === "won" ? "Won" : state ? name : "–";
  button.ariaLabel = `${name} won game ${row + 1}`;
  button.ariaPressed = state === "won";
  box.ariaLabel = `${name} was in game ${row + 1}`;
  box.checked = Boolean(state);
  Object.assign(cell.dataset, { row, column });
  return cell;
}

export function focusCell(row = sheet.rows.length - 1, column = 0) {
  rows.children[row]?.querySelectorAll(".pick button")[column]?.focus();
}

function pick(row, column) {
  const { cells } = sheet.rows[row];
  if (!sheet.names[column]) return;
  const hadWon = cells[column] === "won";
  sheet.rows[row].cells = cells.map((cell, at) => (at === column && !hadWon ? "won" : cell && "0"));
  page.redraw();
  focusCell();
}

export function start(thePage) {
  page = thePage;
  rows.addEventListener("click", ({ target }) => {
    const { row, column } = target.closest(".pick")?.dataset ?? {};
    if (row && target.matches("button")) pick(Number(row), Number(column));
    if (!row || !target.matches("input")) return;
    sheet.rows[row].cells[column] = target.checked ? "0" : "";
    page.redraw();
    rows.children[row]?.querySelectorAll(".pick input")[column].focus();
  });
  rows.addEventListener("keydown", ({ target, key }) => {
    const { row } = target.closest(".pick")?.dataset ?? {};
    if (row && /^\d$/.test(key)) pick(Number(row), (Number(key) || 10) - 1);
  });
}
