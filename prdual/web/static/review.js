// Asks about one row at a time. The next rows are fetched ahead, so that no answer waits for the server.

import { button, counted, fill, hint, html } from "/report/elements.js";
import { sourceLine } from "/report/evidence.js";
import { unpackFacts } from "/report/ranking.js";
import { clearing, correcting, keyOf, verdictOn } from "./answers.js";
import { askCells, askMerge, isSameRow, rowText, swapped } from "./corrections.js";
import { documentButton, namedCells, showDocument, showExplanation } from "./dialogs.js";
import { figuresCard } from "./figures.js";
import { flush } from "./outbox.js";
import { Picker, slotButtons } from "./picker.js";
import { kept, link, nextStep, whenChanged } from "./places.js";
import { get, serially, state } from "./server.js";

const SENTENCES_SHOWN = 3;
const REFILL_BELOW = 8;
const UNDO_DEPTH = 50;
// Until this many rows are confirmed, the best ones come first, since the relation needs seeds more than anything.
const SEEDS_WANTED = 10;

const keyButton = (key, label, onclick, className = "") => (
  button([label, " ", html("kbd", { ariaHidden: "true" }, key.toUpperCase())], onclick, { className, ariaKeyShortcuts: key })
);

class Review {
  queue = [];
  // The cells of the row on show, with the corrections that are not saved yet.
  cells = [];
  picker = null;
  // Skips are not among the verdicts, and a reply that was on its way may still list such a row.
  asked = new Set();
  isLoaded = false;

  constructor(relation) {
    this.relation = relation;
    this.store = kept(`review ${state.place} ${relation.name}`);
    this.steps = this.store.read([]);
    this.order = html(
      "select", { id: "order", ariaLabel: "Which rows to ask about", onchange: () => this.reorder() },
      Object.entries({ auto: "Best first, then doubtful", best: "Best rows", doubtful: "Doubtful rows" }).map(([value, label]) => html("option", { value }, label)),
    );
    this.title = html("h2", {});
    this.body = html("div", { id: "question", ariaLive: "polite" });
    this.last = html("span", { className: "hint", id: "last" });
    this.actions = {
      y: ["Yes", () => this.answer(true), "yes"], n: ["No", () => this.answer(false), "no"], s: ["Skip", () => this.answer(null)],
      d: ["Document", () => this.fact.evidence[0] && showDocument(this.fact.evidence[0]), "quiet"],
      "?": ["Why", () => showExplanation(relation, this.fact), "quiet"],
      e: ["Edit", () => this.edit(), "quiet"], w: ["Swap", () => this.swap(), "quiet"], m: ["Merge", () => this.merge(), "quiet"],
    };
    const buttons = (keys) => [...keys].map((key) => keyButton(key, ...this.actions[key]));
    this.verdicts = html("div", { className: "row verdicts" }, buttons("yns"));
    this.names = html("div", {});
    this.help = html("div", { className: "row correcting" });
    this.controls = html("div", {}, this.help, this.verdicts, html("div", { className: "row tools" }, buttons("ewmd?")));
    this.undoButton = keyButton("u", "Undo", () => this.undo(), "quiet");
    this.element = html(
      "section", { className: "card review" },
      html("div", { className: "controls" }, this.title, this.order), this.body, this.controls,
      html("div", { className: "row last" }, this.last, this.undoButton),
    );
    this.show();
  }

  get fact() {
    return this.queue[0];
  }

  get wantsBest() {
    return this.order.value === "auto" ? this.relation.answers.count(true) < SEEDS_WANTED : this.order.value === "best";
  }

  // The row on show stays, so that a key never lands on another row than the one that the user has read.
  load = serially(
    async () => {
      await flush();
      return get("questions", { relation: this.relation.name, order: this.wantsBest ? "best" : "doubtful" });
    },
    (reply) => {
      const shown = this.queue.slice(0, 1);
      const isNew = ({ cells }) => !this.asked.has(keyOf(cells)) && !shown.some((fact) => keyOf(fact.cells) === keyOf(cells));
      this.queue = [...shown, ...unpackFacts(reply).filter(isNew)];
      this.isLoaded = true;
      if (!shown.length) this.show();
    },
  );

  reorder() {
    Object.assign(this, { queue: [], isLoaded: false });
    this.show();
    this.load();
  }

  answer(verdict) {
    const { fact, cells } = this;
    const word = { true: "Yes", false: "No", null: "Skipped" }[verdict];
    const wantedBest = this.wantsBest;
    if (verdict && !isSameRow(cells, fact.cells)) this.take(`Corrected to ${rowText(cells)}`, correcting(["row", fact.cells, cells]));
    else this.take(`${word}: ${rowText(fact.cells)}`, { changes: verdictOn(fact.cells, verdict), undo: clearing(fact.cells) });
    this.asked.add(keyOf(fact.cells));
    // Another tab may have answered some since they were fetched.
    this.queue = this.queue.slice(1).filter((each) => !this.relation.answers.on(each.cells));
    this.isLoaded = this.queue.length > 0;
    this.show();
    if (this.queue.length < REFILL_BELOW || wantedBest !== this.wantsBest) this.load();
  }

  take(said, { changes, undo }, isMerge = false) {
    this.relation.answers.give(changes);
    this.store.write(this.steps = [...this.steps, { fact: this.fact, said, undo, isMerge }].slice(-UNDO_DEPTH));
  }

  assign(slot) {
    if (this.picker?.selected && slot < this.cells.length) this.showCells(this.cells.with(slot, this.picker.assign(slot)));
  }

