// The rows of a sheet of running totals: typing, moving, and answering the server.
import { blankRow, form, isBlank, keep, sheet } from "./draft.js";
import { paste } from "./pasting.js";

const byId = (id) => document.getElementById(id);
const hasPad = matchMedia("(pointer: coarse)").matches;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
let place = { row: 0, column: 0 };
let page;

export const nextRow = () =>
  sheet.rows.length && isBlank(sheet.rows.at(-1)) ? null : blankRow(sheet.names.length);

// The last row is not judged while it is being typed.
export function finishedRows() {
  const isTyping = document.activeElement.closest(".row") === byId("rows").lastElementChild;
  return isTyping ? sheet.rows.slice(0, -1) : sheet.rows;
}

export const rowsToSave = () => sheet.rows;

export function drawCell(row, column) {
  const input = document.createElement("input");
  input.value = sheet.rows[row].cells[column];
  input.inputMode = hasPad ? "none" : "numeric";
  input.ariaLabel = `Row ${row + 1}, ${sheet.names[column] || `column ${column + 1}`}`;
  Object.assign(input.dataset, { row, column });
  return input;
}

const cellAt = (row, column) =>
  byId("rows").children[row]?.querySelectorAll(".line > input")[column];
const placeOf = ({ dataset }) => ({ row: Number(dataset.row), column: Number(dataset.column) });
const isCell = (target) => target.matches(".line > input[data-row]");

export function focusCell(row = sheet.rows.length - 1, column = 0) {
  if (row === sheet.rows.length) page.extend();
  cellAt(row, column)?.focus({ preventScroll: true });
  cellAt(row, column)?.select();
  cellAt(row, column)?.scrollIntoView({ block: "nearest" });
}

// After a reload the cursor is where it was, and a row half typed is still the last.
export function resume() {
  const { row, column } = sheet.cursor;
  if (!cellAt(row, column)) return focusCell();
  if (row === sheet.rows.length - 2) {
    sheet.rows.pop();
    byId("rows").lastElementChild.remove();
  }
  focusCell(row, column);
  cellAt(row, column).selectionStart = cellAt(row, column).value.length;
  page.read();
}

function advance({ row, column }, step = 1) {
  const count = sheet.names.length;
  const at = Math.max(row * count + column + step, 0);
  focusCell(Math.floor(at / count), at % count);
}

function onKey(event) {
  const { target: input, key } = event;
  if (!isCell(input)) return;
  const here = placeOf(input);
  const isAtEdge =
    key === "ArrowLeft" ? !input.selectionStart : input.selectionEnd === input.value.length;
  const isTabOut = isBlank(sheet.rows[here.row]) && here.column === sheet.names.length - 1;
  if (key === "Enter") advance(here, event.shiftKey ? -1 : 1);
  else if (key === " " && !/\p{L}/u.test(input.value)) advance(here);
  else if (key === "Tab" && !event.shiftKey && !isTabOut) advance(here);
  else if (key === "Backspace" && !input.value) advance(here, -1);
  else if (ARROWS[key] && (ARROWS[key][0] || isAtEdge))
    focusCell(here.row + ARROWS[key][0], here.column + ARROWS[key][1]);
  else return;
  event.preventDefault();
}

function answer({ target }) {
  const { answer, column, after } = target.dataset;
  if (!answer) return;
  const at = [...byId("rows").children].indexOf(target.closest(".row"));
  if (answer === "won" || answer === "stands") {
    const row = blankRow(sheet.names.length);
    row.cells[column] = answer;
    sheet.rows.splice(Number(after) + 1, 0, row);
  } else {
    const cells = sheet.rows[at].cells.map((cell) => cell.replace(/[*?]/g, ""));
    cells[column] += answer === "unknown" ? "?" : "*";
    sheet.rows[at].cells = cells;
  }
  page.redraw();
  focusCell();
}

function useTool({ target: { dataset } }) {
  const row = sheet.rows[place.row];
  if (!row || !(dataset.word || dataset.row)) return;
  if (dataset.word) row.cells[place.column] = dataset.word;
  if (dataset.row === "insert") sheet.rows.splice(place.row, 0, blankRow(sheet.names.length));
  if (dataset.row === "remove") sheet.rows.splice(place.row, 1);
  page.redraw();
  if (dataset.row !== "note")
    return focusCell(Math.min(place.row, sheet.rows.length - 1), place.column);
  const note = byId("rows").children[place.row].querySelector(".row-note");
  note.hidden = false;
  note.focus();
}

function press(key) {
  const input = cellAt(place.row, place.column);
  if (key === "Enter") return advance(place);
  if (key === "Hide") return input.blur();
  if (key === "Backspace" && !input.value) return advance(place, -1);
  const kept =
    input.selectionStart < input.selectionEnd && /\d|Backspace/.test(key) ? "" : input.value;
  input.value = key === "Backspace" ? kept.slice(0, -1) : kept + key;
  input.setSelectionRange(input.value.length, input.value.length);
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

export function start(thePage) {
  page = thePage;
  const [rows, pad] = [byId("rows"), byId("pad")];
  rows.addEventListener("keydown", onKey);
  rows.addEventListener("click", answer);
  rows.addEventListener("input", ({ target }) => {
    if (isCell(target)) sheet.rows[target.dataset.row].cells[target.dataset.column] = target.value;
  });
  rows.addEventListener("focusin", ({ target }) => {
    if (!isCell(target)) return;
    const hasMovedRow = placeOf(target).row !== place.row;
    [place, pad.hidden] = [placeOf(target), !hasPad];
    sheet.cursor = place;
    if (hasMovedRow || place.row < sheet.rows.length - 1) page.read();
    else keep();
  });
  rows.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && isCell(relatedTarget)) return;
    pad.hidden = true;
    setTimeout(page.read);
  });
  form.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (!/[\t\n]/.test(text.trim()) || event.target.closest("#money, .row-note, #note")) return;
    event.preventDefault();
    paste(text, isCell(event.target) ? placeOf(event.target) : { row: 0, column: 0 });
    page.redraw();
    focusCell();
  });
  byId("tools").addEventListener("click", useTool);
  // The cell keeps the cursor, and nothing is redrawn under the finger.
  for (const part of [pad, rows, byId("tools")])
    part.addEventListener(
      "mousedown",
      (event) => event.target.closest("button, summary, #pad") && event.preventDefault(),
    );
  pad.addEventListener("click", ({ target }) => target.dataset.key && press(target.dataset.key));
}
