// A table at which to play a puzzle: by hand, or a batch at a time. The rules are in rules.js.

const BATCH = 1000;
const MONEY = {
  ticks: [1, 2, 3, 4, 5, 6],
  tick: String,
  average: (mean) => `average pay ${mean.toFixed(3)}`,
};
const WINS = {
  ticks: [0, 0.25, 0.5, 0.75, 1],
  tick: (share) => `${100 * share}%`,
  average: (mean) => `${(100 * mean).toFixed(1)}% won`,
};

/** The results of games that were all played one way, which is worth `exact`. */
function newSeries(how, exact, verdict) {
  return { how, exact, verdict, total: 0, means: [], revealed: false };
}

function record(series, result) {
  series.total += result;
  series.means.push(series.total / (series.means.length + 1));
}

/** One series for play by hand, and one for each rule that a batch can follow. */
function stoppingSeries({ value, rules }) {
  const byRule = rules.map((exact, i) => {
    const rank = exact === value ? "No rule does better." : "Another rule does better.";
    const verdict = `This rule is worth exactly ${spelledOut(exact)}. ${rank}`;
    return newSeries(` keeping ${i + 1} or more`, exact, verdict);
  });
  const best = `The best play is worth exactly ${spelledOut(value)}.`;
  return [newSeries(" by hand", value, best), ...byRule];
}

function puzzleFor(data) {
  const only = (what) => [newSeries("", data.value, `${what} exactly ${spelledOut(data.value)}.`)];
  switch (data.name) {
    case "reject-ones":
      return { rules: rejectOnes, dice: 1, scale: MONEY, series: only("The game is worth") };
    case "unique-dice":
      return { rules: uniqueDice, dice: 4, scale: WINS, series: only("The chance to win is") };
    case "stopping":
      return { rules: keepOrRoll, dice: 1, scale: MONEY, series: stoppingSeries(data), choice: true };
  }
}

function handPlay(puzzle, finish) {
  const blank = () => tag("span", { "aria-hidden": true }, drawDie("?"));
  const tray = tag("div", { class: "tray" }, ...Array.from({ length: puzzle.dice }, blank));
  const say = tag("p", { class: "say", role: "status" }, "Your turn.");
  const go = button("Roll", () => move(false), "main");
  const keep = button("Keep", () => move(true), "main");
  const again = button("Roll again", () => move(false), "main"); // not `go`, or a double tap would choose
  const place = ({ face, look, rolled, note = "" }) =>
    tag("span", { class: rolled ? "rolled" : "" }, drawDie(face, look), note);
  let game = null;

  function move(keeping) {
    game ??= puzzle.rules();
    const { value: position, done } = game.next(keeping);
    tray.replaceChildren(...position.dice.map(place));
    say.textContent = position.say;
    go.textContent = done ? "Play again" : (position.next ?? "Roll");
    keep.textContent = position.offer ? `Keep the ${position.offer}` : "Keep";
    go.ariaDisabled = Boolean(position.offer);
    keep.ariaDisabled = again.ariaDisabled = !position.offer;
    if (done) {
      game = null;
      finish(position.result);
    }
  }

  keep.ariaDisabled = again.ariaDisabled = true;
  const buttons = tag("div", { class: "buttons" }, go, ...(puzzle.choice ? [keep, again] : []));
  return tag("div", { class: "hand" }, tray, say, buttons);
}

function scoreboard(scale) {
  const [count, exact, chart] = [tag("strong"), tag("span"), tag("div", { class: "plot" })];
  const score = tag("p", { class: "score", role: "status" }, count, " ", exact);
  let frame;

  /** Show a series. Its line grows from the game numbered `from`, unless motion is unwelcome. */
  function show({ how, means, revealed, verdict, exact: value }, from = means.length) {
    const games = `${means.length.toLocaleString("en")} game${means.length === 1 ? "" : "s"}`;
    count.textContent = means.length ? `${games}${how}: ${scale.average(means.at(-1))}.` : `No games yet${how}.`;
    exact.textContent = revealed ? verdict : "";
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const start = performance.now();
    const draw = () => {
      const part = still || from === means.length ? 1 : (performance.now() - start) / 900;
      const shown = part < 1 ? means.slice(0, from + part * (means.length - from)) : means;
      chart.replaceChildren(drawChart(shown, revealed ? value : null, scale));
      if (part < 1) frame = requestAnimationFrame(draw);
    };
    cancelAnimationFrame(frame);
    draw();
  }

  return { show, parts: [chart, score] };
}

function fillGame(element, data) {
  const puzzle = puzzleFor(data);
  const board = scoreboard(puzzle.scale);
  const rule = tag("select", {}, ...(data.rules ?? []).map((_, i) => tag("option", {}, i + 1)));
  let current = puzzle.series[0];
  const turnTo = (series, from) => board.show((current = series), from);
  const reveal = (series, from) => turnTo(Object.assign(series, { revealed: true }), from);

  const hand = handPlay(puzzle, (result) => {
    record(puzzle.series[0], result);
    turnTo(puzzle.series[0]);
  });
  const batch = button(`Play ${BATCH.toLocaleString("en")} games`, () => {
    const lowest = Number(rule.value); // 0 where there is no rule to choose
    const series = puzzle.series[lowest];
    for (let game = 0; game < BATCH; game++) record(series, playOut(puzzle.rules, lowest));
    reveal(series, series.means.length - BATCH);
  });
  rule.value = "2";
  rule.onchange = () => turnTo(puzzle.series[rule.value]);
  const choice = puzzle.choice ? [tag("label", {}, "keeping ", rule, " or more")] : [];
  const tell = button("Show the exact value", () => reveal(current), "quiet");
  const clear = button("Start over", () => {
    fillGame(element, data);
    element.querySelector("button").focus();
  }, "quiet");

  const buttons = (...row) => tag("div", { class: "buttons" }, ...row);
  const results = tag("div", { class: "results" }, ...board.parts);
  element.replaceChildren(
    tag("p", { class: "game-title" }, "Play it"),
    tag("div", { class: "game-body" }, hand, results),
    tag("div", { class: "game-foot" }, buttons(batch, ...choice), buttons(tell, clear)),
  );
  turnTo(current);
}

/** Fill each place for a game, and each row of dice such as data-dice="1:spent 5:kept". */
function startGames() {
  for (const element of document.querySelectorAll(".game")) {
    const data = JSON.parse(element.dataset.json);
    (data.name === "explorer" ? fillExplorer : fillGame)(element, data);
  }
  for (const row of document.querySelectorAll("[data-dice]")) {
    row.append(...row.dataset.dice.split(" ").map((word) => drawDie(...word.split(":"))));
  }
}
