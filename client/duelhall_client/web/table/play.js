// Making a move by pointing: the action so far, what is aimed at, and what waits for the server's answer.
/** @import { Choice, Control, Cue, Item, Mark, Message, View } from "../protocol" */
/** @import { Hands } from "../scene/board.js" */
/** @import { Picker } from "../scene/panels.js" */

import { session } from "../net/session.js";
import { askForText, confirmed } from "../shell/dialogs.js";
import { redraw } from "../shell/dom.js";
import { showRefusal } from "../shell/notices.js";
import { addSteps } from "./pacing.js";

const FINGER_PIXELS = 32; // a smaller cell is aimed at with one touch, and played with a second
const PROBLEM_MS = 6000;
let pointer = "";
addEventListener("pointerdown", (event) => (pointer = event.pointerType), true);

/** @param {View} view */
const itemsOf = (view) => [...(view.panels ?? []), view.window].flatMap((part) => part?.items ?? []);

/** @param {string} action */
const cellsIn = (action) => /** @type {string[]} */ (action.match(/\d+,\d+/g) ?? []);

/** With `name` in place of the cell last chosen, or with neither if it is that one.
 * @param {NonNullable<View["taps"]>} taps @param {string} prefix @param {string} name */
function prefixInstead(taps, prefix, name) {
  for (const [before, cells] of Object.entries(taps)) {
    const other = cells[name] ?? "";
    if (other && other in taps && Object.values(cells).includes(prefix)) return other === prefix ? before : other;
  }
  return undefined;
}

class Play {
  prefix = "";
  /** The cell that a first touch has aimed at. */
  aimed = "";
  /** Why the last thing tried could not be done. */
  problem = "";
  /** @type {{ action: string, cell?: string, mark?: Partial<Mark> } | null} */
  pending = null;
  /** @type {Set<string>} those that wait for their answer */
  commands = new Set();
  #pointed = "";
  #problemTimer = 0;

  /** For the next decision. */
  reset() {
    this.prefix = this.aimed = this.problem = "";
    this.pending = null;
  }

  /** @param {string} problem */
  showProblem(problem) {
    this.problem = problem;
    clearTimeout(this.#problemTimer);
    if (problem) this.#problemTimer = setTimeout(() => this.showProblem(""), PROBLEM_MS);
    redraw();
  }

  /** @param {View} view */
  pickedItem(view) {
    return itemsOf(view).find((item) => item.prefix && this.prefix.startsWith(item.prefix));
  }

  /** @param {string} prefix */
  choosePrefix(prefix) {
    [this.prefix, this.aimed] = [prefix, ""];
    this.showProblem("");
    const target = document.querySelector(".cell.target");
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  }

  /** @param {View} view @param {Cue} [cue] @returns {Hands} */
  hands(view, cue) {
    const taps = (view.phase === "playing" && !cue && !this.pending && view.taps?.[this.prefix]) || {};
    const at = this.aimed || this.#pointed;
    const preview = at in taps ? this.#previewOf(view, at) : undefined;
    const previewed = preview ? (preview.cells ?? [at]) : [];
    const [hinted, begun] = [cue ? [] : cellsIn(view.hint ?? ""), cellsIn(this.prefix)];
    return {
      cue,
      mark: this.prefix || view.previews?.[""] ? undefined : (view.you ?? undefined),
      look: (name) => {
        const pending = this.pending?.cell === name && !cue;
        const states = {
          open: name in taps,
          target: this.prefix && name in taps,
          aimed: name === this.aimed || begun.includes(name),
          doomed: previewed.includes(name) && !preview?.mark,
          pending,
        };
        const landing = previewed.includes(name) ? preview?.mark && { ghost: preview.mark } : name === this.aimed && this.#landing(view, name);
        return { states, mark: { ...(hinted.includes(name) && { hinted: true }), ...(pending ? this.pending?.mark : landing) } };
      },
      choose: (name, event) => this.#chooseCell(view, name, event),
      point: (name) => {
        const changed = name !== this.#pointed;
        this.#pointed = name;
        if (changed && view.previews) redraw();
      },
    };
  }

  /** @param {View} view @returns {Picker} */
  picker(view) {
    return {
      look: ({ action, prefix }) => ({
        picked: Boolean(prefix && this.prefix.startsWith(prefix)),
        hinted: Boolean(view.hint && (view.hint === action || (prefix && view.hint.startsWith(prefix)))),
        pending: Boolean(action && this.pending?.action === action),
      }),
      choose: (item) => this.#chooseItem(view, item),
    };
  }

  /** @param {View} view @param {string} name */
  #previewOf(view, name) {
    const action = view.taps?.[this.prefix]?.[name] ?? "";
    return view.previews?.[action] ?? (action === name ? view.previews?.[""] : undefined);
  }

