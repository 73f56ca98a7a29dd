// Says why no page can be drawn: what the browser lacks, or that a download failed.
// Old browsers must be able to run this, so it is a classic script in the syntax of 2009.

(function () {
  /** @type {Record<string, Record<string, string>>} the catalogues' entries that are used here */
  var WORDS = JSON.parse("the build fills this in");

  /** Tell whether WebAssembly takes a function with some instructions. @param {number[]} code */
  function compiles(code) {
    var start = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
    var body = [10, code.length + 4, 1, code.length + 2, 0].concat(code, 11);
    return WebAssembly.validate(new Uint8Array(start.concat(body)));
  }

  function hasModuleWorkers() {
    var isAsked = false;
    var options = Object.defineProperty({}, "type", {
      get: function () {
        isAsked = true;
        throw new Error("No worker is wanted.");
      },
    });
    try {
      new Worker("data:,", options).terminate();
    } catch (_) {}
    return isAsked;
  }

  /** @type {Record<string, () => unknown>} */
  // prettier-ignore
  var FEATURES = {
    "WebAssembly": function () { return compiles([]); },
    "WebAssembly SIMD": function () { return compiles([65, 0, 253, 15, 26]); },
    "WebAssembly exceptions": function () { return compiles([6, 64, 25, 11]); },
    "WebAssembly reference types": function () { return compiles([208, 112, 26]); },
    "Module workers": hasModuleWorkers,
    "Import maps": function () { return HTMLScriptElement.supports("importmap"); },
    "IndexedDB": function () { return indexedDB; },
    // These two are hidden from a page that is not secure, which has a message of its own.
    "Web Locks": function () { return navigator.locks || window.isSecureContext === false; },
    "Cache Storage": function () { return window.isSecureContext === false || caches; },
    "DecompressionStream": function () { return DecompressionStream; },
    "TransformStream": function () { return TransformStream; },
    "Array.toSorted": function () { return [].toSorted; },
    "Intl.ListFormat": function () { return Intl.ListFormat; },
    "HTML <dialog>": function () { return HTMLDialogElement; },
    "CSS :has()": function () { return CSS.supports("selector(:has(a))"); },
    "CSS color-mix()": function () { return CSS.supports("color", "color-mix(in srgb, red, red)"); }
  };

  var lacking = Object.keys(FEATURES).filter(function (name) {
    try {
      return !FEATURES[name]();
    } catch (_) {
      return true;
    }
  });
  var tags = (navigator.languages || [navigator.language]).join().toLowerCase().split(/[,-]/);
  var language = tags.concat("en").filter(function (tag) {
    return tag in WORDS;
  })[0];
  var words = WORDS[language];
  var app = /** @type {HTMLElement} */ (document.getElementById("app"));

  /** @param {Element} parent @param {string} tag @param {string} text */
  function add(parent, tag, text) {
    var element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    return element;
  }

  /** Put a message in the place of the pages. main.js draws nothing once #app has gone. */
  function replacePages() {
    var main = document.createElement("main");
    main.className = "page cannot-start";
    main.lang = language;
    add(main, "h1", "triktrak");
    document.body.replaceChild(main, app);
    var message = add(main, "div", "");
    message.setAttribute("role", "alert");
    return message;
  }

  /** @param {Event} event */
  function offerReload(event) {
    var isOfAScript = event.target === window || event.target instanceof HTMLScriptElement;
    if (!isOfAScript || !app.parentNode || app.firstChild) return;
    var message = replacePages();
    add(message, "p", words["web.start.failed"]);
    var button = add(message, "button", words["web.start.retry"]);
    button.className = "button primary";
    button.onclick = function () {
      location.reload();
    };
  }

  var isInsecure = window.isSecureContext === false || location.protocol === "file:";
  if (!lacking.length && !isInsecure) return addEventListener("error", offerReload, true);
  var message = replacePages();
  if (isInsecure) add(message, "p", words["web.check.insecure"]);
  if (!lacking.length) return;
  add(message, "p", words["web.check.lacks"]);
  var list = add(message, "ul", "");
  lacking.forEach(function (name) {
    add(list, "li", name);
  });
  add(message, "p", words["web.check.advice"]);
})();
