// A board: a picture, or a grid of buttons with one tab stop that the arrow keys walk.
/** @import { Board, Child, Cue, Mark } from "../protocol" */
/** @import { Geometry, WholePlace } from "./places.js" */

import { h, holdsText } from "../shell/dom.js";
import { memo } from "../shell/memo.js";
import { cardWords, drawCard } from "./cards.js";
import { drawDrawing, paintOf } from "./drawing.js";
import { drawArrows, drawGround, drawRuling } from "./layers.js";
import { drawStack, glidesTo, pieceOf, stackAt } from "./pieces.js";
import { cellLabel, geometryOf, topOf } from "./places.js";
import { pointingAt, stopIn } from "./pointing.js";

const EDGE_THICKNESS = 0.45; // of its length: where a touch counts
const [drawnRanks, drawnCells, cellInsides, drawnLabels] = [new WeakMap(), new WeakMap(), new WeakMap(), new Map()];
/** @type {Partial<Mark>} */
const NO_MARK = {};

/**
 * How a board is played on.
 * @typedef {object} Hands
 * @property {Record<string, string>} open has the names of the cells that lead somewhere
 * @property {(name: string) => { classes: string, aimed: boolean, mark?: Partial<Mark> }} look a cell's classes, and what is drawn over its own mark
 * @property {boolean} waits for the answer to a move, and takes no other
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
  const held = ((board.stacks || holder !== ".") && heldWords(board, cell)) || (holder === "#" ? "closed" : "empty");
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

  const names = JSON.stringify([board.column_labels, board.row_labels]);
  const style = layout ? "laid-out" : (board.style ?? "marks");

  /** @param {string} name */
  function lookOf(name) {
    const look = hands?.look(name);
    const mark = look?.mark ? { ...marks.get(name), ...look.mark } : (marks.get(name) ?? NO_MARK);
    let classes = look?.classes ?? "";
    if (board.last?.includes(name)) classes += ".last";
    if (board.line?.includes(name)) classes += ".winning";
    if (mark.guarded) classes += ".guarded";
    if (mark.hinted) classes += ".hinted";
    return { mark, classes, aimed: Boolean(look?.aimed), tint: mark.colour };
  }

  /** What a cell holds, where it lies and what it is called. @param {WholePlace} place @param {string} holder @param {Partial<Mark>} mark */
  function drawInside(place, holder, mark) {
    const stack = layout ? stackAt(board, place.cell) : [];
    const art = mark.card ? drawCard(mark.card) : mark.drawing && drawDrawing(mark.drawing);
    const content = art ? [art] : layout ? drawStack(layout, place, stack, { ghost: mark.ghost, glides }) : [drawHolder(holder, mark)];
    if (mark.badge) content.push(h("span.badge", { "aria-hidden": "true" }, mark.badge));
    /** @type {NonNullable<Parameters<typeof h>[1]>} */
    const plain = { "data-cell": place.cell, "data-holder": holder };
    if (layout) Object.assign(plain, position(place, geometry, stack.length));
    else if (mark.colour) Object.assign(plain, { ".tinted": true, "--tint": paintOf(mark.colour) });
    if (!hands) return { plain, content };
    // A label must repeat the text that is in sight, so a cell with such text is named by its content.
    const words = cellWords(board, place, holder, mark);
    if (mark.card || content.some(holdsText)) content.push(h("span.unseen", {}, words));
    else plain["aria-label"] = words;
    return { plain, content };
  }

  /** @param {WholePlace} place @param {string} holder */
  function drawCell(place, holder) {
    const name = place.cell;
    const { mark, classes, aimed } = lookOf(name);
    const stack = board.stacks?.[name]?.join();
    const wave = waves.get(name);
    const inside = memo(cellInsides, place, [holder, mark, stack, stack && glides, names, !hands], () => drawInside(place, holder, mark));
    const isOpen = hands && name in hands.open;
    return memo(drawnCells, place, [inside, classes, isOpen, name === stop, wave, wave !== undefined && cue], () => {
      if (!hands) return h(`span.cell${classes}`, inside.plain, ...inside.content);
      const attributes = {
        role: "gridcell",
        tabindex: name === stop ? 0 : -1,
        "aria-disabled": !isOpen && "true", // "false" would overrule the board's
        "aria-selected": aimed && "true",
        "data-repeats": aimed,
        "data-effect": wave !== undefined && cue?.effect,
        "--delay": wave !== undefined && `${wave * waveMs}ms`,
      };
      return h(`button.cell${classes}${!isOpen ? "" : layout ? ".open.in-front" : ".open"}`, Object.assign(attributes, inside.plain), ...inside.content);
    });
  }

  const rows = geometry.ranks.map((rank) => {
    const cells = rank.map(({ place, row, column }) => drawCell(place, board.rows[row]?.[column] ?? "."));
    return memo(drawnRanks, rank, cells, () => h("span.rank", { role: hands && "row" }, ...cells));
  });
  const hasGutter = labels && !layout;
  const numbers = (/** @type {string} */ edge, /** @type {number} */ length, /** @type {string[] | undefined} */ own) =>
    hasGutter &&
    memo(drawnLabels, edge, [length, names], () => h(`span.${edge}.labels`, { "aria-hidden": "true" }, ...Array.from({ length }, (_, index) => h("span", {}, own?.[index] ?? String(index + 1)))));
  const role = hands
    ? {
        role: "grid",
        "aria-label": ["The board", ...arrowWords(board)].join(". "),
        "aria-disabled": hands.waits && "true",
        ".waits": hands.waits,
        ".stroked": layout?.places.some(({ shape, cell }) => shape === "line" && cell in hands.open),
        ...pointingAt(hands, geometry),
      }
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
    layout ? drawGround(geometry, lookOf) : style === "stones" && drawRuling(geometry),
    h("span.grid", role, ...rows),
    drawArrows(board, geometry),
    hands?.question,
  ];
  return h("span.board-box", {}, h(`span.board.${style}`, look, ...parts));
}

/** For a box that takes the board's proportions. @param {Board} board @param {boolean} [labels] */
export function boardShape(board, labels) {
  const [, , width, height] = geometryOf(board, labels).bounds;
  return `${width} / ${height}`;
}
