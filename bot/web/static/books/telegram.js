// The Mini App. It speaks Telegram's few events itself, so that no outside script runs beside the books.

import { speak } from "../words.js";
import { caller } from "./api.js";
import { openBooks } from "./books.js";

const WEB_CLIENT = "https://web.telegram.org";
const COLOURS = {
  paper: "secondary_bg_color",
  card: "section_bg_color",
  ink: "text_color",
  faint: "hint_color",
  rule: "section_separator_color",
  accent: "link_color",
  mine: "button_color",
  "on-mine": "button_text_color",
  error: "destructive_text_color",
};

function tell(eventType, eventData = {}) {
  if (window.TelegramWebviewProxy) window.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  else if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), WEB_CLIENT);
}

function hear(eventType, eventData) {
  if (eventType === "theme_changed") paint(eventData.theme_params);
  if (eventType !== "back_button_pressed") return;
  const sheet = document.querySelector("dialog[open]");
  if (sheet) sheet.close();
  else if (history.length > 1) history.back();
  else location.hash = "home";
}

function paint(given) {
  if (!given?.bg_color) return;
  const theme = { section_bg_color: given.bg_color, secondary_bg_color: given.bg_color, ...given };
  const { style } = document.documentElement;
  for (const [ours, theirs] of Object.entries(COLOURS)) style.setProperty(`--${ours}`, theme[theirs] ?? "");
  style.colorScheme = parseInt(theme.bg_color.slice(3, 5), 16) < 128 ? "dark" : "light";
  tell("web_app_set_header_color", { color_key: "secondary_bg_color" });
}

export function openInTelegram() {
  // The address loses the signed data at once, and a reload finds it in the history's state.
  const launch = new URLSearchParams(history.state?.launch ?? location.hash.slice(1));
  const screen = history.state ? location.hash.slice(1) : (new URLSearchParams(location.search).get("open") ?? "home");
  const keep = (hash) => history.replaceState({ launch: `${launch}` }, "", `${location.pathname}${hash}`);
  const offerBack = () => tell("web_app_setup_back_button", { is_visible: location.hash !== "#home" });
  keep(`#${screen}`);
  addEventListener("hashchange", () => {
    keep(location.hash);
    offerBack();
  });
  window.Telegram = { WebView: { receiveEvent: hear } };
  addEventListener("message", ({ origin, data }) => {
    if (origin !== WEB_CLIENT) return;
    const { eventType, eventData } = JSON.parse(data);
    hear(eventType, eventData);
  });

  document.body.classList.add("in-telegram");
  Object.assign(caller, { authorization: `tma ${launch.get("tgWebAppData") ?? ""}`, isInTelegram: true });
  paint(JSON.parse(launch.get("tgWebAppThemeParams") ?? "{}"));
  speak();
  openBooks();
  tell("web_app_ready");
  tell("web_app_expand");
  tell("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  offerBack();
}
