"use strict";
// Users' text enters the page only as text nodes, through these two functions.

const byId = (id) => document.getElementById(id);
const grouped = (number) => number.toLocaleString("en");

function html(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function draw(parent, tag, attributes, ...children) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return parent.appendChild(element);
}

// Search ignores case and accents.
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

// Two decimals, or two digits of a value too small for that.
const decimal = (value) => (value === 0 || Math.abs(value) >= 0.1 ? value.toFixed(2) : value.toPrecision(2));
