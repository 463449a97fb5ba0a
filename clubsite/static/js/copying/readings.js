// Asking the server what the rows say, and painting its answer. The page decides no rule.
import { form, sheet } from "./draft.js";

const byId = (id) => document.getElementById(id);
const RETRY_MS = 1500;
let lastAsked = 0;

export async function read(rows) {
  const asked = ++lastAsked;
  const body = new URLSearchParams({
    csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value,
    reopened: form.dataset.reopened,
    sheet: JSON.stringify({ ...sheet, rows }),
  });
  try {
    const answer = await (await fetch(form.dataset.reader, { method: "POST", body })).json();
    if (asked === lastAsked) paint(answer);
  } catch {
    byId("problem").textContent = "No answer from the club's computer. Go on: the draft is kept.";
    setTimeout(() => asked === lastAsked && read(rows), RETRY_MS);
  }
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function answerButton(words, data) {
  const button = element("button", { type: "button", className: "plain" }, words);
  Object.assign(button.dataset, data);
  return button;
}

const nameButtons = (columns, answer, after = 0) =>
  columns.map((column) => answerButton(sheet.names[column], { answer, column, after }));

function paint({ problem = "", day, rows = {}, games = [], notices = [], total = "" }) {
  byId("problem").textContent = problem;
  if (day) byId("day").textContent = day;
  byId("total").textContent = total;
  byId("notices").replaceChildren(
    ...notices.map((words) => element("p", { className: "notice" }, words)),
  );
  [...byId("rows").children].forEach((row, at) => {
    paintRow(row, at, rows[at] ?? {});
    paintGame(row, at, games);
  });
  if (document.activeElement === document.body && form.querySelector(".errorlist"))
    form.querySelector("input.slip")?.focus();
  document.activeElement.closest(".row")?.scrollIntoView({ block: "nearest" });
}

function paintRow(row, at, { says = "", state = "", cells = {}, ask = [], won_before }) {
  row.dataset.state = state;
  row.querySelectorAll(".line > input").forEach((input, column) => {
    input.className = cells[column] ?? "";
    input.ariaInvalid = state === "slip" && column in cells;
  });
  const isUnknown = ask.some((column) => sheet.rows[at].cells[column].includes("?"));
  const question = [
    element(
      "b",
      {},
      isUnknown ? " Nobody knows who went out. If you find out: " : " Who went out? ",
    ),
    ...nameButtons(ask, "went-out"),
    ...(isUnknown ? [] : [answerButton("Nobody knows", { answer: "unknown", column: ask[0] })]),
  ];
  row.querySelector(".reading").replaceChildren(says, ...(ask.length ? question : []));
  if (won_before)
    row
      .querySelector(".reading")
      .append(" Who won that one? ", ...nameButtons(won_before, "won", at - 1));
}

function paintGame(row, at, games) {
  const starting = games.find((game) => game.first_row === at);
  row.querySelector(".game-start").hidden = !starting;
  row.querySelector(".game-start b").textContent = starting?.title ?? "";
  // The offer stands under the row that is being typed, so that it never pushes that about.
  const ending = games.find((game) => game.may_have_won.length && offerRow(game, games) === at);
  const offer = row.querySelector(".standing");
  offer.replaceChildren();
  if (!ending) return;
  const buttons = (answer) => nameButtons(ending.may_have_won, answer, ending.last_row);
  if (ending.has_slip)
    offer.append("If the paper is wrong, let the game stand. Who won? ", ...buttons("stands"));
  else
    offer.append(
      element(
        "details",
        {},
        element("summary", {}, "If the paper stops here…"),
        "Who won? ",
        ...buttons("won"),
      ),
    );
}

const offerRow = (game, games) => (game === games.at(-1) ? sheet.rows.length - 1 : game.last_row);
