// A clerk may leave the counter's page during an outage. Any page for staff then sends the notes that it left.

(function () {
  "use strict";

  /** @param {string} path The counter's, under which `line-outage-counter.js` keeps its notes. */
  function send(path) {
    var stored = localStorage.getItem(path);
    var book = JSON.parse(stored || "{}");
    if (!book.isUsed || book.isSent) return;
    var request = new XMLHttpRequest();
    request.open("POST", path + "/outage");
    request.setRequestHeader("Content-Type", "application/json");
    request.onload = function () {
      if (request.status !== 204 || localStorage.getItem(path) !== stored) return;
      localStorage.setItem(path, JSON.stringify(Object.assign(book, { isSent: true, earlier: [] })));
    };
    request.send(JSON.stringify({ since: book.since, until: book.until, notes: book.notes }));
  }

  Object.keys(localStorage)
    .filter((name) => /^\/line\/[^/]+\/counters\/\d+$/.test(name) && name !== location.pathname)
    .forEach(send);
})();
