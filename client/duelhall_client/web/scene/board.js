// A board: a picture, or a grid of buttons with one tab stop that the arrow keys walk.
/** @import { Board, Child, Cue, Mark } from "../protocol" */
/** @import { Geometry, WholePlace } from "./places.js" */

import { h, holdsText } from "../shell/dom.js";
import { cardWords, drawCard } from "./cards.js";
import { drawDrawing, paintOf } from "./drawing.js";
import { drawArrows, drawGround } from "./layers.js";
import { drawStack, glidesTo, pieceOf, stackAt } from "./pieces.js";
import { cellLabel, geometryOf, topOf } from "./places.js";
import { pointingAt, stopIn } from "./pointing.js";

const EDGE_THICKNESS = 0.45; // of its length: where a touch counts

/**
 * How a board is played on.
 * @typedef {object} Hands
 * @property {(name: string) => { states: Record<string, unknown>, mark?: Partial<Mark> }} look a cell's classes, and what is drawn over its own mark
 * @property {(name: string, event: MouseEvent) => void} choose
 * @property {(name: string) => void} point
 * @property {(name: string) => void} lift a drag begins
 * @property {(name: string) => void} drop and ends on this cell, or on none
 * @property {(board: Board) => Board} foresee with the move that is on its way
 * @property {Child} question a further choice, laid over the board
 * @property {boolean} [sharesArrows] the page has a use for the arrow keys too
 * @property {string} [mark] that a move would leave
 * @property {Cue} [cue]
 */

/** @param {Board} board @param {string} name */
function heldWords(board, name) {
  const stack = stackAt(board, name);
  const counted = [...new Set(stack)].map((letter) => [pieceOf(board.layout, letter).name, stack.filter((one) => one === letter).length]);
  return counted.map(([piece, count]) => (count === 1 ? piece : `${piece} times ${count}`)).join(", ");
}

/** @param {Board} board @param {WholePlace} place @param {string} holder @param {Partial<Mark>} mark */
function cellWords(board, { cell, label, words }, holder, mark) {
  const place = label ?? cellLabel(board, cell).replace(/^(\d+),(\d+)$/, "row $1, column $2");
  const held = heldWords(board, cell) || (holder === "#" ? "closed" : "empty");
  return [place, words, held, mark.card && cardWords(mark.card), mark.words, mark.hinted && "suggested"].filter(Boolean).join(", ");
}

/** @param {Board} board */
const arrowWords = (board) => (board.arrows ?? []).map(({ cells, label }) => `${label ?? "Marked"}: ${cells.map((name) => cellLabel(board, name)).join(" to ")}`);

/** @param {Board} board @param {Geometry} geometry */
function boardWords(board, { cells }) {
  /** @type {Map<string, string[]>} */
  const lists = new Map();
  const add = (/** @type {string | undefined} */ what, /** @type {string} */ name) => what && lists.set(what, [...(lists.get(what) ?? []), cellLabel(board, name)]);
  for (const name of cells.keys()) add(heldWords(board, name), name);
  for (const { at, hinted, words } of board.marks ?? []) add(hinted ? "Suggested" : words, at);
  const size = board.layout ? "A board" : `A board of ${board.rows.length} by ${board.rows[0]?.length}`;
  return [size, ...[...lists].map(([what, names]) => `${what}: ${names.join(" ")}`), ...arrowWords(board)].join(". ");
}

/** @param {string} holder @param {Partial<Mark>} mark */
function drawHolder(holder, mark) {
  const shown = mark.ghost || holder;
  return shown !== "." && h("i.piece", { "data-key": `piece ${shown}`, "data-holder": shown, ".ghost": mark.ghost });
}

/** Where a layout's cell lies on its board. An edge is a level box, turned. @param {WholePlace} place @param {Geometry} geometry @param {number} count of its pieces */
function position(place, { bounds: [left, top] }, count) {
  const { x, y, shape, width, height } = place;
  const [length, [nextX, nextY]] = [Math.hypot(width, height), topOf(place, count + 1)];
  const size = shape === "line" ? { "--w": length, "--h": length * EDGE_THICKNESS, "--angle": `${Math.atan2(height, width)}rad` } : { "--w": width, "--h": height };
  return { "data-shape": shape, "--x": x - left, "--y": y - top, ...size, "--next-x": nextX - x, "--next-y": nextY - y };
}

/**
 * It is as large as fits the box that it is put in. Pieces glide on the one board that is `main`.
 * @param {Board} given @param {{ labels?: boolean, main?: boolean, hands?: Hands }} [how]
 */
