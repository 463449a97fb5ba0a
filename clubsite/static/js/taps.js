// On every page: nothing that has just appeared takes a tap, and Back shows nothing out of date.
// It runs before the page is drawn, because the second of two quick taps does not wait.
(() => {
  const PAUSE_MS = 500;
  const RECENT_MS = 10_000;
  const STORE = "unoclub-tap";
  let lastTap = null;
  let ignoresEnterUntil = 0;

  // Private browsing may refuse storage. A tap is then remembered within its own page only.
  try {
    lastTap = JSON.parse(sessionStorage.getItem(STORE));
    sessionStorage.removeItem(STORE);
  } catch {}

  function remember(event) {
    if (!event.detail || !event.target.closest("a, button")) return;
    lastTap = { x: event.clientX, y: event.clientY, at: Date.now() };
    try {
      sessionStorage.setItem(STORE, JSON.stringify(lastTap));
    } catch {}
  }

  function shield({ everywhere = false } = {}) {
    ignoresEnterUntil = Date.now() + PAUSE_MS;
    const wasTapped = lastTap && Date.now() - lastTap.at < RECENT_MS;
    if (!everywhere && !wasTapped) return;
    const cover = document.createElement("div");
    cover.className = everywhere ? "shield" : "shield spot";
    if (!everywhere) Object.assign(cover.style, { left: `${lastTap.x}px`, top: `${lastTap.y}px` });
    document.documentElement.append(cover);
    setTimeout(() => cover.remove(), PAUSE_MS);
  }

  // Any other key shows that the person has seen the new page.
  function guardEnter(event) {
    if (event.key !== "Enter") {
      ignoresEnterUntil = 0;
    } else if (event.repeat || Date.now() < ignoresEnterUntil) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  // The browser's own error page would take the place of whatever was typed here.
  function stayWhileOffline(event) {
    const leaves = event.type === "submit" || event.target.closest("a[href]");
    // The club's own computer needs no network to reach itself.
    const isOwnComputer = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    if (navigator.onLine || isOwnComputer || event.defaultPrevented || !leaves) return;
    event.preventDefault();
    document.getElementById("no-network").hidden = false;
  }

  addEventListener("click", remember, true);
  addEventListener("click", stayWhileOffline);
  addEventListener("submit", stayWhileOffline);
  addEventListener("online", () => (document.getElementById("no-network").hidden = true));
  addEventListener("keydown", guardEnter, true);
  addEventListener("appeared", ({ detail }) => shield(detail));
  // Browsers keep a page alive for Back even when told not to store it.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted || "holdsTyping" in document.body.dataset) return;
    document.body.inert = true;
    location.reload();
  });
  shield({ everywhere: performance.getEntriesByType("navigation")[0]?.type === "reload" });
})();
