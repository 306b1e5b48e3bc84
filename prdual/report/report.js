// Unpacks the data that contents.py wrote, and fills the page.

const data = JSON.parse(byId("data").textContent);
const facts = data.facts.map(([x, y, score, accepted, origin, support, aliases, patterns, evidence]) => (
  { x, y, score, accepted, origin, support, aliases, patterns, evidence }
));
const patterns = data.patterns.map(([name, score, precision, recall, support, verdict, example], number) => (
  { name, score, precision, recall, support, verdict, example, number }
));
const SHOWN = {
  accepted: (fact) => fact.accepted,
  extracted: (fact) => fact.accepted && fact.origin === "extracted",
  rejected: (fact) => !fact.accepted,
  all: () => true,
};
let chosen = null;

const cell = (className, ...children) => html("td", { className }, ...children);
const small = (...children) => html("span", { className: "source" }, ...children);

function marked(sentence, marks) {
  // Python counted code points, which is how a string spreads.
  const letters = [...sentence];
  const parts = [];
  let at = 0;
  for (const [start, end, slot] of marks) {
    if (start < at) continue;
    const mark = html("mark", { className: `slot-${slot}` }, letters.slice(start, end).join(""));
    parts.push(letters.slice(at, start).join(""), mark);
    at = end;
  }
  return [...parts, letters.slice(at).join("")];
}

function sentenceBlock([text, marks, source, pattern]) {
  const [title, url, page] = data.sources[source];
  // An address of any other scheme could run a script or open a local file.
  const isWeb = /^https?:\/\//i.test(url);
  const link = isWeb ? html("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, title || url) : title;
  const about = small(link, page ? `, page ${page}` : "", data.texts[pattern] && ` · ${data.texts[pattern]}`);
  return html("div", { className: "sentence" }, ...marked(data.texts[text], marks), about);
}

function evidenceCell(fact) {
  const [best, ...others] = fact.evidence;
  const element = cell("", best ? sentenceBlock(best) : small("No sentence that was read states this pair."));
  if (!others.length) return element;
  const left = fact.support - fact.evidence.length;
  const more = html("button", { type: "button" }, `Show ${others.length} more`);
  more.onclick = () => {
    more.previousSibling.remove();
    more.remove();
    element.append(...others.map(sentenceBlock), left ? small(`${grouped(left)} more not in this file`) : "");
  };
  element.querySelector(".source").append(" · ", more);
  return element;
}

function factRow(fact) {
  const origin = fact.accepted ? fact.origin : fact.origin === "judged" ? "judged no" : "rejected";
  return html(
    "tr",
    { className: fact.accepted ? "" : "rejected", title: fact.aliases.length ? `Also: ${fact.aliases.join(", ")}` : "" },
    cell("name", fact.x),
    cell("name", fact.y),
    cell("number", decimal(fact.score)),
    cell("origin", origin),
    cell("number", grouped(fact.support)),
    evidenceCell(fact),
  );
}

function patternRow(pattern) {
  const name = html("button", { type: "button", title: "Show its pairs", onclick: () => choose(pattern) }, pattern.name);
  return html(
    "tr",
    {},
    cell("", name, pattern.verdict && small(pattern.verdict === "yes" ? "approved" : "banned")),
    ...[pattern.score, pattern.precision, pattern.recall].map((value) => cell("number", decimal(value))),
    cell("number", grouped(pattern.support)),
    cell("", pattern.example),
  );
}

function choose(pattern) {
  chosen = pattern;
  Object.assign(byId("chosen"), { hidden: !pattern, textContent: pattern ? `${pattern.name} ✕` : "" });
  byId("show").value = pattern ? "all" : "accepted";
  factTable.search.value = "";
  factTable.filter();
  factTable.search.scrollIntoView({ block: "center" });
}

function point(pattern) {
  const figures = `precision ${decimal(pattern.precision)}, recall ${decimal(pattern.recall)}`;
  byId("pointed").textContent = `${pattern.name}: ${figures}`;
}

const show = byId("show");
if (!facts.some(SHOWN.accepted)) show.value = "all";
const factTable = new Table("facts", facts, {
  size: 25,
  row: factRow,
  words: (fact) => [fact.x, fact.y, ...fact.aliases, ...fact.evidence.map(([text]) => data.texts[text])].join("\n"),
  keep: (fact) => SHOWN[show.value](fact) && (!chosen || fact.patterns.includes(chosen.number)),
});
new Table("patterns", patterns, { size: 10, row: patternRow, words: (pattern) => `${pattern.name}\n${pattern.example}` });
show.onchange = () => factTable.filter();
byId("chosen").onclick = () => choose(null);
drawSpread(byId("spread"), data.spread, data.cut);
drawPatterns(byId("plot"), patterns, point, choose);
