// Tells a browser that cannot run the page so, and gives an older one that can the styles that it needs.
// It is a classic script in ES5, which any browser can read.

(function () {
  var script = /** @type {HTMLScriptElement} */ (document.currentScript);
  // The page needs Safari 15.5, Chrome 105 or Firefox 121: the first with all three of these.
  if ("HTMLDialogElement" in window && "inert" in document.body && CSS.supports("selector(:has(*))")) {
    if (CSS.supports("(width: 1cqw) and (height: 1dvh)")) return;
    // The address is found as `pageFile` finds it, which a classic script cannot import.
    document.body.insertAdjacentHTML(
      "beforeend",
      '<link rel="stylesheet" href="' + new URL("../css/late/older.css", script.src) + '">'
    );
    return;
  }
  document.documentElement.setAttribute("data-too-old", "");

  /** Tries each language until one has a catalogue. @param {string[]} tags */
  function tell(tags) {
    var lang = (tags[0] || "").replace(/-.*/, "").toLowerCase();
    var request = new XMLHttpRequest();
    request.open("GET", "locales/" + lang + ".json");
    request.onload = function () {
      if (request.status !== 200) return tags.length > 1 && tell(tags.slice(1));
      var notice = document.createElement("main");
      notice.className = "notice";
      notice.appendChild(document.createElement("h1")).textContent = "Cinquillo";
      notice.appendChild(document.createElement("p")).textContent = JSON.parse(
        request.responseText
      ).old_browser;
      document.documentElement.lang = lang;
      return document.body.insertBefore(notice, document.body.firstChild);
    };
    request.send();
  }
  tell((navigator.languages || []).concat(navigator.language || "en", "en"));
})();
