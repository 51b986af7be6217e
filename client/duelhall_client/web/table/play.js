// Making a move by pointing: the action so far, what is aimed at, and what waits for the server's answer.
/** @import { Board, Choice, Control, Cue, Diagram, Error, Item, Mark, Page, Taps, View } from "../protocol" */
/** @import { Hands } from "../scene/board.js" */
/** @import { Picker } from "../scene/panels.js" */

import { session } from "../net/session.js";
import { setField } from "../pages/choosing.js";
import { drawPiece, pieceIn, skipGlideTo, withPieceMoved } from "../scene/pieces.js";
import { askForText, confirmed } from "../shell/dialogs.js";
import { h, redraw } from "../shell/dom.js";
import { showRefusal } from "../shell/notices.js";
import { addSteps } from "./pacing.js";

const FINGER_PIXELS = 32; // a smaller cell is aimed at with one touch, and played with a second
const GOAL_PIXELS = 24; // the same for the few cells that a piece can go to
const PROBLEM_MS = 6000;
let pointer = "";
addEventListener("pointerdown", (event) => (pointer = event.pointerType), true);

/**
 * What is played on: a table's view, or a page's diagram.
 * @typedef {Pick<View, "board" | "taps" | "previews" | "panels" | "window" | "tap_prompt"> & Acting} Position
 * @typedef {{ you?: View["you"], isOpen: boolean, onPage?: boolean, one_touch?: boolean, send: (action: string) => Promise<Error | undefined> }} Acting
 */

/** @param {View} view @returns {Position} */
export const atTable = (view) => ({ ...view, isOpen: view.phase === "playing" && view.legal.length > 0, send: (action) => session.send({ type: "act", seq: view.seq, action }) });

/** @param {Diagram} diagram @param {Page} page @returns {Position} */
export const onPage = (diagram, page) => ({ ...diagram, isOpen: true, onPage: true, send: (action) => setField(page, diagram.id ?? "", action) });

/** @param {Pick<View, "panels" | "window">} view */
const itemsOf = (view) => [...(view.panels ?? []), view.window].flatMap((part) => part?.items ?? []);

/** @param {string} action */
const cellsIn = (action) => /** @type {string[]} */ (action.match(/\d+,\d+/g) ?? []);

/** By their words, the actions that have no more cells than the prefix. @param {Taps[string]} following */
const furtherChoices = (following) => Object.entries(following).filter(([words]) => !/^\d+,\d+$/.test(words));

