// One relation: its heading, tabs and downloads, and the data that its tabs share.

import { button, counted, fill, html } from "/report/elements.js";
import { slotMark } from "/report/evidence.js";
import { foundFirst, unpackFacts, unpackPatterns } from "/report/ranking.js";
import { prose } from "./activity.js";
import { Answers } from "./answers.js";
import { ask } from "./dialogs.js";
import { factsTab } from "./facts.js";
import { historyTab } from "./history.js";
import { flush } from "./outbox.js";
import { patternsTab } from "./patterns.js";
import { address, link, whenChanged } from "./places.js";
import { reviewTab } from "./review.js";
import { call, get, post, serially, startJob, state } from "./server.js";

const TABS = { review: ["Review", reviewTab], facts: ["Facts", factsTab], patterns: ["Patterns", patternsTab], answers: ["Your answers", historyTab] };
const DOWNLOADS = { xlsx: "Excel", csv: "CSV", html: "Report" };

// The table that was fetched last, which the facts and the patterns both show.
let fetched = {};

function tableOf(name, edition) {
  const key = JSON.stringify([name, edition]);
  if (fetched.key !== key) {
    const table = get("table", { relation: name }).then((data) => ({ data, facts: foundFirst(unpackFacts(data)), patterns: unpackPatterns(data) }));
    fetched = { key, table };
    table.catch(() => { fetched = {}; });
  }
  return fetched.table;
}

function downloadButton(name, kind) {
  const element = button(DOWNLOADS[kind], async () => {
    if (element.ariaBusy) return;
    Object.assign(element, { ariaBusy: "true", textContent: "Preparing…" });
    try {
      await flush();
      const href = URL.createObjectURL(await (await call("GET", `download/${kind}`, { query: { relation: name } })).blob());
      html("a", { href, download: `${name}.${kind}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } finally {
      Object.assign(element, { ariaBusy: null, textContent: DOWNLOADS[kind] });
    }
  });
  return element;
}

async function forget({ name, answers }) {
  const text = `“${name}” goes for good, with its facts and ${counted(answers.verdicts.size, "answer")}. The documents stay.`;
  if (!await ask("Delete this relation?", "Delete", html("p", {}, text))) return;
  await startJob("forget", { relation: name });
  location.hash = address("documents");
}

// A tab is { element }, and may have `onRanking()`, `onSummary(summary)`, `onAnswers()`, `update()` and `onKey(event)`.
export function relationView({ name, slots }, place) {
  const status = () => state.relations.find((each) => each.name === name);
  const refusals = html("div", { role: "alert", id: "refusals" });
  const showRefusals = whenChanged((refused) => fill(refusals, refused.map(({ id, reason }) => (
    html("div", { className: "message" }, html("span", {}, "An answer could not be used. ", prose(reason)), button("Close", () => post("dismiss", { id })))
  ))));
  const answers = new Answers(name, () => {
    showRefusals(answers.refused);
    tab.onAnswers?.();
  });
  const relation = { name, slots, answers, table: () => tableOf(name, status().edition), forget: () => forget(relation) };
  const current = place in TABS ? place : "facts";
  const tab = TABS[current][1](relation, place);

  const loadSummary = serially(() => get("summary", { relation: name }), (summary) => tab.onSummary(summary));
  // What could not be fetched while the server was away is fetched when it is back.
  const followRanking = whenChanged(() => {
    tab.onRanking?.();
    if (tab.onSummary) loadSummary();
  });
  const followAnswers = whenChanged(() => answers.load());
  function update() {
    const { edition, judgments } = status();
    const isAway = Boolean(state.trouble);
    followRanking([edition, isAway]);
    followAnswers([edition, judgments, state.answers, isAway]);
    tab.update?.();
  }

  const tabs = Object.entries(TABS).map(([key, [label]]) => link(label, key, name, { ariaCurrent: key === current ? "page" : null }));
  const element = html(
    "div", {},
    html("div", { className: "heading" },
      html("h1", {}, name), html("p", {}, slots.flatMap((slot, at) => [slotMark(at, slot), " "])),
      html("div", { className: "row", role: "group", ariaLabel: "Download" }, html("span", { className: "hint" }, "Download"), Object.keys(DOWNLOADS).map((kind) => downloadButton(name, kind)))),
    html("nav", { className: "tabs", ariaLabel: "Relation" }, tabs),
    refusals, tab.element,
  );
  return { title: `${name}: ${TABS[current][0]}`, element, update, onKey: tab.onKey };
}
