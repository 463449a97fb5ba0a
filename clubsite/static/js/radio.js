// Counts the turn at the radio down, and chimes when it is up.
const byId = (id) => document.getElementById(id);
let endsAt = null;
let hasChimed = true;
let audio = null;

export function readRadio() {
  const seconds = byId("radio")?.dataset.seconds;
  endsAt = seconds === undefined ? null : Date.now() + seconds * 1000;
  if (seconds > 0) hasChimed = false;
}

function tick() {
  if (endsAt === null) return;
  const left = endsAt - Date.now();
  byId("radio").textContent = left > 0 ? `${Math.ceil(left / 60000)} min` : "time's up";
  byId("radio-call").hidden = left > 0;
  if (left <= 0 && !hasChimed) chime();
}

function chime() {
  hasChimed = true;
  navigator.vibrate?.(300);
  if (!audio) return;
  [784, 988, 1319].forEach((frequency, at) => {
    const start = audio.currentTime + at * 0.25;
    const [tone, gain] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    gain.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 1);
    tone.connect(gain).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1);
  });
}

// Browsers allow sound only after a tap.
document.addEventListener("click", () => {
  if (!byId("radio")) return;
  audio ??= new AudioContext();
  audio.resume();
});
readRadio();
setInterval(tick, 1000);
