// A typed hand, as a state machine with no page and no network in it. It decides no rule.
//
//   none ── tap who went out ──▶ typing ── Save ──▶ sending ── done ──▶ none
//                                 ▲  │ ◀─ refused ──  │  ▲
//                            fits │  ▼ keypad gone    │  │ choice
//                                 held ◀── clash ─────┘──┘
//
// A hand ends in three ways only: the server has stored it, the server finds it already stored,
// or the person discards it.
//
// A `place` is what the score page asks for now: its night, game, revision, count of hands and
// players. It is null while the page asks something else. A hand remembers where it was begun.

const MOST_DIGITS = 4;

const TRANSITIONS = {
  none: {
    key: (_, { key, place }) => (key.startsWith("player") ? press(begin(place), key, place) : null),
  },
  typing: {
    key: (hand, { key, place }) => press({ ...hand, problem: null }, key, place, hand.problem),
    board: (hand, { place }) => follow(hand, place),
    // The person took a hand back themselves, so their typing moves back with the sheet.
    undone: (hand, { place }) =>
      isOnKeypad(hand, place) && place.hands < hand.place.hands
        ? { ...hand, place, isCarried: true }
        : hand,
    // A name that was tapped and left must not tie a later hand to this one's place.
    idle: (hand) => (scorers(hand).length ? hand : null),
    discard: () => null,
  },
  sending: {
    done: () => null,
    refused: (hand, { problem }) => pointAt({ ...hand, state: "typing", problem }),
    clash: (hand, { problem }) => ({ ...hand, state: "held", problem }),
    away: (hand) => ({ ...hand, state: "held" }),
    discard: () => null,
  },
  held: {
    stored: () => null,
    fits: (hand, { place }) =>
      place
        ? follow({ ...hand, state: "typing", place, problem: null, isCarried: true }, place)
        : hand,
    choice: (hand, { url, fields }) => send(withBlanksFilled(hand, fields), url, fields),
    discard: () => null,
  },
};

export function next(hand, event) {
  const transition = TRANSITIONS[hand?.state ?? "none"][event.type];
  return transition ? transition(hand, event) : hand;
}

// `keys` holds each player's keystrokes, so that Delete takes back exactly one, a whole card too.
const begin = (place) => ({ state: "typing", place, keys: {}, out: null, active: null });

export function cardsOf(hand, player) {
  const text = (hand?.keys[player] ?? []).map((key) => key.replace(/^card(\d+)/, "+$1+")).join("");
  return text.split("+").filter(Boolean).map(Number);
}

export const pointsOf = (hand, player) =>
  cardsOf(hand, player).reduce((sum, card) => sum + card, 0);
export const hasPoints = (hand, player) => cardsOf(hand, player).length > 0;
const scorers = (hand) =>
  Object.keys(hand.keys).filter((p) => p !== hand.out && hasPoints(hand, p));
const holders = (hand, place) => place.players.map(({ id }) => id).filter((id) => id !== hand.out);
export const blanks = (hand, place) =>
  holders(hand, place).filter((player) => !hasPoints(hand, player));

export function isOnKeypad(hand, place) {
  if (hand.state === "held" || place?.night !== hand.place.night || place.game !== hand.place.game)
    return false;
  const players = place.players.map(({ id }) => id);
  return [hand.out ?? players[0], ...scorers(hand)].every((player) => players.includes(player));
}

export function fieldsOf(hand) {
  const { night, game, revision, hands } = hand.place;
  const points = scorers(hand).map((player) => [`p${player}`, pointsOf(hand, player)]);
  return { night, game, revision, hands, out: hand.out ?? "", ...Object.fromEntries(points) };
}

export function describe(hand) {
  const words = (id) => (id === hand.out ? "went out" : pointsOf(hand, id));
  const named = hand.place.players.filter(({ id }) => id === hand.out || hasPoints(hand, id));
  return named.map(({ id, name }) => `${name} ${words(id)}`).join(", ");
}

function follow(hand, place) {
  // With no points typed there is no hand to hold yet.
  if (!isOnKeypad(hand, place))
    return scorers(hand).length ? { ...hand, state: "held", problem: null } : null;
  if (!scorers(hand).length && Math.abs(place.hands - hand.place.hands) > 1) return null;
  const isAimed = !hand.out || holders(hand, place).includes(hand.active);
  return isAimed ? hand : aim(hand, place);
}

const aim = (hand, place) => ({
  ...hand,
  active: blanks(hand, place)[0] ?? holders(hand, place)[0],
});

function pointAt(hand) {
  const player = hand.problem?.field?.slice(1);
  return hand.place.players.some(({ id }) => id === player && id !== hand.out)
    ? { ...hand, active: player }
    : hand;
}

function press(hand, key, place, lastProblem) {
  if (key.startsWith("player")) return choose(hand, key.replace("player", ""), place);
  if (!hand.out) return hand;
  if (key === "Enter") return advance(hand, place, lastProblem?.isQuery);
  const keys = hand.keys[hand.active] ?? [];
  const digits = keys.length - 1 - keys.map((typed) => /^\d$/.test(typed)).lastIndexOf(false);
  if (/^\d$/.test(key) && digits >= MOST_DIGITS) return hand;
  return {
    ...hand,
    keys: { ...hand.keys, [hand.active]: key === "Backspace" ? keys.slice(0, -1) : [...keys, key] },
  };
}

function choose(hand, player, place) {
  if (hand.out === player)
    return scorers(hand).length ? { ...hand, out: null, active: null } : null;
  if (hand.out) return { ...hand, active: player };
  return aim({ ...hand, out: player, keys: { ...hand.keys, [player]: [] } }, place);
}

function advance(hand, place, isSure) {
  if (!hasPoints(hand, hand.active)) return hand;
  const [order, waiting] = [holders(hand, place), blanks(hand, place)];
  const later = waiting.find((player) => order.indexOf(player) > order.indexOf(hand.active));
  if (waiting.length) return { ...hand, active: later ?? waiting[0] };
  const fields = {
    ...fieldsOf(hand),
    csrfmiddlewaretoken: place.csrf,
    ...(isSure && { sure: "yes" }),
  };
  return send(hand, place.url, fields);
}

// The same token goes with every try, so the server stores the hand once.
// crypto.randomUUID needs a secure context, which a home network is not.
function send(hand, url, fields) {
  const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return {
    ...hand,
    state: "sending",
    problem: null,
    request: { url, fields: { ...fields, token } },
  };
}

function withBlanksFilled(hand, fields) {
  const filled = Object.entries(fields)
    .filter(([name, points]) => /^p\d+$/.test(name) && /^\d+$/.test(points))
    .map(([name, points]) => [name.slice(1), [...points]]);
  return { ...hand, keys: { ...hand.keys, ...Object.fromEntries(filled) } };
}
