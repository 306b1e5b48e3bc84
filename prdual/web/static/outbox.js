// Answers on their way to the server. Each stays in the browser's storage until the server has stored it, so that
// neither a reload nor a restart loses one.

import { post, state } from "./server.js";

const REFUSED = 400;

// The same address may serve another workspace later.
const prefix = () => `answer ${JSON.stringify(state.place)} `;
const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(prefix())).sort();
let lastTime = 0;

export const unsent = () => keys().map((key) => JSON.parse(localStorage.getItem(key))).filter(Boolean);

export function enqueue(relation, changes) {
  const id = crypto.randomUUID();
  lastTime = Math.max(lastTime + 1, Date.now());
  localStorage.setItem(`${prefix()}${lastTime} ${id}`, JSON.stringify({ id, relation, changes }));
  flush();
}

// The lock keeps the answers in order, also between tabs.
export const flush = () => navigator.locks.request("outbox", async () => {
  for (const key of keys()) {
    try {
      await post("answer", JSON.parse(localStorage.getItem(key)));
    } catch (failure) {
      if (failure.status !== REFUSED) return;
      reportError(failure);
    }
    localStorage.removeItem(key);
  }
});
