// Home: what is left, this month against the last, accounts, what is due, budgets, goals and net worth.

import { make } from "../dom.js";
import { dated, number, say } from "../words.js";
import { get } from "./api.js";
import { lines } from "./charts.js";
import * as parts from "./parts.js";
import { card, dayName, entriesAt, figure, icon, isBelowZero, meter, row, texts, unsigned, view } from "./parts.js";

export async function homeScreen() {
  const home = await get("home");
  const accounts = view.book.accounts.filter((one) => one.open || Number(one.balance.amount));
  const list = (title, items, draw) => items.length && card(say(title), items.map(draw));
  const [debts, held] = [
    accounts.filter(({ type }) => type === "debt"),
    accounts.filter(({ type }) => type !== "debt"),
  ];
  return [
    make("div.column", headline(home), month(home), list("due", home.due, due)),
    make(
      "div.column",
      list("budgets", home.budgets, budget),
      list("accounts", held, account),
      list("debts", debts, account),
      list("goals", home.goals, goal),
      worth(home),
    ),
  ];
}

function headline({ left, held, advice }) {
  const isOver = left.length && left.every(isBelowZero);
  const [first, ...others] = isOver ? left.map(unsigned) : left.length ? left : held;
  if (!first) return null;
  return make(
    "section.card.headline",
    make("h2", say(isOver ? "over_budget" : left.length ? "left" : "held")),
    figure(first, "large"),
    others.length && make("p", `+ ${texts(others)}`),
    (left.length ? advice : [say("set_a_budget")]).map((line) => make("p", line.replace(/(?<=\d) /g, "\u00a0"))),
  );
}

function month({ this_month: now, last_month: before, income }) {
  const { from, to } = now;
  const [spent, ...abroad] = now.spent;
  const key = (kind, name, monies) =>
    make(`p.key.${kind}`, make("span", say(name)), make("span.figure", texts(monies)));
  return card(
    say("spent_this_month"),
    make(
      "a.total",
      { href: entriesAt({ from, to, kinds: "expense" }) },
      figure(spent, "large"),
      abroad.length && ` + ${texts(abroad)}`,
    ),
    lines(
      [
        [0, ...now.running],
        [0, ...before.running],
      ],
      { steps: Math.max(now.days, before.days) + 1, label: say("against_last") },
    ),
    key("before", "last_month_so_far", before.so_far),
    key("whole", "last_month_whole", before.spent),
    income.length && key("income", "income_this_month", income),
  );
}

function account({ id, name, type, balance, digits, credit_limit, due_day }) {
  const isOwed = isBelowZero(balance);
  const details =
    type === "debt"
      ? [say(isOwed ? "you_owe" : "owes_you")]
      : [
          digits && `\u2066••${digits}\u2069`,
          credit_limit && say("limit", credit_limit),
          due_day && say("due_day", { due_day }),
        ];
  const end = figure(type === "debt" ? unsigned(balance) : balance, isOwed ? "owed" : "");
  return row(
    "a",
    { href: entriesAt({ account_id: id }) },
    { mark: icon(type), title: name, detail: details.filter(Boolean).join(" · "), end },
  );
}

function due({ name, kind, amount, date }) {
  const day = date < view.book.today ? make("span.owed", say("late", { day: dayName(date) })) : dayName(date);
  const detail = [day, ["card", "instalment"].includes(kind) && ` · ${say(`due.${kind}`)}`];
  return row("div", {}, { title: name, detail, end: figure(amount, kind === "income" ? "in" : "") });
}

function budget({ category, tag, amount, spent, left, percent, tight }) {
  const isOver = isBelowZero(left);
  return row(
    "a",
    { href: entriesAt({ ...view.book.periods.this_month, kinds: "expense", categories: category, tags: tag }) },
    {
      title: tag ? `#${tag}` : category ? parts.categoryLabel(category) : say("everything"),
      detail: say("part_of", { part: spent.text, whole: amount.text }),
      end: make(isOver ? "span.owed" : "span", say(isOver ? "over_by" : "left_of", unsigned(left))),
      under: meter(percent, isOver ? "over" : tight ? "tight" : "fine"),
    },
  );
}

function goal({ name, amount, saved, percent, deadline }) {
  const detail = [
    say("part_of", { part: saved.text, whole: amount.text }),
    deadline && dated(deadline, { month: "short", year: "numeric" }),
  ]
    .filter(Boolean)
    .join(" · ");
  return row(
    "div",
    {},
    { title: name, detail, end: number(percent / 100, { style: "percent" }), under: meter(percent) },
  );
}

function worth({ net_worth: [own, ...others] }) {
  const total = make(
    "a.total",
    { href: "#reports?by=worth" },
    figure(own, "large"),
    others.length && ` + ${texts(others)}`,
  );
  return card(say("worth"), total, others.length && make("p.faint", say("no_rate")));
}
