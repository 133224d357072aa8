// Which entries a screen shows: the filters as chips, the sheet that sets them, and the export of what they give.

import { make } from "../dom.js";
import { dated, monthName, say } from "../words.js";
import { call, caller } from "./api.js";
import { accountOf, categoryLabel, changed, view } from "./parts.js";
import {
  accountOptions,
  amountInput,
  attempt,
  categoryOptions,
  choice,
  field,
  input,
  openSheet,
  pair,
  plainAmount,
  toast,
} from "./sheets.js";

const KINDS = ["expense", "income", "transfer", "loan", "refund"];
const LABELS = {
  kinds: (kind) => (KINDS.includes(kind) ? say(`kind.${kind}`) : kind),
  categories: categoryLabel,
  account_id: (id) => accountOf(id)?.name ?? id,
  tags: (tag) => `#${tag}`,
  payee: (payee) => payee || say("no_payee"),
  above: (text) => say("above", { text }),
  below: (text) => say("below", { text }),
};

/** A report of no period is of its usual one. */
export function filterShown() {
  if (view.name !== "reports") return view.query;
  const { this_month, twelve_months } = view.book.periods;
  const usual =
    view.query.has("from") || view.query.has("to") ? {} : view.query.get("by") === "month" ? twelve_months : this_month;
  return changed(view.query, {
    by: null,
    ever: null,
    kinds: view.query.get("kinds") ?? "expense",
    ...(view.query.has("ever") ? {} : usual),
  });
}

export function periodName(from, to) {
  const named = Object.entries(view.book.periods).find(([, days]) => days.from === from && days.to === to);
  if (named) return say(named[0]);
  const day = (one) => (one ? dated(one, { day: "numeric", month: "short", year: "numeric" }) : "…");
  if (from && to && from <= to) return monthName({ from, to });
  return from || to ? `${day(from)} – ${day(to)}` : say("all_time");
}

export function chips(apartFrom = []) {
  const chip = (label, href) => make("a.chip", { href, ariaLabel: say("remove", { label }) }, make("bdi", label));
  const [from, to] = ["from", "to"].map((name) => view.query.get(name));
  const others = [...view.query].filter(([name]) => !["from", "to", "search", ...apartFrom].includes(name));
  const all = others.map(([name, value]) => {
    const [rest, plain] = [new URLSearchParams(view.query), name.replace(/^not_/, "")];
    const label = Object.hasOwn(LABELS, plain) ? LABELS[plain](value) : value;
    rest.delete(name, value);
    return chip(plain === name ? label : say("without", { label }), `#${view.name}?${rest}`);
  });
  if ((from || to) && !apartFrom.includes("from"))
    all.unshift(chip(periodName(from, to), view.address({ from: null, to: null })));
  return all.length && make("div.chips", all);
}

export function offerFilters() {
  const now = Object.fromEntries(filterShown());
  const pick = (name, options) => choice(name, [["", say("any")], ...options], now[name]);
  const bound = (name) => Object.assign(amountInput(name, now[name]), { required: false });
  const [from, to] = ["from", "to"].map((name) => input(name, now[name], { type: "date" }));
  const preset = ([name, days]) =>
    make("button", { type: "button", onclick: () => ([from.value, to.value] = [days.from, days.to]) }, say(name));
  const fields = [
    make("div.chips", Object.entries({ ...view.book.periods, all_time: { from: "", to: "" } }).map(preset)),
    pair(field("from", from), field("to", to)),
    pair(
      field(
        "kind",
        pick(
          "kinds",
          KINDS.map((kind) => [kind, LABELS.kinds(kind)]),
        ),
      ),
      field("category", pick("categories", categoryOptions("expense", "income"))),
    ),
    pair(
      field(
        "account",
        pick(
          "account_id",
          accountOptions(() => true),
        ),
      ),
      field("tag", input("tags", now.tags, { maxLength: 60 })),
    ),
    pair(field("more_than", bound("above")), field("less_than", bound("below"))),
  ];
  openSheet(say("filters"), fields, {
    action: "show",
    submit(form) {
      const touched = [...form].filter(([name, value]) => ["from", "to"].includes(name) || value !== (now[name] ?? ""));
      const changes = Object.fromEntries(
        touched.map(([name, value]) => [name, ["above", "below"].includes(name) ? plainAmount(value) : value.trim()]),
      );
      location.hash = view.address({ ...changes, ever: view.name === "reports" && !from.value && !to.value && 1 });
    },
  });
}

export function offerExport() {
  const format = (name, label) => make("button", { type: "button", onclick: () => attempt(() => save(name)) }, label);
  openSheet(say("export"), [make("p.faint", say(caller.isInTelegram ? "export_to_chat" : "export_what"))], {
    others: [format("xlsx", "Excel"), format("csv", "CSV")],
  });
}

async function save(format) {
  const response = await call(caller.isInTelegram ? "POST" : "GET", `export?${changed(filterShown(), { format })}`);
  if (caller.isInTelegram) return toast((await response.json()).text);
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download: `daftar-${view.book.today}.${format}` }).click();
  URL.revokeObjectURL(href);
}
