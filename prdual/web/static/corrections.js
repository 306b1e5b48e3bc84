// Asks for a correction that has to be typed.

import { button, fill, fold, hint, html } from "/report/elements.js";
import { slotMark } from "/report/evidence.js";
import { ask, field } from "./dialogs.js";

const NAMES_OFFERED = 12;

export const swapped = ([x, y, ...others]) => [y, x, ...others];
export const isSameRow = (one, other) => one.every((cell, slot) => cell === other[slot]);
export const rowText = (cells) => cells.filter(Boolean).join(", ");

// Gives the cells as they should be, or null.
export async function askCells(slots, cells) {
  const inputs = cells.map((value, slot) => html("input", { value, required: slot < 2, pattern: ".*\\S.*", autocomplete: "off" }));
  const swap = button("Swap the two names", () => { [inputs[0].value, inputs[1].value] = [inputs[1].value, inputs[0].value]; }, { className: "link" });
  const fields = inputs.map((input, slot) => field(slotMark(slot, slots[slot]), input));
  return await ask("Correct this row", "Save", ...fields, hint(swap)) ? inputs.map((input) => input.value.trim()) : null;
}

// Gives the correction that merges one of the row's names into another name, or null.
export async function askMerge(relation, cells) {
  const which = html("select", {}, cells.flatMap((cell, value) => (cell ? [html("option", { value }, cell)] : [])));
  const offered = html("datalist", { id: "names" });
  const into = html("input", { required: true, pattern: ".*\\S.*", autocomplete: "off", oninput: offer });
  into.setAttribute("list", offered.id);

  async function offer() {
    const [{ facts }, typed] = [await relation.table(), fold(into.value)];
    const names = [...new Set(facts.map((fact) => fact.cells[which.value]))];
    const fitting = names.filter((name) => name !== cells[which.value] && fold(name).includes(typed));
    fill(offered, fitting.slice(0, NAMES_OFFERED).map((value) => html("option", { value })));
  }

  const fields = [field("This name", which), field("is the same as, and should be shown as", into, offered), hint("It applies to all rows of this relation.")];
  return await ask("Merge two names", "Merge", ...fields) ? ["merge", [cells[which.value]], [into.value.trim()]] : null;
}
