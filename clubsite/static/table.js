// What every live page does: says when the server is out of reach, speaks each change to a
// screen reader, counts the radio down, and keeps the screen awake.
(() => {
  const byId = (id) => document.getElementById(id);
  const offline = byId("offline");
  let radioEndsAt = null;
  let hasChimed = true;
  let audio = null;
  let hadFocus = false;

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    const { status } = detail.xhr;
    const isAnswered = [200, 204, 422].includes(status);
    const isPoll = detail.requestConfig.verb === "get";
    const isWaiting = byId("keypad")?.classList.contains("sending");
    // A poll that gets through says nothing about a hand that could not be stored.
    if (isAnswered && isPoll && isWaiting) return;
    offline.hidden = isAnswered;
    if (isAnswered) return;
    const cause = { 503: "The club's computer cannot write just now; its disk may be full.", 403: "This page is too old. Reload it." };
    const outcome = isWaiting ? "This hand is kept, and will be saved as soon as it can." : isPoll ? "Trying again…" : "That tap was not saved.";
    const words = `${cause[status] ?? "No connection to the club's computer."} ${outcome}`;
    if (offline.textContent !== words) offline.textContent = words;
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    // A slow poll must not put an older sheet over a newer one.
    const revision = detail.serverResponse.match(/data-revision="(\d+)"/)?.[1];
    const isPoll = detail.requestConfig.verb === "get";
    if (isPoll && Number(revision) <= Number(byId("board").dataset.revision)) detail.shouldSwap = false;
    hadFocus = byId("board").contains(document.activeElement);
  });

  document.addEventListener("htmx:afterSwap", () => {
    const said = byId("said");
    const question = document.querySelector(".dock h2")?.textContent ?? "";
    const words = byId("problem")?.textContent ?? (said ? `${said.textContent} Totals: ${said.dataset.totals}. ${question}` : "");
    if (byId("spoken").textContent !== words) byId("spoken").textContent = words;
    if (hadFocus && !byId("board").contains(document.activeElement)) {
      document.querySelector(".chip, .dock .primary")?.focus({ preventScroll: true });
    }
    readRadio();
  });

  function readRadio() {
    const seconds = byId("radio")?.dataset.seconds;
    radioEndsAt = seconds === undefined ? null : Date.now() + seconds * 1000;
    if (seconds > 0) hasChimed = false;
  }

  function tickRadio() {
    if (radioEndsAt === null) return;
    const left = radioEndsAt - Date.now();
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

  // Browsers allow sound only after a tap, and the wake lock only in a secure context.
  document.addEventListener("click", () => {
    if (byId("radio")) (audio ??= new AudioContext()).resume();
  });
  const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
  readRadio();
  setInterval(tickRadio, 1000);
})();
