// The feature "once": whole frames, from what the server sends and what came before on the connection.
// rebuilding.py does the same for the terminal.
/** @import { Reply, View } from "../protocol" */

import { cellTaps, previewsByAction } from "./taps.js";

const IN_EVERY_VIEW = ["code", "game", "seq", "phase", "awaiting", "turn", "you", "to_move", "rows", "legal", "result"];
const OF_THE_FRAME = ["notes", "calls", "call_count", "now", "more", "id"];

/** @param {unknown} value */
const isEmpty = (value) => !value || (Array.isArray(value) && !value.length);

/** For one connection. */
export class Rebuilder {
  /** @type {Map<string, unknown>} */
  #parts = new Map();
  /** @type {Record<string, any>} */
  #view = {};
  /** @type {unknown[]} */
  #numbered = [];

  /** @param {string} text @returns {Reply} */
  whole(text) {
    const frame = JSON.parse(text);
    if (text.includes('"once":"')) this.#restore(frame);
    return frame.type === "view" && "kept" in frame ? this.#wholeView(frame) : frame;
  }

  /** With all that is inside it. A reviver for JSON.parse takes several times as long. @param {Record<string, any>} part */
  #restore(part) {
    for (const key in part) if (part[key] && typeof part[key] === "object") part[key] = this.#restore(part[key]);
    if (typeof part.once !== "string" || !/^[\w-]{8}\.\d+$/.test(part.once)) return part;
    if (!this.#parts.has(part.once)) this.#parts.set(part.once, part);
    return this.#parts.get(part.once);
  }

  /** @param {unknown} part */
  #recall = (part) => {
    if (typeof part === "number") return this.#numbered[part];
    return Array.isArray(part) && typeof part[0] === "number" ? (this.#numbered[part[0]] = part[1]) : part;
  };

  /** In the order of recent_parts.py. @param {Record<string, any>} changes */
  #recallAll(changes) {
    const holders = [changes.board, ...(changes.panels ?? []), changes.window, changes];
    for (const { cue } of changes.notes ?? []) holders.push(cue?.board, cue);
    for (const holder of holders.filter(Boolean)) {
      for (const name of ["marks", "items"]) holder[name] &&= holder[name].map(this.#recall);
      for (const name of ["stage", "sound", "choices", "controls"]) holder[name] &&= this.#recall(holder[name]);
    }
  }

  /** @param {Record<string, any>} frame @returns {View} */
  #wholeView({ kept, ...changes }) {
    this.#recallAll(changes);
    const moves = [...(this.#view.moves ?? []).slice(0, kept), ...(changes.moves ?? [])];
    const fields = Object.entries({ ...this.#view, ...changes, moves }).filter(
      ([name, value]) => IN_EVERY_VIEW.includes(name) || name === "id" || !isEmpty(value),
    );
    this.#view = Object.fromEntries(fields.filter(([name]) => !OF_THE_FRAME.includes(name)));
    const view = /** @type {View} */ (/** @type {unknown} */ (Object.fromEntries(fields)));
    const items = [...(view.panels ?? []), view.window].flatMap((part) => part?.items ?? []);
    if (view.taps) view.taps = cellTaps(view.legal, items, view.taps[""]);
    if (view.previews) view.previews = previewsByAction(view.previews, view.legal, view.rows);
    return view;
  }
}
