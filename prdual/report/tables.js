// A table to search, filter, sort and page through. Only one page is in the document, which keeps it quick.

import { button, fill, fold, grouped, hint, html } from "./elements.js";

const MOST_PRINTED = 2000;
const collator = new Intl.Collator("en", { numeric: true });

export class Table {
  // A column is { label, className, value }, and sorts if it has a `value`. `row` gives an item's cells, `words` the
  // text to search, and `views` maps a name to { label, keep }. The state lives in the history entry, so that Back
  // and a reload bring the same rows and controls again.
  constructor({ id, title, columns, size, row, words, views = {}, empty = () => "Nothing matches." }) {
    Object.assign(this, { id, columns, size, row, words, views, empty, items: [], sorted: [], found: [], only: null });
    this.state = { search: "", view: Object.keys(views)[0], column: null, descending: false, first: 0, ...history.state?.[id] };
    this.search = html("input", {
      type: "search", id: `${id}-search`, autocomplete: "off", value: this.state.search,
      placeholder: `Search ${title.toLowerCase()}`, ariaLabel: `Search ${title.toLowerCase()}`,
      oninput: () => this.change({ search: this.search.value }),
    });
    this.view = html("select", {
      id: `${id}-view`, autocomplete: "off", ariaLabel: "Which rows", hidden: !Object.keys(views).length,
      onchange: () => this.change({ view: this.view.value }),
    });
    this.chip = button("", () => this.narrow(null), { id: `${id}-only`, className: "chip", title: "Drop this filter", hidden: true });
    this.headers = columns.map(({ label, className = "", value }, column) => (
      html("th", { className, scope: "col" }, value ? button(label, () => this.sortBy(column)) : label)
    ));
    this.body = html("tbody", {});
    this.status = html("span", { role: "status" });
    this.previous = button("Previous", () => this.turn(-size));
    this.next = button("Next", () => this.turn(size));
    this.note = hint();
    this.element = html(
      "section", { className: "card", id: `${id}-section` },
      html("div", { className: "controls" }, html("h2", {}, title), this.chip, this.search, this.view),
      html("div", { className: "scroll" }, html("table", { id }, html("thead", {}, html("tr", {}, this.headers)), this.body)),
      html("div", { className: "pager", id: `${id}-pager` }, this.status, this.previous, this.next),
      this.note,
    );
  }

  // The items' own order holds until a column is chosen.
  setItems(items) {
    Object.assign(this, { items, isLoaded: true });
    this.sort();
    this.refresh();
  }

  // A further filter { label, keep } in place of the view, until the user drops it.
  narrow(only) {
    this.only = only;
    Object.assign(this.chip, { hidden: !only, textContent: only ? `${only.label} ✕` : "" });
    this.view.disabled = Boolean(only);
    this.search.value = "";
    this.change({ search: "" });
  }

  sortBy(column) {
    const isNumber = this.columns[column].className === "number";
    Object.assign(this.state, { descending: this.state.column === column ? !this.state.descending : isNumber, column });
    this.sort();
    this.change({});
  }

  sort() {
    const { column, descending } = this.state;
    this.headers.forEach((header, at) => { header.ariaSort = at !== column ? null : descending ? "descending" : "ascending"; });
    const { value, className } = this.columns[column] ?? {};
    const compare = className === "number" ? (a, b) => a - b : collator.compare;
    this.sorted = value ? this.items.toSorted((a, b) => (descending ? -1 : 1) * compare(value(a), value(b))) : this.items;
  }

  change(state) {
    Object.assign(this.state, state, { first: 0 });
    this.refresh();
  }

  refresh() {
    this.listViews();
    this.wanted = fold(this.state.search).split(/\s+/).filter(Boolean);
    const has = (item) => this.wanted.every((word) => (item.folded ??= fold(this.words(item))).includes(word));
    const keep = (this.only ?? this.views[this.state.view])?.keep ?? (() => true);
    this.found = this.sorted.filter((item) => keep(item) && has(item));
    const lastPage = Math.max(0, Math.ceil(this.found.length / this.size) - 1);
    this.state.first = Math.min(this.state.first, lastPage * this.size);
    this.show();
  }

  listViews() {
    const options = Object.entries(this.views).flatMap(([value, { label, keep }]) => {
      const count = this.sorted.reduce((sum, item) => sum + Boolean(keep(item)), 0);
      return count || value === this.state.view ? [html("option", { value }, `${label} (${grouped(count)})`)] : [];
    });
    fill(this.view, options);
    this.view.value = this.state.view;
  }

  turn(rows) {
    this.state.first += rows;
    this.show();
    this.search.scrollIntoView({ block: "nearest" });
  }

  show(first = this.state.first, size = this.size) {
    const page = this.found.slice(first, first + size);
    const nothing = () => html("tr", {}, html("td", { className: "none", colSpan: this.columns.length }, this.empty(this)));
    keepingFocus(this.body, () => fill(this.body, page.length ? page.map((item) => this.line(item)) : nothing()));
    const range = `${grouped(first + 1)} to ${grouped(first + page.length)} of ${grouped(this.found.length)}`;
    this.status.textContent = page.length ? range : "";
    this.previous.disabled = first === 0;
    this.next.disabled = first + size >= this.found.length;
    this.previous.hidden = this.next.hidden = this.previous.disabled && this.next.disabled;
    if (this.element.isConnected) history.replaceState({ ...history.state, [this.id]: this.state }, "");
  }

  line(item) {
    const cells = this.row(item, this).map((content, at) => {
      const cell = html("td", { className: this.columns[at].className ?? "" }, content);
      // A narrow window has no columns, and shows this before the value.
      cell.dataset.label = this.columns[at].label;
      return cell;
    });
    return html("tr", { className: item.accepted === false ? "rejected" : "" }, cells);
  }

  // Paper has no pager, so it gets all the rows that the filters leave.
  printInFull() {
    addEventListener("beforeprint", () => this.show(0, MOST_PRINTED));
    addEventListener("afterprint", () => this.show());
  }
}

// A keyboard user stays on the same control of the same row when the rows are drawn again.
function keepingFocus(body, redraw) {
  const row = [...body.rows].findIndex((each) => each.contains(document.activeElement));
  const controls = (at) => [...body.rows[Math.min(at, body.rows.length - 1)].querySelectorAll("button")].reverse();
  const place = row < 0 ? -1 : controls(row).indexOf(document.activeElement);
  redraw();
  if (place >= 0) controls(row)[place]?.focus({ preventScroll: true });
}
