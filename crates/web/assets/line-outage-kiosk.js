// While the server cannot be reached, the kiosk gives tickets from a series of its own. It reports them afterwards.

/* global outage */

/** @typedef {{ press: string, number: number, service: string, class: string, at: number }} GivenTicket */

(function () {
  "use strict";

  var REPORT_PAUSE_MS = 2000;
  var STEP_MS = 20000;
  var TICKETS_A_REPORT = 100;
  var LAST_OF_SERIES = 999;

  /** Staff pass through the kiosk's pages to give a ticket at a counter. */
  if (/counter=\d/.test(location.search)) return;

  /** @type {HTMLElement | undefined} */
  var panel;
  /** @type {HTMLElement | undefined} */
  var service;
  var step = "";
  var stepTimer = 0;
  var isClaiming = false;

  /** @param {string} selector */
  function all(selector) {
    return /** @type {HTMLElement[]} */ (Array.from(panel ? panel.querySelectorAll(selector) : []));
  }

  /** The kiosk's other pages lack it, so it is stored. */
  function keepPanel() {
    var template = document.getElementById("outage-kiosk");
    if (!template) return;
    outage.save("panel", template.innerHTML);
    if (outage.load("series") || isClaiming) return;
    isClaiming = true;
    outage.post(outage.branch + "/kiosk/series", {}, function (status, answer) {
      isClaiming = false;
      if (status === 201 && !outage.load("series")) outage.save("series", { after: Number(answer), used: 0 });
    });
  }

  function isIssuing() {
    /** @type {[number, number][]} */
    var spans = JSON.parse((panel && panel.dataset.spans) || "[]");
    return spans.some((span) => span[0] <= outage.now() && outage.now() < span[1]);
  }

  /** @param {string} name */
  function show(name) {
    if (name !== step) document.dispatchEvent(new Event("step"));
    step = name;
    all("[data-step]").forEach((part) => (part.hidden = part.dataset.step !== name));
    clearTimeout(stepTimer);
    stepTimer = window.setTimeout(showStart, STEP_MS);
  }

  function startStep() {
    var services = all("[data-service]");
    if (!isIssuing() || services.length === 0) return "closed";
    return services[0].dataset.name ? "service" : "class";
  }

  function showStart() {
    service = all("[data-service]")[0];
    show(startStep());
  }

  /** @param {string} name @param {string} press */
  function give(name, press) {
    var button = all("[data-class]").find((it) => it.dataset.class === name);
    if (!panel || !service || !button || !isIssuing()) return showStart();

    var series = outage.load("series");
    series.used = (series.used % LAST_OF_SERIES) + 1;
    outage.save("series", series);
    var number = series.after + series.used;
    var report = outage.load("kiosk") || { since: outage.now(), tickets: [] };
    report.tickets.push({ press, number, service: service.dataset.service, class: name, at: outage.now() });
    outage.save("kiosk", report);

    all(".standing-class")[0].textContent = [service.dataset.name, button.dataset.name].filter(Boolean).join(" · ");
    all(".standing-number")[0].textContent = (service.dataset.letters || "") + number;
    all("[data-time]")[0].textContent = dateAndTime(panel.dataset.zone);
    show("slip");
    window.print();
  }

  /** @param {string | undefined} timeZone */
  function dateAndTime(timeZone) {
    try {
      return new Date(outage.now()).toLocaleString(document.documentElement.lang, { timeZone, hour12: false });
    } catch (_) {
      // An old browser may not know the zone.
      return "";
    }
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    var button = event.target instanceof Element && event.target.closest("button");
    if (!button) return;
    if (button.dataset.service) {
      service = button;
      show("class");
    } else if (button.dataset.class) {
      give(button.dataset.class, crypto.getRandomValues(new Uint32Array(4)).join("-"));
    } else if ("finish" in button.dataset && event.detail < 2) {
      showStart();
    }
  }

  function enter() {
    if (panel || !outage.load("panel") || !outage.load("series")) return;
    document.body.insertAdjacentHTML("beforeend", outage.load("panel"));
    panel = /** @type {HTMLElement} */ (document.body.lastElementChild);
    document.querySelectorAll("main:not(.outage)").forEach((main) => main.classList.add("online-only"));
    document.body.classList.add("in-outage", "paper-" + panel.dataset.paper);
    panel.addEventListener("click", onClick);
    if (!outage.load("kiosk")) outage.save("kiosk", { since: outage.now(), tickets: [] });
    showStart();
  }

  /** Sends what is stored, and goes back to the usual page once that is all and nobody is using this one. */
  function report() {
    /** @type {{ since: number, until?: number, tickets: GivenTicket[] } | null} */
    var stored = outage.load("kiosk");
    if (!stored && !panel) return void setTimeout(report, REPORT_PAUSE_MS);
    if (!stored && step !== startStep()) return void setTimeout(report, REPORT_PAUSE_MS);

    var sent = stored ? stored.tickets.slice(0, TICKETS_A_REPORT) : [];
    var body = { since: stored ? stored.since : Number.MAX_SAFE_INTEGER, until: stored && stored.until, tickets: sent };
    outage.post(outage.branch + "/kiosk/outage", body, function (status) {
      /** @type {GivenTicket[]} */
      var left = (outage.load("kiosk") || body).tickets;
      if (status === 204) left = left.filter((ticket) => sent.every((it) => it.press !== ticket.press));
      var kept = { since: body.since, until: status === 0 ? outage.now() : body.until, tickets: left };
      if (status === 204 || (stored && panel)) outage.save("kiosk", status === 204 && left.length === 0 ? null : kept);
      // A kiosk that is refused keeps its tickets until it is paired again.
      var isOver = status !== 0 && (status !== 204 || left.length === 0);
      if (panel && isOver && step === startStep()) location.replace(outage.branch + "/kiosk");
      setTimeout(report, REPORT_PAUSE_MS);
    });
  }

  // A press that got no answer becomes a ticket under its own name, in case it did reach the server.
  document.addEventListener("unanswered", function (event) {
    var fields = /** @type {CustomEvent<Record<string, string>>} */ (event).detail;
    enter();
    var wanted = all("[data-service]").find((it) => it.dataset.service === fields.service);
    if (!wanted || !fields.once) return;
    service = wanted;
    give(fields.class, fields.once);
  });

  keepPanel();
  document.addEventListener("live", keepPanel);
  if (document.querySelector("[data-live]")) {
    outage.whenCutOff(function () {
      if (!document.body.classList.contains("sending")) enter();
    });
  }
  report();
})();
