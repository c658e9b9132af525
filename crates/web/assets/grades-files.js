// A form with files is too large for the server to give back once its sign-in has ended, so the page asks first.

(function () {
  "use strict";

  var TRUSTED_MS = 60000;

  /**
   * @param {HTMLFormElement} form
   * @param {HTMLElement} notice
   */
  function guard(form, notice) {
    var signedInAt = Date.now();

    form.addEventListener("submit", function (event) {
      if (Date.now() - signedInAt < TRUSTED_MS) return;
      event.preventDefault();

      /** @param {boolean} isSignedOut */
      function settle(isSignedOut) {
        notice.hidden = !isSignedOut;
        if (isSignedOut) return notice.focus();
        signedInAt = Date.now();
        form.requestSubmit(event.submitter);
      }

      // `form.action` would be the buttons of that name.
      fetch(form.getAttribute("action") || "", { redirect: "manual" })
        .then(function (response) {
          return response.type === "opaqueredirect";
        })
        .catch(function () {
          return false;
        })
        .then(settle);
    });
  }

  var notice = document.getElementById("signed-out");
  var form = notice && notice.closest("form");
  if (notice && form && "requestSubmit" in form) guard(form, notice);
})();
