// What the browser keeps. Where it refuses to (private windows, a full disk), it lasts as long as the page.

export const ROOT = new URL("..", import.meta.url);

/** @param {() => Storage} area */
function shelf(area) {
  /** @type {Map<string, string>} */
  const fallback = new Map();
  /** @param {string} key */
  const named = (key) => `duel:1:${ROOT.pathname}:${key}`;
  return {
    /** @param {string} key */
    get(key) {
      try {
        return area().getItem(named(key)) ?? fallback.get(key) ?? "";
      } catch {
        return fallback.get(key) ?? "";
      }
    },
    /** @param {string} key @param {string} value */
    set(key, value) {
      try {
        area().setItem(named(key), value);
      } catch {
        fallback.set(key, value);
      }
    },
  };
}

export const lasting = shelf(() => localStorage);
export const thisTab = shelf(() => sessionStorage);
