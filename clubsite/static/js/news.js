// Listens for the club's revision while the page is in view, and connects again when that fails.
import { RETRY_MS } from "./server.js";

// The server speaks every ten seconds or so.
const SILENCE_MS = 25_000;

// `hear` is given each revision, or null when the connection was lost and anything may have changed.
export function listen(url, hear) {
  let source;
  let timer;

  function hangUp() {
    source?.close();
    clearTimeout(timer);
  }

  function lose() {
    hangUp();
    hear(null);
    timer = setTimeout(connect, RETRY_MS);
  }

  function connect() {
    hangUp();
    // A browser allows six connections to one server, and tabs out of view must not use them up.
    if (document.hidden) return;
    source = new EventSource(url);
    source.onerror = lose;
    source.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(lose, SILENCE_MS);
      hear(Number(data));
    };
    timer = setTimeout(lose, SILENCE_MS);
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", lose);
  addEventListener("pagehide", hangUp);
  connect();
}
