// What opens over a view: a document, a row's explanation, and small questions.

import { button, counted, decimal, fill, hint, html } from "/report/elements.js";
import { marked, sentenceBlock, slotMark, webLink } from "/report/evidence.js";
import { prose } from "./activity.js";
import { post } from "./server.js";

const PARTS_SHOWN = 8;

export function dialog(title, ...children) {
  const close = button("Close", () => element.close());
  const body = html("div", { className: "body", tabIndex: 0 }, ...children);
  const element = html("dialog", { ariaLabel: title }, html("header", {}, html("h2", {}, title), close), body);
  element.onclose = () => element.remove();
  document.body.append(element);
  element.showModal();
  (body.querySelector("input, select") ?? body).focus();
  return { element, body };
}

// Gives true if the user submits, and false if they close it.
export function ask(title, verb, ...children) {
  const submit = html("button", { className: "primary" }, verb);
  const { element } = dialog(title, html("form", { method: "dialog" }, ...children, html("div", { className: "row" }, submit)));
  element.classList.add("small");
  submit.value = "yes";
  return new Promise((resolve) => element.addEventListener("close", () => resolve(element.returnValue === "yes")));
}

export const field = (label, input, ...more) => html("label", { className: "field" }, html("span", {}, label), input, ...more);

// Opens at once, and fills when the reply comes.
async function loading(title, request, content) {
  const { body } = dialog(title, hint("Loading…"));
  fill(body, await request.then(content, (failure) => html("p", { className: "error" }, prose(failure.message))));
  body.querySelector(".here")?.scrollIntoView({ block: "center" });
}

// With `text` and `start`, it shows that sentence in its place.
export function showDocument({ source: { id, source, title }, text = "", start = 0, marks = [] }) {
  return loading(title || id, post("document", { id, source, around: start }), (found) => {
    const letters = [...found.text];
    const [from, to] = [start - found.start, start - found.start + [...text].length];
    const isPart = letters.length < found.length;
    return [
      hint([found.date, found.source, found.url && webLink(found.url, found.url)].filter(Boolean).flatMap((part) => [" · ", part]).slice(1)),
      isPart && hint(`Part of a document of ${counted(found.length, "character")}.`),
      html(
        "div", { className: "document" }, letters.slice(0, from).join(""),
        text && html("span", { className: "here" }, marked(letters.slice(from, to).join(""), marks)), letters.slice(to).join(""),
      ),
    ];
  });
}

export const documentButton = (evidence) => (
  button(evidence.source.title || evidence.source.id, () => showDocument(evidence), { className: "link", title: "Open the document" })
);

export const namedCells = (slots, cells) => html("div", { className: "cells" }, slots.map((name, slot) => (
  html("div", {}, html("span", { className: "source" }, name), cells[slot] ? slotMark(slot, cells[slot]) : "–")
)));

function partLine({ name, meaning, amount, kind, dialogue, rivals }) {
  const bar = html("i", { className: amount < 0 ? "against" : "" });
  bar.style.width = `${Math.min(100, Math.abs(amount) * 100)}%`;
  const signed = `${amount < 0 ? "−" : "+"}${Math.abs(amount).toFixed(2)}`;
  const words = kind === "pattern" ? [html("code", {}, name), " ", meaning] : prose(meaning || name);
  const details = [...dialogue.map((turn) => turn.join(" → ")), ...rivals.map(({ x, y, score }) => `${x}, ${y} (${decimal(score)})`)];
  const text = html("span", {}, words, details.map((detail) => html("span", { className: "source" }, detail)));
  return html("li", {}, html("b", {}, signed), html("span", { className: "amount" }, bar), text);
}

export function showExplanation({ name, slots }, fact) {
  return loading("Why this row has its score", post("explanation", { relation: name, cells: fact.cells }), (found) => {
    const parts = found.parts.toSorted((a, b) => Math.abs(b.amount) - Math.abs(a.amount));
    const others = parts.splice(PARTS_SHOWN);
    // With further slots a pair has several rows, and the parts explain the pair.
    const row = found.rows.find(({ cells }) => String(cells) === String(fact.cells)) ?? found;
    const score = row.score === null ? "" : `, with a score of ${decimal(row.score)} against a cut of ${decimal(found.cut)}`;
    return [
      namedCells(slots, fact.cells),
      html("p", {}, html("b", {}, row.accepted ? "Accepted" : "Not accepted"), `${score}. `, prose([found.reason, ...found.notes].join(" "))),
      parts.length > 0 && html("h3", {}, row === found ? "What the score is made of" : `What the score of ${found.x} and ${found.y} is made of`),
      html("ul", { className: "parts" }, parts.map(partLine)),
      others.length > 0 && html("details", {}, html("summary", {}, counted(others.length, "smaller part")), html("ul", { className: "parts" }, others.map(partLine))),
      html("h3", {}, counted(fact.support, "sentence")),
      ...fact.evidence.map((each) => sentenceBlock(each, documentButton)),
    ];
  });
}
