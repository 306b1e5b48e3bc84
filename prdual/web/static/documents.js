// Adds documents, tells what came of it, and lists what the workspace holds.

import { button, card, counted, fill, grouped, hint, html } from "/report/elements.js";
import { JobLine, prose } from "./activity.js";
import { ask, documentButton, field } from "./dialogs.js";
import { link, nextStep, whenChanged } from "./places.js";
import { call, get, isLive, serially, startJob, state } from "./server.js";

const OUTCOMES = { added: "added", replaced: "replaced", revised: "with new details", unchanged: "here already", removed: "removed" };
const UPLOADS_AT_ONCE = 4;

// The files in what was dropped, each with its path. Hidden ones are skipped, as `ingest` skips them in a folder.
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((use, fail) => entry.file(use, fail))]];
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await new Promise((use, fail) => reader.readEntries(use, fail))).length;) {
    for (const child of batch) found.push(await filesIn(child));
  }
  return found.flat();
}

async function droppedFiles({ items }) {
  const lists = [...items].filter((item) => item.kind === "file").map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesIn(entry) : [[file.name, file]];
  });
  return (await Promise.all(lists)).flat();
}

// Gives the names of the copies, and the reasons for the files that have none.
async function upload(files, advance) {
  const [names, problems, left] = [[], [], [...files].reverse()];
  const work = async () => {
    while (left.length) {
      const [name, file] = left.pop();
      try {
        if (file.size > state.largest_file) throw new Error("it is too large to copy. Name its folder instead.");
        const copy = await (await call("PUT", "file", { query: { name }, body: file })).json();
        names.push(copy.name);
        if (copy.name !== name) problems.push([name, "another file of this name was dropped before. Both are kept: remove one below if it is out of date."]);
      } catch (failure) {
        problems.push([name, failure.message]);
      }
      advance(files.length - left.length);
    }
  };
  await Promise.all(Array.from({ length: UPLOADS_AT_ONCE }, work));
  return { names, problems };
}

const reasonList = (reasons) => html("ul", { className: "reasons" }, reasons.map(([place, reason]) => (
  html("li", {}, place && html("b", {}, `${place}: `), prose(reason))
)));

function outcome(job) {
  const notices = reasonList(job.notices.map((notice) => ["", notice]));
  if (isLive(job)) return [notices];
  if (job.state === "stopped") return [html("p", {}, "Stopped. Add the same files again to finish."), notices];
  if (job.state === "failed") return [html("p", { className: "error" }, prose(job.error)), notices];
  const { result } = job;
  const counts = Object.entries(OUTCOMES).filter(([key]) => result[key]).map(([key, word]) => `${counted(result[key], "document")} ${word}`);
  const reasons = new Set(result.reasons.map(([place, reason]) => `${place}: ${reason}`));
  return [
    html("p", { className: "done" }, `${counts.join(", ") || "Nothing changed"}.`),
    ...result.rankings.map(([name, gained, gone]) => (
      html("p", {}, link(name, "latest", name), ` has ${counted(gained, "new fact")}${gone ? `, and lost ${grouped(gone)}` : ""}.`)
    )),
    result.unreadable > 0 && html("h3", { className: "error" }, `${grouped(result.unreadable)} could not be read`),
    reasonList([...result.reasons, ...job.notices.filter((notice) => !reasons.has(notice)).map((notice) => ["", notice])]),
  ];
}

async function remove({ id, source, title }) {
  const text = `“${title || id}” leaves the workspace, with the facts that only it states. Your own file is not touched.`;
  if (await ask("Remove this document?", "Remove", html("p", {}, text))) await startJob("remove", { id, source });
}

