// The average so far, against the number of games on a logarithmic scale.

/** `means[i]` is the average of the first i + 1 games. `exact` is a fraction, or null to hide it. */
function drawChart(means, exact, { ticks, tick }) {
  const [low, high] = [ticks[0], ticks.at(-1)];
  const decades = Math.max(1, Math.log10(means.length));
  const x = (games) => (100 * Math.log10(games)) / decades;
  const y = (mean) => (100 * (high - mean)) / (high - low);
  const level = (mean, kind) =>
    tag("line", { class: kind, x1: 0, x2: "100%", y1: `${y(mean)}%`, y2: `${y(mean)}%` });
  const label = (text, kind, left, top) => tag("text", { class: kind, x: `${left}%`, y: `${top}%` }, text);

  const chart = tag("svg", { class: "chart", "aria-hidden": true });
  for (const mean of ticks) chart.append(level(mean, "grid"), label(tick(mean), "up", 0, y(mean)));
  for (let power = 0; power <= decades; power++) {
    const games = 10 ** power;
    if (decades >= 4 && power % 2) continue;
    const text = power ? games.toLocaleString("en") : "1 game";
    chart.append(label(text, "along", x(games), 100));
  }
  if (exact) chart.append(level(asNumber(exact), "exact"));

  const points = [];
  for (let games = 1; games < means.length; games = Math.ceil(games * 1.02)) points.push(games);
  if (means.length) {
    const line = [...points, means.length].map((games) => `${x(games)},${y(means[games - 1])}`);
    const stretched = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
    chart.append(
      tag("svg", stretched, tag("polyline", { points: line.join(" ") })),
      tag("circle", { cx: `${x(means.length)}%`, cy: `${y(means.at(-1))}%`, r: 4 }),
    );
  }
  if (exact) chart.append(label(`exactly ${exact}`, "exact", 100, y(asNumber(exact))));
  return chart;
}

/** A simulation's results: a bar for each, as high as its share of the games. */
function drawResults({ shares, most, summary }) {
  const results = shares.map(([result]) => result);
  const step = Math.min(1, ...results.slice(1).map((result, i) => result - results[i]));
  const [low, span] = [results[0] - step / 2, results.at(-1) - results[0] + step];
  const tallest = Math.max(...shares.map(([, share]) => share));
  const percent = (share) => `${Number((100 * share).toPrecision(3))}%`;
  const name = (result) => `${Number(result.toPrecision(4))}${result === most ? "+" : ""}`;
  const spoken = shares.slice(0, 20).map(([result, share]) => `${name(result)} in ${percent(share)}`);
  const chart = tag("svg", { class: "chart", role: "img", "aria-label": `Your games gave ${spoken.join(", ")}` });
  let labelled = -1;
  for (const [result, share] of shares) {
    const [x, width, height] = [(result - low) / span, Math.max(0.004, (0.8 * step) / span), share / tallest];
    const at = { x: percent(x - width / 2), y: percent(1 - height), width: percent(width), height: percent(height) };
    chart.append(tag("rect", at));
    if (x - labelled < 0.1) continue;
    chart.append(tag("text", { class: "along", x: percent((labelled = x)), y: "100%" }, name(result)));
  }
  chart.append(...[0, 1].map((top) => tag("text", { class: "up", x: 0, y: percent(1 - top) }, percent(top * tallest))));
  return tag("figure", {}, tag("div", { class: "plot" }, chart), tag("figcaption", {}, `Your results: ${summary}`));
}
