// What the browser keeps. Where it refuses to (private windows, a full disk), it lasts as long as the page.

import { ROOT } from "./address.js";

const PREFIX = `duel:1:${ROOT.pathname}:`;

/** @param {() => Storage} area */
function shelf(area) {
  /** @type {Map<string, string>} */
  const fallback = new Map();
  return {
    /** @param {string} key */
    get(key) {
      try {
        return fallback.get(key) ?? area().getItem(PREFIX + key) ?? "";
      } catch {
        return "";
      }
    },
    /** An empty value removes the key. @param {string} key @param {string} value */
    set(key, value) {
      try {
        if (value) area().setItem(PREFIX + key, value);
        else area().removeItem(PREFIX + key);
        fallback.delete(key);
      } catch {
        fallback.set(key, value);
      }
    },
    /** What follows `start` in each key that has it. @param {string} start */
    keysAfter(start) {
      const keys = [...fallback.keys()];
      try {
        keys.push(...Object.keys(area()).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [])));
      } catch {
        // The fallback has them all.
      }
      return [...new Set(keys)].filter((key) => key.startsWith(start) && this.get(key)).map((key) => key.slice(start.length));
    },
  };
}

export const lasting = shelf(() => localStorage);
export const thisTab = shelf(() => sessionStorage);