function documentList() {
  const list = html("ul", { className: "list", id: "documents" });
  const more = hint();
  const line = (each) => html(
    "li", {},
    html("div", {}, documentButton({ source: each }), html("span", { className: "source" }, [
      each.source, each.date, each.sentences === null ? "a copy of another" : counted(each.sentences, "sentence"),
    ].filter(Boolean).join(" · "))),
    button("Remove", () => remove(each), { className: "quiet", ariaLabel: `Remove ${each.title || each.id}` }),
  );
  const load = serially(() => get("documents", { text: search.value.trim() }), (found) => {
    fill(list, found.map(line));
    more.textContent = !found.length ? "No title or file name holds that." : found.length < state.documents && !search.value ? "These are the newest. Search for others." : "";
  });
  const search = html("input", { type: "search", placeholder: "Find by title or file", ariaLabel: "Find a document", oninput: load });
  const title = html("h2", {});
  const element = html("section", { className: "card" }, html("div", { className: "controls" }, title, search), list, more);
  const update = whenChanged(([documents, sentences]) => {
    element.hidden = !documents;
    title.textContent = `${counted(documents, "document")}, ${counted(sentences, "sentence")}`;
    if (documents) load();
  });
  return { element, update };
}

export function documentsView() {
  const path = html("input", { id: "path", required: true, autocomplete: "off", spellcheck: false, placeholder: "~/Documents/reports" });
  const textField = html("input", { autocomplete: "off", placeholder: "Found by itself" });
  const ingest = (what) => startJob("ingest", { ...what, text_fields: textField.value.trim() ? [textField.value] : [] });
  const [copying, line, copyProblems, result, next] = [new JobLine(), new JobLine(), html("div", {}), html("div", { id: "outcome" }), html("div", { className: "row" })];

  async function add(files) {
    const advance = (done) => copying.show({ title: `Copying ${counted(files.length, "file")}`, steps: [{ title: `${done} done`, done, total: files.length }] });
    const { names, problems } = await upload(files, advance);
    copying.show(null);
    fill(copyProblems, reasonList(files.length ? problems : [["", "There were no files in that. Hidden ones are skipped."]]));
    if (names.length) await ingest({ dropped: names });
  }

  const chooser = html("input", { type: "file", multiple: true, hidden: true });
  chooser.onchange = () => add([...chooser.files].map((file) => [file.name, file])).finally(() => { chooser.value = ""; });
  const zone = html(
    "div", { className: "drop", id: "drop" },
    html("b", {}, "Drop files or folders here"), hint("PDF, Word, HTML, text, Markdown, CSV, Excel, JSON, zip and more. They stay on this machine."),
    button("Choose files", () => chooser.click()), chooser,
  );
  const onsubmit = (event) => {
    event.preventDefault();
    fill(copyProblems);
    ingest({ paths: [path.value] });
  };
  const list = documentList();
  const element = html(
    "div", {}, html("h1", {}, "Documents"), html("p", { className: "lead" }, "The workspace is ", html("code", {}, state.place), "."),
    html("div", { className: "halves" }, card(
      "Add documents", zone,
      html("form", { className: "row", onsubmit }, field("Or name a folder or file on this machine", path), html("button", { className: "primary" }, "Add")),
      html("details", {}, html("summary", {}, "Tables and JSON"), field("The column or field that holds the text", textField)),
      copying.element, line.element, result, copyProblems, next,
    ), list.element),
  );
  element.ondragover = element.ondragleave = (event) => zone.classList.toggle("over", event.type === "dragover");
  element.ondrop = (event) => {
    zone.classList.remove("over");
    if (event.dataTransfer.types.includes("Files")) droppedFiles(event.dataTransfer).then(add);
  };

  const showResult = whenChanged((job) => fill(result, job ? outcome(job) : []));
  const showNext = whenChanged((isDue) => fill(next, isDue && nextStep("Next: start a relation", "start")));
  function update() {
    const jobs = state.jobs.filter((job) => job.kind === "documents");
    const job = jobs.find(isLive) ?? jobs.at(-1);
    line.show(job && isLive(job) ? job : null);
    showResult(job && { ...job, steps: null });
    showNext(state.documents > 0 && !state.relations.length && !jobs.some(isLive));
    list.update([state.documents, state.sentences, job && !isLive(job) && job.id]);
  }
  return { title: "Documents", element, update, reports: ["documents"] };
}
