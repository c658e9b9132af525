// Guards the forms of a clerk's and a holder's pages against a double press and a network that has just dropped.

(function () {
  "use strict";

  /** A second "next" this soon after the first is a slip of the finger, and would skip a customer. */
  var DOUBLE_PRESS_MS = 700;
  var TIMEOUT_MS = 4000;

  var isChecking = false;

  /** It is remembered across the page load that the first press causes. @param {HTMLElement | null} button */
  function isDoublePress(button) {
    var isNext = button !== null && button.id === "next";
    if (isNext && Date.now() - Number(sessionStorage.getItem("next-pressed")) < DOUBLE_PRESS_MS) return true;
    sessionStorage.setItem("next-pressed", isNext ? String(Date.now()) : "0");
    return false;
  }

  /** @param {(answers: boolean) => void} then */
  function askServer(then) {
    var request = new XMLHttpRequest();
    request.open("HEAD", "/assets/icon.svg?" + Date.now());
    request.timeout = TIMEOUT_MS;
    request.onloadend = function () {
      then(request.status > 0 && request.status < 500);
    };
    request.send();
  }

  // A form sent while the server is away would strand the person on the browser's error page, so it is asked first.
  document.addEventListener("submit", function (event) {
    var form = event.target;
    var button = event.submitter;
    if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
    if (button === undefined || form.enctype === "multipart/form-data") return;
    event.preventDefault();
    if (isChecking || isDoublePress(button)) return;

    // A live update may replace the form meanwhile, so a copy is sent.
    var copy = document.createElement("form");
    copy.method = form.method;
    copy.action = (button && button.getAttribute("formaction")) || form.getAttribute("action") || "";
    copy.hidden = true;
    new FormData(form).forEach(function (value, name) {
      add(copy, name, String(value));
    });
    if (button instanceof HTMLButtonElement && button.name) add(copy, button.name, button.value);

    isChecking = true;
    askServer(function (answers) {
      isChecking = false;
      document.body.classList.toggle("offline", !answers);
      if (answers) document.body.appendChild(copy).submit();
    });
  });

  /** @param {HTMLFormElement} form @param {string} name @param {string} value */
  function add(form, name, value) {
    var field = form.appendChild(document.createElement("input"));
    field.type = "hidden";
    field.name = name;
    field.value = value;
  }

  // A ticket's page has forms for when it waits and for when it has been served.
  document.addEventListener("live", function () {
    var card = document.querySelector("[data-stage]");
    document.querySelectorAll("[data-for-stage]").forEach(function (part) {
      part.toggleAttribute("hidden", !card || part.getAttribute("data-for-stage") !== card.getAttribute("data-stage"));
    });
  });

  // Esc leaves a field, so that the keys work again.
  document.addEventListener("keydown", function (event) {
    var field = event.target instanceof Element && event.target.closest("input, select, textarea");
    if (event.key === "Escape" && field instanceof HTMLElement) field.blur();
  });
})();
