// The page's places. Each is a fragment of the address, so that Back and a reload work.

import { html } from "/report/elements.js";

export const address = (view, relation) => `#${new URLSearchParams({ view, ...(relation && { relation }) })}`;
export const currentPlace = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
export const link = (label, view, relation, properties = {}) => html("a", { href: address(view, relation), ...properties }, label);
export const nextStep = (label, view, relation) => link(label, view, relation, { className: "button primary" });

export const emptyState = (title, text, ...actions) => (
  html("section", { className: "card empty" }, html("h2", {}, title), html("p", {}, text), html("div", { className: "row" }, actions))
);

// A value that outlives a reload of this tab.
export const kept = (key) => ({
  read: (otherwise) => JSON.parse(sessionStorage.getItem(key)) ?? otherwise,
  write: (value) => sessionStorage.setItem(key, JSON.stringify(value)),
});

// Draws again only if `value` differs from last time, so that focus and selections survive a new state.
export function whenChanged(draw) {
  let last;
  return (value) => {
    const text = JSON.stringify([value]);
    if (text === last) return;
    last = text;
    draw(value);
  };
}
