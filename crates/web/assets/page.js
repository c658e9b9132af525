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
    all("[data-print], [data-copy], [data-back], [data-tick-all]").forEach(function (button) {
      button.hidden = false;
    });
  }

  /** @param {HTMLElement} button */
  function copy(button) {
    var spare = document.body.appendChild(document.createElement("span"));
    spare.textContent = button.dataset.text || "";
    var source = document.getElementById(button.dataset.copy || "") || spare;
    var selection = window.getSelection();
    if (selection) selection.selectAllChildren(source);
    // The newer clipboard API does not exist on a plain HTTP intranet.
    if (document.execCommand("copy") && button.dataset.text) button.classList.add("copied");
    spare.remove();
  }

  document.addEventListener("click", function (event) {
    var button = event.target instanceof Element && event.target.closest("button");
    if (!button) return;
    if ("print" in button.dataset) window.print();
    if ("back" in button.dataset) history.back();
    if ("copy" in button.dataset) copy(button);
  });

  document.addEventListener("submit", function (event) {
    var form = event.target instanceof HTMLFormElement && event.target;
    var question = (event.submitter && event.submitter.dataset.confirm) || (form && form.dataset.confirm);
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

  // A box that chooses many rows ticks them, and lets go as soon as one of them is unticked.
  document.addEventListener("change", function (event) {
    var changed = event.target;
    if (!(changed instanceof HTMLInputElement && changed.form)) return;
    var isTicked = changed.checked;
    var isRow = changed.matches("tbody .list-choice input");
    if (isRow ? isTicked : !("tickAll" in changed.dataset)) return;
    var rows = isRow ? "" : "tbody .list-choice input, ";
    changed.form.querySelectorAll(rows + (isTicked ? "thead " : "") + "[data-tick-all]").forEach(function (box) {
      if (box instanceof HTMLInputElement) box.checked = isTicked;
    });
  });

  // Choosing a country fills in what it proposes. On a new installation, the browser's time zone suggests the country.
  all("select[data-proposals]").forEach(function (element) {
    var country = /** @type {HTMLSelectElement} */ (element);
    /** @type {Record<string, Record<string, string>>} */
    var proposals = JSON.parse(country.dataset.proposals || "{}");

    function propose() {
      var proposal = proposals[country.value] || {};
      Object.keys(proposal).forEach(function (id) {
        var field = /** @type {HTMLInputElement | null} */ (document.getElementById(id));
        if (field) field.value = proposal[id];
      });
    }

    country.addEventListener("change", propose);
    if (!("guessed" in country.dataset) || document.querySelector('[aria-invalid="true"]')) return;
    Object.keys(proposals).forEach(function (code) {
      if (proposals[code].time_zone === Intl.DateTimeFormat().resolvedOptions().timeZone) country.value = code;
    });
    propose();
  });

  all('[aria-invalid="true"]')
    .slice(0, 1)
    .forEach(function (field) {
      field.focus();
    });

  // On a phone the tabs scroll sideways, and the current one may be out of sight.
  all(".tabs [aria-current], .tab-pages [aria-current]").forEach(function (tab) {
    var tabs = tab.parentElement;
    if (tabs) tabs.scrollLeft = tab.offsetLeft - (tabs.clientWidth - tab.offsetWidth) / 2;
  });

  revealButtons();
  document.addEventListener("live", revealButtons);
})();
