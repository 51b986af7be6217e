// What the browser keeps. Where it refuses to (private windows, a full disk), it lasts as long as the page.

import { ROOT } from "./address.js";

const PREFIX = `duel:1:${ROOT.pathname}:`;

/** @param {"localStorage" | "sessionStorage"} name */
function shelf(name) {
  /** @type {Record<string, string>} */
  let stored = {};
  /** @type {Record<string, string>} */
  const refused = {};
  try {
    stored = window[name] ?? stored;
  } catch {
    // It is blocked altogether.
  }
  return {
    /** @param {string} key */
    get: (key) => refused[PREFIX + key] ?? stored[PREFIX + key] ?? "",
    /** An empty value removes the key. @param {string} key @param {string} value */
    set(key, value) {
      delete refused[PREFIX + key];
      try {
        if (value) stored[PREFIX + key] = value;
        else delete stored[PREFIX + key];
      } catch {
        refused[PREFIX + key] = value;
      }
    },
    /** What follows `start` in each key that has it. @param {string} start */
    keysAfter: (start) => Object.keys({ ...stored, ...refused }).flatMap((key) => (key.startsWith(PREFIX + start) ? key.slice((PREFIX + start).length) : [])),
  };
}

export const lasting = shelf("localStorage");
export const thisTab = shelf("sessionStorage");