  swap() {
    for (const picker of this.pickers) picker.mark(picker.marks.map(([start, end, slot]) => [start, end, slot < 2 ? 1 - slot : slot]));
    this.showCells(swapped(this.cells));
  }

  async edit() {
    const cells = await askCells(this.relation.slots, this.cells);
    if (!cells) return;
    this.cells = cells;
    this.answer(true);
  }

  // The row still waits for its verdict, under the name that stays.
  async merge() {
    const correction = await askMerge(this.relation, this.fact.cells);
    if (!correction) return;
    const [, [old], [staying]] = correction;
    this.take(`Merged ${old} into ${staying}`, correcting(correction), true);
    this.queue = this.queue.map((fact) => ({ ...fact, cells: fact.cells.map((cell) => (cell === old ? staying : cell)) }));
    this.show();
  }

  undo() {
    const step = this.steps.pop();
    if (!step) return;
    this.store.write(this.steps);
    this.relation.answers.give(step.undo);
    const key = keyOf(step.fact.cells);
    this.asked.delete(key);
    // After a merge, the waiting rows have the name that is now taken back.
    this.queue = [step.fact, ...(step.isMerge ? [] : this.queue.filter(({ cells }) => keyOf(cells) !== key))];
    this.show();
  }

  onKey(event) {
    const key = event.key.toLowerCase();
    if (this.fact && this.picker?.onKey(event)) return true;
    const onRow = /^[1-9]$/.test(key) ? () => this.assign(key - 1) : key === "escape" ? () => this.show() : this.actions[key]?.[1];
    const act = key === "u" ? () => this.undo() : this.fact && onRow;
    // A key that is held down must not answer rows that nobody has read.
    if (act && !event.repeat) act();
    return Boolean(act);
  }

  showTitle() {
    const confirmed = this.relation.answers.count(true);
    const isSeeding = this.order.value === "auto" && this.wantsBest;
    fill(this.title, "Is this row right?", isSeeding && html("small", {}, `${confirmed} of ${SEEDS_WANTED} seeds confirmed`));
    this.title.style.visibility = this.fact ? "" : "hidden";
  }

  show() {
    const { fact } = this;
    this.showTitle();
    this.controls.hidden = !fact;
    this.undoButton.disabled = !this.steps.length;
    this.last.textContent = this.steps.at(-1)?.said ?? "Each answer is saved as you give it.";
    fill(this.body, fact ? this.question(fact) : this.nothing());
  }

  showCells(cells) {
    this.cells = cells;
    fill(this.names, namedCells(this.relation.slots, cells));
    this.verdicts.firstChild.firstChild.textContent = isSameRow(cells, this.fact.cells) ? "Yes" : "Save";
    this.showHelp();
  }

  showHelp() {
    const key = (name) => html("kbd", {}, name);
    const { picker, cells, fact } = this;
    fill(this.help, picker?.selected ? slotButtons(this.relation.slots, (slot) => this.assign(slot))
      : isSameRow(cells, fact.cells) ? hint("To correct a name, select the right words with the mouse, or with ", key("←"), " ", key("→"), " and ", key("Shift"), ".")
        : hint(`It was ${rowText(fact.cells)}. Save the correction, or `, button("drop it", () => this.show(), { className: "link" }), " with ", key("Esc"), "."));
  }

  question(fact) {
    const sentences = fact.evidence.slice(0, SENTENCES_SHOWN);
    this.pickers = sentences.map((each) => new Picker(each.text, each.marks, (picker) => {
      this.picker = picker;
      this.showHelp();
    }));
    this.picker = this.pickers[0];
    this.showCells(fact.cells);
    const more = fact.support - sentences.length;
    return [
      this.names,
      html("div", { className: "sentences" }, sentences.map((each, at) => html("div", {}, this.pickers[at].element, sourceLine(each, documentButton)))),
      more > 0 && hint(`“Why” has ${counted(more, "more sentence")}.`),
    ];
  }

  nothing() {
    const { name } = this.relation;
    const [title, text, ...actions] = !this.isLoaded ? ["Fetching rows…", ""]
      : this.isSearching ? ["Looking for rows", "They will show here when the search has finished."]
        : this.relation.answers.verdicts.size || this.steps.length
          ? ["Nothing is left to ask", "Download the table, or find rows that are put differently.", nextStep("See the facts", "facts", name), link("Add a wording or examples", "start", name)]
          : ["No rows were found", "The documents may put it differently. Add another wording, or mark an example in them.", nextStep("Add a wording or examples", "start", name)];
    return html("div", { className: "empty" }, html("h2", {}, title), html("p", {}, text), html("div", { className: "row" }, actions));
  }
}

export function reviewTab(relation) {
  const [review, figures] = [new Review(relation), figuresCard(relation)];
  const showSearching = whenChanged((isSearching) => {
    review.isSearching = isSearching;
    if (!review.fact) review.show();
  });
  return {
    element: html("div", { className: "beside" }, review.element, figures.element),
    // The order of the rows depends on the answers, so those come first.
    onRanking: () => relation.answers.load().then(review.load),
    onSummary: figures.onSummary,
    onAnswers() {
      review.showTitle();
      figures.onAnswers();
    },
    update() {
      showSearching(state.jobs.some((job) => job.state === "running" && job.kind === "learn" && job.relation === relation.name));
      figures.update();
    },
    onKey: (event) => review.onKey(event),
  };
}
