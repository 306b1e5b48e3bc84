// The charts. Each is drawn in pixels at the width that it has, so that its text stays readable.

import { counted, decimal, draw, grouped, html } from "./elements.js";

const MARGIN = { left: 50, right: 16, top: 18, bottom: 38 };

// The side of a square in the pattern plot. The patterns in one square share a dot, so that none hides another.
const SQUARE = 18;

export class Chart {
  constructor(id, label, height = 200) {
    this.height = height;
    this.element = html("div", { className: "chart" });
    this.svg = draw(this.element, "svg", { id, role: "img", "aria-label": label });
    new ResizeObserver(() => this.width === this.element.clientWidth || requestAnimationFrame(() => this.redraw())).observe(this.element);
  }

  // `paint` draws the chart, now and whenever the width changes.
  show(paint) {
    this.paint = paint;
    this.redraw();
  }

  redraw() {
    this.width = this.element.clientWidth;
    if (!this.width || !this.paint) return;
    this.svg.setAttribute("viewBox", `0 0 ${this.width} ${this.height}`);
    this.svg.replaceChildren();
    this.paint(this);
  }

  across(share) {
    return MARGIN.left + share * (this.width - MARGIN.left - MARGIN.right);
  }

  up(share) {
    return this.height - MARGIN.bottom - share * (this.height - MARGIN.top - MARGIN.bottom);
  }

  add(tag, attributes, ...children) {
    return draw(this.svg, tag, attributes, ...children);
  }

  axes(horizontal, vertical) {
    const shown = (tick) => (tick >= 1000 ? `${tick / 1000}k` : String(tick));
    for (const tick of vertical.ticks) {
      const y = this.up(vertical.share(tick));
      this.add("line", { x1: this.across(0), x2: this.across(1), y1: y, y2: y });
      this.add("text", { x: this.across(0) - 10, y: y + 4, "text-anchor": "end" }, shown(tick));
    }
    for (const tick of horizontal.ticks) {
      this.add("text", { x: this.across(horizontal.share(tick)), y: this.up(0) + 19, "text-anchor": "middle" }, shown(tick));
    }
    this.add("text", { x: this.across(0.5), y: this.up(0) + 34, "text-anchor": "middle" }, horizontal.label);
    this.add("text", { transform: `translate(11 ${this.up(0.5)}) rotate(-90)`, "text-anchor": "middle" }, vertical.label);
  }
}

// An axis from 0 to a round number at or above `most`.
export function linearAxis(label, most, smallestStep = 0, steps = 5) {
  const rough = (most || 1) / steps;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(smallestStep, power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999));
  const count = Math.ceil((most || 1) / step - 1e-9);
  const ticks = Array.from({ length: count + 1 }, (_, at) => Number((at * step).toPrecision(6)));
  return { label, ticks, share: (value) => value / (count * step) };
}

// Rejected rows can outnumber facts a thousand to one, which a linear axis would flatten to nothing.
function countAxis(most) {
  if (most <= 100) return linearAxis("rows", most, 1, 3);
  const powers = Math.ceil(Math.log10(most));
  const ticks = Array.from({ length: powers + 1 }, (_, at) => 10 ** at);
  return { label: "rows (log)", ticks, share: (value) => (value ? (Math.log10(value) + 0.3) / (powers + 0.3) : 0) };
}

export function drawSpread(chart, bins, cut) {
  const counts = countAxis(Math.max(...bins.map(([rejected, accepted]) => rejected + accepted)));
  chart.axes(linearAxis("score", 1), counts);
  const width = (chart.across(1) - chart.across(0)) / bins.length - 1.5;
  bins.forEach(([rejected, accepted], at) => {
    const [from, to] = [at / bins.length, (at + 1) / bins.length];
    // The whole bar is drawn first, and its accepted part over it.
    for (const [kind, count] of [["rejected", rejected && rejected + accepted], ["accepted", accepted]]) {
      if (!count) continue;
      const y = chart.up(counts.share(count));
      const bar = chart.add("rect", { class: kind, x: chart.across(from) + 0.75, y, width, height: chart.up(0) - y });
      draw(bar, "title", {}, `${from} to ${to}: ${grouped(accepted)} accepted, ${grouped(rejected)} rejected`);
    }
  });
  const x = chart.across(Math.min(cut, 1));
  chart.add("line", { class: "cut", x1: x, x2: x, y1: chart.up(1) - 2, y2: chart.up(0) });
  chart.add("text", { class: "cut", x: Math.min(x, chart.width - 30), y: chart.up(1) - 7, "text-anchor": "middle" }, `cut ${decimal(cut)}`);
}

// `choose` gets the patterns of the dot that was clicked.
export function drawPatterns(chart, patterns, choose) {
  const most = (key) => Math.max(0, ...patterns.map((pattern) => pattern[key]));
  const recall = linearAxis("recall", most("recall"), 0, 4);
  const precision = linearAxis("precision", Math.max(1, most("precision")));
  chart.axes(recall, precision);
  const snapped = (place, origin) => origin + Math.round((place - origin) / SQUARE) * SQUARE;
  const squares = new Map();
  for (const pattern of patterns) {
    const x = snapped(chart.across(recall.share(pattern.recall)), chart.across(0));
    const y = snapped(chart.up(precision.share(Math.max(0, pattern.precision))), chart.up(0));
    const key = `${x} ${y}`;
    if (!squares.has(key)) squares.set(key, { x, y, members: [] });
    squares.get(key).members.push(pattern);
  }
  for (const { x, y, members } of squares.values()) {
    const several = members.length > 1;
    const banned = members.every((pattern) => pattern.verdict === "no");
    const dot = chart.add("circle", { class: banned ? "banned" : "", cx: x, cy: y, r: several ? SQUARE / 2 - 1 : 4.5 });
    draw(dot, "title", {}, several ? `${counted(members.length, "pattern")}, such as ${members[0].name}` : members[0].name);
    dot.onclick = () => choose(members);
    if (several) chart.add("text", { class: "count", x, y: y + 3, "text-anchor": "middle" }, members.length > 99 ? "99+" : members.length);
  }
}
