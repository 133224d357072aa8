// The page's words, in the language that was last chosen or written.

import { $ } from "./dom.js";

const words = JSON.parse($("words").textContent);

export const direction = (language) => (language === "ar" ? "rtl" : "ltr");
export const language = () => document.documentElement.lang;
export const otherLanguage = () => Object.keys(words).find((name) => name !== language());
export const say = (key, values = {}) => words[language()][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
export const number = (value, options) => new Intl.NumberFormat(`${language()}-u-nu-latn`, options).format(value);

export function counted(count) {
  const form = `count.${new Intl.PluralRules(language()).select(count)}`;
  return say(form in words[language()] ? form : "count.other", { count: number(count) });
}

/** An ISO day has no time zone, so it is read and written in UTC. */
const dates = (options) =>
  new Intl.DateTimeFormat(language() === "en" ? "en-GB" : "ar-u-nu-latn", { timeZone: "UTC", ...options });

export const dated = (day, options) => dates(options).format(new Date(day));

/** A whole calendar month has its name. One that starts on payday has its days. */
export function monthName({ from, to }) {
  const [first, last] = [new Date(from), new Date(to)];
  const isWhole =
    from.endsWith("-01") && from.slice(0, 7) === to.slice(0, 7) && new Date(+last + 86_400_000).getUTCDate() === 1;
  return isWhole
    ? dated(from, { month: "long", year: "numeric" })
    : dates({ day: "numeric", month: "short", year: "numeric" }).formatRange(first, last);
}

/** By most of its words and not by its first, which may be a Latin name. A code such as CIB counts for neither. */
export function directionOf(text) {
  const [arabic, latin] = [/[ء-ي]{2,}/g, /[A-Z]?[a-z]{2,}/g].map((word) => text.match(word)?.length ?? 0);
  if (!arabic && !latin) return "auto";
  return arabic * (/^[^a-z]*[ء-ي]/.test(text) ? 4 : 1) >= latin ? "rtl" : "ltr";
}

export function setText(element, key) {
  element.dataset.text = key;
  element.textContent = say(key);
}

/** The first of those that the page has, or else the browser's. */
export function speak(wanted) {
  const lang = [wanted, ...navigator.languages.map((tag) => tag.slice(0, 2)), "en"].find((name) => name in words);
  Object.assign(document.documentElement, { lang, dir: direction(lang) });
  for (const element of document.querySelectorAll("[data-text]")) setText(element, element.dataset.text);
  for (const element of document.querySelectorAll("[data-label]")) element.ariaLabel = say(element.dataset.label);
  for (const field of [$("text"), $("search")]) field.placeholder = field.ariaLabel;
  const other = otherLanguage();
  Object.assign($("language"), { lang: other, textContent: words[other].language });
}
