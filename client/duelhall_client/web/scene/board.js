// A board: a picture, or a grid of buttons with one tab stop that the arrow keys walk.
/** @import { Board, Cue, Mark } from "../protocol" */

import { h } from "../shell/dom.js";
import { cardWords, drawCard } from "./cards.js";
import { drawDrawing } from "./drawing.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
let cursor = "";

/**
 * How a board is played on.
 * @typedef {object} Hands
 * @property {(name: string) => { states: Record<string, unknown>, mark?: Partial<Mark> }} look a cell's classes, and what is drawn over its own mark
 * @property {(name: string, event: MouseEvent) => void} choose
 * @property {(name: string) => void} point
 * @property {string} [mark] that a move would leave
 * @property {Cue} [cue]
 */

/** What players call a cell. @param {Board | undefined} board @param {string} name */
export function cellLabel(board, name) {
  const [row, column] = name.split(",").map(Number);
  return board?.column_labels && board.row_labels ? board.column_labels[column - 1] + board.row_labels[row - 1] : name;
}

/** @param {Board} board @param {string} name @param {string} holder @param {Partial<Mark>} mark */
function cellWords(board, name, holder, mark) {
  const place = cellLabel(board, name).replace(/^(\d+),(\d+)$/, "row $1, column $2");
  const held = { ".": "empty", "#": "closed" }[holder] ?? holder;
  const words = [place, held, mark.card && cardWords(mark.card), mark.words, mark.hinted && "suggested"];
  return words.filter(Boolean).join(", ");
}

/** @param {string} holder @param {Partial<Mark>} mark */
function content(holder, mark) {
  const shown = mark.ghost || holder;
  const piece = shown !== "." && h("i.piece", { "data-key": `piece ${shown}`, "data-holder": shown, ".ghost": mark.ghost });
  return [mark.card ? drawCard(mark.card) : mark.drawing ? drawDrawing(mark.drawing) : piece, mark.badge && h("span.badge", { "aria-hidden": "true" }, mark.badge)];
}

/** @param {Board} board */
function boardWords(board) {
  const { rows, marks = [] } = board;
  const held = (/** @type {string} */ side) =>
    rows.flatMap((holders, row) => [...holders].flatMap((holder, column) => (holder === side ? `${row + 1},${column + 1}` : [])));
  const suggested = marks.filter((mark) => mark.hinted).map((mark) => mark.at);
  const lists = Object.entries({ X: held("X"), O: held("O"), Suggested: suggested }).filter(([, cells]) => cells.length);
  return [`A board of ${rows.length} by ${rows[0]?.length}`, ...lists.map(([what, cells]) => `${what}: ${cells.map((name) => cellLabel(board, name)).join(" ")}`)].join(". ");
}

/** It is as large as fits the box that it is put in. @param {Board} board @param {{ labels?: boolean, hands?: Hands }} [how] */
export function drawBoard(board, { labels, hands } = {}) {
  const [height, width] = [board.rows.length, board.rows[0]?.length ?? 0];
  const marks = new Map(board.marks?.map((mark) => [mark.at, mark]));
  const cue = hands?.cue;
  const waves = new Map(cue?.waves?.flatMap((wave, index) => wave.map((name) => [name, index])));
  const waveMs = (cue?.ms ?? 0) / ((cue?.waves?.length ?? 0) + 1);
  const [atRow, atColumn] = cursor.split(",").map(Number);
  const stop = atRow <= height && atColumn <= width ? cursor : `${Math.ceil(height / 2)},${Math.ceil(width / 2)}`;

  /** @param {string} name @param {string} holder */
  function drawCell(name, holder) {
    const look = hands?.look(name);
    const [mark, wave] = [{ ...marks.get(name), ...look?.mark }, waves.get(name)];
    const states = { last: board.last?.includes(name), winning: board.line?.includes(name), guarded: mark.guarded, hinted: mark.hinted };
    const classes = Object.entries({ ...states, ...look?.states }).flatMap(([state, holds]) => (holds ? `.${state}` : [])).join("");
    const plain = { "data-cell": name, "data-holder": holder };
    if (!hands) return h(`span.cell${classes}`, plain, ...content(holder, mark));
    // A label must repeat the text that is in sight, so a cell with such text is named by its content.
    const [words, hasText] = [cellWords(board, name, holder, mark), Boolean(mark.card || mark.badge)];
    const attributes = {
      ...plain,
      role: "gridcell",
      tabindex: name === stop ? 0 : -1,
      "aria-label": !hasText && words,
      "aria-disabled": String(!look?.states.open),
      "data-repeats": Boolean(look?.states.aimed),
      "data-effect": wave !== undefined && cue?.effect,
      "--delay": wave !== undefined && `${wave * waveMs}ms`,
    };
    return h(`button.cell${classes}`, attributes, ...content(holder, mark), hasText && h("span.unseen", {}, words));
  }

  const rows = board.rows.map((holders, row) =>
    h("span.rank", { role: hands && "row" }, ...[...holders].map((holder, column) => drawCell(`${row + 1},${column + 1}`, holder))),
  );
  const numbers = (/** @type {string} */ edge, /** @type {number} */ length, /** @type {string[] | undefined} */ own) =>
    labels && h(`span.${edge}.labels`, { "aria-hidden": "true" }, ...Array.from({ length }, (_, index) => h("span", {}, own?.[index] ?? String(index + 1))));
  const grid = h("span.grid", hands ? handlers(hands) : { role: "img", "aria-label": boardWords(board) }, ...rows);
  const look = {
    ".labelled": labels,
    "--rows": height,
    "--columns": width,
    "--beat": cue && `${2 * waveMs}ms`,
    "data-mark": hands?.mark,
    "data-effect": cue?.effect,
  };
  return h("span.board-box", {}, h(`span.board.${board.style ?? "marks"}`, look, numbers("across", width, board.column_labels), numbers("down", height, board.row_labels), grid));
}

/** @param {Event} event */
const cellOf = (event) => /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(".cell"));

/** @param {HTMLElement} cell */
function moveCursor(cell) {
  cell.closest(".grid")?.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  cell.tabIndex = 0;
  cell.focus({ preventScroll: true });
  cursor = cell.dataset.cell ?? "";
}

/** @param {Hands} hands */
const handlers = (hands) => ({
  role: "grid",
  "aria-label": "The board",
  onclick(/** @type {MouseEvent} */ event) {
    const cell = cellOf(event);
    if (!cell) return;
    moveCursor(cell);
    hands.choose(cursor, event);
  },
  onkeydown(/** @type {KeyboardEvent} */ event) {
    const [step, here] = [ARROWS[event.key], cellOf(event)];
    if (!step || !here) return;
    event.preventDefault();
    const name = here.dataset.cell?.split(",").map((part, axis) => Number(part) + step[axis]);
    const next = here.closest(".grid")?.querySelector(`[data-cell="${name}"]`);
    if (!(next instanceof HTMLElement)) return;
    moveCursor(next);
    hands.point(cursor);
  },
  onpointerover: (/** @type {PointerEvent} */ event) => event.pointerType === "touch" || hands.point(cellOf(event)?.dataset.cell ?? ""),
  onpointerleave: (/** @type {PointerEvent} */ event) => event.pointerType === "touch" || hands.point(""),
});
