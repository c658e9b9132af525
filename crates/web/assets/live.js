// Keeps the element with `data-live="/path"` current, and recovers by itself from a lost connection or a restart.
// After each update the element fires a `live` event. While the stream is down, `body` has the class `offline`.
// Between updates, a `heartbeat` event gives the server's time.

(function () {
  "use strict";

  /** The server sends something every five seconds. */
  var SILENCE_MS = 16000;
  /** A stream that ends and comes straight back is not worth a warning. */
  var PATIENCE_MS = 2500;

  /** @param {HTMLElement} region */
  function follow(region) {
    /** @type {EventSource | undefined} */
    var source;
    var reconnection = 0;
    var warning = 0;

    /** @param {number} delay */
    function reconnectIn(delay) {
      clearTimeout(reconnection);
      reconnection = window.setTimeout(connect, delay);
    }

    function heard() {
      clearTimeout(warning);
      warning = 0;
      document.body.classList.remove("offline");
      reconnectIn(SILENCE_MS);
    }

    function warnUnlessHeard() {
      if (warning) return;
      warning = window.setTimeout(function () {
        document.body.classList.add("offline");
      }, PATIENCE_MS);
    }

    /** @param {MessageEvent<string>} message */
    function show(message) {
      var focused = region.contains(document.activeElement) && document.activeElement;
      region.innerHTML = message.data;
      var successor = focused && focused.id && document.getElementById(focused.id);
      if (successor) successor.focus();
      heard();
      region.dispatchEvent(new CustomEvent("live", { bubbles: true }));
    }

    // An EventSource does not say why it failed. If it is because the sign-in has expired or the screen was revoked, the
    // page itself leads on: to signing in, or to saying that the screen must be paired.
    function leaveIfShutOut() {
      var request = new XMLHttpRequest();
      request.open("HEAD", region.dataset.live || "");
      request.onload = function () {
        var isShutOut = request.status === 401 || request.status === 403 || /\/sign-in\b/.test(request.responseURL);
        if (isShutOut) location.replace(location.pathname + location.search);
      };
      request.send();
    }

    // A browser gives up for good on an error status, such as a proxy's during a restart, so this does the retrying.
    function connect() {
      if (source) source.close();
      source = new EventSource(region.dataset.live || "");
      source.onmessage = show;
      source.addEventListener("heartbeat", function (beat) {
        heard();
        document.dispatchEvent(new CustomEvent("heartbeat", { detail: Number(beat.data) }));
      });
      source.onerror = function () {
        var wasRefused = source && source.readyState === EventSource.CLOSED;
        if (source) source.close();
        if (wasRefused) leaveIfShutOut();
        warnUnlessHeard();
        reconnectIn(500 + Math.random() * 1500);
      };
      warnUnlessHeard();
      reconnectIn(SILENCE_MS);
    }

    connect();
  }

  var region = document.querySelector("[data-live]");
  if (region instanceof HTMLElement && window.EventSource) follow(region);
})();
