// The facts and patterns of one ranking, as the report and the page of `prdual open` both show them.

import { Chart, drawPatterns, drawSpread } from "./charts.js";
import { button, card, counted, decimal, fold, grouped, hint, html } from "./elements.js";
import { sentenceBlock } from "./evidence.js";
import { Table } from "./tables.js";

// Reverses `packed_facts` of contents.py.
export function unpackFacts({ facts, texts, sources }) {
  const documents = sources.map(([title, url, page, date, id, source]) => ({ title, url, page, date, id, source }));
  const sentence = ([text, marks, source, start, pattern, patterns]) => (
    { text: texts[text], marks, source: documents[source], start, pattern: texts[pattern], patterns }
  );
  return facts.map(([cells, score, accepted, origin, support, aliases, latest, evidence]) => (
    { cells, score, accepted: Boolean(accepted), origin, support, aliases, latest, evidence: evidence.map(sentence) }
  ));
}

export const unpackPatterns = ({ patterns }) => patterns.map(([name, score, precision, recall, support, verdict, example], number) => (
  { name, score, precision, recall, support, verdict, example, number }
));

// What was found comes before what the user gave, which they know.
const ORIGINS = ["extracted", "judged", "seed"];
const standing = (fact) => (fact.accepted ? ORIGINS.indexOf(fact.origin) : ORIGINS.length);
export const foundFirst = (facts) => facts.toSorted((a, b) => standing(a) - standing(b));

const VIEWS = {
  accepted: { label: "All facts", keep: (fact) => fact.accepted },
  extracted: { label: "Not checked", keep: (fact) => fact.accepted && fact.origin === "extracted" },
  checked: { label: "Checked or given", keep: (fact) => fact.accepted && fact.origin !== "extracted" },
  latest: { label: "From the last documents", keep: (fact) => fact.accepted && fact.latest },
  rejected: { label: "Rejected", keep: (fact) => !fact.accepted },
  all: { label: "All rows", keep: () => true },
};

function statusOf({ accepted, origin }) {
  if (origin === "extracted") return accepted ? "extracted" : "rejected";
  return !accepted ? "judged no" : origin === "seed" ? "seed" : "judged yes";
}

const badge = (text) => html("span", { className: `badge ${text.replace(" ", "-")}` }, text);
const small = (...children) => html("span", { className: "source" }, ...children);
const searched = ({ text, source }) => `${text}\n${source.title}\n${source.date}`;

// The sentence that explains why the filters left this row.
function leadingSentence(fact, { wanted, only }) {
  const merit = (evidence) => {
    const text = wanted.length ? fold(searched(evidence)) : "";
    return wanted.filter((word) => text.includes(word)).length + (evidence.patterns.includes(only?.pattern) ? 0.5 : 0);
  };
  return fact.evidence.reduce((best, each) => (merit(each) > merit(best) ? each : best));
}

function evidenceCell(fact, table, title) {
  if (!fact.evidence.length) return small("No sentence that was read states this.");
  const first = leadingSentence(fact, table);
  const others = fact.evidence.filter((each) => each !== first);
  const aliases = fact.aliases.filter((alias) => table.wanted.some((word) => fold(alias).includes(word)));
  const element = html("div", {}, sentenceBlock(first, title), aliases.length > 0 && small(`Also written ${aliases.join(", ")}`));
  if (!others.length) return element;
  const left = fact.support - fact.evidence.length;
  const more = html("span", { className: "screen" }, " · ", button(`Show ${others.length} more`, () => {
    more.remove();
    element.append(...others.map((each) => sentenceBlock(each, title)), left ? small(`${grouped(left)} more not listed here`) : "");
  }, { className: "link" }));
  element.querySelector(".source").append(more);
  return element;
}

