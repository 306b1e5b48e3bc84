// Opens the view that the address names, and passes it each new state and each key.

import { byId, fill, grouped, html } from "/report/elements.js";
import { complain, showActivity } from "./activity.js";
import { documentsView } from "./documents.js";
import { flush } from "./outbox.js";
import { address, currentPlace, emptyState, link, nextStep, whenChanged } from "./places.js";
import { relationView } from "./relation.js";
import { enter, Failure, followState, onState, state } from "./server.js";
import { startView } from "./start.js";

// A view is { element, title }, and may have `update()`, `onKey(event)` and `reports`, the kinds of job that it shows.
let view = null;
let opened = null;

function viewAt({ view: name, relation }) {
  if (!state.relations) {
    if (state.trouble) return { title: "Not connected", element: html("div", {}) };
    const text = "Neo4j is starting, which takes some seconds. The very first start also downloads it.";
    return { title: "Starting", element: emptyState("Opening the workspace", text) };
  }
  const found = state.relations.find((each) => each.name === relation);
  if (relation && !found) {
    const element = emptyState(`There is no relation called “${relation}”`, "It may have been deleted.", nextStep("Start a relation", "start"));
    return { title: "Not found", element };
  }
  if (name === "start") return startView(found);
  return found ? relationView(found, name) : documentsView();
}

const showPlaces = whenChanged(([place, documents, relations]) => {
  const item = (label, name, relation, isCurrent, count) => (
    link([label, count !== undefined && html("small", {}, grouped(count))], name, relation, { ariaCurrent: isCurrent ? "page" : null })
  );
  fill(byId("places"), documents === undefined ? [] : [
    item("Documents", "documents", null, place.view === "documents", documents),
    ...relations.map(([name, facts]) => item(name, "review", name, place.relation === name, facts)),
    item("+ New relation", "start", null, place.view === "start" && !place.relation),
  ]);
});

function update() {
  if (state.relations && !currentPlace().view) {
    const first = state.relations[0]?.name;
    history.replaceState(null, "", first ? address("review", first) : address(state.documents ? "start" : "documents"));
  }
  const place = currentPlace();
  const found = state.relations?.find((each) => each.name === place.relation);
  const key = JSON.stringify([place, state.relations ? state.place : Boolean(state.trouble), found?.slots]);
  if (key !== opened) {
    [view, opened] = [viewAt(place), key];
    fill(byId("view"), view.element);
    document.title = `${view.title} · prdual`;
    (view.element.querySelector("#sentence") ?? byId("view")).focus({ preventScroll: true });
  }
  view.update?.();
  showPlaces([place, state.documents, state.relations?.map((each) => [each.name, each.facts])]);
  showActivity(view.reports);
}

function onKey(event) {
  const isTaken = event.target.closest("input, select, textarea, dialog") || event.ctrlKey || event.metaKey || event.altKey;
  if (!isTaken && view?.onKey?.(event)) event.preventDefault();
}

// A request that fails anywhere ends here. The banner already tells of a server that cannot be used.
function onFault(event) {
  const error = event.reason ?? event.error;
  if (!(error instanceof Failure)) return;
  event.preventDefault();
  if (error.status && error.status !== 401) complain(error.message);
}

addEventListener("unhandledrejection", onFault);
addEventListener("error", onFault);
addEventListener("keydown", onKey);
// A file dropped beside the drop zone would replace the page.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("hashchange", () => enter().then(update));
onState(update);
onState(() => state.trouble || flush());
await enter();
followState();
