// The patterns, to approve or ban.

import { hint, html } from "/report/elements.js";
import { noteLimits, patternTable, plotCard } from "/report/ranking.js";
import { askedPattern, toggle } from "./facts.js";
import { address } from "./places.js";
import { serially } from "./server.js";

function verdictButtons(answers, { name }) {
  const choice = (label, approved, className) => {
    const isOn = answers.patterns.get(name) === approved;
    return toggle(label, isOn, () => answers.give({ patterns: { [name]: isOn ? null : approved } }), { className });
  };
  return html("div", { className: "row" }, choice("Approve", true, "yes"), choice("Ban", false, "no"));
}

export function patternsTab(relation) {
  const showRows = (pattern) => {
    askedPattern.write(pattern.name);
    location.hash = address("facts", relation.name);
  };
  const table = patternTable(showRows, (pattern) => verdictButtons(relation.answers, pattern));
  const plot = plotCard(table);
  table.element.querySelector(".controls").after(hint("Approve a wording that always states the relation, and ban one that misleads. Click a pattern to see its rows."));
  const onRanking = serially(relation.table, ({ data, patterns }) => {
    table.setItems(patterns);
    noteLimits(data, null, table);
    plot.show(patterns);
  });
  return { element: html("div", {}, table.element, plot.element), onRanking, onAnswers: () => table.isLoaded && table.show() };
}
