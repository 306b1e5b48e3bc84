// How the table stands and how it has moved, so that the user knows when to stop.

import { Chart, linearAxis } from "/report/charts.js";
import { button, counted, draw, fill, grouped, hint, html } from "/report/elements.js";
import { prose } from "./activity.js";
import { link, whenChanged } from "./places.js";
import { startJob, state } from "./server.js";

// The figures count as settled if this many verdicts moved the facts by less than this share, and the precision too.
const SETTLED = { verdicts: 10, change: 0.02 };

export const percent = (share) => `${Math.round(share * 100)}%`;

function advice({ facts, unchecked, precision, trend }) {
  if (!facts) return "There are no facts yet. Say yes to some rows, or add another wording.";
  if (!unchecked) return "Every fact is checked. Further answers can only add rows.";
  const [judged] = trend.at(-1);
  if (precision === null) return `${counted(unchecked, "fact")} still to check, with no estimate of how many are right.`;
  const wrong = Math.round(unchecked * (1 - precision));
  const expected = `Of ${counted(unchecked, "unchecked fact")}, ${wrong ? `about ${grouped(wrong)}` : "hardly any"} may be wrong. `;
  const earlier = trend.findLast(([verdicts]) => verdicts <= judged - SETTLED.verdicts);
  if (!earlier) return `${expected}Answer until these figures stop moving.`;
  const moved = Math.abs(facts - earlier[1]) > Math.max(1, SETTLED.change * facts) || Math.abs(precision - earlier[2]) > SETTLED.change;
  return expected + (moved ? "Your answers still move the table, so go on." : `Your last ${judged - earlier[0]} answers hardly moved the table. You can stop here.`);
}

function drawTrend(chart, trend, points, vertical) {
  const first = trend[0][0];
  const verdicts = linearAxis("verdicts", trend.at(-1)[0] - first, 1, 4);
  chart.axes({ ...verdicts, ticks: verdicts.ticks.map((tick) => tick + first), share: (value) => verdicts.share(value - first) }, vertical);
  const places = points.map(([judged, value]) => [chart.across(verdicts.share(judged - first)), chart.up(vertical.share(value))]);
  chart.add("polyline", { class: "trend", points: places.join(" ") });
  draw(chart.add("circle", { class: "trend", cx: places.at(-1)[0], cy: places.at(-1)[1], r: 3.5 }), "title", {}, "Now");
}

const change = (difference, unit = "") => difference !== 0 && html("small", {}, `${difference > 0 ? "+" : "−"}${grouped(Math.abs(difference))}${unit}`);

export function figuresCard({ name, answers }) {
  const [numbers, words, counts, notices] = [html("div", { className: "numbers", id: "figures" }), html("p", {}), hint(), html("div", {})];
  const charts = { facts: new Chart("facts-trend", "Facts by the number of verdicts", 110), precision: new Chart("precision-trend", "Estimated precision by the number of verdicts", 110) };
  const element = html(
    "aside", { className: "card" }, numbers, counts, words, charts.facts.element, charts.precision.element, notices,
    html("div", { className: "row" }, link("Add a wording or examples", "start", name), button("Search again now", () => startJob("learn", { relation: name }), { className: "link" })),
  );
  for (const chart of Object.values(charts)) chart.element.hidden = true;

  let rankingNotices = [];
  const showNotices = whenChanged((texts) => fill(notices, texts.map((text) => hint(prose(text)))));
  function update() {
    const learned = state.jobs.findLast((job) => job.relation === name && job.state === "done" && ["teach", "learn"].includes(job.kind));
    showNotices([...new Set([...learned?.notices ?? [], ...rankingNotices])]);
  }

  function onSummary(summary) {
    const { facts, precision, trend } = summary;
    const [, firstFacts, firstPrecision] = trend[0];
    const known = precision !== null;
    fill(
      numbers,
      html("div", {}, html("b", {}, grouped(facts), change(facts - firstFacts)), facts === 1 ? "fact" : "facts"),
      html("div", {}, html("b", {}, known ? percent(precision) : "–", known && firstPrecision !== null && change(Math.round(precision * 100) - Math.round(firstPrecision * 100))), "estimated precision"),
    );
    fill(words, advice(summary));
    rankingNotices = summary.notices;
    update();
    const lines = {
      facts: [trend.map(([judged, count]) => [judged, count]), linearAxis("facts", Math.max(...trend.map(([, count]) => count)), 1, 2)],
      precision: [trend.filter(([, , share]) => share !== null).map(([judged, , share]) => [judged, share * 100]), linearAxis("precision, %", 100, 0, 2)],
    };
    for (const [key, [points, axis]] of Object.entries(lines)) {
      charts[key].element.hidden = points.length < 2;
      if (points.length >= 2) charts[key].show((chart) => drawTrend(chart, trend, points, axis));
    }
  }

  const onAnswers = () => fill(counts, answers.verdicts.size > 0 && `${counted(answers.count(true), "row")} given or confirmed, ${grouped(answers.count(false))} refused`);
  return { element, update, onSummary, onAnswers };
}
