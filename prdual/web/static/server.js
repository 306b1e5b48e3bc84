// Talks to `prdual open`, and follows the state of the workspace.

const POLL_MS = { busy: 250, idle: 800 };
const UNREACHABLE = "prdual is not running. Start `prdual open` again, and open the link that it prints.";

export class Failure extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function call(method, path, { query = {}, body } = {}) {
  const headers = { Authorization: `Bearer ${localStorage.token}` };
  const response = await fetch(`/api/${path}?${new URLSearchParams(query)}`, { method, headers, body }).catch(() => {
    throw new Failure(UNREACHABLE, 0);
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw new Failure(error, response.status);
}

export const get = async (path, query) => (await call("GET", path, { query })).json();
export const post = async (path, form) => (await call("POST", path, { body: JSON.stringify(form) })).json();

// Takes the key out of the link, so that it shows in no history or screenshot. All tabs of this address share it.
export async function enter() {
  const { token, ticket } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!token && !ticket) return;
  history.replaceState(null, "", "/");
  localStorage.token = token ?? (await post("enter", { ticket }).catch(() => localStorage)).token;
}

// The last state that the server gave. It has no `relations` until Neo4j has started.
export const state = { jobs: [] };
const listeners = [];
let asking = Promise.resolve();

export const onState = (listener) => listeners.push(listener);

// One request at a time, so that an old state never replaces a newer one.
export function refresh() {
  asking = asking.then(() => get("state")).then(
    (fresh) => Object.assign(state, { trouble: "" }, fresh),
    (failure) => Object.assign(state, { trouble: failure.message }),
  );
  return asking.then(() => listeners.forEach((listener) => listener()));
}

export async function followState() {
  for (;;) {
    if (!document.hidden || !state.relations) await refresh().catch(reportError);
    const isBusy = state.jobs.some((job) => job.state === "running" || (job.state === "waiting" && job.kind !== "learn"));
    await new Promise((resume) => setTimeout(resume, isBusy && !state.trouble ? POLL_MS.busy : POLL_MS.idle));
  }
}

export const isLive = (job) => job.state === "waiting" || job.state === "running";

// Starts a job, and gives its number once the state holds it.
export async function startJob(path, form) {
  const { job } = await post(path, form);
  await refresh();
  return job;
}

// Wraps a request so that one runs at a time. The calls that come meanwhile become one more, and its reply is used last.
// A browser has few connections, and slow requests must leave one for the answers.
export function serially(request, use) {
  let [running, waiting] = [Promise.resolve(), null];
  return () => {
    waiting ??= running.catch(() => {}).then(async () => {
      [running, waiting] = [waiting, null];
      use(await request());
    });
    return waiting;
  };
}
