// Shows the screen that the address names: #entries?categories=food.

import { $, make } from "../dom.js";
import { language, say, speak } from "../words.js";
import { Refusal, caller, get } from "./api.js";
import { entriesScreen } from "./entries.js";
import { offerExport, offerFilters } from "./filters.js";
import { homeScreen } from "./home.js";
import { emptyState, view } from "./parts.js";
import { reportsScreen } from "./reports.js";
import { stopSelecting } from "./selection.js";

const SCREENS = { home: homeScreen, entries: entriesScreen, reports: reportsScreen };
const SIDE_BY_SIDE = matchMedia("(width >= 56rem)");
const TYPING_PAUSE = 250;

let showing = 0;
let typing;

async function show({ inPlace = false } = {}) {
  const [asked, query] = location.hash.slice(1).split(/\?(.*)/);
  const isChat = !caller.isInTelegram && !Object.hasOwn(SCREENS, asked);
  if (!isChat)
    Object.assign(view, { name: Object.hasOwn(SCREENS, asked) ? asked : "home", query: new URLSearchParams(query) });
  markTabs(isChat);
  const mine = ++showing;
  if (!caller.authorization || (isChat && !SIDE_BY_SIDE.matches)) return void (view.book = null);
  $("screen").ariaBusy = true;
  const parts = await drawn(inPlace).catch((error) => mine === showing && trouble(error));
  if (mine !== showing) return;
  const [focused, top] = [
    $("screen").contains(document.activeElement) && document.activeElement.id,
    $("screen").scrollTop,
  ];
  $("tools").hidden = view.name === "home" || !view.book?.accounts.length;
  if (document.activeElement !== $("search")) $("search").value = view.query.get("search") ?? "";
  $("screen").replaceChildren(...parts.filter(Boolean));
  Object.assign($("screen"), { className: view.name, ariaBusy: false, scrollTop: inPlace ? top : 0 });
  if (focused !== false) ($(focused) ?? $("screen")).focus({ preventScroll: true });
}

async function drawn(inPlace) {
  if (inPlace || !view.book) {
    const asking = caller.authorization;
    let book = await get("book");
    if (caller.isInTelegram && book.language !== language()) {
      speak(book.language);
      book = await get("book");
    }
    if (asking !== caller.authorization) return [];
    if (!view.book) $("screen").replaceChildren(); // it may still say that there are no books
    view.book = book;
  }
  return view.book.accounts.length ? SCREENS[view.name](inPlace) : [emptyState("no_books", "no_books_yet")];
}

function trouble(error) {
  if (!(error instanceof Refusal)) throw error;
  if (["no_books", "expired", "private"].includes(error.code)) view.book = null;
  if (error.code === "no_books") return [emptyState("no_books", "no_books_yet")];
  const again = error.code === "offline" && make("button", { onclick: refreshBooks }, say("retry"));
  return [make("div.empty", make("p", { role: "alert" }, error.message), again)];
}

function markTabs(isChat) {
  document.body.classList.toggle("chatting", isChat);
  const current = isChat && !SIDE_BY_SIDE.matches ? "chat" : view.name;
  for (const tab of $("tabs").children) tab.ariaCurrent = tab.hash === `#${current}` ? "page" : null;
}

export const refreshBooks = () => show({ inPlace: true });

/** Nothing of them stays on the page. */
export function closeBooks() {
  showing++;
  Object.assign(view, { book: null, name: "home", query: new URLSearchParams() });
  stopSelecting();
  $("sheet").close();
  for (const id of ["screen", "toast", "sheet"]) $(id).replaceChildren();
  $("search").value = "";
  $("tools").hidden = true;
}

export function openBooks() {
  view.refresh = refreshBooks;
  addEventListener("hashchange", () => {
    stopSelecting();
    show();
  });
  document.addEventListener("visibilitychange", () => document.hidden || refreshBooks());
  $("search").oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      history.replaceState(history.state, "", view.address({ search: $("search").value.trim() }));
      stopSelecting();
      show();
    }, TYPING_PAUSE);
  };
  SIDE_BY_SIDE.onchange = refreshBooks;
  $("filter").onclick = offerFilters;
  $("export").onclick = offerExport;
  addEventListener("keydown", ({ code, ctrlKey, metaKey, target }) => {
    if (code === "KeyZ" && (ctrlKey || metaKey) && !target.matches("input, textarea"))
      $("toast").querySelector("button")?.click();
  });
  $("sheet").addEventListener("click", ({ target }) => target === $("sheet") && $("sheet").close());
  show();
}
