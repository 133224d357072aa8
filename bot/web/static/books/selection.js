// Selecting many entries, to change or delete them as one action.

import { $, make } from "../dom.js";
import { number, say } from "../words.js";
import { accountOptions, attempt, categoryOptions, change, choice, field, input, listed, openSheet } from "./sheets.js";

const ASK_ABOVE = 5;

const selected = new Set();
const rows = () => [...document.querySelectorAll("#days .row")];

export const isSelecting = () => !$("selection").hidden;
export const isSelected = (row) => selected.has(row.value);

export function toggle(row) {
  if (!selected.delete(row.value)) selected.add(row.value);
  row.ariaPressed = isSelected(row);
  drawBar();
}

export function startSelecting() {
  $("selection").hidden = false;
  for (const row of rows()) row.ariaPressed = isSelected(row);
  drawBar();
  rows()[0].focus({ preventScroll: true });
}

export function stopSelecting() {
  selected.clear();
  $("selection").hidden = true;
  for (const row of rows()) row.ariaPressed = null;
}

function selectListed() {
  for (const row of rows()) selected.add(row.value);
  startSelecting();
}

function drawBar() {
  const act = (label, onclick, name = "button") => make(name, { onclick, disabled: !selected.size }, say(label));
  const quiet = (label, onclick) => make("button.quiet", { onclick }, say(label));
  $("selection").replaceChildren(
    make("div", make("b", count()), quiet("select_listed", selectListed), quiet("cancel", stopSelecting)),
    make("div", act("category", refile), act("tag", tag), act("move", move), act("delete", remove, "button.danger")),
  );
}

const count = () => say("selected", { count: number(selected.size) });

async function apply(method, path, changes) {
  await change(method, path, { ids: [...selected], ...changes });
  stopSelecting();
}

function ask(label, control, changesOf) {
  const submit = (form) => apply("PATCH", "entries", changesOf(form.get(control.name)));
  openSheet(count(), [field(label, control)], { action: "save", submit });
}

const refile = () =>
  ask("category", choice("category", categoryOptions("expense", "income")), (category) => ({ category }));
const tag = () => ask("tags", input("tags", "", { required: true }), (tags) => ({ add_tags: listed(tags) }));
const move = () =>
  ask(
    "account",
    choice(
      "account",
      accountOptions(({ open }) => open),
    ),
    (account_id) => ({ account_id }),
  );

function remove() {
  const submit = () => apply("POST", "entries/delete");
  if (selected.size > ASK_ABOVE) openSheet(count(), [make("p", say("sure_to_delete"))], { action: "delete", submit });
  else attempt(submit);
}
