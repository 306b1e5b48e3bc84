// The two charts, in the coordinates of their viewBox.

const AREA = { left: 54, right: 526, top: 16, bottom: 164 };
const across = (share) => AREA.left + share * (AREA.right - AREA.left);
const up = (share) => AREA.bottom - share * (AREA.bottom - AREA.top);

// An axis from 0 to a round number at or above `most`.
function linearAxis(label, most, smallestStep = 0) {
  const rough = (most || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(smallestStep, power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999));
  const count = Math.ceil((most || 1) / step - 1e-9);
  const ticks = Array.from({ length: count + 1 }, (_, at) => Number((at * step).toPrecision(6)));
  return { label, ticks, share: (value) => value / (count * step) };
}

// Rejected pairs can outnumber facts a thousand to one, which a linear axis would flatten to nothing.
function countAxis(most) {
  if (most <= 100) return linearAxis("pairs", most, 1);
  const powers = Math.ceil(Math.log10(most));
  const ticks = Array.from({ length: powers + 1 }, (_, at) => 10 ** at);
  return { label: "pairs (log scale)", ticks, share: (value) => (value ? (Math.log10(value) + 0.3) / (powers + 0.3) : 0) };
}

function drawAxes(svg, horizontal, vertical) {
  const shown = (tick) => (tick >= 1000 ? `${tick / 1000}k` : String(tick));
  for (const tick of vertical.ticks) {
    const y = up(vertical.share(tick));
    draw(svg, "line", { x1: AREA.left, x2: AREA.right, y1: y, y2: y });
    draw(svg, "text", { x: AREA.left - 10, y: y + 4, "text-anchor": "end" }, shown(tick));
  }
  for (const tick of horizontal.ticks) {
    draw(svg, "text", { x: across(horizontal.share(tick)), y: AREA.bottom + 17, "text-anchor": "middle" }, shown(tick));
  }
  draw(svg, "text", { x: across(0.5), y: AREA.bottom + 33, "text-anchor": "middle" }, horizontal.label);
  draw(svg, "text", { transform: `translate(12 ${up(0.5)}) rotate(-90)`, "text-anchor": "middle" }, vertical.label);
}

function drawSpread(svg, bins, cut) {
  const counts = countAxis(Math.max(...bins.map(([rejected, accepted]) => rejected + accepted)));
  drawAxes(svg, linearAxis("score", 1), counts);
  const width = (AREA.right - AREA.left) / bins.length - 1.5;
  bins.forEach(([rejected, accepted], at) => {
    const [from, to] = [at / bins.length, (at + 1) / bins.length];
    // The whole bar is drawn first, and its accepted part over it.
    for (const [kind, count] of [["rejected", rejected && rejected + accepted], ["accepted", accepted]]) {
      if (!count) continue;
      const y = up(counts.share(count));
      const bar = draw(svg, "rect", { class: kind, x: across(from) + 0.75, y, width, height: AREA.bottom - y });
      draw(bar, "title", {}, `${from} to ${to}: ${grouped(accepted)} accepted, ${grouped(rejected)} rejected`);
    }
  });
  const x = across(Math.min(cut, 1));
  draw(svg, "line", { class: "cut", x1: x, x2: x, y1: AREA.top - 2, y2: AREA.bottom });
  draw(svg, "text", { class: "cut", x: Math.min(x, AREA.right - 12), y: AREA.top - 6, "text-anchor": "middle" }, `cut ${decimal(cut)}`);
}

function drawPatterns(svg, patterns, point, choose) {
  const most = (key) => Math.max(0, ...patterns.map((pattern) => pattern[key]));
  const recall = linearAxis("recall", most("recall"));
  const precision = linearAxis("precision", Math.max(1, most("precision")));
  drawAxes(svg, recall, precision);
  const widest = most("support") || 1;
  // Small dots go on top, where they can still be clicked.
  for (const pattern of [...patterns].sort((a, b) => b.support - a.support)) {
    const dot = draw(svg, "circle", {
      class: pattern.verdict === "no" ? "banned" : "",
      cx: across(recall.share(pattern.recall)),
      cy: up(precision.share(Math.max(0, pattern.precision))),
      r: 2 + 6 * Math.sqrt(pattern.support / widest),
    });
    draw(dot, "title", {}, pattern.name);
    dot.onmouseenter = () => point(pattern);
    dot.onclick = () => choose(pattern);
  }
}