// `actions` gives the buttons at the end of a row, and `title` the element that names a sentence's document.
export function factTable(slots, { actions, title } = {}) {
  return new Table({
    id: "facts", title: "Facts", size: 25, views: VIEWS,
    columns: [
      ...slots.map((label, slot) => ({ label, className: "name", value: (fact) => fact.cells[slot] })),
      { label: "Score", className: "number", value: (fact) => fact.score },
      { label: "Status", className: "status", value: statusOf },
      { label: "Sentences", className: "number", value: (fact) => fact.support },
      { label: "Evidence", className: "evidence" },
      ...(actions ? [{ label: "Check", className: "actions" }] : []),
    ],
    row: (fact, table) => [
      ...fact.cells.map((name) => html("span", { title: fact.aliases.length ? `Also: ${fact.aliases.join(", ")}` : "" }, name)),
      decimal(fact.score), badge(statusOf(fact)), grouped(fact.support), evidenceCell(fact, table, title),
      ...(actions ? [actions(fact)] : []),
    ],
    words: (fact) => [...fact.cells, ...fact.aliases, ...fact.evidence.map(searched)].join("\n"),
    empty: (table) => (table.only || table.state.view === "all" ? "Nothing matches." : "Nothing matches here. Try “All rows”."),
  });
}

export const rowsOf = ({ name, number }) => (
  { label: name, pattern: number, keep: (fact) => fact.evidence.some((each) => each.patterns.includes(number)) }
);

// `choose` gets the pattern whose rows the user wants to see.
export function patternTable(choose, actions) {
  const number = (label, key) => ({ label, className: "number", value: (pattern) => pattern[key] });
  return new Table({
    id: "patterns", title: "Patterns", size: 10,
    columns: [
      { label: "Pattern", className: "pattern", value: (pattern) => pattern.name },
      number("Score", "score"), number("Precision", "precision"), number("Recall", "recall"), number("Rows", "support"),
      { label: "Example", className: "evidence" },
      ...(actions ? [{ label: "Verdict", className: "actions" }] : []),
    ],
    row: (pattern) => [
      [
        button(pattern.name, () => choose(pattern), { className: "link", title: "Show its rows" }),
        pattern.verdict && small(pattern.verdict === "yes" ? "approved" : "banned"),
      ],
      ...[pattern.score, pattern.precision, pattern.recall].map(decimal), grouped(pattern.support), pattern.example,
      ...(actions ? [actions(pattern)] : []),
    ],
    words: (pattern) => `${pattern.name}\n${pattern.example}`,
  });
}

export function spreadCard() {
  const chart = new Chart("spread", "The number of rows at each score");
  const key = (kind) => [html("i", { className: `key ${kind}` }), ` ${kind} `];
  const element = card("Spread of scores", hint(key("accepted"), key("rejected")), chart.element);
  return { element, show: (bins, cut) => chart.show(() => drawSpread(chart, bins, cut)) };
}

// A click on a dot lists its patterns in `table`.
export function plotCard(table) {
  const chart = new Chart("plot", "The patterns' precision and recall");
  const about = hint("A number counts patterns that lie together. Click a dot to list them.");
  const list = (members) => {
    const names = new Set(members.map((pattern) => pattern.name));
    table.narrow({ label: `${counted(members.length, "pattern")} of one dot`, keep: (pattern) => names.has(pattern.name) });
    table.element.scrollIntoView({ block: "nearest" });
  };
  const element = card("Patterns by precision and recall", about, chart.element);
  return { element, show: (patterns) => chart.show(() => drawPatterns(chart, patterns, list)) };
}

// What contents.py left out, in words.
export function noteLimits(data, facts, patterns) {
  const rejected = data.facts.filter(([, , accepted]) => !accepted).length;
  if (facts) facts.note.textContent = data.unlisted ? `Listed are all facts, and the best ${grouped(rejected)} of the rejected rows.` : "";
  if (patterns) patterns.note.textContent = data.unlisted_patterns ? `Listed are the best ${grouped(data.patterns.length)} patterns.` : "";
}
