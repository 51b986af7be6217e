// A layout's pieces: their pictures, their stacks, and how they glide from one board to the next.
/** @import { Board, Layout, Piece } from "../protocol" */
/** @import { Geometry, WholePlace } from "./places.js" */

import { h } from "../shell/dom.js";
import { drawDrawing, paintOf } from "./drawing.js";
import { indexOf, pieceSize, slotsOf, topOf } from "./places.js";

/** @typedef {{ key: string, from: number[] }} Glide */

/** "X" or "O" is also the first piece of that side. @param {Layout | undefined} layout @param {string} letter */
export const pieceIn = (layout, letter) => layout?.pieces?.find((one) => one.letter === letter) ?? layout?.pieces?.find((one) => one.side === letter);

/** A layout without pieces has X and O. @param {Layout | undefined} layout @param {string} letter @returns {Piece} */
export const pieceOf = (layout, letter) => pieceIn(layout, letter) ?? { name: letter, glyph: letter, letter, colour: letter === "X" || letter === "O" ? letter : "brown" };

/** The letters of a cell's pieces. @param {Board} board @param {string} name */
export function stackAt({ stacks, rows }, name) {
  if (stacks) return stacks[name] ?? [];
  const { row, column } = indexOf(name);
  return [rows[row]?.[column] ?? "."].filter((holder) => "XO".includes(holder));
}

/** @param {Piece} piece @param {Parameters<typeof h>[1]} [attributes] */
export function drawPiece({ picture, glyph, ground, colour, side, letter }, attributes = {}) {
  const look = { "data-piece": letter, "aria-hidden": "true", "--colour": paintOf(colour ?? side ?? "plain"), "--ground": ground && paintOf(ground), ...attributes };
  if (picture) return h("i.figurine", look, drawDrawing(picture));
  return ground ? h("i.figurine.tile-piece", look, h("b", { "--letters": Math.max(2, glyph.length) }, glyph)) : h("i.figurine.disc", look);
}

/**
 * Where it is larger than its place, the last piece carries the count.
 * @param {Layout} layout @param {WholePlace} place @param {string[]} stack @param {{ ghost?: string, glides?: Map<string, Glide[]> }} how
 */
export function drawStack(layout, place, stack, { ghost, glides }) {
  const isRoomy = slotsOf(place, stack.length + 1).length > stack.length;
  const letters = !ghost ? stack : isRoomy ? [...stack, ghost] : [ghost];
  const slots = slotsOf(place, letters.length);
  const waiting = new Map([...new Set(stack)].map((letter) => [letter, [...(glides?.get(`${place.cell} ${letter}`) ?? [])]]));
  const shown = letters.slice(letters.length - slots.length).map((letter, index) => ({ letter, index }));
  const drawn = shown.reverse().map(({ letter, index }) => {
    const [[x, y], isTop] = [slots[index], index === slots.length - 1];
    const glide = isTop && ghost ? undefined : waiting.get(letter)?.pop();
    const figurine = drawPiece(pieceOf(layout, letter), {
      "data-key": `${letter} ${index} ${glide?.key}`,
      ".ghost": isTop && ghost,
      ".gliding": Boolean(glide),
      "--size": pieceSize(place),
      "--dx": x - place.x,
      "--dy": y - place.y,
      "--from-x": glide && glide.from[0] - x,
      "--from-y": glide && glide.from[1] - y,
    });
    if (isTop && letters.length > slots.length) figurine.children.push(h("b.tally", {}, String(letters.length)));
    return figurine;
  });
  return drawn.reverse();
}

/** @type {{ stacks: Record<string, string[]>, glides: Map<string, Glide[]> }} of the board last shown */
let shown = { stacks: {}, glides: new Map() };
let moves = 0;
let dropped = "";

/** The next piece to appear there was carried there. @param {string} name */
export function skipGlideTo(name) {
  dropped = name;
}

/** Those of `stacks` that `others` lacks, as a cell and a letter. @param {Record<string, string[]>} stacks @param {Record<string, string[]>} others */
const surplus = (stacks, others) =>
  Object.entries(stacks).flatMap(([cell, stack]) => {
    const left = [...(others[cell] ?? [])];
    return stack.filter((letter) => !(left.includes(letter) && left.splice(left.indexOf(letter), 1))).map((letter) => ({ cell, letter }));
  });

/**
 * By cell and letter. Each piece that has appeared comes from the nearest cell that has lost one like it.
 * @param {Board} board @param {Geometry} geometry
 */
export function glidesTo({ layout, stacks = {} }, { cells }) {
  const [gone, come] = [surplus(shown.stacks, stacks), surplus(stacks, shown.stacks)];
  if (!gone.length && !come.length) return shown.glides;
  /** @type {Map<string, Glide[]>} */
  const glides = new Map();
  for (const { cell, letter } of come) {
    const end = cells.get(cell);
    const distance = (/** @type {string} */ name) => Math.hypot((cells.get(name)?.x ?? Infinity) - (end?.x ?? 0), (cells.get(name)?.y ?? 0) - (end?.y ?? 0));
    const [source] = gone.filter((one) => one.letter === letter).sort((a, b) => distance(a.cell) - distance(b.cell));
    const start = cells.get(source?.cell);
    if (!start || !pieceIn(layout, letter)?.side) continue;
    gone.splice(gone.indexOf(source), 1);
    const glide = { key: String(++moves), from: topOf(start, shown.stacks[start.cell].length) };
    if (cell !== dropped) glides.set(`${cell} ${letter}`, [...(glides.get(`${cell} ${letter}`) ?? []), glide]);
  }
  [shown, dropped] = [{ stacks, glides }, ""];
  return glides;
}

/** As it will probably be once a piece has gone from one cell to another. @param {Board} board @param {string[]} cells @returns {Board} */
export function withPieceMoved(board, [start, end]) {
  const [from, to] = [board.stacks?.[start] ?? [], board.stacks?.[end] ?? []];
  const letter = from.at(-1);
  if (!letter || start === end) return board;
  const below = to.filter((other) => other === letter);
  return { ...board, last: [start, end], stacks: { ...board.stacks, [start]: from.slice(0, -1), [end]: [...below, letter] } };
}
