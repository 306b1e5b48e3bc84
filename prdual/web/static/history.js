// All that the user has said about a relation, each with a way to take it back.

import { button, card, hint, html } from "/report/elements.js";
import { Table } from "/report/tables.js";
import { clearing, correcting } from "./answers.js";
import { rowText } from "./corrections.js";

function entries({ verdicts, corrections, patterns }) {
  return [
    ...[...verdicts.values()].map(({ cells, verdict, origin }) => (
      origin === "seed" ? { about: rowText(cells), said: verdict ? "seed" : "seed, as a false pair" } : { about: rowText(cells), said: verdict ? "yes" : "no", undo: clearing(cells) }
    )),
    ...corrections.map(([kind, old, made]) => (
      { about: rowText(old), said: `${{ row: "corrected to", merge: "merged into", split: "is not" }[kind]} ${rowText(made)}`, undo: correcting([kind, old, made]).undo }
    )),
    ...[...patterns].map(([name, approved]) => ({ about: name, said: approved ? "pattern approved" : "pattern banned", undo: { patterns: { [name]: null } } })),
  ];
}

export function historyTab(relation) {
  const table = new Table({
    id: "answers", title: "Answers", size: 25,
    columns: [{ label: "About", className: "pattern", value: (entry) => entry.about }, { label: "Answer", value: (entry) => entry.said }, { label: "Undo", className: "actions" }],
    row: ({ about, said, undo }) => [about, said, undo && button("Take back", () => relation.answers.give(undo), { className: "quiet" })],
    words: ({ about, said }) => `${about}\n${said}`,
    empty: ({ items }) => (items.length ? "Nothing matches." : "No answers yet. Give some under Review."),
  });
  const deletion = card("Delete the relation", hint("Its facts and your answers go. The documents stay."), button("Delete…", relation.forget, { className: "no" }));
  return { element: html("div", {}, table.element, deletion), onAnswers: () => table.setItems(entries(relation.answers)) };
}
