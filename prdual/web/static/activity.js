// Tells what the server is doing, and what went wrong.

import { button, byId, counted, fill, html } from "/report/elements.js";
import { unsent } from "./outbox.js";
import { isLive, post, state } from "./server.js";

// A message marks commands and options with backticks.
export const prose = (text) => text.split("`").map((part, at) => (at % 2 ? html("code", {}, part) : part));

// It stays until it is closed, or until the same one comes again.
export function complain(text) {
  [...byId("messages").children].find((old) => old.dataset.text === text)?.remove();
  const message = html("div", { className: "message" }, html("span", {}, prose(text)), button("Close", () => message.remove()));
  message.dataset.text = text;
  byId("messages").append(message);
}

// A job's title, step and bar. It is updated in place, so that its button keeps the focus.
export class JobLine {
  label = html("span", { role: "status" });
  bar = html("progress", { ariaLabel: "Progress" });
  stop = button("Stop", () => post("stop", { id: this.job.id }), { className: "link" });
  element = html("div", { className: "job", hidden: true }, this.label, this.bar, this.stop);

  show(job) {
    this.job = job;
    this.element.hidden = !job;
    if (!job) return;
    const step = job.steps.findLast((each) => each.total) ?? job.steps.at(-1);
    const detail = job.state === "waiting" ? "waiting for its turn" : step?.title;
    const text = detail ? `${job.title}: ${detail[0].toLowerCase()}${detail.slice(1)}` : job.title;
    if (this.label.textContent !== text) this.label.textContent = text;
    if (step?.total) Object.assign(this.bar, { max: step.total, value: step.done });
    // A bar with no value is redrawn at every frame, which takes time from the job.
    this.bar.hidden = !step?.total;
    this.stop.hidden = job.state !== "running" || !["documents", "teach", "learn"].includes(job.kind);
  }
}

const line = new JobLine();
const aside = html("span", { className: "hint" });
const told = new Set();
let isFirstState = true;

// `shown` are the kinds of job that the open view reports by itself.
export function showActivity(shown = []) {
  const running = state.jobs.find((job) => job.state === "running" && !shown.includes(job.kind));
  line.show(state.trouble ? null : running);
  aside.textContent = running?.steps.length ? "" : running?.notices.at(-1) ?? "";
  if (!line.element.isConnected) byId("activity").append(line.element, aside);
  byId("activity").hidden = line.element.hidden;

  // What failed before this tab was opened is old news.
  for (const job of state.jobs.filter((each) => !isLive(each))) {
    const key = `${localStorage.token} ${job.id}`;
    if (job.error && !told.has(key) && (!isFirstState || job.kind === "start") && !shown.includes(job.kind)) complain(`${job.title} failed. ${job.error}`);
    told.add(key);
  }
  isFirstState = false;

  const waiting = state.trouble ? unsent().length : 0;
  const text = state.trouble + (waiting ? ` This browser keeps ${counted(waiting, "answer")} until then.` : "");
  if (byId("trouble").dataset.text !== text) fill(byId("trouble"), prose(text));
  byId("trouble").dataset.text = text;
  byId("trouble").hidden = !text;
}
