// Charts. Their figures come from the API; only their shapes are worked out here.

import { make, shape } from "../dom.js";
import { monthName, number } from "../words.js";

const [WIDTH, HEIGHT] = [300, 100];

/** The first of the series is the one that matters. All are drawn over `steps` places. */
export function lines(series, { steps, label, fromZero = true }) {
  const all = [...series.flat().map(Number), ...(fromZero ? [0] : [])];
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const x = (step) => (WIDTH * step) / Math.max(steps - 1, 1);
  const y = (value) => HEIGHT - 8 - ((HEIGHT - 16) * (value - low)) / (high - low || 1);
  const [main, ...others] = series.map(
    (values) => `M${values.map((value, step) => `${x(step)} ${y(value)}`).join("L")}`,
  );
  const last = series[0].length - 1;
  return shape(
    "svg",
    {
      class: "lines",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": label,
    },
    ...others.map((d) => shape("path", { class: "before", d })),
    shape("path", { class: "area", d: `${main}V${HEIGHT}H0Z` }),
    shape("path", { d: main }),
    shape("path", { class: "dot", d: `M${x(last)} ${y(series[0][last])}h0` }),
  );
}

/** Each is { days, money, href }. */
export function columns(months) {
  const high = Math.max(...months.map(({ money }) => Number(money.amount)), 1);
  const column = ({ days, money, href }) => {
    const name = `${monthName(days)}: ${money.text}`;
    const bar = make("i", make("small", number(money.amount, { notation: "compact" })));
    bar.style.height = `${(100 * Math.max(money.amount, 0)) / high}%`;
    return make("a", { href, title: name, ariaLabel: name }, make("span", bar), number(Number(days.from.slice(5, 7))));
  };
  return make("div.columns", months.map(column));
}
