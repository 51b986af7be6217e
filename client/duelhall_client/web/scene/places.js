// The geometry of a board: where its cells lie, in units of about one cell.
/** @import { Board, Place } from "../protocol" */

import { memo } from "../shell/memo.js";

/** @typedef {Required<Pick<Place, "shape" | "width" | "height">> & Place} WholePlace */
/**
 * @typedef {object} Geometry
 * @property {WholePlace[]} places
 * @property {Map<string, WholePlace>} cells
 * @property {{ place: WholePlace, row: number, column: number }[][]} ranks the cells in the order of their names
 * @property {[number, number, number, number]} bounds left, top, width and height
 * @property {number} textSize
 */

const LETTERS_ACROSS = 33; // of the labels' height, over the board's longer side

/** @param {Place} place */
export const isText = (place) => Boolean(place.label && !place.cell);

/** A cell's row and column, from 0. @param {string} name */
export const indexOf = (name) => ({ row: parseInt(name) - 1, column: Number(name.slice(name.indexOf(",") + 1)) - 1 });

const [ofGrids, ofLayouts] = [new Map(), new WeakMap()];

/** A board without a layout is a grid of squares. @param {Board} board @param {boolean} [labelled] @returns {Geometry} */
export function geometryOf({ layout, rows }, labelled) {
  if (layout) return memo(ofLayouts, layout, [Boolean(labelled)], () => measure(layout.places, labelled));
  const squares = () => rows.flatMap((holders, y) => [...holders].map((_, x) => ({ cell: `${y + 1},${x + 1}`, x, y })));
  return memo(ofGrids, rows.map((holders) => holders.length).join(), [], () => measure(squares()));
}

/** @param {Place[]} given @param {boolean} [labelled] @returns {Geometry} */
function measure(given, labelled) {
  const places = given.filter((place) => labelled || !isText(place)).map((place) => ({ shape: "square", width: 1, height: 1, ...place }));
  /** @param {"x" | "y"} axis @param {"width" | "height"} size */
  const span = (axis, size) => {
    const low = Math.min(...places.map((place) => place[axis] - Math.abs(place[size]) / 2));
    return [low, Math.max(...places.map((place) => place[axis] + Math.abs(place[size]) / 2)) - low];
  };
  const [[left, width], [top, height]] = [span("x", "width"), span("y", "height")];
  const textSize = Math.min(0.6, Math.max(0.28, Math.max(width, height) / LETTERS_ACROSS));
  const pad = labelled ? Math.max(0, textSize - 0.35) : 0;
  const cells = new Map(places.filter((place) => place.cell).map((place) => [place.cell, place]));
  return { places, cells, ranks: inRanks(cells), bounds: [left - pad, top - pad, width + 2 * pad, height + 2 * pad], textSize };
}

/** @param {Geometry["cells"]} cells */
function inRanks(cells) {
  /** @type {Geometry["ranks"]} */
  const ranks = [];
  for (const place of cells.values()) {
    const { row, column } = indexOf(place.cell);
    (ranks[row] ??= [])[column] = { place, row, column };
  }
  return ranks.filter(Boolean).map((rank) => rank.filter(Boolean));
}

/** @param {WholePlace} place */
export const pieceSize = (place) => Math.min(Math.abs(place.width), Math.abs(place.height));

/** The middles of as many of these pieces as fit: from a triangle's base, or around the middle. @param {WholePlace} place @param {number} count */
export function slotsOf(place, count) {
  const { x, y, shape, width, height } = place;
  if (shape === "line") return count ? [[x, y]] : [];
  const [size, isTall] = [pieceSize(place), height > width];
  const room = Math.max(width, height) / size;
  const length = Math.min(count, Math.floor(room + 0.01));
  const reach = isTall && (shape === "up" || shape === "down") ? room : length;
  return Array.from({ length }, (_, index) => {
    const offset = (index - (reach - 1) / 2) * (shape === "up" ? -size : size);
    return isTall ? [x, y + offset] : [x + offset, y];
  });
}

/** Where the last of so many pieces lies, or the first would. @param {WholePlace} place @param {number} count */
export const topOf = (place, count) => slotsOf(place, Math.max(1, count)).at(-1) ?? [place.x, place.y];

/** As SVG path data. @param {WholePlace} place */
export function outlineOf({ x, y, shape, width, height }) {
  const [w, h] = shape === "dot" ? [width / 4.5, height / 4.5] : [width / 2, height / 2];
  if (shape === "circle" || shape === "dot") return `M${x - w} ${y}a${w} ${h} 0 1 0 ${2 * w} 0a${w} ${h} 0 1 0 ${-2 * w} 0z`;
  /** @type {Record<string, number[][]>} */
  const corners = {
    square: [[-1, -1], [1, -1], [1, 1], [-1, 1]],
    hexagon: [[0, -1], [1, -0.5], [1, 0.5], [0, 1], [-1, 0.5], [-1, -0.5]],
    up: [[0, -1], [1, 1], [-1, 1]],
    down: [[-1, -1], [1, -1], [0, 1]],
    line: [[-1, -1], [1, 1]],
  };
  return `M${(corners[shape] ?? corners.square).map(([across, down]) => `${x + across * w} ${y + down * h}`).join("L")}z`;
}

/** The cell that an arrow key leads to. @param {Geometry} geometry @param {string} name @param {number[]} way across and down */
export function cellToward({ cells }, name, [across, down]) {
  const from = cells.get(name);
  let [nearest, least] = ["", Infinity];
  for (const { cell, x, y } of from ? cells.values() : []) {
    const [right, below] = [x - (from?.x ?? 0), y - (from?.y ?? 0)];
    const [ahead, aside] = [right * across + below * down, Math.abs(right * down + below * across)];
    if (ahead > 0.01 && ahead + 2 * aside < least) [nearest, least] = [cell, ahead + 2 * aside];
  }
  return nearest;
}

/** What players call a cell. @param {Board | undefined} board @param {string} name */
export function cellLabel(board, name) {
  if (board?.layout) return board.layout.places.find((place) => place.cell === name)?.label ?? name;
  if (!board?.column_labels || !board.row_labels) return name;
  const { row, column } = indexOf(name);
  return board.column_labels[column] + board.row_labels[row];
}
