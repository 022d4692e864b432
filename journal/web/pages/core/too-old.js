// Any browser can run this file, so one that cannot run the rest says so.

(function () {
  var page = document.getElementById("page");
  var isScreen = page.getAttribute("data-page") === "screen";
  var hasModules = "noModule" in document.createElement("script") && window.customElements;
  var isNew = isScreen ? Object.fromEntries : window.HTMLDialogElement && "at" in Array.prototype;

  function refuse() {
    var starting = document.getElementById("starting");
    var needed = isScreen ? "Chromium 76, or a television from 2021" : "Chrome 92, Safari 15.4 or Firefox 98";
    if (starting) starting.textContent = "This browser is too old for the table. It needs at least " + needed + ".";
  }

  window.isTooOld = !hasModules || !isNew;
  if (window.isTooOld) refuse();
  window.addEventListener("error", refuse);
})();
