// What the user has said about one relation: what is stored, with the answers still on their way laid over it.

import { enqueue, unsent } from "./outbox.js";
import { get, serially } from "./server.js";

// Empty cells at the end of a row make no difference.
export const keyOf = (cells) => JSON.stringify(cells.slice(0, cells.findLastIndex(Boolean) + 1));

// A correction is [kind, old cells, new cells]. A row's is taken back by its old cells, and a merge by its two names.
export const undoingCells = ([kind, ...rows]) => (kind === "row" ? rows[0] : rows.map((row) => row.find(Boolean)));

export class Answers {
  verdicts = new Map();
  patterns = new Map();
  corrections = [];
  refused = [];
  given = [];

  constructor(relation, changed) {
    Object.assign(this, { relation, changed });
  }

  // An answer may reach the server just after it has replied, so this tab's own are laid over the reply.
  load = serially(
    async () => {
      const before = unsent().filter((answer) => answer.relation === this.relation).map((answer) => answer.changes);
      const from = this.given.length;
      const stored = await get("answers", { relation: this.relation });
      return { ...stored, waiting: [...stored.waiting, ...before, ...this.given.slice(from)] };
    },
    ({ verdicts, corrections, patterns, waiting, refused }) => {
      Object.assign(this, { corrections, refused });
      this.verdicts = new Map(verdicts.map(([cells, verdict, origin]) => [keyOf(cells), { cells, verdict, origin }]));
      this.patterns = new Map(Object.entries(patterns));
      waiting.forEach((changes) => this.apply(changes));
      this.changed();
    },
  );

  // `changes` holds keyword arguments of `Workspace.judge`.
  give(changes) {
    enqueue(this.relation, changes);
    this.given.push(changes);
    this.apply(changes);
    this.changed();
  }

  apply({ verdicts = [], clear = [], corrections = [], patterns = {} }) {
    for (const cells of clear) {
      this.verdicts.delete(keyOf(cells));
      this.corrections = this.corrections.filter((each) => keyOf(undoingCells(each)) !== keyOf(cells));
    }
    this.corrections = [...this.corrections, ...corrections];
    for (const row of verdicts) {
      const [cells, verdict] = [row.slice(0, -1), row.at(-1)];
      if (verdict !== null) this.verdicts.set(keyOf(cells), { cells, verdict, origin: "judged" });
    }
    for (const [name, approved] of Object.entries(patterns)) {
      if (approved === null) this.patterns.delete(name);
      else this.patterns.set(name, approved);
    }
  }

  on(cells) {
    const correction = this.corrections.find(([kind, ...rows]) => kind === "row" && rows.some((row) => keyOf(row) === keyOf(cells)));
    return this.verdicts.get(keyOf(cells)) ?? (correction && { verdict: keyOf(correction[2]) === keyOf(cells), origin: "corrected" });
  }

  count(verdict) {
    const corrected = verdict ? this.corrections.filter(([kind]) => kind === "row").length : 0;
    return corrected + [...this.verdicts.values()].filter((each) => each.verdict === verdict).length;
  }
}

export const verdictOn = (cells, verdict) => ({ verdicts: [[...cells, verdict]] });
export const clearing = (cells) => ({ clear: [cells] });
export const correcting = (correction) => ({ changes: { corrections: [correction] }, undo: { clear: [undoingCells(correction)] } });
