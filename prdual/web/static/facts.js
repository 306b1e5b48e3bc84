// The table of facts, with verdicts and explanations, and the cut.

import { Chart, drawSpread } from "/report/charts.js";
import { button, counted, decimal, fill, grouped, hint, html } from "/report/elements.js";
import { factTable, noteLimits, rowsOf } from "/report/ranking.js";
import { clearing, correcting, verdictOn } from "./answers.js";
import { askCells, isSameRow } from "./corrections.js";
import { documentButton, showExplanation } from "./dialogs.js";
import { percent } from "./figures.js";
import { kept } from "./places.js";
import { serially, startJob } from "./server.js";

// The name of the pattern whose rows the table opens with, once.
export const askedPattern = kept("pattern");

export const toggle = (label, isOn, onclick, properties) => button(label, onclick, { ariaPressed: String(isOn), ...properties });

function rowActions(relation, fact) {
  const { answers } = relation;
  const said = answers.on(fact.cells) ?? (fact.origin === "extracted" ? null : { verdict: fact.accepted, origin: fact.origin });
  const choice = (label, verdict, className) => toggle(label, said?.verdict === verdict, () => {
    if (said?.verdict !== verdict) answers.give(verdictOn(fact.cells, verdict));
    else if (said.origin !== "seed") answers.give(clearing(fact.cells));
  }, { className });
  const edit = async () => {
    const cells = await askCells(relation.slots, fact.cells);
    if (cells && !isSameRow(cells, fact.cells)) answers.give(correcting(["row", fact.cells, cells]).changes);
  };
  return html(
    "div", { className: "row" }, choice("Yes", true, "yes"), choice("No", false, "no"),
    button("Edit", edit, { className: "quiet" }), button("Why", () => showExplanation(relation, fact), { className: "quiet" }),
  );
}

function cutCard({ name }, table) {
  const chart = new Chart("spread", "The number of rows at each score", 120);
  const drawAt = (cut) => chart.show(() => drawSpread(chart, ranking.data.spread, cut));
  let ranking = null;
  let summary = null;
  const slider = html("input", { type: "range", id: "cut", min: 0, max: 1, step: 0.01, disabled: true, ariaLabel: "The cut", oninput: () => preview(slider.valueAsNumber) });
  const words = html("p", { id: "crossing", role: "status" });
  const apply = (cut) => startJob("cut", { relation: name, cut });
  const use = button("Use this cut", () => apply(slider.valueAsNumber), { className: "primary", hidden: true });
  const cancel = button("Cancel", () => reset(), { hidden: true });
  const automatic = button("Let prdual choose the cut", () => apply(null), { className: "link", hidden: true });

  function preview(cut) {
    const { data, facts } = ranking;
    const isAbove = (fact) => fact.origin === "extracted" && fact.score >= cut;
    const crosses = (fact) => fact.origin === "extracted" && isAbove(fact) !== fact.accepted;
    const [crossing, above] = [facts.filter(crosses).length, facts.filter(isAbove)];
    const isLower = cut < data.cut;
    const isPartial = isLower && data.unlisted > 0 && facts.at(-1).score >= cut;
    const total = above.length + facts.filter((fact) => fact.accepted && fact.origin !== "extracted").length;
    const precision = above.length && summary?.is_calibrated ? `, with an estimated precision of ${percent(above.reduce((sum, fact) => sum + fact.score, 0) / above.length)} among the unchecked` : "";
    const moving = `${isPartial ? "at least " : ""}${counted(crossing, "row")} ${isLower ? "would come in" : "would go out"}`;
    words.textContent = `At ${decimal(cut)}, ${moving}. That leaves ${counted(total, "fact")}${precision}.`;
    use.hidden = cancel.hidden = false;
    drawAt(cut);
    table.narrow({ label: `${isLower ? "Coming in" : "Going out"}: ${grouped(crossing)}`, keep: crosses, isCut: true });
  }

  function reset() {
    const { data } = ranking;
    Object.assign(slider, { value: data.cut, disabled: false });
    words.textContent = `Rows with a score of ${decimal(data.cut)} or more are facts. Move the cut to see which would cross it.`;
    use.hidden = cancel.hidden = true;
    drawAt(data.cut);
    if (table.only?.isCut) table.narrow(null);
  }

  return {
    element: html(
      "section", { className: "card cut" },
      html("div", {}, html("h2", {}, "The cut"), words, html("div", { className: "row" }, use, cancel, automatic)),
      html("div", {}, chart.element, slider),
    ),
    show(fresh) {
      const isMoving = !use.hidden && fresh.data.cut === ranking.data.cut && slider.valueAsNumber !== fresh.data.cut;
      ranking = fresh;
      if (isMoving) preview(slider.valueAsNumber);
      else reset();
    },
    onSummary(fresh) {
      summary = fresh;
      automatic.hidden = !summary.own_cut;
    },
  };
}

export function factsTab(relation, place) {
  const table = factTable(relation.slots, { title: documentButton, actions: (fact) => rowActions(relation, fact) });
  if (place === "latest") table.state.view = history.state?.facts?.view ?? "latest";
  const cut = cutCard(relation, table);
  table.search.disabled = table.view.disabled = true;
  let pattern = askedPattern.read(null);
  askedPattern.write(null);
  fill(table.body, html("tr", {}, html("td", { className: "none", colSpan: table.columns.length }, hint("Loading the table…"))));

  const onRanking = serially(relation.table, (ranking) => {
    // A pattern's number changes with each ranking.
    if (table.isLoaded) pattern = table.only?.pattern === undefined ? null : table.only.label;
    table.search.disabled = false;
    table.view.disabled = Boolean(table.only);
    table.setItems(ranking.facts);
    if (pattern) table.narrow(rowsOf(ranking.patterns.find((each) => each.name === pattern) ?? { name: pattern, number: -1 }));
    noteLimits(ranking.data, table, null);
    cut.show(ranking);
  });
  return {
    element: html("div", {}, cut.element, table.element),
    onRanking,
    onSummary: cut.onSummary,
    onAnswers: () => table.isLoaded && table.show(),
  };
}
