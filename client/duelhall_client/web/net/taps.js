// What each cell does and would do, worked out from the legal actions, as in shared/duelhall_shared/taps.py.
/** @import { Item, Preview, Taps } from "../protocol" */

const PATH = /^((?:\d+,\d+ )*)(\d+,\d+)(?: (.+))?$/; // cells, the last cell, and words after it

/** @param {string[]} prefixes @param {string} action */
const longest = (prefixes, action) =>
  prefixes.reduce((best, one) => (one.length > best.length && action.startsWith(one) ? one : best), "");

/** @param {string[]} legal @param {Item[]} items @param {Record<string, string>} [own] @returns {Taps} */
export function cellTaps(legal, items, own) {
  const prefixes = items.map((item) => item.prefix ?? "");
  /** @type {Taps} */
  const taps = {};
  /** @type {Map<string, [string, string]>} by an action so far: what it was before its last cell, and that */
  const before = new Map();
  for (const action of legal) {
    let soFar = longest(prefixes, action);
    const [isPath, cells, last, words] = PATH.exec(action.slice(soFar.length)) ?? [];
    if (!isPath || (words && items.some((item) => item.action === action))) continue;
    for (const cell of (words ? cells + last : cells).split(" ").filter(Boolean)) {
      before.set(`${soFar}${cell} `, [soFar, cell]);
      soFar += `${cell} `;
    }
    (taps[soFar] ??= {})[words || last] = action;
  }
  for (const [longer, [soFar, cell]] of [...before].reverse()) {
    const [following, here] = [taps[longer], (taps[soFar] ??= {})];
    if (cell in here) following[""] = here[cell]; // the action may also end there
    const [first, ...others] = Object.keys(following);
    const isSettled = !others.length && !PATH.test(first);
    here[cell] = isSettled ? following[first] : longer;
    if (isSettled) delete taps[longer];
  }
  if (own) Object.assign((taps[""] ??= {}), own);
  return taps;
}

/** @param {Record<string, Preview>} previews @param {string[]} legal @param {string[]} rows */
export function previewsByAction(previews, legal, rows) {
  const prefixes = Object.keys(previews).filter((key) => key.endsWith(" "));
  const byAction = Object.fromEntries(Object.entries(previews).filter(([key]) => !key.endsWith(" ")));
  for (const action of legal) {
    const prefix = longest(prefixes, action);
    if (!prefix || action in byAction) continue;
    const { carried, ...preview } = previews[prefix];
    const [row, column] = action.slice(prefix.length).split(/[, ]/).map(Number);
    byAction[action] = carried ? { ...preview, mark: rows[row - 1][column - 1] } : preview;
  }
  return byAction;
}
