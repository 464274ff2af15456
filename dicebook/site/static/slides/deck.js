// Starts a deck: its games, its derivations a line at a time, and reveal.js.

startGames();

for (const table of document.querySelectorAll(".sheet table")) {
  if (table.tHead.textContent.trim().split(/\s+/).join() !== "step,why") continue;
  table.className = "derivation";
  for (const row of [...table.tBodies[0].rows].slice(1)) row.className = "fragment";
}

for (const list of document.querySelectorAll(".sheet ul")) {
  if (list.textContent.trim().startsWith("(a) ")) list.className = "choices";
}

// After a click on a game, the space bar should move on, and not press that button again.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());

Reveal.on("pdf-ready", () => document.fonts.ready.then(() => navigator.webdriver || print()));
Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  center: false,
  hash: true,
  controlsTutorial: false,
  slideNumber: "c/t",
  transition: "none",
  scrollActivationWidth: 0,
  pdfSeparateFragments: false,
  pdfMaxPagesPerSlide: 1,
  keyboardCondition: ({ target, key }) => !target.closest(".game") || key.startsWith("Page"),
  plugins: [RevealNotes],
});