  /** What to draw on a cell until the server says what became of it. @param {View} view @param {string} name */
  #landing(view, name) {
    const [card, preview] = [this.pickedItem(view)?.card, this.#previewOf(view, name)];
    if (card) return { card };
    if (preview) return (preview.cells ?? [name]).includes(name) ? { ghost: preview.mark } : {};
    return this.prefix ? {} : { ghost: view.you ?? undefined };
  }

  /** @param {View} view @param {string} name @param {MouseEvent} event */
  #chooseCell(view, name, event) {
    if (view.phase !== "playing" || !view.legal.length || this.pending) return;
    const taps = view.taps?.[this.prefix];
    const leadsTo = taps?.[name];
    if (!taps) return this.showProblem(view.tap_prompt ?? "");
    const instead = leadsTo ? undefined : prefixInstead(view.taps ?? {}, this.prefix, name);
    if (instead !== undefined) return this.choosePrefix(instead);
    // The server knows why a cell leads nowhere.
    if (!leadsTo) return this.#act(view, { action: this.prefix + name });
    if (!view.legal.includes(leadsTo)) return this.choosePrefix(leadsTo);
    const small = (/** @type {Element} */ (event.target).closest(".cell")?.clientWidth ?? 0) < FINGER_PIXELS;
    // A finger cannot hover, so it sees a preview of other cells by aiming.
    const aims = event.detail > 0 && pointer === "touch" && (small || this.#previewOf(view, name)?.cells?.some((cell) => cell !== name));
    if (aims && this.aimed !== name) {
      this.aimed = name;
      return this.showProblem("");
    }
    this.#act(view, { action: leadsTo, cell: name, mark: this.#landing(view, name) });
  }

  /** @param {View} view @param {Item} item */
  #chooseItem(view, { action, prefix, why }) {
    if (this.pending) return;
    if (action) this.#act(view, { action });
    else if (prefix) this.choosePrefix(this.prefix.startsWith(prefix) ? "" : prefix);
    else this.showProblem(why ?? "");
  }

  /** @param {View} view @param {NonNullable<Play["pending"]>} pending */
  #act(view, pending) {
    this.#send({ type: "act", seq: view.seq, action: pending.action }, pending);
  }

  /** @param {View} view @param {Choice} choice */
  choose(view, { id = "" }) {
    if (!this.pending) this.#send({ type: "choose", address: view.address, step: view.seq, choice: id }, { action: id });
    if (id === "/msg") document.getElementById("line")?.focus(); // now, since a phone opens its keyboard only during a touch
  }

  /** @param {Message} message @param {NonNullable<Play["pending"]>} pending */
  async #send(message, pending) {
    const answered = session.send(message);
    [this.pending, this.aimed] = [pending, ""];
    this.showProblem("");
    const error = await answered;
    const afterTheCues = () => {
      if (this.pending === pending) this.pending = null;
      this.showProblem(error?.reason ?? "");
    };
    addSteps([afterTheCues]);
  }

  /** Gives the reason if it is refused. @param {Control} control */
  async use({ command, label, confirm, asks }) {
    if (confirm && !(await confirmed(confirm, label))) return undefined;
    const send = async (/** @type {string} */ text) => {
      if (this.commands.has(command)) return undefined;
      this.commands.add(command);
      redraw();
      const error = await session.send({ type: "line", text });
      this.commands.delete(command);
      redraw();
      return error?.reason;
    };
    if (!asks) return send(command);
    await askForText(label, asks, (text) => send(`${command} ${text}`));
    return undefined;
  }
}

export const play = new Play();

/** A note or a call. @param {Control} control */
export const answer = async (control) => showRefusal(await play.use(control));
