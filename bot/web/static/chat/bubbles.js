// Draws the conversation.

import { $, make, sign } from "../dom.js";
import { direction, directionOf, say } from "../words.js";

const log = $("log");
const COMMAND = /(?<![\w/])(\/[a-z]+)(?![\w/])/;

export const findMine = (id) => $(`said-${id}`);
export const showEnd = () => ($("talk").scrollTop = 0);
export const clear = () => log.replaceChildren();

function tool(label, onclick) {
  const button = make("button.tool.round.quiet", { ariaLabel: say(label), onclick }, sign(label));
  button.dataset.label = label;
  return button;
}

export function addMine({ id, content, file, quote }, onEdit) {
  const words = make("span.said", content);
  const bubble = make(
    "div.bubble.mine",
    { dir: directionOf(content) },
    quote && make("q", { dir: "auto" }, quote),
    file && make("span.file", file),
    words,
  );
  const edit = id && !file && tool("edit", () => onEdit(id, words.textContent));
  return log.appendChild(make("div.message.sent", { id: `said-${id}` }, edit, bubble));
}

export function reword(id, content) {
  const words = findMine(id)?.querySelector(".said");
  if (!words) return;
  words.textContent = content;
  words.parentElement.dir = directionOf(content);
  words.parentElement.dataset.edited = say("edited");
}

export function addTheirs({ turn, content, language, file, buttons, screen }, { onCommand, onPress, onReply }) {
  const parts = content
    .split(COMMAND)
    .map((part, index) =>
      index % 2 ? make("button.command", { dir: "ltr", onclick: () => onCommand(part) }, part) : part,
    );
  const bubble = make(
    "div.bubble.theirs",
    { lang: language, dir: direction(language) },
    file && attachment(file),
    parts,
  );
  const message = log.appendChild(make("div.message", bubble, tool("reply", onReply)));
  const keys = buttons.map((label, index) => make("button", { dir: "auto", onclick: () => onPress(index) }, label));
  const open = screen && make("a.button", { href: `#${screen}` }, say("open_in_books"));
  if (keys.length || open) log.append(make("div.buttons", { id: `buttons-${turn}`, lang: language }, keys, open));
  return message;
}

/** A reply that is taller than the chat is read from its top. */
export function showStart(message) {
  const reveal = () => {
    showEnd();
    const above = $("talk").getBoundingClientRect().top - message.getBoundingClientRect().top;
    if (above > 0) $("talk").scrollTop = -above - 8;
  };
  reveal();
  message.querySelector("img")?.addEventListener("load", reveal);
}

function attachment({ name, kind, url }) {
  return kind === "picture"
    ? make("a", { href: url, target: "_blank" }, make("img", { src: url, alt: say("chart") }))
    : make("a.file", { href: url, download: name, dir: "ltr" }, name);
}

/** With no index, the buttons can be pressed again. */
export function markPressed(turn, index) {
  document.querySelectorAll(`#buttons-${turn} button`).forEach((button, at) => {
    button.disabled = index !== undefined;
    button.classList.toggle("chosen", at === index);
  });
}

export function addError(text, message, retry) {
  const note = make("p.error", text);
  const again = () => {
    message?.remove();
    note.remove();
    retry();
  };
  if (retry) note.append(" ", make("button.quiet", { onclick: again }, say("retry")));
  if (message) message.after(note);
  else log.append(note);
}
