// A board: a grid of buttons with one tab stop, walked with the arrow keys.
/** @import { Board, Controls, Cue, Mark, View } from "./protocol" */

import { cardWords, drawCard } from "./cards.js";
import { h } from "./dom.js";

const FINGER_PIXELS = 36; // a smaller cell is aimed at with one touch, and played with a second
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
let cursor = "";

/** The cells that can be chosen now. @param {View} view @param {string} prefix */
export const targetsOf = (view, prefix) => new Set(Object.keys(view.taps?.[prefix] ?? {}));

/** @param {string} name @param {string} holder @param {Mark | undefined} mark */
function cellWords(name, holder, mark) {
  const [row, column] = name.split(",");
  const held = { ".": "empty", "#": "closed" }[holder] ?? holder;
  return [`row ${row}, column ${column}`, held, mark?.card && cardWords(mark.card), mark?.words].filter(Boolean).join(", ");
}

/**
 * @param {Board} board @param {View} view @param {Controls} controls
 * @param {string[]} before the rows shown last, so that new marks are drawn in
 * @param {Cue} [cue]
 */
export function drawBoard(board, view, controls, before, cue) {
  const size = board.rows.length;
  const marks = new Map(board.marks?.map((mark) => [mark.at, mark]));
  const targets = view.phase === "playing" && !cue ? targetsOf(view, controls.prefix) : new Set();
  const waves = new Map(cue?.waves?.flatMap((wave, index) => wave.map((name) => [name, index])));
  const waveMs = (cue?.ms ?? 0) / ((cue?.waves?.length ?? 0) + 1);
  const middle = Math.ceil(size / 2);
  const stop = cursor.split(",").every((part) => Number(part) >= 1 && Number(part) <= size) ? cursor : `${middle},${middle}`;

  const rows = board.rows.map((holders, row) => {
    const cells = [...holders].map((holder, column) => {
      const name = `${row + 1},${column + 1}`;
      const [mark, wave] = [marks.get(name), waves.get(name)];
      const cell = h(
        "button.cell",
        {
          role: "gridcell",
          tabindex: name === stop ? 0 : -1,
          "aria-label": cellWords(name, holder, mark),
          "aria-disabled": String(!targets.has(name)),
          "data-key": `cell ${name}`,
          "data-cell": name,
          "data-holder": holder,
          "data-effect": wave !== undefined && cue?.effect,
          "--delay": wave !== undefined && `${wave * waveMs}ms`,
        },
        mark?.card ? drawCard(mark.card) : h("i.piece"),
        mark?.badge && h("span.badge", {}, mark.badge),
      );
      const states = {
        last: board.last?.includes(name),
        winning: board.line?.includes(name),
        guarded: mark?.guarded,
        open: targets.has(name),
        target: controls.prefix && targets.has(name),
        aimed: controls.prefix.split(" ").includes(name),
        fresh: before.length === size && before[row][column] === "." && holder !== ".",
      };
      for (const [state, holds] of Object.entries(states)) cell.classList.toggle(state, Boolean(holds));
      return cell;
    });
    return h("div.row", { role: "row" }, ...cells);
  });

  const grid = h("div.grid", { role: "grid", "aria-label": "The board" }, ...rows);
  grid.addEventListener("keydown", (event) => walk(grid, event));
  grid.addEventListener("pointerdown", (event) => (grid.dataset.pointer = event.pointerType));
  grid.addEventListener("click", (event) => choose(grid, event, view, controls));
  const labels = (/** @type {string} */ edge) =>
    h(`div.labels.${edge}`, { "aria-hidden": "true" }, ...board.rows.map((_, index) => h("span", {}, String(index + 1))));
  const look = { "--size": size, "--beat": `${2 * waveMs}ms`, "data-you": view.you ?? undefined, "data-effect": cue?.effect };
  return h(`div.board.${board.style ?? "marks"}`, look, labels("across"), labels("down"), grid);
}

/** @param {HTMLElement} grid @param {HTMLElement} cell */
function moveCursor(grid, cell) {
  grid.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  cell.tabIndex = 0;
  cell.focus({ preventScroll: true });
  cursor = cell.dataset.cell ?? "";
}

/** @param {HTMLElement} grid @param {KeyboardEvent} event */
function walk(grid, event) {
  const step = ARROWS[event.key];
  const here = /** @type {HTMLElement} */ (event.target).dataset.cell;
  if (!step || !here) return;
  event.preventDefault();
  const next = grid.querySelector(`[data-cell="${here.split(",").map((part, axis) => Number(part) + step[axis])}"]`);
  if (next instanceof HTMLElement) moveCursor(grid, next);
}

/** @param {HTMLElement} grid @param {MouseEvent} event @param {View} view @param {Controls} controls */
function choose(grid, event, view, controls) {
  const cell = /** @type {HTMLElement} */ (event.target).closest(".cell");
  if (!(cell instanceof HTMLElement) || view.phase !== "playing") return;
  moveCursor(grid, cell);
  const fiddly = event.detail > 0 && grid.dataset.pointer === "touch" && cell.offsetWidth < FINGER_PIXELS;
  if (fiddly && !cell.classList.contains("touched")) {
    grid.querySelector(".touched")?.classList.remove("touched");
    cell.classList.add("touched");
    controls.hint(`${cursor}: touch it again to play there.`);
  } else {
    controls.chooseCell(cursor);
  }
}
