// While the server cannot be reached, a counter keeps its last list and notes whom the clerk calls aloud.

/* global outage */

/**
 * @typedef {[number, string, string, number | null, number | null]} Entry A ticket's number, its label, a remark, from
 *   when it can be called, and when it was if it is at this counter.
 * @typedef {{ number: number, letters?: string, called: number | null, ended: number | null }} Note It has the letters
 *   that were typed. With no `called`, they did not come.
 * @typedef {{ since: number, until: number, line: Entry[], notes: Note[], earlier: Note[][], isUsed: boolean,
 *   isSent?: boolean }} Notebook `until` is when the server last failed to answer.
 */

(function () {
  "use strict";

  var REPORT_PAUSE_MS = 2000;
  /** Once the link is back, the other screens get this long to report, so that nobody they served is called again. */
  var SETTLING_MS = 6000;
  var DOUBLE_PRESS_MS = 700;
  var STEPS_UNDONE = 5;

  var panel = /** @type {HTMLElement} */ (document.getElementById("outage-counter"));
  var typed = /** @type {HTMLInputElement} */ (document.getElementById("aloud-number"));
  var path = panel.dataset.path || "";
  var name = path.slice(outage.branch.length + 1);
  var isShown = false;
  var answeredSince = 0;
  var lastCall = -Infinity;

  /** @returns {Notebook} */
  function newNotebook() {
    var kept = document.querySelector("[data-line]");
    // Numbers start again each day, so an earlier day's list would name the wrong people.
    var isCurrent = kept && outage.now() < Number(kept.getAttribute("data-until"));
    /** @type {Entry[]} */
    var line = JSON.parse((kept && isCurrent && kept.getAttribute("data-line")) || "[]");
    var notes = line.filter((entry) => entry[4]).map((entry) => ({ number: entry[0], called: entry[4], ended: null }));
    return { since: outage.now(), until: outage.now(), line, notes, earlier: [], isUsed: false };
  }

  /** @returns {Notebook} */
  function notebook() {
    return outage.load(name) || newNotebook();
  }

  /** @param {Notebook} book */
  function current(book) {
    return book.notes.find((note) => note.called && !note.ended);
  }

  /** @param {Notebook} book @param {number} number */
  function noteOf(book, number) {
    return book.notes.find((note) => note.number === number);
  }

  /** @param {Notebook} book @param {Note} note */
  function label(book, note) {
    var entry = book.line.find((it) => it[0] === note.number);
    return entry && !note.letters ? entry[1] : (note.letters || "") + note.number;
  }

  /** @param {string} selector */
  function part(selector) {
    return /** @type {HTMLElement} */ (panel.querySelector(selector));
  }

  function draw() {
    var book = notebook();
    var serving = current(book);
    var list = part("[data-waiting]");
    part("[data-current]").textContent = serving ? label(book, serving) : "–";
    var served = book.notes.filter((note) => note.ended).map((note) => label(book, note));
    part("[data-served]").textContent = served.join(", ") || "–";
    list.textContent = "";
    /** @type {Entry[]} */
    var typedIn = book.notes
      .filter((note) => book.line.every((entry) => entry[0] !== note.number))
      .map((note) => [note.number, label(book, note), "", null, null]);
    book.line.concat(typedIn).forEach(function (entry) {
      var note = noteOf(book, entry[0]);
      if (note && note.called) return;
      var item = list.appendChild(document.createElement("li"));
      var button = item.appendChild(document.createElement("button"));
      button.className = "button secondary small";
      button.dataset.aloud = String(entry[0]);
      button.textContent = entry[1];
      item.appendChild(document.createTextNode(" " + (note ? list.dataset.absent : entry[2])));
    });
  }

  /**
   * @param {Notebook} book
   * @param {number | undefined} number Whom to call once the present ticket has ended.
   * @param {string} [letters]
   */
  function call(book, number, letters) {
    var serving = current(book);
    if (serving && serving.number === number) return void (serving.letters = letters);
    if (serving) serving.ended = outage.now();
    if (number === undefined) return;
    book.notes = book.notes.filter((note) => note.number !== number);
    book.notes.push({ number, letters, called: outage.now(), ended: null });
  }

  /** @param {Notebook} book */
  function nextInLine(book) {
    var entry = book.line.find((it) => !noteOf(book, it[0]) && (it[3] || 0) <= outage.now());
    return entry && entry[0];
  }

  /** @param {string} action A button's name, or a ticket's number. */
  function press(action) {
    if (action === "other" && !typed.reportValidity()) return;
    // The list moves up with each call, so a second click would fall on the next person.
    var isCall = /^(next|\d+)$/.test(action);
    if (isCall && performance.now() - lastCall < DOUBLE_PRESS_MS) return;
    lastCall = isCall ? performance.now() : -Infinity;

    var book = notebook();
    var serving = current(book);
    if (action === "undo") {
      book.notes = book.earlier.pop() || book.notes;
    } else {
      book.earlier = book.earlier.concat([JSON.parse(JSON.stringify(book.notes))]).slice(-STEPS_UNDONE);
      if (action === "absent" && serving) serving.called = null;
      if (action === "next") call(book, nextInLine(book));
      if (action === "done") call(book, undefined);
      if (action === "other")
        call(book, Number(typed.value.replace(/\D/g, "")), typed.value.toUpperCase().replace(/[^A-Z]/g, ""));
      if (/^\d+$/.test(action)) call(book, Number(action));
    }
    typed.value = "";
    typed.blur();
    book.isUsed = true;
    book.isSent = false;
    outage.save(name, book);
    draw();
  }

  function enter() {
    if (isShown) return;
    isShown = true;
    outage.save(name, notebook());
    document.body.classList.add("in-outage");
    draw();
  }

  /** Sends the notes until the server has them all, and then goes back to the usual page. */
  function report() {
    if (!outage.load(name) && !isShown) return void setTimeout(report, REPORT_PAUSE_MS);
    var book = notebook();
    var body = book.isUsed ? { since: book.since, until: book.until, notes: book.notes } : { notes: [] };
    outage.post(path + "/outage", body, function (status) {
      answeredSince = status === 0 ? 0 : answeredSince || outage.now();
      var wasBrief = !book.isUsed && answeredSince - book.since < SETTLING_MS;
      var isSettled = !isShown || wasBrief || outage.now() - answeredSince >= SETTLING_MS;
      var isDone = status === 204 && isSettled && JSON.stringify(notebook().notes) === JSON.stringify(book.notes);
      // What the server has been told can no longer be undone here.
      var news = status === 0 ? { until: isShown ? outage.now() : book.until } : { earlier: [] };
      outage.save(name, isDone ? null : Object.assign(notebook(), news));
      // A clerk whose session has ended keeps the notes, and this page sends them after signing in.
      if (isShown && (isDone || (status !== 0 && status !== 204))) location.replace(path);
      else setTimeout(report, REPORT_PAUSE_MS);
    });
  }

  panel.addEventListener("click", function (event) {
    var button = event.target instanceof Element && event.target.closest("button");
    if (button && button.dataset.aloud) press(button.dataset.aloud);
  });
  typed.addEventListener("keydown", function (event) {
    if (event.key === "Enter") press("other");
  });
  outage.whenCutOff(enter);
  report();
})();
