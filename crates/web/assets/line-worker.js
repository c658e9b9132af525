// Lets the hall's screens and a ticket's page be reloaded while the server cannot be reached. It always asks the server
// first, and never holds or repeats a press.

(function () {
  "use strict";

  var PATIENCE_MS = 4000;
  var SCREEN = /^\/line\/[^/]+\/(kiosk|display|counters\/\d+|t\/\d+\/\w+)$/;
  var AT_KIOSK = /^(\/line\/[^/]+)\/(kiosk\/\w+|tickets\/\d+(?:\/phone)?|tomorrow)$/;
  var FILE = /^\/(assets\/.*|logo)$/;

  /**
   * @param {Promise<Response>} asked
   * @param {Response | undefined} copy
   */
  function orCopy(asked, copy) {
    if (!copy) return asked;
    var late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
    var answer = asked.then((response) => (response.status < 500 ? response : copy)).catch(() => copy);
    return Promise.race([answer, late]);
  }

  /** @param {Request} request @param {Cache} cache */
  function page(request, cache) {
    var url = new URL(request.url);
    var atKiosk = AT_KIOSK.exec(url.pathname);
    var home = atKiosk ? atKiosk[1] + "/kiosk" : url.pathname;
    var counter = /counter=(\d+)/.exec(url.search);
    if (atKiosk && counter) home = atKiosk[1] + "/counters/" + counter[1];
    return cache.match(home).then((copy) => orCopy(fetch(request), copy && atKiosk ? Response.redirect(home) : copy));
  }

  /** @param {Request} request @param {Cache} cache */
  function file(request, cache) {
    var asked = fetch(request).then(function (response) {
      if (response.status === 200) cache.put(request, response.clone());
      return response;
    });
    return cache.match(request).then((copy) => orCopy(asked, copy));
  }

  self.addEventListener("fetch", function (event) {
    var fetching = /** @type {Event & { request: Request, respondWith(answer: Promise<Response>): void }} */ (event);
    var request = fetching.request;
    var path = new URL(request.url).pathname;
    var isPage = request.mode === "navigate" && (SCREEN.test(path) || AT_KIOSK.test(path));
    if (request.method !== "GET" || !(isPage || FILE.test(path))) return;
    fetching.respondWith(caches.open("line").then((cache) => (isPage ? page : file)(request, cache)));
  });
})();
