// What the hall's screens share for an outage: the server's time, a store that outlives a reload, and a copy of the
// page that `line-worker.js` shows when the server does not answer.

/**
 * @typedef {object} Outage
 * @property {string} branch The path of the branch.
 * @property {() => number} now The server's time, as well as it can be known.
 * @property {(name: string) => any} load
 * @property {(name: string, value: unknown) => void} save `null` removes it.
 * @property {(path: string, body: unknown, then: (status: number, answer: string) => void) => void} post The status is
 *   0 if the server cannot be reached.
 * @property {(run: () => void) => void} whenCutOff
 */

/** @type {Outage} */
// eslint-disable-next-line no-unused-vars -- The kiosk's and the counter's scripts use it.
var outage = (function () {
  "use strict";

  var TIMEOUT_MS = 5000;
  var CHECK_PAUSE_MS = 300;
  var COPY_PAUSE_MS = 1000;
  /** A clock that has moved further than this since the page was last open is not believed. */
  var LONGEST_GAP_MS = 4 * 24 * 3600 * 1000;

  var script = /** @type {HTMLElement} */ (document.currentScript);
  var branch = script.dataset.branch || "";
  var isCopy = "copy" in document.documentElement.dataset;

  /** For a browser that lets nothing be stored. @type {Record<string, string>} */
  var unstored = {};

  /** @param {string} name */
  function load(name) {
    try {
      return JSON.parse(unstored[name] || localStorage.getItem(branch + "/" + name) || "null");
    } catch (_) {
      return null;
    }
  }

  /** @param {string} name @param {unknown} value */
  function save(name, value) {
    try {
      if (value === null) localStorage.removeItem(branch + "/" + name);
      else localStorage.setItem(branch + "/" + name, JSON.stringify(value));
      delete unstored[name];
    } catch (_) {
      unstored[name] = JSON.stringify(value);
    }
  }

  /** The device's clock only measures how long the page was closed. */
  function timeAtLoad() {
    var last = isCopy && load("clock");
    if (!last) return Number(script.dataset.now);
    var gap = Date.now() - last.device;
    return last.server + (gap > 0 && gap < LONGEST_GAP_MS ? gap : 0);
  }

  var origin = timeAtLoad() - performance.now();

  function now() {
    return Math.round(origin + performance.now());
  }

  function noteTime() {
    save("clock", { server: now(), device: Date.now() });
  }

  /** @param {string} method @param {string} path @param {unknown} body @param {(status: number, answer: string) => void} then */
  function ask(method, path, body, then) {
    var request = new XMLHttpRequest();
    request.open(method, path);
    request.setRequestHeader("Content-Type", "application/json");
    request.timeout = TIMEOUT_MS;
    request.onloadend = function () {
      then(request.status < 500 ? request.status : 0, request.responseText);
    };
    request.send(JSON.stringify(body));
  }

  function isCutOff() {
    return document.body.classList.contains("offline");
  }

  function isInOutage() {
    return document.body.classList.contains("in-outage");
  }

  /** A page may lose its stream alone, so the server is asked first. @param {() => void} run */
  function whenCutOff(run) {
    function check() {
      if (!isCutOff() || isInOutage()) return void setTimeout(check, CHECK_PAUSE_MS);
      ask("HEAD", location.pathname, null, function (status) {
        if (status === 0) run();
        setTimeout(check, status === 0 ? CHECK_PAUSE_MS : TIMEOUT_MS);
      });
    }
    if (isCopy) run();
    check();
  }

  /** @param {Cache} cache */
  function keepCopy(cache) {
    if (isCopy || isCutOff() || isInOutage()) return;
    var copy = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
    copy.dataset.copy = "";
    copy.querySelectorAll("body").forEach((body) => body.classList.add("offline"));
    copy.querySelectorAll("[data-call], .notice[role=status].good").forEach((news) => news.remove());
    var headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": "default-src 'self'" };
    cache.put(location.pathname, new Response("<!doctype html>" + copy.outerHTML, { headers: headers }));
  }

  /** @param {Cache} cache */
  function keepCopies(cache) {
    // From the next load on, the worker keeps these as they pass.
    if (!navigator.serviceWorker.controller) {
      document.querySelectorAll("script[src], link[rel=stylesheet], img.logo").forEach(function (file) {
        cache.add(file.getAttribute("src") || file.getAttribute("href") || "").catch(() => null);
      });
    }
    var timer = 0;
    document.addEventListener("live", function () {
      timer =
        timer ||
        window.setTimeout(function () {
          timer = 0;
          keepCopy(cache);
        }, COPY_PAUSE_MS);
    });
    keepCopy(cache);
  }

  document.addEventListener("heartbeat", function (beat) {
    origin = /** @type {CustomEvent<number>} */ (beat).detail - performance.now();
  });
  // A copy's forms have been sent before, and must not be again.
  document.addEventListener("live", function () {
    if (isCopy && !isInOutage()) location.reload();
  });
  noteTime();
  setInterval(noteTime, 1000);

  // A browser has these only over HTTPS.
  if (window.caches && navigator.serviceWorker && document.querySelector("[data-live]")) {
    navigator.serviceWorker.register("/line-worker.js", { scope: "/line/" }).catch(() => null);
    caches.open("line").then(keepCopies, () => null);
  }

  return { branch, now, load, save, post: ask.bind(null, "POST"), whenCutOff };
})();