/** With `name` in place of the cell last chosen, or with neither if it is that one.
 * @param {Taps} taps @param {string} prefix @param {string} name */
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

  /** @param {Pick<View, "panels" | "window">} view */
  pickedItem(view) {
    return itemsOf(view).find((item) => item.prefix && this.prefix.startsWith(item.prefix));
  }

  /** @param {string} prefix */
  choosePrefix(prefix) {
    [this.prefix, this.aimed] = [prefix, ""];
    this.showProblem("");
    const target = document.querySelector(".cell.target") ?? document.querySelector(".further button");
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  }

  /** @param {Position} view @param {Cue} [cue] @returns {Hands} */
  hands(view, cue) {
    const offered = (view.isOpen && !cue && view.taps) || {};
    const all = this.pending ? {} : offered;
    const taps = all[this.prefix] ?? {};
    const at = this.aimed || this.#pointed;
    const preview = at in taps ? this.#previewOf(view, at) : undefined;
    const previewed = preview ? (preview.cells ?? [at]) : [];
    const begun = this.pending ? [] : cellsIn(this.prefix);
    return {
      cue,
      open: offered[this.prefix] ?? {}, // while a move is on its way, the board is closed as a whole
      waits: Boolean(this.pending),
      sharesArrows: view.onPage,
      question: this.#drawQuestion(view, taps),
      foresee: (board) => this.#foresee(board),
      lift: (name) => begun.at(-1) === name || this.choosePrefix((taps[name] in all ? taps[name] : all[""]?.[name]) ?? ""),
      drop: (name) => this.#drop(view, name),
      mark: this.prefix || view.previews?.[""] ? undefined : (view.you ?? undefined),
      look: (name) => {
        const pending = this.pending?.cell === name && !cue;
        const aimed = name === this.aimed || begun.includes(name);
        let classes = pending ? ".pending" : "";
        if (taps[name] in all || (begun.length === 1 && all[""]?.[name] in all)) classes += ".movable";
        if (this.prefix && name in taps) classes += ".target";
        if (aimed) classes += ".aimed";
        if (previewed.includes(name) && !preview?.mark) classes += ".doomed";
        const landing = previewed.includes(name) ? preview?.mark && { ghost: preview.mark } : name === this.aimed && this.#landing(view, name);
        return { classes, aimed, mark: (pending ? this.pending?.mark : landing) || undefined };
      },
      choose: (name, event) => this.#chooseCell(view, name, event),
      point: (name) => {
        const changed = name !== this.#pointed;
        this.#pointed = name;
        if (changed && view.previews) redraw();
      },
    };
  }

  /** @param {Position} view @returns {Picker} */
  picker(view) {
    return {
      look: ({ action, prefix }) => ({
        picked: Boolean(prefix && this.prefix.startsWith(prefix)),
        pending: Boolean(action && this.pending?.action === action),
      }),
      choose: (item) => this.#chooseItem(view, item),
    };
  }

  /** @param {Position} view @param {string} name */
  #previewOf(view, name) {
    const action = view.taps?.[this.prefix]?.[name] ?? "";
    return view.previews?.[action] ?? (action === name ? view.previews?.[""] : undefined);
  }

  /** What to draw on a cell until the server says what became of it. @param {Position} view @param {string} name */
  #landing(view, name) {
    const [card, preview] = [this.pickedItem(view)?.card, this.#previewOf(view, name)];
    if (card) return { card };
    if (preview) return (preview.cells ?? [name]).includes(name) ? { ghost: preview.mark } : {};
    return this.prefix || view.board?.layout ? {} : { ghost: view.you ?? undefined };
  }

  /** @param {Board} board */
  #foresee(board) {
    const action = this.pending?.action ?? "";
    return /^\d+,\d+ \d+,\d+(?! \d+,)/.test(action) && this.pending?.cell ? withPieceMoved(board, cellsIn(action)) : board;
  }

  /** @param {Position} view @param {Taps[string]} taps */
  #drawQuestion(view, taps) {
    const choices = furtherChoices(taps);
    const buttons = choices.map(([words, action]) => {
      const piece = pieceIn(view.board?.layout, view.previews?.[action]?.mark ?? "");
      const onclick = () => this.#act(view, { action, cell: cellsIn(this.prefix).at(-1) });
      return h("button", { onclick }, piece && h("span.piece-picture", {}, drawPiece(piece)), piece?.name ?? (words || "Stop here"));
    });
    return buttons.length > 0 && h("span.further", { ".aside": choices.length < Object.keys(taps).length, role: "group", "aria-label": "Which?" }, ...buttons);
  }

  /** @param {Position} view @param {string} name */
  #drop(view, name) {
    const leadsTo = view.taps?.[this.prefix]?.[name];
    if (!name || !leadsTo || !this.prefix) return this.choosePrefix("");
    if (view.taps?.[leadsTo]) return this.choosePrefix(leadsTo);
    skipGlideTo(name);
    this.#act(view, { action: leadsTo, cell: name });
  }

  /** @param {Position} view @param {string} name @param {MouseEvent} event */
  #chooseCell(view, name, event) {
    if (!view.isOpen || this.pending) return;
    const all = view.taps ?? {};
    const taps = all[this.prefix];
    const leadsTo = taps?.[name];
    if (!taps) return this.showProblem(view.tap_prompt ?? "");
    const instead = leadsTo ? undefined : prefixInstead(all, this.prefix, name);
    if (instead !== undefined) return this.choosePrefix(instead);
    const putsDown = view.board?.layout && (this.prefix || Object.values(taps).every((longer) => longer in all));
    if (!leadsTo && putsDown) return this.choosePrefix("");
    // The server knows why a cell leads nowhere.
    if (!leadsTo) return this.#act(view, { action: this.prefix + name });
    if (leadsTo in all) return this.choosePrefix(leadsTo);
    const { clientWidth = 0, clientHeight = 0 } = /** @type {Element} */ (event.target).closest(".cell") ?? {};
    const small = Math.max(clientWidth, clientHeight) < (cellsIn(this.prefix).length ? GOAL_PIXELS : FINGER_PIXELS);
    // A finger cannot hover, so it sees a preview of other cells by aiming.
    const aims = !view.one_touch && event.detail > 0 && pointer === "touch" && (small || this.#previewOf(view, name)?.cells?.some((cell) => cell !== name));
    if (aims && this.aimed !== name) {
      this.aimed = name;
      return this.showProblem("");
    }
    this.#act(view, { action: leadsTo, cell: name, mark: this.#landing(view, name) });
  }

  /** @param {Position} view @param {Item} item */
  #chooseItem(view, { action, prefix, why }) {
    if (this.pending) return;
    if (action) this.#act(view, { action });
    else if (prefix) this.choosePrefix(this.prefix.startsWith(prefix) ? "" : prefix);
    else this.showProblem(why ?? "");
  }

  /** @param {Position} view @param {NonNullable<Play["pending"]>} pending */
  #act(view, pending) {
    this.#await(view.send(pending.action), pending, view.onPage);
  }

  /** @param {View} view @param {Choice} choice */
  choose(view, { id = "" }) {
    if (!this.pending) this.#await(session.send({ type: "choose", address: view.address, step: view.seq, choice: id }), { action: id });
    if (id === "/msg") document.getElementById("line")?.focus(); // now, since a phone opens its keyboard only during a touch
  }

  /** @param {Promise<Error | undefined>} answered @param {NonNullable<Play["pending"]>} pending @param {boolean} [isPage] */
  async #await(answered, pending, isPage) {
    [this.pending, this.aimed] = [pending, ""];
    this.showProblem("");
    const error = await answered;
    const afterTheCues = () => {
      if (!(this.pending === pending || error || this.problem || (isPage && this.prefix))) return; // the answer has drawn it all
      if (isPage || (!error && this.pending === pending)) this.prefix = ""; // a step of a set-up leaves `seq` as it is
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
