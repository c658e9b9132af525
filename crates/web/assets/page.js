// Small comforts for every page. Each page works without them. The syntax stays old for the sake of wall screens.

(function () {
  "use strict";

  /**
   * @param {string} selector
   * @returns {HTMLElement[]}
   */
  function all(selector) {
    return Array.prototype.slice.call(document.querySelectorAll(selector));
  }

  /** Shows the buttons that only work with a script. */
  function revealButtons() {
    all("[data-print], [data-copy], [data-back]").forEach(function (button) {
      button.hidden = false;
    });
  }

  /** @param {HTMLElement} button */
  function copy(button) {
    var source = document.getElementById(button.dataset.copy || "");
    var selection = window.getSelection();
    if (source && selection) {
      selection.selectAllChildren(source);
      // The newer clipboard API does not exist on a plain HTTP intranet.
      document.execCommand("copy");
    }
  }

  document.addEventListener("click", function (event) {
    var button = event.target instanceof Element && event.target.closest("button");
    if (!button) return;
    if ("print" in button.dataset) window.print();
    if ("back" in button.dataset) history.back();
    if ("copy" in button.dataset) copy(button);
  });

  document.addEventListener("submit", function (event) {
    var question = event.target instanceof HTMLFormElement && event.target.dataset.confirm;
    if (question && !window.confirm(question)) event.preventDefault();
  });

  // A second click makes the browser drop the first answer, and with it the cookie that a one-time link gives.
  // The wait is limited, since a form that answers with a download leaves its page in place.
  var SECOND_CLICK_MS = 3000;
  /** @type {EventTarget | null} */
  var justSent = null;
  var forgetting = 0;

  function forgetSent() {
    justSent = null;
  }

  window.addEventListener("input", forgetSent);
  // Going back can restore a page as it was left, which on a shared computer is somebody else's.
  window.addEventListener("pagehide", function (event) {
    if (event.persisted) document.body.hidden = true;
  });
  window.addEventListener("pageshow", function (event) {
    if (event.persisted) location.reload();
  });
  window.addEventListener("submit", function (event) {
    var sender = event.submitter || event.target;
    if (sender === justSent) event.preventDefault();
    if (event.defaultPrevented) return;
    justSent = sender;
    clearTimeout(forgetting);
    forgetting = window.setTimeout(forgetSent, SECOND_CLICK_MS);
  });

  // `data-key="n"` lets that key press a button or a link, or put the cursor in a field.
  document.addEventListener("keydown", function (event) {
    var isTyping = event.target instanceof Element && event.target.closest("input, select, textarea");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat || !event.key) return;

    var control = all("[data-key]").filter(function (element) {
      return element.dataset.key === event.key.toLowerCase() && element.offsetParent !== null;
    })[0];
    if (!control) return;
    event.preventDefault();
    control.focus();
    if (!control.matches("input, select, textarea")) control.click();
  });

  all("select[data-own-zone]").forEach(function (select) {
    var zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    var isOffered = select.querySelector('option[value="' + zone + '"]');
    if (select instanceof HTMLSelectElement && select.value === "UTC" && isOffered) select.value = zone;
  });

  // The short name follows the name and a course's term, until someone writes another.
  all("input#slug").forEach(function (slug) {
    var sources = /** @type {HTMLInputElement[]} */ (all("input#name, input#term"));

    function suggestion() {
      var typed = sources.reduce(function (text, source) {
        return text + " " + source.value;
      }, "");
      var plain = typed.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
      return (plain.toLowerCase().match(/[a-z0-9]+/g) || []).join("-").slice(0, 64);
    }

    var suggested = suggestion();
    sources.forEach(function (source) {
      source.addEventListener("input", function () {
        if (!(slug instanceof HTMLInputElement) || (slug.value && slug.value !== suggested)) return;
        slug.value = suggested = suggestion();
      });
    });
  });

  all('[aria-invalid="true"]')
    .slice(0, 1)
    .forEach(function (field) {
      field.focus();
    });

  // On a phone the tabs scroll sideways, and the current one may be out of sight.
  all(".tabs [aria-current]").forEach(function (tab) {
    var tabs = tab.parentElement;
    if (tabs) tabs.scrollLeft = tab.offsetLeft - (tabs.clientWidth - tab.offsetWidth) / 2;
  });

  revealButtons();
  document.addEventListener("live", revealButtons);
})();
