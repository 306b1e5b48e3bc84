// A table to search, sort and page through. Only one page is ever in the document, which keeps it quick.

const collator = new Intl.Collator("en", { numeric: true });

class Table {
  // `row` makes an item's element, `words` gives the text to search, and `keep` is a further filter.
  constructor(id, items, { size, row, words, keep = () => true }) {
    Object.assign(this, { items, size, row, words, keep, element: byId(id), search: byId(`${id}-search`) });
    [this.status, this.previous, this.next] = byId(`${id}-pager`).children;
    this.search.oninput = () => this.filter();
    this.previous.onclick = () => this.turn(this.first - size);
    this.next.onclick = () => this.turn(this.first + size);
    this.headers = [...this.element.querySelectorAll("[data-sort]")];
    for (const header of this.headers) header.onclick = () => this.sort(header);
    this.sort(this.headers.find((header) => header.dataset.sort === "score"));
  }

  sort(header) {
    const key = header.dataset.sort;
    const isNumber = header.classList.contains("number");
    const descending = header.ariaSort ? header.ariaSort === "ascending" : isNumber;
    for (const each of this.headers) each.ariaSort = null;
    header.ariaSort = descending ? "descending" : "ascending";
    const compare = isNumber ? (a, b) => a - b : collator.compare;
    this.sorted = [...this.items].sort((a, b) => (descending ? -1 : 1) * compare(a[key], b[key]));
    this.filter();
  }

  filter() {
    const wanted = fold(this.search.value).split(/\s+/).filter(Boolean);
    const has = (item) => wanted.every((word) => (item.folded ??= fold(this.words(item))).includes(word));
    this.found = this.sorted.filter((item) => this.keep(item) && has(item));
    this.show(0);
  }

  turn(first) {
    this.show(first);
    this.search.scrollIntoView({ block: "nearest" });
  }

  show(first) {
    this.first = first;
    const page = this.found.slice(first, first + this.size);
    const nothing = html("tr", {}, html("td", { className: "none", colSpan: this.headers.length + 1 }, "Nothing matches."));
    this.element.tBodies[0].replaceChildren(...(page.length ? page.map(this.row) : [nothing]));
    const range = `${grouped(first + 1)} to ${grouped(first + page.length)} of ${grouped(this.found.length)}`;
    this.status.textContent = page.length ? range : "";
    this.previous.disabled = first === 0;
    this.next.disabled = first + this.size >= this.found.length;
  }
}
