// A block from a spreadsheet. It may begin with names, and have columns for date, game and notes.
import { blankRow, form, isBlank, sheet } from "./draft.js";

const isHeading = (cells) =>
  cells.filter((cell) => /^\p{L}[^*]*$/u.test(cell)).length > 1 &&
  !cells.some((cell) => /^\d+\*?$/.test(cell));

// Rows that are there already keep their columns, so a name is looked for among them.
function columnOf(name) {
  const found = sheet.names.findIndex((own) => own.trim().toLowerCase() === name.toLowerCase());
  return found < 0 ? sheet.names.push(name) - 1 : found;
}

export function paste(text, { row, column }) {
  const separator = text.includes("\t") ? "\t" : ",";
  const block = text
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((line) => line.split(separator).map((cell) => cell.trim()));
  const heads = isHeading(block[0]) ? block.shift() : [];
  const ownColumn = (word) =>
    heads.findIndex((head) => head.toLowerCase().replace(/s$/, "") === word);
  const [date, game, note, hand] = ["date", "game", "note", "hand"].map(ownColumn);
  const people = (cells) => cells.filter((_, at) => ![date, game, note, hand].includes(at));
  const dates = [...new Set(block.map((cells) => cells[date]).filter(Boolean))];
  if (dates.length > 1)
    return alert("That is more than one night. Paste one at a time, or import the whole file.");
  sheet.date = dates[0] ?? sheet.date;
  if (heads.length && sheet.rows.every(isBlank)) sheet.names = [];
  const columns = people(heads).slice(0, form.dataset.mostNames).map(columnOf);
  block.slice(0, form.dataset.mostRows).forEach((cells, at) => {
    sheet.rows[row + at] ??= blankRow(sheet.names.length);
    const into = Object.assign(sheet.rows[row + at], {
      game: cells[game] ?? "",
      note: cells[note] ?? "",
    });
    if (heads.length) into.cells.fill("");
    people(cells).forEach((cell, offset) => {
      const place = heads.length ? (columns[offset] ?? sheet.names.length) : column + offset;
      if (cell && place >= sheet.names.length) sheet.names.length = place + 1;
      into.cells[place] = cell;
    });
  });
  sheet.names = Array.from(sheet.names, (name) => name ?? "");
  for (const each of sheet.rows) each.cells = Array.from(each.cells, (cell) => cell ?? "");
}
