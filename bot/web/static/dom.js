// All text goes into the page as text, never as markup.

export const $ = (id) => document.getElementById(id);
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** `make("p.faint", { onclick }, "words")`. The properties may be left out, and a child that is false is. */
export function make(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function onSubmit(form, act) {
  form.onsubmit = (event) => {
    event.preventDefault();
    act();
  };
  return form;
}

export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const SIGNS = {
  close: "M6 6l12 12M18 6L6 18",
  edit: "M5 19l1-4L16 5l3 3L9 18z",
  reply: "M10 6l-5 5 5 5M5 11h8a6 6 0 0 1 6 6v1",
};

export const sign = (name) =>
  shape("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, shape("path", { d: SIGNS[name] }));