export function drawBoard(given, { main, labels = main, hands } = {}) {
  const board = hands?.foresee(given) ?? given;
  const [{ layout }, geometry] = [board, geometryOf(board, labels)];
  const [, , width, height] = geometry.bounds;
  const marks = new Map(board.marks?.map((mark) => [mark.at, mark]));
  const cue = hands?.cue;
  const waves = new Map(cue?.waves?.flatMap((wave, index) => wave.map((name) => [name, index])));
  const waveMs = (cue?.ms ?? 0) / ((cue?.waves?.length ?? 0) + 1);
  const [stop, glides] = [stopIn(geometry), main ? glidesTo(board, geometry) : undefined];

  /** @param {string} name */
  function lookOf(name) {
    const look = hands?.look(name);
    const mark = { ...marks.get(name), ...look?.mark };
    const states = { last: board.last?.includes(name), winning: board.line?.includes(name), guarded: mark.guarded, hinted: mark.hinted, ...look?.states };
    const classes = Object.entries(states).flatMap(([state, holds]) => (holds ? `.${state}` : [])).join("");
    return { mark, classes, states: look?.states, tint: mark.colour };
  }

  /** @param {string} name @param {string} holder */
  function drawCell(name, holder) {
    const place = geometry.cells.get(name);
    if (!place) return false;
    const [{ mark, classes, states, tint }, wave, stack] = [lookOf(name), waves.get(name), layout ? stackAt(board, name) : []];
    const art = mark.card ? drawCard(mark.card) : mark.drawing && drawDrawing(mark.drawing);
    const pieces = art ? [art] : layout ? drawStack(layout, place, stack, { ghost: mark.ghost, glides }) : [drawHolder(holder, mark)];
    const content = [...pieces, mark.badge && h("span.badge", { "aria-hidden": "true" }, mark.badge)];
    const plain = { "data-cell": name, "data-holder": holder, ...(layout ? position(place, geometry, stack.length) : tint && { ".tinted": true, "--tint": paintOf(tint) }) };
    if (!hands) return h(`span.cell${classes}`, plain, ...content);
    // A label must repeat the text that is in sight, so a cell with such text is named by its content.
    const [words, hasText] = [cellWords(board, place, holder, mark), content.some(holdsText) || Boolean(mark.card)];
    const attributes = {
      ...plain,
      role: "gridcell",
      tabindex: name === stop ? 0 : -1,
      "aria-label": !hasText && words,
      "aria-disabled": String(!states?.open),
      "aria-selected": Boolean(states?.aimed) && "true",
      "data-repeats": Boolean(states?.aimed),
      "data-effect": wave !== undefined && cue?.effect,
      "--delay": wave !== undefined && `${wave * waveMs}ms`,
    };
    return h(`button.cell${classes}`, attributes, ...content, hasText && h("span.unseen", {}, words));
  }

  const rows = board.rows.flatMap((holders, row) => {
    const cells = [...holders].map((holder, column) => drawCell(`${row + 1},${column + 1}`, holder));
    return cells.some(Boolean) ? h("span.rank", { role: hands && "row" }, ...cells) : [];
  });
  const hasGutter = labels && !layout;
  const numbers = (/** @type {string} */ edge, /** @type {number} */ length, /** @type {string[] | undefined} */ own) =>
    hasGutter && h(`span.${edge}.labels`, { "aria-hidden": "true" }, ...Array.from({ length }, (_, index) => h("span", {}, own?.[index] ?? String(index + 1))));
  const role = hands
    ? { role: "grid", "aria-label": ["The board", ...arrowWords(board)].join(". "), ...pointingAt(hands, geometry) }
    : { role: "img", "aria-label": boardWords(board, geometry) };
  const look = {
    ".labelled": hasGutter,
    "--rows": height,
    "--columns": width,
    "--beat": cue && `${2 * waveMs}ms`,
    "data-mark": hands?.mark,
    "data-effect": cue?.effect,
  };
  const parts = [
    numbers("across", width, board.column_labels),
    numbers("down", height, board.row_labels),
    layout && drawGround(geometry, lookOf),
    h("span.grid", role, ...rows),
    drawArrows(board, geometry),
    hands?.question,
  ];
  return h("span.board-box", {}, h(`span.board.${layout ? "laid-out" : (board.style ?? "marks")}`, look, ...parts));
}

/** For a box that takes the board's proportions. @param {Board} board @param {boolean} [labels] */
export function boardShape(board, labels) {
  const [, , width, height] = geometryOf(board, labels).bounds;
  return `${width} / ${height}`;
}
