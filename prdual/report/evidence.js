// A sentence with its names marked, and where it comes from.

import { html } from "./elements.js";

export const slotMark = (slot, ...children) => html("mark", { className: `slot-${slot}` }, ...children);

// `marks` are [start, end, slot] in order, and count code points, as Python does and as a string spreads.
export function marked(sentence, marks) {
  const letters = [...sentence];
  const parts = [];
  let at = 0;
  for (const [start, end, slot] of marks) {
    if (start < at) continue;
    parts.push(letters.slice(at, start).join(""), slotMark(slot, letters.slice(start, end).join("")));
    at = end;
  }
  return [...parts, letters.slice(at).join("")];
}

// An address of any other scheme could run a script or open a local file.
export const webLink = (url, text) => (
  /^https?:\/\//i.test(url) ? html("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, text) : text
);

const linkedTitle = ({ source }) => webLink(source.url, source.title || source.url);

// `title` makes the element that names the document.
export function sourceLine(evidence, title = linkedTitle) {
  const { page, date } = evidence.source;
  const details = [date, evidence.pattern].filter(Boolean).map((detail) => ` · ${detail}`);
  return html("span", { className: "source" }, title(evidence), page && `, page ${page}` || "", details);
}

export const sentenceBlock = (evidence, title) => (
  html("div", { className: "sentence" }, marked(evidence.text, evidence.marks), sourceLine(evidence, title))
);
