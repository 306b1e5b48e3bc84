// A sentence in which words can be selected, with the mouse or with the arrow keys.

import { button, fill, html } from "/report/elements.js";
import { marked } from "/report/evidence.js";

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
const pickers = new WeakMap();

export class Picker {
  // `changed` hears of each new selection.
  constructor(text, marks, changed) {
    Object.assign(this, { text, changed, anchor: null, focus: null });
    this.words = [...segmenter.segment(text)].filter(({ segment }) => segment.trim()).map(({ index, segment }) => [index, index + segment.length]);
    this.element = html("p", { className: "picker" });
    this.element.onclick = (event) => this.clicked(event);
    pickers.set(this.element, this);
    this.mark(marks);
  }

  mark(marks) {
    this.marks = marks;
    fill(this.element, marked(this.text, marks));
  }

  // The selected text with its place in code points, or null.
  get selected() {
    if (this.anchor === null) return null;
    const [from, to] = this.span();
    const start = [...this.text.slice(0, from)].length;
    const text = this.text.slice(from, to);
    return { text, start, end: start + [...text].length };
  }

  // Marks the selection for a slot, in place of that slot's mark and any under it. Gives its text.
  assign(slot) {
    const { text, start, end } = this.selected;
    const others = this.marks.filter(([from, to, other]) => other !== slot && (to <= start || end <= from));
    this.mark([...others, [start, end, slot]].sort((a, b) => a[0] - b[0]));
    this.anchor = null;
    this.changed(this);
    return text;
  }

  span() {
    return [this.words[Math.min(this.anchor, this.focus)][0], this.words[Math.max(this.anchor, this.focus)][1]];
  }

  // Tells whether the key was an arrow. With Shift it extends the selection.
  onKey({ key, shiftKey }) {
    if (!ARROWS[key] || !this.words.length) return false;
    // A name that needs correcting is mostly near its mark.
    const isRight = ARROWS[key] > 0;
    const [start, end] = this.marks.at(isRight ? 0 : -1) ?? [0, Infinity];
    const edge = [...this.text].slice(0, isRight ? start : end).join("").length;
    const first = Math.max(0, isRight ? this.words.findIndex(([, to]) => to > edge) : this.words.findLastIndex(([from]) => from < edge));
    this.focus = this.focus === null ? first : Math.max(0, Math.min(this.words.length - 1, this.focus + ARROWS[key]));
    if (!shiftKey || this.anchor === null) this.anchor = this.focus;
    this.highlight();
    return true;
  }

  // A click selects the word under it, and the end of a drag grows to whole words.
  clicked() {
    const selection = getSelection();
    if (selection.isCollapsed && this.element.contains(selection.anchorNode)) {
      const at = this.offset(selection.anchorNode, selection.anchorOffset);
      this.anchor = this.focus = Math.max(0, this.words.findLastIndex(([start]) => start <= at));
    } else {
      this.read(selection);
    }
    if (this.anchor !== null) this.highlight();
  }

  read(selection) {
    const range = selection.getRangeAt(0);
    const [from, to] = [this.offset(range.startContainer, range.startOffset), this.offset(range.endContainer, range.endOffset)];
    const first = this.words.findIndex(([, end]) => end > from);
    const last = this.words.findLastIndex(([start]) => start < to);
    if (first < 0 || last < first) return;
    const isSame = first === Math.min(this.anchor, this.focus) && last === Math.max(this.anchor, this.focus);
    if (!isSame || this.anchor === null) [this.anchor, this.focus] = [first, last];
    this.changed(this);
  }

  offset(node, offset) {
    const before = new Range();
    before.setStart(this.element, 0);
    before.setEnd(node, offset);
    return before.toString().length;
  }

  // The browser's own selection shows it, so that it looks and copies like any other.
  highlight() {
    const point = (at) => {
      const walker = document.createTreeWalker(this.element, NodeFilter.SHOW_TEXT);
      while (at > walker.nextNode().length) at -= walker.currentNode.length;
      return [walker.currentNode, at];
    };
    getSelection().setBaseAndExtent(...this.span().flatMap(point));
    this.changed(this);
  }
}

// The digit keys do the same, so the Tab key passes these buttons by.
export const slotButtons = (slots, assign) => slots.map((name, slot) => (
  button([html("kbd", {}, slot + 1), ` is the ${name}`], () => assign(slot), { className: `slot-${slot}`, tabIndex: -1 })
));

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  if (!selection.isCollapsed) pickers.get(selection.anchorNode.parentElement?.closest(".picker"))?.read(selection);
});
