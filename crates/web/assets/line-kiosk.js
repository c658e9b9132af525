// A kiosk has nobody to press "reload", so it never leaves a page until the server has answered for the next one.

(function () {
  "use strict";

  var RETRY_MS = 1000;
  var TIMEOUT_MS = 5000;
  /** After this many tries the kiosk goes on by itself. */
  var TRIES = 2;

  /** The second half of a double tap would land on the next step's choices, so they wait this long. */
  var SETTLING_MS = 450;

  var busy = false;
  var settlingTimer = 0;

  function settle() {
    document.body.classList.add("settling");
    clearTimeout(settlingTimer);
    settlingTimer = window.setTimeout(() => document.body.classList.remove("settling"), SETTLING_MS);
  }

  settle();
  document.addEventListener("step", settle);

  /** @param {boolean} now */
  function setBusy(now) {
    busy = now;
    document.body.classList.toggle("sending", now);
  }

  /**
   * Asks, and shows the answer. A form's key makes it safe to send again. With no answer it fires `unanswered`, which
   * has the fields if a ticket was wanted.
   * @param {string} url
   * @param {string | null} body
   * @param {number} tries
   */
  function go(url, body, tries) {
    if (document.body.classList.contains("in-outage")) return;
    var request = new XMLHttpRequest();
    request.open(body === null ? "GET" : "POST", url);
    request.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
    request.responseType = "document";
    request.timeout = TIMEOUT_MS;
    request.onloadend = function () {
      var answered = request.status > 0 && request.status < 500;
      document.body.classList.toggle("offline", !answered);
      var refusal = request.status === 422 && request.responseXML && request.responseXML.querySelector(".keypad");
      var keypad = document.querySelector(".keypad");
      if (refusal && keypad) {
        keypad.replaceWith(refusal);
        showDigits();
        setBusy(false);
      } else if (answered) {
        location.replace(request.status < 400 || body === null ? request.responseURL || url : location.href);
      } else if (tries > 1) {
        setTimeout(go, RETRY_MS, url, body, tries - 1);
      } else {
        /** @type {Record<string, string>} */
        var wanted = {};
        new URLSearchParams((/\/tickets$/.test(url) && body) || "").forEach((value, name) => (wanted[name] = value));
        document.dispatchEvent(new CustomEvent("unanswered", { detail: wanted }));
        setBusy(false);
      }
    };
    setBusy(true);
    request.send(body);
  }

  /** @param {HTMLButtonElement} button @param {HTMLFormElement} form */
  function send(button, form) {
    /** @type {(HTMLInputElement | HTMLButtonElement)[]} */
    var fields = Array.prototype.slice.call(form.querySelectorAll("input"));
    var pairs = fields.concat(button.name ? [button] : []).map(function (field) {
      return encodeURIComponent(field.name) + "=" + encodeURIComponent(field.value);
    });
    if (form.method === "post") go(form.action, pairs.join("&"), TRIES);
    else go(form.action + "?" + pairs.join("&"), null, TRIES);
  }

  document.addEventListener("click", function (event) {
    var control = event.target instanceof Element && event.target.closest("a, button");
    var number = document.getElementById("number");
    if (control instanceof HTMLAnchorElement) {
      event.preventDefault();
      if (!busy) go(control.href, null, TRIES);
    } else if (control instanceof HTMLButtonElement && control.form && control.type === "submit") {
      event.preventDefault();
      if (!busy) send(control, control.form);
    } else if (control instanceof HTMLElement && control.dataset.digit && number instanceof HTMLInputElement) {
      number.value = (number.value + control.dataset.digit).slice(0, number.maxLength);
    }
  });

  /** Goes back to the start once nobody has touched the screen for a while. @param {HTMLAnchorElement} home */
  function returnWhenIdle(home) {
    var timer = 0;
    function leave() {
      if (!busy) go(home.href, null, TRIES);
      restart();
    }
    function restart() {
      clearTimeout(timer);
      timer = window.setTimeout(leave, 1000 * Number(home.dataset.after));
    }
    document.addEventListener("click", restart);
    document.addEventListener("keydown", restart);
    restart();
  }

  var home = document.querySelector("a[data-after]");
  if (home instanceof HTMLAnchorElement) returnWhenIdle(home);

  function showDigits() {
    document.querySelectorAll("[data-digit]").forEach((key) => key.removeAttribute("hidden"));
  }

  showDigits();

  if (document.querySelector("[data-print-now]")) window.addEventListener("load", window.print.bind(window));
})();
