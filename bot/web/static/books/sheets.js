// The sheet in which something is changed, and the word on what was done.

import { $, make, newId, onSubmit, sign } from "../dom.js";
import { say } from "../words.js";
import { Refusal, call } from "./api.js";
import { view } from "./parts.js";

const TOAST_STAYS = 10_000;

let fading;
let unanswered = {};

/** `submit` gets the fields' values. The sheet closes when it is done, or else says why not. */
export function openSheet(title, children, { action, submit, others = [] } = {}) {
  const close = make(
    "button.round.quiet",
    { type: "button", ariaLabel: say("close"), onclick: () => $("sheet").close() },
    sign("close"),
  );
  const footer = make("footer", others, action && make("button.strong", say(action)));
  const heading = make("h2", { id: "sheet-title", tabIndex: -1, autofocus: true }, title);
  const form = make("form", make("header", heading, close), children, make("p.error", { role: "alert" }), footer);
  $("sheet").replaceChildren(onSubmit(form, () => attempt(() => submit(new FormData(form)))));
  if ($("sheet").open) heading.focus();
  else $("sheet").showModal();
}

export async function attempt(work) {
  if ($("sheet").ariaBusy === "true") return;
  $("sheet").ariaBusy = true;
  try {
    await work();
    $("sheet").close();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if ($("sheet").open) $("sheet").querySelector(".error").textContent = error.message;
    else toast(error.message);
  } finally {
    $("sheet").ariaBusy = false;
  }
}

/** One that got no answer may have been made, so trying it again by hand keeps its key. */
export async function change(method, path, body) {
  const request = JSON.stringify([method, path, body]);
  if (unanswered.request !== request) unanswered = { request, key: newId() };
  try {
    const { text, action } = await (await call(method, path, body, unanswered.key)).json();
    unanswered = {};
    toast(text.split("\n")[0].replace(/:$/, ""), action);
  } catch (error) {
    if (!["offline", "still_waiting"].includes(error.code)) unanswered = {};
    throw error;
  }
  view.refresh();
}

export function toast(text, action) {
  const undo =
    action && make("button", { onclick: () => attempt(() => change("POST", "undo", { action })) }, say("undo"));
  $("toast").replaceChildren(make("div", make("p", text), undo));
  clearTimeout(fading);
  fading = setTimeout(() => $("toast").matches(":focus-within, :hover") || $("toast").replaceChildren(), TOAST_STAYS);
}

export const field = (label, control) => make("label", make("span", say(label)), control);
export const pair = (...fields) => make("div.pair", fields);
export const input = (name, value, properties) =>
  make("input", { name, value: value ?? "", autocomplete: "off", dir: "auto", ...properties });
export const amountInput = (name, value) =>
  input(name, value, { inputMode: "decimal", dir: "ltr", required: true, pattern: AMOUNT });
export const listed = (text, between = /[\s,،]+/) =>
  text
    .split(between)
    .map((item) => item.trim())
    .filter(Boolean);

const AMOUNT = String.raw`\s*[0-9٠-٩]+([.٫][0-9٠-٩]{1,3}|,[0-9٠-٩]{1,2})?\s*`;

/** As a phone's keypad may give it: with Arabic digits, or a comma for the point. */
export const plainAmount = (text) =>
  text
    .trim()
    .replace(/[٠-٩]/g, (digit) => digit.charCodeAt(0) - 0x660)
    .replace(/[,٫]/, ".");

export function choice(name, options, chosen) {
  const items = options.map(([value, label]) => make("option", { value, selected: `${value}` === `${chosen}` }, label));
  return make("select", { name }, items);
}

export const categoryOptions = (...sides) => [
  ...new Map(sides.flatMap((side) => view.book.categories[side]).map(({ name, label }) => [name, label])),
];
export const accountOptions = (fits) => view.book.accounts.filter(fits).map(({ id, name }) => [id, name]);
