// Shows a notice in a browser that is too old to run the page, and adds fallback styles in one that is only a
// little old. This is a classic script in ES5, so that any browser can parse it.

(function () {
  var script = /** @type {HTMLScriptElement} */ (document.currentScript);
  // The page needs Safari 15.5, Chrome 105 or Firefox 121, which are the first versions with all three of
  // these features.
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

  /**
   * Shows the notice in the first of these languages that has a catalogue.
   * @param {string[]} tags
   */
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
