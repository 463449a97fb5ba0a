// The copying page: the date, the names and the money, around the rows of either kind of sheet.
import { catchUp, clear, form, isWinners, keep, removeColumn, sheet, square } from "./draft.js";
import { read as ask } from "./readings.js";
import * as totals from "./totals.js";
import * as winners from "./winners.js";

const byId = (id) => document.getElementById(id);
const kind = isWinners ? winners : totals;
const nameInputs = () => [...byId("names").querySelectorAll("input")];

function read() {
  if (catchUp()) return redraw();
  keep();
  ask(kind.finishedRows());
}

function drawRow(row, at) {
  const element = byId("row").content.firstElementChild.cloneNode(true);
  element.querySelector(".count").textContent = at + 1;
  element
    .querySelector(".line")
    .append(...sheet.names.map((_, column) => kind.drawCell(at, column)));
  const [mark, note] = [element.querySelector("select"), element.querySelector(".row-note")];
  mark.value = [...mark.options].findLast(({ value }) =>
    row.game.toLowerCase().includes(value),
  ).value;
  if (/first.*last/i.test(row.game)) mark.value = "first and last";
  mark.addEventListener("change", () => (row.game = mark.value));
  Object.assign(note, { value: row.note, hidden: !row.note });
  note.addEventListener("input", () => (row.note = note.value));
  return element;
}

function drawLine(id, values, describe) {
  const inputs = values.map((value, column) => {
    const input = Object.assign(document.createElement("input"), { value, ...describe(column) });
    input.addEventListener("input", () => (values[column] = input.value));
    return input;
  });
  byId(id).replaceChildren(document.createElement("span"), ...inputs);
}

// There is always one row to go on in.
function extend() {
  const row = sheet.rows.length < form.dataset.mostRows && kind.nextRow();
  if (row) byId("rows").append(drawRow(row, sheet.rows.push(row) - 1));
}

function drawRows() {
  byId("rows").replaceChildren(...sheet.rows.map(drawRow));
  extend();
  drawLine("money", sheet.money, (column) => ({
    ariaLabel: `What ${sheet.names[column]} won`,
    placeholder: sheet.names[column],
  }));
}

function redraw() {
  square();
  byId("grid").style.setProperty("--columns", sheet.names.length);
  [byId("date").value, byId("note").value] = [sheet.date, sheet.note];
  byId("missing").checked = sheet.are_games_missing;
  byId("money-noted").open ||= sheet.money.some(Boolean);
  drawLine("names", sheet.names, (column) => ({
    ariaLabel: `Name ${column + 1}`,
    placeholder: "Name",
    enterKeyHint: "next",
  }));
  for (const input of nameInputs()) input.setAttribute("list", "known");
  drawRows();
  read();
}

function addName() {
  if (sheet.names.length >= form.dataset.mostNames) return kind.focusCell();
  sheet.names.push("");
  square();
  if (isWinners) winners.joinLastGame(sheet.names.length - 1);
  redraw();
  nameInputs().at(-1).focus();
}

// Enter on a name goes to the next. On an empty one it takes that column out, and starts the rows.
function leaveName(column) {
  const isUnused = sheet.rows.every(({ cells }) => ["", isWinners && "0"].includes(cells[column]));
  if (sheet.names[column].trim())
    return nameInputs()[column + 1] ? nameInputs()[column + 1].select() : addName();
  if (isUnused) removeColumn(column);
  redraw();
  kind.focusCell();
}

function leaveDate() {
  const empty = nameInputs().find((input) => !input.value.trim());
  return empty ? empty.focus() : kind.focusCell();
}

function onKey(event) {
  const { target, key } = event;
  const isSave =
    (key === "+" && target.closest("#rows .line")) ||
    (key === "Enter" && (event.ctrlKey || event.metaKey));
  if (!isSave && (key !== "Enter" || !target.matches("input"))) return;
  // Enter alone never saves, since it is how every cell is left.
  event.preventDefault();
  if (isSave) form.requestSubmit();
  else if (target === byId("date")) leaveDate();
  else if (target.closest("#names")) leaveName(nameInputs().indexOf(target));
  else if (target.closest("#money")) (target.nextElementSibling ?? byId("save")).focus();
  else if (target.matches(".row-note")) kind.focusCell();
}

kind.start({ redraw, extend, read });
form.addEventListener("keydown", onKey);
byId("date").addEventListener("input", ({ target }) => (sheet.date = target.value));
byId("note").addEventListener("input", ({ target }) => (sheet.note = target.value));
byId("missing").addEventListener(
  "input",
  ({ target }) => (sheet.are_games_missing = target.checked),
);
byId("names").addEventListener("change", drawRows);
byId("add-name").addEventListener("click", addName);
byId("clear").addEventListener("click", () => {
  if (!confirm("Throw away what is typed here?")) return;
  clear();
  redraw();
});
form.addEventListener("input", keep);
form.addEventListener("change", ({ target }) => target.matches("[data-row]") || read());
form.addEventListener("submit", () => {
  form.elements.sheet.value = JSON.stringify({ ...sheet, rows: kind.rowsToSave() });
  form.elements.draft.value = sheet.id;
});
for (const event of ["focus", "pageshow"]) addEventListener(event, () => catchUp() && redraw());
redraw();
if (!form.querySelector(".errorlist, [role=alert]")) {
  if (!sheet.date) byId("date").focus();
  else if (sheet.cursor) totals.resume();
  else leaveDate();
}
