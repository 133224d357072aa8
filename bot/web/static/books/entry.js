// One entry: the message that made it, and changing, splitting or deleting it.

import { make } from "../dom.js";
import { directionOf, say } from "../words.js";
import { get } from "./api.js";
import { accountOf, categoryLabel, figure, icon, row, view } from "./parts.js";
import * as sheets from "./sheets.js";
import {
  amountInput,
  attempt,
  categoryOptions,
  change,
  choice,
  field,
  input,
  listed,
  openSheet,
  pair,
  plainAmount,
} from "./sheets.js";

export async function openEntry(id) {
  const entry = await get(`entries/${id}`).catch((error) => sheets.toast(error.message));
  if (!entry || !view.book) return;
  const button = (name, label, onclick) => make(name, { type: "button", onclick }, say(label));
  const canSplit = entry.kind === "expense" && !entry.role && !entry.shared && accountOf(entry.source_id)?.open;
  const before = valuesOf(entry);
  openSheet(
    [icon(entry.category ?? entry.kind), say(`kind.${entry.kind}`)],
    [origin(entry), ...fields(entry, before), partsOf(entry)],
    {
      action: "save",
      submit: (form) => save(entry, before, form),
      others: [
        button("button.danger", "delete", () => attempt(() => change("DELETE", `entries/${id}`))),
        canSplit && button("button", "split", () => splitByCategory(entry)),
      ],
    },
  );
}

function origin({ message, origin }) {
  const source = say(message && origin === "typed" ? "you_wrote" : `origin.${origin}`);
  return make(
    "figure",
    make("figcaption", source),
    message && make("blockquote", { dir: directionOf(message) }, message),
  );
}

function valuesOf({ kind, shared, total, amount, source_id, target_id, tags, date, category, note, payee }) {
  const [own, other] = [source_id, target_id].filter((id) => accountOf(id)?.open);
  const accounts = { account_id: own, to_account_id: kind === "loan" ? undefined : other };
  return {
    amount: (shared ? total : amount).amount.replace(/\.0+$/, ""),
    tags: tags.join(" "),
    date,
    category,
    note,
    payee: payee ?? "",
    ...accounts,
  };
}

function fields({ kind, shared, amount, role }, values) {
  const accounts = (name) => {
    const { currency } = accountOf(values[name]).balance;
    return choice(
      name,
      sheets.accountOptions((one) => one.open && one.balance.currency === currency),
      values[name],
    );
  };
  const sum = field(shared ? "whole_bill" : "amount", amountInput("amount", values.amount));
  sum.firstChild.append(` (${amount.currency})`);
  const hasOneSide = !values.to_account_id;
  return [
    pair(sum, field("date", input("date", values.date, { type: "date", required: true, max: view.book.today }))),
    field("note", input("note", values.note, { maxLength: 1000, dir: directionOf(values.note) })),
    pair(
      values.category &&
        field(
          "category",
          choice("category", categoryOptions(kind === "income" ? "income" : "expense"), values.category),
        ),
      values.account_id &&
        !["share", "settlement"].includes(role) &&
        field(hasOneSide ? "account" : "from", accounts("account_id")),
      values.to_account_id && field("to", accounts("to_account_id")),
    ),
    pair(
      values.category && field("payee", input("payee", values.payee, { maxLength: 60 })),
      field("tags", input("tags", values.tags)),
    ),
  ];
}

function partsOf({ parts }) {
  const title = ({ category, source_id, target_id }) =>
    category
      ? categoryLabel(category)
      : [source_id, target_id].map(accountOf).find((one) => one?.type === "debt")?.name;
  return (
    parts.length > 1 &&
    make(
      "div.parts",
      parts.map((part) => row("div", {}, { title: title(part), end: figure(part.amount) })),
    )
  );
}

/** Only what was touched is sent, so a change made meanwhile in the chat stays. */
async function save(entry, before, form) {
  const isTouched = ([name, value]) => value !== `${before[name]}`.replaceAll("\n", "");
  const { tags, amount, ...changes } = Object.fromEntries([...form].filter(isTouched));
  if (amount) changes.amount = plainAmount(amount);
  if (tags !== undefined) {
    const wanted = listed(tags)
      .map((tag) => tag.replace(/^#/, "").toLowerCase())
      .filter(Boolean);
    changes.add_tags = wanted;
    changes.drop_tags = entry.tags.filter((tag) => !wanted.includes(tag));
  }
  if (Object.keys(changes).length) await change("PATCH", `entries/${entry.id}`, changes);
}

function ways(entry, current) {
  const way = (label, open) =>
    make("button", { type: "button", ariaPressed: open === current, onclick: () => open(entry) }, say(label));
  return make("div.segments", way("by_category", splitByCategory), way("with_people", splitWithPeople));
}

function splitByCategory(entry) {
  const others = categoryOptions("expense").filter(([name]) => name !== entry.category);
  const part = () => pair(field("amount", amountInput("amount")), field("category", choice("category", others)));
  const extra = () => {
    another.before(part());
    another.previousSibling.querySelector("input").required = false;
  };
  const another = make("button.quiet", { type: "button", onclick: extra }, say("another_part"));
  const advice = make("p.faint", say("rest_stays", { category: categoryLabel(entry.category) }));
  openSheet(say("split_of", entry.amount), [ways(entry, splitByCategory), advice, part(), another], {
    action: "split",
    submit(form) {
      const parts = form
        .getAll("amount")
        .map((amount, at) => ({ amount: plainAmount(amount), category: form.getAll("category")[at] }));
      return change("POST", `entries/${entry.id}/split`, { parts: parts.filter(({ amount }) => amount) });
    },
  });
}

function splitWithPeople(entry) {
  const fields = [
    ways(entry, splitWithPeople),
    make("p.faint", say("shared_equally")),
    field("people", input("people", "", { required: true })),
  ];
  openSheet(say("split_of", entry.amount), fields, {
    action: "split",
    submit: (form) => change("POST", `entries/${entry.id}/split`, { people: listed(form.get("people"), /[,،]/) }),
  });
}
