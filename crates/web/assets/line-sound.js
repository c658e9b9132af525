// Announces each new element with `data-call`, one after another: a chime, then its text spoken in Spanish on a wall
// display, or with `data-ring`, a vibration, the title and where it can, a notification on a phone.

(function () {
  "use strict";

  var CHIME_MS = 900;
  /** Some browsers never say that they have finished speaking. */
  var LONGEST_SPEECH_MS = 7000;
  /** How long a browser may take to list its voices. */
  var VOICES_MS = 2000;
  /** A hall that is this far behind is better served by the newest calls. */
  var LONGEST_QUEUE = 12;

  var audio = window.AudioContext ? new AudioContext() : undefined;
  var button = document.querySelector("[data-sound]");
  /** @type {HTMLElement[]} */
  var queue = [];
  var announcing = false;
  var title = document.title;
  var known = calls().map(keyOf);
  var noVoice = document.querySelector("[data-no-voice]");
  /** Safari on iOS speaks only once something has been spoken during a touch. */
  var needsTouch = Boolean(noVoice) && /Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
  var hasFailedToSpeak = false;

  /** @returns {HTMLElement[]} */
  function calls() {
    return Array.prototype.slice.call(document.querySelectorAll("[data-call]"));
  }

  /** @param {HTMLElement} call */
  function keyOf(call) {
    return call.dataset.call;
  }

  function chime() {
    [659, 523].forEach(function (pitch, index) {
      if (!audio || audio.state !== "running") return;
      var start = audio.currentTime + 0.35 * index;
      var tone = audio.createOscillator();
      var volume = audio.createGain();
      tone.frequency.value = pitch;
      volume.gain.setValueAtTime(0.5, start);
      volume.gain.exponentialRampToValueAtTime(0.001, start + 0.8);
      tone.connect(volume);
      volume.connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.8);
    });
  }

  /** A Latin American voice if there is one, and one that needs no internet before one that does. */
  function bestVoice() {
    /** @param {SpeechSynthesisVoice} voice */
    function merit(voice) {
      return 2 * Number(voice.localService) + Number(!/^es.ES/.test(voice.lang));
    }
    var spanish = speechSynthesis.getVoices().filter(function (voice) {
      return /^es\b/.test(voice.lang.replace("_", "-"));
    });
    return spanish.sort(function (a, b) {
      return merit(b) - merit(a);
    })[0];
  }

  /** A display that only chimes says so. Voices may arrive some time after the page. */
  function tellOfVoice() {
    if (noVoice instanceof HTMLElement)
      noVoice.hidden = !hasFailedToSpeak && Boolean(window.speechSynthesis && bestVoice());
  }

  /** @param {string} text @param {() => void} done */
  function speak(text, done) {
    if (!window.speechSynthesis) return done();
    var speech = new SpeechSynthesisUtterance(text);
    var patience = setTimeout(finish, LONGEST_SPEECH_MS);
    function finish() {
      clearTimeout(patience);
      speech.onend = speech.onerror = null;
      speechSynthesis.cancel();
      done();
    }
    speech.lang = "es-419";
    speech.voice = bestVoice() || null;
    speech.rate = 0.9;
    speech.onend = speech.onerror = function (/** @type {Event} */ event) {
      hasFailedToSpeak = event.type === "error";
      tellOfVoice();
      finish();
    };
    speechSynthesis.speak(speech);
  }

  /** @param {string} text */
  function ring(text) {
    if (navigator.vibrate) navigator.vibrate([400, 200, 400, 200, 400]);
    document.title = text;
    try {
      if (canNotify() && Notification.permission === "granted") new Notification(text);
    } catch (_) {
      // Android throws here even when it asks for desktop pages, and so does not say that it is Android.
    }
  }

  /** Android has `Notification`, but shows one only from a service worker, and throws when a page makes it. */
  function canNotify() {
    return Boolean(window.Notification) && !/Android/.test(navigator.userAgent);
  }

  /** A phone whose screen has gone dark runs no page. The lock is lost whenever the page is hidden. */
  function stayAwake() {
    var isWanted = document.querySelector("[data-awake]") && document.visibilityState === "visible";
    if (isWanted && navigator.wakeLock) navigator.wakeLock.request("screen").catch(function () {});
  }

  function announceNext() {
    var call = queue.shift();
    announcing = Boolean(call);
    if (!call) return;
    var text = call.textContent || "";
    var forScreenReaders = document.querySelector("[data-spoken]");
    if (forScreenReaders) forScreenReaders.textContent = text;
    chime();
    if ("ring" in call.dataset) {
      ring(text);
      setTimeout(announceNext, CHIME_MS);
    } else {
      setTimeout(speak, CHIME_MS, text, announceNext);
    }
  }

  document.addEventListener("live", function () {
    var news = calls().filter(function (call) {
      return known.indexOf(keyOf(call)) < 0;
    });
    known = known.concat(news.map(keyOf)).slice(-100);
    queue = queue.concat(news).slice(-LONGEST_QUEUE);
    if (!document.querySelector("[data-ring]")) document.title = title;
    if (!announcing) announceNext();
  });

  // Browsers stay silent until someone has touched the page.
  function offerSound() {
    if (button instanceof HTMLElement) button.hidden = !needsTouch && (!audio || audio.state === "running");
  }

  document.addEventListener("click", function (event) {
    // Otherwise an iPhone's silent switch mutes the chime.
    var session = /** @type {{ audioSession?: { type: string } }} */ (navigator).audioSession;
    if (session) session.type = "playback";
    if (audio) void audio.resume();
    if (noVoice && window.speechSynthesis && !speechSynthesis.speaking)
      speechSynthesis.speak(new SpeechSynthesisUtterance(" "));
    needsTouch = false;
    offerSound();
    stayAwake();
    if (event.target !== button || !(button instanceof HTMLElement)) return;
    setTimeout(chime, 200);
    if (button.dataset.sound === "phone" && canNotify()) void Notification.requestPermission();
  });

  if (window.speechSynthesis) speechSynthesis.onvoiceschanged = tellOfVoice;
  setTimeout(tellOfVoice, VOICES_MS);
  if (audio) audio.onstatechange = offerSound;
  offerSound();
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
})();
