// Reports: by category, shop, tag or month, and net worth over time. Each bar leads to its entries.

import { make } from "../dom.js";
import { counted, dated, monthName, number, say } from "../words.js";
import { get } from "./api.js";
import { columns, lines } from "./charts.js";
import { chips, filterShown, offerFilters, periodName } from "./filters.js";
import { card, changed, dayName, emptyState, entriesAt, figure, icon, meter, row, texts, view } from "./parts.js";

const WAYS = ["category", "payee", "tag", "month", "worth"];
const MOST_ROWS = 30;
const MOST_COLUMNS = 12;

const link = (label, isCurrent, changes, id) =>
  make("a", { id, href: view.address(changes), ariaCurrent: isCurrent || null }, label);

export async function reportsScreen() {
  const by = WAYS.find((way) => way === view.query.get("by")) ?? "category";
  const ways = make(
    "nav.segments",
    { ariaLabel: say("reports") },
    WAYS.map((way) => link(say(`by.${way}`), way === by, { by: way }, `by-${way}`)),
  );
  if (by === "worth") return [ways, await worth()];
  const filter = filterShown();
  const { totals, rows } = await get("report", changed(filter, { by, limit: by === "month" ? null : MOST_ROWS }));
  const side = (kind) => link(say(`side.${kind}`), filter.get("kinds") === kind, { kinds: kind }, `side-${kind}`);
  const controls = make("div.controls", period(filter), make("div.segments", side("expense"), side("income")));
  const cards = totals.map((total) =>
    report(
      by,
      total,
      rows.filter(({ amount }) => amount.currency === total.currency),
      filter,
    ),
  );
  const nothing = !rows.length && emptyState("nothing_found", by === "tag" ? "how_to_tag" : "try_other_filters");
  return [
    ways,
    controls,
    chips(["by", "ever", "from", ...(["expense", "income"].includes(filter.get("kinds")) ? ["kinds"] : [])]),
    ...(nothing ? [nothing] : cards),
  ];
}

function period(filter) {
  const [from, to] = [filter.get("from"), filter.get("to")];
  const at = view.book.months.findIndex((month) => month.from === from && month.to === to);
  const step = (month, label, mark) =>
    at >= 0 && make("a.step", { id: label, ariaLabel: say(label), ...(month && { href: view.address(month) }) }, mark);
  const [earlier, later] = [view.book.months[at + 1], view.book.months[at - 1]];
  return make(
    "div.period",
    step(earlier, "earlier", "‹"),
    make("button.quiet", { onclick: offerFilters }, periodName(from, to)),
    step(later, "later", "›"),
  );
}

function report(by, total, rows, filter) {
  const isOneCurrency = view.book.accounts.every(({ balance }) => balance.currency === total.currency);
  const href = (narrower) =>
    `#entries?${changed(filter, { ...narrower, ...(isOneCurrency ? {} : { currency: total.currency }) })}`;
  const high = Math.max(...rows.map(({ amount }) => Number(amount.amount)));
  const bar = ({ label, amount, count, filter: narrower }) =>
    row(
      "a",
      { href: href(narrower) },
      {
        mark: by === "category" && icon(narrower.categories),
        title: by === "month" ? monthName(narrower) : label || say("no_payee"),
        detail: [counted(count), total.amount > 0 && number(amount.amount / total.amount, { style: "percent" })]
          .filter(Boolean)
          .join(" · "),
        end: figure(amount),
        under: meter((100 * amount.amount) / high),
      },
    );
  const months =
    by === "month" &&
    rows.slice(-MOST_COLUMNS).map((one) => ({ days: one.filter, money: one.amount, href: href(one.filter) }));
  const isCut = !months && rows.length === MOST_ROWS;
  const heading = say(filter.get("kinds") === "expense" ? "side.expense" : "sum");
  return card(
    heading,
    make("a.total", { href: href({}) }, figure(total, "large")),
    months && columns(months),
    (months ? rows.toReversed() : rows).map(bar),
    isCut && make("p.faint", say("largest_only")),
  );
}

async function worth() {
  const { months } = await get("net-worth");
  const [own, ...others] = months.at(-1).worth;
  const line = ({ from, to, worth }) =>
    row(
      "a",
      { href: entriesAt({ from, to }) },
      {
        title: dayName(to < view.book.today ? to : view.book.today, { weekday: false }),
        end: make("span.figure", texts(worth)),
      },
    );
  const ends = [months[0], months.at(-1)].map(({ to }) => make("bdi", dated(to, { month: "short", year: "numeric" })));
  return card(
    say("worth"),
    make("p.total", figure(own, "large"), others.length && ` + ${texts(others)}`),
    lines([months.map(({ worth }) => worth[0].amount)], { steps: months.length, label: say("worth"), fromZero: false }),
    make("p.axis", ends),
    months.toReversed().map(line),
    make("p.faint", say(others.length ? "no_rate" : "at_todays_rates")),
  );
}
