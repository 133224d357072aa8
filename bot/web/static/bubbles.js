// Draws the conversation. All text goes in as text, never as markup.

import { direction, say } from "./words.js";

const log = document.getElementById("log");
const COMMAND = /(?<![\w/])(\/[a-z]+)(?![\w/])/;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const findMine = (id) => document.getElementById(`said-${id}`);

export function addMine(id, text, fileName) {
  const file = fileName ? [make("span", { className: "file" }, fileName)] : [];
  return log.appendChild(make("div", { id: `said-${id}`, className: "bubble mine", dir: "auto" }, ...file, text));
}

export function addTheirs({ turn, content, language, file, buttons }, { onCommand, onPress }) {
  const parts = content.split(COMMAND).map((part, index) =>
    index % 2 ? make("button", { className: "command", dir: "ltr", onclick: () => onCommand(part) }, part) : part,
  );
  const look = { className: "bubble theirs", lang: language, dir: direction(language) };
  log.append(make("div", look, ...(file ? [attachment(file)] : []), ...parts));
  if (buttons.length) {
    const keys = buttons.map((label, index) => make("button", { dir: "auto", onclick: () => onPress(index) }, label));
    log.append(make("div", { id: `buttons-${turn}`, className: "buttons", lang: language }, ...keys));
  }
}

function attachment({ name, kind, url }) {
  return kind === "picture"
    ? make("a", { href: url, target: "_blank" }, make("img", { src: url, alt: say("chart") }))
    : make("a", { href: url, download: name, className: "file", dir: "ltr" }, name);
}

/** With no index, the buttons can be pressed again. */
export function markPressed(turn, index) {
  document.querySelectorAll(`#buttons-${turn} button`).forEach((button, at) => {
    button.disabled = index !== undefined;
    button.classList.toggle("chosen", at === index);
  });
}

export function addError(text, bubble, retry) {
  const note = make("p", { className: "error" }, text);
  const again = () => {
    bubble.remove();
    note.remove();
    retry();
  };
  if (retry) note.append(" ", make("button", { className: "quiet", onclick: again }, say("retry")));
  if (bubble) bubble.after(note);
  else log.append(note);
}

export const clear = () => log.replaceChildren();
