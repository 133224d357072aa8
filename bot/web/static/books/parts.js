// What the screens share: the view that is shown, and small pieces of it.

import { make } from "../dom.js";
import { dated, say } from "../words.js";

const ICONS = {
  ...{ food: "☕", groceries: "🛒", transport: "🚕", housing: "🏠", bills: "💡", health: "💊", education: "📚" },
  ...{ shopping: "🛍️", entertainment: "🎬", personal: "💈", travel: "✈️", gifts: "🎁", salary: "💼", business: "📈" },
  ...{ other: "🧾", transfer: "🔁", exchange: "💱", loan: "🤝", debt: "🤝", cash: "💵", bank: "🏦", card: "💳" },
  ...{ wallet: "📱", gold: "🪙" },
};
const DAY = 86_400_000;

export const view = {
  book: null,
  name: "home",
  query: new URLSearchParams(),
  refresh() {},
  /** This view's address with those changes. An empty value is left out. */
  address(changes, name = this.name) {
    return `#${name}?${changed(this.query, changes)}`;
  },
};

export function changed(query, changes) {
  const result = new URLSearchParams(query);
  for (const [name, value] of Object.entries(changes)) {
    // An empty payee is that of the entries that have none.
    if (value || (name === "payee" && value === "")) result.set(name, value);
    else result.delete(name);
  }
  return result;
}

export const entriesAt = (filter) => `#entries?${changed("", filter)}`;
export const accountOf = (id) => view.book.accounts.find((account) => account.id === Number(id));
export const icon = (name) => make("span.icon", { ariaHidden: true }, Object.hasOwn(ICONS, name) ? ICONS[name] : "🏷️");
export const figure = (money, kind = "") => make(`span.figure${kind && `.${kind}`}`, money.text);
export const texts = (monies) => monies.map(({ text }) => text).join(" + ");
export const isBelowZero = (money) => money.amount.startsWith("-");
export const unsigned = (money) => ({ ...money, text: money.text.replace("-", "") });
export const card = (title, ...children) => make("section.card", title && make("h2", title), ...children);
export const emptyState = (title, advice) =>
  make("div.empty", icon("other"), make("h2", say(title)), make("p", say(advice)));

export function categoryLabel(name) {
  const { expense, income } = view.book.categories;
  return [...expense, ...income].find((category) => category.name === name)?.label ?? name;
}

export function dayName(day, { weekday = "short" } = {}) {
  const near = { "-1": "yesterday", 0: "today", 1: "tomorrow" }[(new Date(day) - new Date(view.book.today)) / DAY];
  const year = day.slice(0, 4) === view.book.today.slice(0, 4) ? undefined : "numeric";
  return near
    ? say(near)
    : dated(day, { weekday: (!year && weekday) || undefined, day: "numeric", month: "short", year });
}

/** One line of a list: what it is, with a detail under it, and a figure at its end. */
export function row(tag, properties, { mark, title, detail, end, under }) {
  const words = make("span.words", make("bdi.title", title), detail && make("span.detail", detail));
  return make(`${tag}.row`, properties, mark, words, make("span.end", end), under);
}

export function meter(percent, kind = "fine") {
  const bar = make(`span.meter.${kind}`, { ariaHidden: true });
  bar.style.setProperty("--full", `${Math.min(Math.max(percent, 0), 100)}%`);
  return bar;
}
