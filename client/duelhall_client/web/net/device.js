// What the player's list of devices calls this one. The first that fits counts, since each imitates those after it.

const BROWSERS = { Edge: /Edg/, Opera: /OPR/, "Samsung Internet": /SamsungBrowser/, Firefox: /Firefox|FxiOS/, Chrome: /Chrom|CriOS/, Safari: /Safari/ };
const SYSTEMS = { iPhone: /iPhone/, iPad: /iPad/, Android: /Android/, ChromeOS: /CrOS/, Windows: /Windows/, macOS: /Macintosh/, Linux: /Linux/ };

/** @param {Record<string, RegExp>} names */
const named = (names) => Object.keys(names).find((name) => names[name].test(navigator.userAgent));

export function deviceLabel() {
  const system = named(SYSTEMS) === "macOS" && navigator.maxTouchPoints > 1 ? "iPad" : named(SYSTEMS); // which says that it is a Mac
  return [named(BROWSERS) ?? "A browser", system].filter(Boolean).join(" on ");
}
