// The feature "once": a part that has a key is sent whole once, and by its key alone after that.

/** @type {Map<string, unknown>} */
const kept = new Map();

/** @param {string} _ @param {any} value */
function restore(_, value) {
  if (typeof value?.once !== "string" || !/^[0-9a-f]{16}\.\d+$/.test(value.once)) return value;
  if (Object.keys(value).length > 1) kept.set(value.once, value);
  return kept.get(value.once);
}

/** @param {string} text */
export const readFrame = (text) => JSON.parse(text, text.includes('"once":"') ? restore : undefined);
