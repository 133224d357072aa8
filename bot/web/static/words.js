// The page's words, in the language that was last chosen or written.

const words = JSON.parse(document.getElementById("words").textContent);

export const direction = (language) => (language === "ar" ? "rtl" : "ltr");
export const language = () => document.documentElement.lang;
export const otherLanguage = () => Object.keys(words).find((name) => name !== language());
export const say = (key, lang = language()) => words[lang][key];

export function setText(element, key) {
  element.dataset.text = key;
  element.textContent = say(key);
}

export function speak(lang) {
  Object.assign(document.documentElement, { lang, dir: direction(lang) });
  localStorage.language = lang;
  for (const element of document.querySelectorAll("[data-text]")) setText(element, element.dataset.text);
  for (const element of document.querySelectorAll("[data-label]")) element.ariaLabel = say(element.dataset.label);
  document.getElementById("text").placeholder = say("message");
  const other = otherLanguage();
  Object.assign(document.getElementById("language"), { lang: other, textContent: say("language", other) });
}

speak([localStorage.language, ...navigator.languages.map((tag) => tag.slice(0, 2)), "en"].find((name) => name in words));
