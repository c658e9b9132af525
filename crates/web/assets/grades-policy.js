// Keeps the example beside the policy form in step with what is typed. Without this, a button does the same.

(function () {
  "use strict";

  var PAUSE_MS = 250;

  /** The fields whose values the server sets when a scale is chosen. */
  var FOLLOW_SCALE = ["out_of", "step"];

  /**
   * @param {HTMLElement} fields
   * @param {HTMLFormElement} form
   * @param {HTMLElement} example
   */
  function follow(fields, form, example) {
    var timer = 0;
    var latest = 0;
    var hasNewScale = false;

    /** @param {(input: HTMLInputElement) => string | null | undefined} value */
    function setPrecision(value) {
      FOLLOW_SCALE.forEach(function (name) {
        var input = document.getElementById(name);
        if (input instanceof HTMLInputElement) input.value = value(input) || input.value;
      });
    }

    function refresh() {
      var asked = ++latest;
      var body = new URLSearchParams();
      new FormData(form).forEach(function (value, name) {
        if (typeof value === "string" && name.indexOf("kept-") !== 0) body.append(name, value);
      });
      fetch(fields.dataset.example || "", { method: "POST", body: body, redirect: "error" })
        .then(function (response) {
          if (!response.ok) throw new Error("no example");
          return response.text();
        })
        .then(function (html) {
          if (asked !== latest) return;
          example.innerHTML = html;
          example.classList.remove("stale");
          if (hasNewScale) {
            setPrecision(function (input) {
              return example.firstElementChild && example.firstElementChild.getAttribute("data-" + input.name);
            });
          }
          hasNewScale = false;
        })
        .catch(function () {
          example.classList.add("stale");
        });
    }

    fields.addEventListener("input", function (event) {
      if (event.target instanceof HTMLSelectElement && event.target.name === "scale") {
        hasNewScale = true;
        setPrecision(function (input) {
          return input.defaultValue;
        });
      }
      window.clearTimeout(timer);
      timer = window.setTimeout(refresh, PAUSE_MS);
    });
  }

  var fields = document.querySelector("[data-example]");
  var form = fields && fields.closest("form");
  var example = document.getElementById("example");
  if (fields instanceof HTMLElement && form && example) follow(fields, form, example);
})();
