// Sliders for the stopping game. dicekit has solved every setting: `games[sides][cost][rolls - 1]`
// is the value and the lowest first roll to keep, and the last entry is for no limit on rolls.

function slider(name, min, max, value, describe) {
  const input = tag("input", { type: "range", min, max, value, "aria-label": name });
  const shown = tag("span", { class: "setting", "aria-hidden": true });
  const read = () => {
    input.ariaValueText = shown.textContent = describe(input.valueAsNumber);
    return input.valueAsNumber;
  };
  return { read, row: tag("label", { class: "slider" }, tag("span", {}, name), input, shown) };
}

function strategyRow(when, sides, lowest) {
  const advice = lowest === 1 ? "keep any" : lowest === sides ? `keep ${sides}` : `keep ${lowest}+`;
  const die = (_, i) => drawDie(i + 1, i + 1 < lowest ? "spent" : "kept", sides > 6);
  const dice = tag("div", { class: "faces", "aria-hidden": true }, ...Array.from({ length: sides }, die));
  return tag("li", {}, tag("span", {}, `${when}: `, tag("strong", {}, advice)), dice);
}

function fillExplorer(element, { games, costs }) {
  const sizes = Object.keys(games);
  const endless = games[sizes[0]][0].length;
  const sliders = [
    slider("Sides", sizes[0], sizes.at(-1), 6, String),
    slider("Rolls", 1, endless, 3, (rolls) => (rolls === endless ? "no limit" : String(rolls))),
    slider("Reroll cost", 0, costs.length - 1, 0, (cost) => costs[cost].toFixed(2)),
  ];
  const worth = tag("p", { class: "score", role: "status" });
  const strategy = tag("ul", { class: "strategy" });

  function update() {
    const [sides, rolls, cost] = sliders.map((each) => each.read());
    const solved = games[sides][cost];
    const when = (left) => ["Last roll", "1 roll left"][left] ?? `${left} rolls left`;
    const row = (name, left) => strategyRow(name, sides, solved[left][1]);
    const rows = solved.slice(0, rolls).map((_, left) => row(when(left), left));
    strategy.replaceChildren(...(rolls === endless ? [row("Every roll", rolls - 1)] : rows.reverse()));
    const value = tag("strong", {}, spelledOut(solved[rolls - 1][0]));
    worth.replaceChildren("Played as well as it can be, this game is worth ", value, ".");
  }

  const title = tag("p", { class: "game-title" }, "Explore the strategy");
  const about = tag("p", { class: "about" }, "Set the rules of the game. The filled dice are the faces that the best strategy keeps.");
  element.replaceChildren(title, about, ...sliders.map((each) => each.row), worth, strategy);
  element.oninput = update;
  update();
}
