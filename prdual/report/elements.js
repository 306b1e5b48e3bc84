// Builds elements and formats numbers. Users' text enters a page only as text nodes, through `html` and `draw`.

const present = (children) => children.flat().filter((child) => child || child === 0);

export function html(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...present(children));
  return element;
}

export function draw(parent, tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return parent.appendChild(element);
}

export const fill = (element, ...children) => element.replaceChildren(...present(children));
export const byId = (id) => document.getElementById(id);
export const button = (label, onclick, properties = {}) => html("button", { type: "button", onclick, ...properties }, label);
export const hint = (...children) => html("p", { className: "hint" }, ...children);
export const card = (title, ...children) => html("section", { className: "card" }, html("h2", {}, title), ...children);

export const grouped = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

// Two decimals, or two digits of a value too small for that.
export const decimal = (value) => (value === 0 || Math.abs(value) >= 0.1 ? value.toFixed(2) : value.toPrecision(2));

const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", æ: "a", œ: "o", ß: "ss", ς: "σ" };

// What all spellings have in common: no case, accents, apostrophes or dashes, and "ue" as "ü".
export const fold = (text) => text
  .replace(/['‘’‛ʼʻʹ`´′\u00ad\u200b-\u200d]/g, "")
  .normalize("NFKD")
  .toLowerCase()
  .replace(/[\u0300-\u036f]/g, "")
  .replace(/[øłđðþıæœßς]/g, (letter) => PLAIN_LETTERS[letter])
  .replace(/([aou])e+/g, "$1")
  .replace(/[-‐-―−"“”„]/g, " ");
