// The keypad. A hand is kept on the phone from its first tap until the server has answered for
// it. No rule is decided here: the server sends the limit and the card values, and has the say.
(() => {
  const RETRY_MS = 2000;
  const keypad = document.getElementById("keypad");
  const board = () => document.getElementById("board");
  const hand = () => document.getElementById("hand");
  const chips = () => [...document.querySelectorAll(".chip")];
  const storeKey = `unoclub-hand-${board().dataset.night}`;
  let draft = stored();
  let isInFlight = false;

  // Private browsing may refuse storage. The hand then lives in the page alone.
  function stored() {
    try { return JSON.parse(localStorage.getItem(storeKey)); } catch { return null; }
  }

  function keep() {
    try {
      if (draft) localStorage.setItem(storeKey, JSON.stringify(draft));
      else localStorage.removeItem(storeKey);
    } catch { /* see above */ }
  }

  // crypto.randomUUID needs a secure context, which a home network is not.
  const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  const cardsOf = (player) => (draft?.typed[player] ?? "").split("+").filter(Boolean);
  const pointsOf = (player) => cardsOf(player).reduce((sum, card) => sum + Number(card), 0);
  const holders = () => chips().map((chip) => chip.dataset.player).filter((p) => p !== draft.out);
  const blanks = () => holders().filter((player) => !cardsOf(player).length);
  const isStale = () => draft && draft.revision !== hand().dataset.revision;

  function choose(player) {
    const { url, revision } = hand().dataset;
    draft ??= { url, revision, typed: {} };
    if (draft.out === player) {
      draft.out = draft.active = null;
      if (!Object.values(draft.typed).some(Boolean)) draft = null;
    } else if (draft.out) {
      draft.active = player;
    } else {
      draft.out = player;
      delete draft.typed[player];
      draft.active = blanks()[0] ?? holders()[0];
    }
    if (draft) draft.isQueried = false;
  }

  function type(key) {
    const text = draft.typed[draft.active] ?? "";
    const open = text.endsWith("+") || !text ? text : `${text}+`;
    if (key === "Backspace") draft.typed[draft.active] = text.replace(/\+$/, "").slice(0, -1);
    else if (key === "+") draft.typed[draft.active] = open;
    else if (key.startsWith("card")) draft.typed[draft.active] = `${open}${key.slice(4)}+`;
    else if (!/\d{4}$/.test(text)) draft.typed[draft.active] = text + key;
    draft.isQueried = false;
  }

  function next() {
    if (!cardsOf(draft.active).length) return "Enter the points, or 0 for a zero.";
    const order = holders();
    const waiting = blanks();
    if (waiting.length) {
      draft.active = waiting.find((p) => order.indexOf(p) > order.indexOf(draft.active)) ?? waiting[0];
    } else {
      draft.values = { out: draft.out, revision: draft.revision, token: newToken() };
      for (const player of order) draft.values[`p${player}`] = cardsOf(player).join("+");
      if (draft.isQueried) draft.values.sure = "yes";
      keep();
      send();
    }
  }

  function press(key) {
    if (!hand() || draft?.values) return;
    let warning;
    if (key === "Escape") draft = null;
    else if (key.startsWith("player")) choose(key.slice(6));
    else if (!draft?.out) warning = "First tap who went out.";
    else if (key === "Enter") warning = next();
    else type(key);
    keep();
    paint(warning);
  }

  // The same token goes with every try, so the server stores the hand once.
  async function send() {
    if (isInFlight || !draft?.values) return;
    isInFlight = true;
    const csrf = document.querySelector("[name=csrfmiddlewaretoken]")?.value ?? keypad.dataset.csrf;
    const values = { ...draft.values, csrfmiddlewaretoken: csrf };
    await htmx.ajax("POST", draft.url, { source: keypad, target: "#live", values }).catch(() => {});
    isInFlight = false;
    if (draft?.values) setTimeout(send, RETRY_MS);
  }

  function afterNewBoard() {
    const problem = document.getElementById("problem");
    if (draft?.values && board().dataset.answers === draft.values.token) {
      if (problem && hand()?.dataset.url === draft.url) {
        const wrong = problem.dataset.field.slice(1);
        Object.assign(draft, { values: null, isQueried: "query" in problem.dataset, revision: hand().dataset.revision });
        if (holders().includes(wrong)) draft.active = wrong;
      } else if (problem && board().classList.contains("step-buy-in")) {
        draft.values = null;
      } else {
        draft = null;
      }
    }
    if (draft && !draft.values && hand()) {
      const players = chips().map((chip) => chip.dataset.player);
      const isUntouched = !Object.values(draft.typed).some(Boolean);
      if (hand().dataset.url !== draft.url || (isStale() && isUntouched)) draft = null;
      else if (!players.includes(draft.out)) draft.out = draft.active = null;
      else if (!players.includes(draft.active)) draft.active = blanks()[0] ?? holders()[0];
    }
    keep();
    paint();
  }

  function paint(warning) {
    keypad.hidden = !hand();
    document.body.classList.toggle("entering", !keypad.hidden);
    if (!hand()) return;
    const wrong = document.getElementById("problem")?.dataset.field;
    for (const chip of chips()) {
      const { player } = chip.dataset;
      const wentOut = draft?.out === player;
      chip.classList.toggle("went-out", wentOut);
      chip.classList.toggle("active", draft?.active === player);
      chip.classList.toggle("wrong", wrong === `p${player}`);
      chip.setAttribute("aria-pressed", wentOut);
      chip.lastElementChild.textContent = wentOut ? "went out" : cardsOf(player).length ? pointsOf(player) : "";
    }
    const cards = hand().dataset.cards.split(" ");
    keypad.querySelectorAll(".card-key").forEach((key, at) => {
      key.textContent = cards[at] ? `+${cards[at]}` : "";
      key.dataset.key = `card${cards[at]}`;
    });
    const active = chips().find((chip) => chip.dataset.player === draft?.active);
    const isLast = active && blanks().every((player) => player === draft.active);
    keypad.querySelector(".primary").textContent = isLast ? "Save" : "Next";
    keypad.classList.toggle("sending", Boolean(draft?.values));
    const [left, right, clear] = document.getElementById("hint").children;
    clear.hidden = !draft || Boolean(draft.values) || !(isStale() || wrong === "");
    [left.textContent, right.textContent] = warning ? [warning, ""] : hint(active);
  }

  function hint(active) {
    if (draft?.values) return ["Saving…", ""];
    if (isStale()) return ["The sheet changed on another phone. Your typing is kept.", ""];
    if (!active) return ["Tap who went out.", ""];
    const name = active.firstElementChild.textContent;
    if (!cardsOf(draft.active).length) return [`${name}'s points?`, ""];
    const total = Number(active.dataset.total) + pointsOf(draft.active);
    const over = total > Number(hand().dataset.limit) ? ", over" : "";
    return [`${name}: ${cardsOf(draft.active).join(" + ")}`, `would be ${total}${over}`];
  }

  document.addEventListener("click", (event) => {
    const { player, key } = event.target.closest(".chip, [data-key]")?.dataset ?? {};
    if (player || key) press(player ? `player${player}` : key);
  });

  document.addEventListener("keydown", (event) => {
    if (!hand() || event.ctrlKey || event.metaKey || event.altKey) return;
    const focused = event.target.closest("a, button");
    // Enter means Next once someone has gone out; Space still presses whatever has the focus.
    const isNext = event.key === "Enter" && draft?.out && (!focused || focused.matches(".chip, [data-key]"));
    if (isNext || /^([0-9+]|Backspace|Escape)$/.test(event.key)) {
      event.preventDefault();
      press(event.key);
    }
  });

  document.addEventListener("htmx:afterSwap", afterNewBoard);
  document.addEventListener("DOMContentLoaded", () => { afterNewBoard(); setTimeout(send); });
})();
