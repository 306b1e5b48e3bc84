// Starts a relation from one sentence or from names marked in search hits, or gives a relation more of either.

import { button, card, fill, hint, html } from "/report/elements.js";
import { slotMark } from "/report/evidence.js";
import { JobLine, prose } from "./activity.js";
import { documentButton, field } from "./dialogs.js";
import { Picker, slotButtons } from "./picker.js";
import { address, emptyState, kept, nextStep, whenChanged } from "./places.js";
import { get, isLive, serially, startJob, state } from "./server.js";

const SLOT = /#([\p{L}_][\p{L}\p{N}_]*)/gu;
const WORD = /(#?[\p{L}_][\p{L}\p{N}_]*)/u;
const slotsIn = (sentence) => [...sentence.matchAll(SLOT)].map((match) => match[1]);
const input = (properties) => html("input", { autocomplete: "off", ...properties });

// The sentence's words as buttons, each of which turns its word into a column or back.
function wordButtons(sentence, slots, change) {
  const parts = sentence.split(WORD);
  return parts.map((part, at) => {
    if (at % 2 === 0) return part;
    const isSlot = part.startsWith("#");
    const toggle = () => change(parts.with(at, isSlot ? part.slice(1) : `#${part}`).join(""), (at - 1) / 2);
    return button(part.replace("#", ""), toggle, { className: isSlot ? `word slot-${slots.indexOf(part.slice(1))}` : "word", ariaPressed: String(isSlot) });
  });
}

// One search hit. Once the first two names are marked, `add` gets the cells.
function hitLine(match, slots, add) {
  const cells = [];
  const assign = (slot) => {
    if (!picker.selected) return;
    cells[slot] = picker.assign(slot);
    const isMarked = (at) => picker.marks.some((mark) => mark[2] === at);
    if (isMarked(0) && isMarked(1)) add(match, Array.from(cells, (cell, at) => (isMarked(at) ? cell : "")));
  };
  const buttons = html("div", { className: "row" });
  const picker = new Picker(match.sentence, [], () => fill(buttons, picker.selected ? slotButtons(slots(), assign) : []));
  picker.element.tabIndex = 0;
  picker.element.onkeydown = (event) => {
    const slot = slots().findIndex((_, at) => event.key === String(at + 1));
    if (slot >= 0) assign(slot);
    if (slot >= 0 || picker.onKey(event)) event.preventDefault();
  };
  const source = { id: match.document, source: match.source, title: match.title };
  const about = html("span", { className: "source" }, documentButton({ source, text: match.sentence, start: match.start }));
  return html("li", {}, html("div", {}, picker.element, about, buttons));
}

function form(relation) {
  const store = kept(`start ${state.place} ${relation?.name ?? ""}`);
  const draft = store.read({ sentence: "", columns: ["", ""], seeds: [], name: "", job: null });
  const slots = () => relation?.slots ?? (slotsIn(draft.sentence).length >= 2 ? slotsIn(draft.sentence) : draft.columns.map((name) => name.trim()));
  const slotLabels = () => slots().map((name, slot) => name || ["first name", "second name"][slot]);
  const suggestedName = () => (slots().every(Boolean) ? slots().slice(0, 2).join("-") : "");
  const change = (changes) => {
    store.write(Object.assign(draft, changes));
    redraw();
  };

  const example = relation ? relation.slots.map((slot) => `#${slot.replaceAll(" ", "_")}`).join(" … ") : "#buyer acquired #company";
  const sentence = input({ id: "sentence", className: "large", value: draft.sentence, placeholder: example, oninput: () => change({ sentence: sentence.value }) });
  const [words, advice, seeds, hits] = [html("p", { className: "words" }), hint(), html("ul", { className: "list", id: "seeds" }), html("ul", { className: "list hits", id: "hits" })];
  const columns = draft.columns.map((value, slot) => input({
    id: `column-${slot}`, value, placeholder: ["buyer", "company"][slot], oninput: () => change({ columns: columns.map((each) => each.value) }),
  }));
  const columnFields = html("div", { className: "row" }, columns.map((each, slot) => field(slotMark(slot, ["First column", "Second column"][slot]), each)));
  const name = input({ id: "name", value: draft.name, maxLength: 200, oninput: () => change({ name: name.value }) });
  const symmetric = input({ type: "checkbox" });
  const [line, failure] = [new JobLine(), html("div", { role: "alert" })];
  const submit = html("button", { className: "primary" }, relation ? "Search again" : "Find rows");

  function redraw() {
    const count = slotsIn(draft.sentence).length;
    fill(words, wordButtons(draft.sentence, slots(), (text, place) => {
      sentence.value = text;
      change({ sentence: text });
      words.children[place]?.focus();
    }));
    advice.textContent = !draft.sentence.trim() ? "Put # before each word that stands for a column."
      : count < 2 ? "Click the words that stand for the columns, or put # before them." : `The columns are ${slots().join(", ")}.`;
    columnFields.hidden = Boolean(relation) || count >= 2 || !(draft.seeds.length || hits.children.length);
    name.placeholder = suggestedName();
    fill(seeds, draft.seeds.map(({ cells }, at) => html(
      "li", {}, html("div", {}, cells.flatMap((cell, slot) => [cell && slotMark(slot, cell), " "])),
      button("Remove", () => change({ seeds: draft.seeds.toSpliced(at, 1) }), { className: "quiet", ariaLabel: `Remove ${cells.join(", ")}` }),
    )));
  }

  function problem() {
    if (draft.sentence.trim() && slotsIn(draft.sentence).length < 2) return "The sentence needs two columns. Click the two words that stand for them.";
    if (!draft.sentence.trim() && !draft.seeds.length) return "Type a sentence, or mark two names in a search hit.";
    return slots().every(Boolean) ? "" : "Give both columns a name.";
  }

  async function start(event) {
    event.preventDefault();
    fill(failure, problem() && html("p", { className: "error" }, problem()));
    if (problem()) return;
    const hints = [draft.sentence].filter((text) => text.trim());
    const request = { name: relation?.name ?? (draft.name.trim() || suggestedName()), hints, seeds: draft.seeds.map(({ cells }) => cells) };
    change({ job: await startJob("teach", { ...request, slots: slots(), symmetric: symmetric.checked, extend: Boolean(relation) }) });
    update();
  }

  const addSeed = ({ document, start }, cells) => {
    const hit = `${document} ${start}`;
    change({ seeds: [...draft.seeds.filter((seed) => seed.hit !== hit && String(seed.cells) !== String(cells)), { hit, cells }] });
  };
  const searched = hint("Search for a name that you know, or for words such as “agreed to buy”.");
  const query = input({ type: "search", id: "query", required: true, ariaLabel: "Search the documents", placeholder: "Words or a name" });
  const search = serially(() => get("search", { text: query.value }), (matches) => {
    fill(hits, matches.map((match) => hitLine(match, slotLabels, addSeed)));
    fill(searched, matches.length
      ? ["Select a name with the mouse, or with ", html("kbd", {}, "←"), " ", html("kbd", {}, "→"), " and ", html("kbd", {}, "Shift"), ". Then press ", html("kbd", {}, "1"), " or ", html("kbd", {}, "2"), " for its column."]
      : "No sentence holds all of these words. Try fewer.");
    redraw();
  });

  const showFailure = whenChanged((job) => job && fill(failure, html("p", { className: "error" }, prose(job.error || "Stopped."))));
  function update() {
    const job = state.jobs.find((each) => each.id === draft.job && each.kind === "teach");
    submit.disabled = Boolean(job && isLive(job));
    line.show(submit.disabled ? job : null);
    if (job?.state === "done") {
      store.write(null);
      location.hash = address("review", job.relation);
    } else if (job && !isLive(job)) showFailure(job);
  }

  redraw();
  const element = html(
    "div", { className: "halves" },
    html("form", { className: "card", onsubmit: start },
      html("h2", {}, "Say it in one sentence"),
      field("How would a document put it?", sentence), words, advice,
      html("h3", {}, "Example rows"), seeds, html("p", { className: "hint without-seeds" }, "Optional. Mark some in the search hits. They can also stand in for the sentence."),
      columnFields,
      !relation && field("Name of the relation", name),
      !relation && html("label", { className: "check" }, symmetric, " The order of the two names does not matter"),
      html("div", { className: "row" }, submit), line.element, failure),
    card("Or mark names in your documents",
      html("form", { className: "row", onsubmit: (event) => { event.preventDefault(); search(); } }, query, html("button", {}, "Search")),
      searched, hits),
  );
  return { element, update };
}

export function startView(relation) {
  const title = relation ? `Teach “${relation.name}” more` : "Start a relation";
  const lead = relation ? "Another wording or further examples find rows that are put differently." : "A relation is one kind of fact, such as who bought whom. It becomes a table.";
  const body = html("div", {});
  let inner = null;
  const show = whenChanged((hasDocuments) => {
    inner = hasDocuments ? form(relation) : null;
    fill(body, inner?.element ?? emptyState("There are no documents yet", "Add some, and then say what to find in them.", nextStep("Add documents", "documents")));
  });
  show(state.documents > 0);
  const update = () => {
    show(state.documents > 0);
    inner?.update();
  };
  return { title, update, reports: ["teach"], element: html("div", {}, html("h1", {}, title), html("p", { className: "lead" }, lead), body) };
}
