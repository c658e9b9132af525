// Keeps the example beside the policy form in step with what is typed. Without this, a button does the same.

(function () {
  "use strict";

  var PAUSE_MS = 250;

  /**
   * @param {HTMLFormElement} form
   * @param {HTMLElement} example
   */
  function follow(form, example) {
    var timer = 0;
    var latest = 0;

    function refresh() {
      var asked = ++latest;
      fetch(form.dataset.example || "", { method: "POST", body: new FormData(form), redirect: "error" })
        .then(function (response) {
          if (!response.ok) throw new Error("no example");
          return response.text();
        })
        .then(function (html) {
          if (asked !== latest) return;
          example.innerHTML = html;
          example.classList.remove("stale");
        })
        .catch(function () {
          example.classList.add("stale");
        });
    }

    form.addEventListener("input", function () {
      window.clearTimeout(timer);
      timer = window.setTimeout(refresh, PAUSE_MS);
    });
  }

  var form = document.querySelector("form[data-example]");
  var example = document.getElementById("example");
  if (form instanceof HTMLFormElement && example) follow(form, example);
})();
