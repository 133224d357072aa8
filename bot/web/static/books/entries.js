// The register: entries by day, a page at a time.

import { make } from "../dom.js";
import { counted, say } from "../words.js";
import { get } from "./api.js";
import { openEntry } from "./entry.js";
import { chips } from "./filters.js";
import * as parts from "./parts.js";
import { accountOf, categoryLabel, changed, figure, icon, row, texts, view } from "./parts.js";
import { isSelected, isSelecting, startSelecting, toggle } from "./selection.js";

const [PAGE, MOST] = [60, 500];

let loaded = 0;

/** In place, it loads as many as were there, so the list stays where it was. */
export async function entriesScreen(inPlace) {
  const { query } = view;
  const first = await get(
    "entries",
    changed(query, { limit: inPlace ? Math.min(Math.max(loaded, PAGE), MOST) : PAGE }),
  );
  loaded = 0;
  if (!first.entries.length) return [chips(), parts.emptyState("nothing_found", "try_other_filters")];
  const [list, end] = [make("div", { id: "days" }), make("div.more")];
  const watcher = new IntersectionObserver(more, { rootMargin: "800px", root: document.getElementById("screen") });
  let next;

  function append(page) {
    for (const entry of page.entries) dayOf(list, entry.date, page.spent_by_day).append(entryRow(entry));
    loaded += page.entries.length;
    next = page.next;
    if (next) watcher.observe(end);
  }

  async function more(sightings) {
    if (!sightings.at(-1).isIntersecting) return;
    watcher.disconnect();
    end.replaceChildren();
    try {
      const page = await get("entries", changed(query, { after: next, limit: PAGE }));
      if (list.isConnected) append(page);
    } catch (error) {
      end.append(make("p", error.message), make("button", { onclick: () => watcher.observe(end) }, say("retry")));
    }
  }

  append(first);
  const select = make("button.quiet", { id: "select", onclick: startSelecting }, say("select"));
  return [chips(), make("div.summary", summary(query), select), list, end];
}

/** It comes after the list, which need not wait for a sum of the whole book. */
function summary(query) {
  if (!query.size) return make("p", say("all_entries"));
  const line = make("p");
  const kinds = query.getAll("kinds");
  const side = kinds.length === 1 && kinds[0] !== "expense" ? "total" : "spent";
  get("report", query).then(
    ({ totals, count }) =>
      totals.length && line.append(make("b", say(side, { text: texts(totals) })), ` · ${counted(count)}`),
    () => {},
  );
  return line;
}

function dayOf(list, day, spentByDay) {
  if (list.lastChild?.dataset.day !== day) {
    const heading = make("h2", parts.dayName(day, { weekday: "long" }), make("span", texts(spentByDay[day] ?? [])));
    list.appendChild(make("section.day", heading, make("div.card"))).dataset.day = day;
  }
  return list.lastChild.lastChild;
}

function entryRow(entry) {
  const onclick = ({ currentTarget }) => (isSelecting() ? toggle(currentTarget) : openEntry(entry.id));
  const element = row("button", { id: `entry-${entry.id}`, value: entry.id, onclick }, described(entry));
  if (isSelecting()) element.ariaPressed = isSelected(element);
  return element;
}

function described({ kind, category, note, payee, tags, amount, received, source_id, target_id }) {
  const what = category ? categoryLabel(category) : say(`kind.${kind}`);
  const title = note || payee || what;
  const sides = [source_id, target_id].filter(Boolean).map((id) => `\u2068${accountOf(id)?.name ?? ""}\u2069`);
  const unsaid = (words) => words && !title.toLowerCase().includes(words.toLowerCase()) && `\u2068${words}\u2069`;
  const details = [
    unsaid(payee),
    category && title !== what && what,
    sides.join(say("arrow")),
    ...tags.map((tag) => unsaid(`#${tag}`)),
  ];
  const side = ["income", "refund"].includes(kind) ? "in" : kind === "expense" ? "" : "moved";
  return {
    mark: icon(category ?? kind),
    title,
    detail: details.filter(Boolean).join(" · "),
    end: [figure(amount, side), received && figure(received, "moved")],
  };
}
