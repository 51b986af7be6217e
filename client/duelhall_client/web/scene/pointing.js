// Pointing at a board's cells: by a tap, a drag or a stroke, or with the arrow keys from its one tab stop.
/** @import { Hands } from "./board.js" */
/** @import { Geometry } from "./places.js" */

import { cellToward } from "./places.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const DRAG_PIXELS = 8;
const TAP_PIXELS = 15; // a finger that strays no further may still be tapping
let cursor = "";
let byPointer = false; // the focus came to the board by a click
let draggedAt = -Infinity;
addEventListener("keydown", (event) => (byPointer &&= event.key !== "Tab"), true);

/** @param {EventTarget | null} target */
const cellOf = (target) => /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest("button.cell") : null);

/** The cell that has the tab stop. @param {Geometry} geometry */
export const stopIn = ({ cells }) => (cells.has(cursor) ? cursor : [...cells.keys()][Math.floor(cells.size / 2)]);

/** @param {HTMLElement} cell */
function moveCursor(cell) {
  cell.closest(".grid")?.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  cell.tabIndex = 0;
  cell.focus({ preventScroll: true });
  cursor = cell.dataset.cell ?? "";
}

/**
 * Chromium takes a quick finger for a fling even where nothing scrolls, and then drops the next tap as one that stops it.
 * @param {PointerEvent} down @param {AbortSignal} signal
 */
function preventFling(down, signal) {
  const claim = (/** @type {TouchEvent} */ event) => {
    const { length, 0: finger } = event.touches;
    if (length === 1 && event.cancelable && Math.hypot(finger.clientX - down.clientX, finger.clientY - down.clientY) > TAP_PIXELS) event.preventDefault();
  };
  addEventListener("touchmove", claim, { passive: false, signal });
}

/** The piece follows the pointer by an animation, which drawing the page anew leaves alone. @param {PointerEvent} down @param {HTMLElement} cell @param {Hands} hands */
function followDrag(down, cell, hands) {
  const [name, ended] = [cell.dataset.cell ?? "", new AbortController()];
  const piece = [...cell.querySelectorAll(":scope > :is(.figurine, .piece, .card, .drawing)")].at(-1);
  const { x = 0, y = 0, width = 0, height = 0 } = piece?.getBoundingClientRect() ?? {};
  /** @type {Animation | undefined} */
  let carried;
  let isLifted = false;

  /** @param {PointerEvent} event */
  function move({ pointerId, clientX, clientY }) {
    if (pointerId !== down.pointerId || (!isLifted && Math.hypot(clientX - down.clientX, clientY - down.clientY) < DRAG_PIXELS)) return;
    if (!isLifted) hands.lift(name);
    isLifted = true;
    carried?.cancel();
    const frame = { translate: `${clientX - x - width / 2}px ${clientY - y - height / 2}px`, zIndex: 5, scale: down.pointerType === "touch" ? 1.4 : 1 };
    carried = piece?.animate([frame, frame], { fill: "both" });
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (event.pointerId !== down.pointerId) return;
    ended.abort();
    carried?.cancel();
    if (!isLifted) return;
    draggedAt = event.timeStamp;
    const target = event.type === "pointerup" ? cellOf(document.elementFromPoint(event.clientX, event.clientY)) : null;
    if (target !== cell) hands.drop(target?.dataset.cell ?? "");
  }

  preventFling(down, ended.signal);
  addEventListener("pointermove", move, { signal: ended.signal });
  addEventListener("pointerup", end, { signal: ended.signal });
  addEventListener("pointercancel", end, { signal: ended.signal });
}

/** A stroke along an edge chooses it, as on paper. @param {PointerEvent} down @param {Hands} hands @param {Geometry} geometry */
function followStroke(down, hands, { cells }) {
  const ended = new AbortController();

  /** @param {PointerEvent} up */
  function end(up) {
    ended.abort();
    const [across, along] = [up.clientX - down.clientX, up.clientY - down.clientY];
    const middle = cellOf(document.elementFromPoint(down.clientX + across / 2, down.clientY + along / 2));
    const edge = cells.get(middle?.dataset.cell ?? "");
    if (up.type !== "pointerup" || up.pointerId !== down.pointerId || !edge || !middle?.matches('.open[data-shape="line"]')) return;
    const share = Math.abs(across * edge.width + along * edge.height) / Math.hypot(edge.width, edge.height) / middle.offsetWidth;
    if (share < 0.5 || share > 1.5) return;
    draggedAt = up.timeStamp;
    hands.choose(edge.cell, up);
  }

  preventFling(down, ended.signal);
  addEventListener("pointerup", end, { signal: ended.signal });
  addEventListener("pointercancel", end, { signal: ended.signal });
}

/** For the element that holds the cells. @param {Hands} hands @param {Geometry} geometry */
export const pointingAt = (hands, geometry) => ({
  onclick(/** @type {MouseEvent} */ event) {
    const cell = cellOf(event.target);
    if (!cell || (event.detail && event.timeStamp - draggedAt < 50)) return; // the click that ends a drag
    moveCursor(cell);
    hands.choose(cursor, event);
  },
  onpointerdown(/** @type {PointerEvent} */ event) {
    const cell = cellOf(event.target);
    byPointer = true;
    if (event.button !== 0 || !event.isPrimary) return;
    if (cell?.matches(".movable")) followDrag(event, cell, hands);
    else if (/** @type {Element} */ (event.currentTarget).matches(".stroked")) followStroke(event, hands, geometry);
  },
  onkeydown(/** @type {KeyboardEvent} */ event) {
    const [way, here] = [ARROWS[event.key], cellOf(event.target)];
    if (!way || !here || (byPointer && hands.sharesArrows)) return;
    event.preventDefault();
    event.stopPropagation();
    const next = here.closest(".grid")?.querySelector(`[data-cell="${cellToward(geometry, here.dataset.cell ?? "", way)}"]`);
    if (!(next instanceof HTMLElement)) return;
    moveCursor(next);
    hands.point(cursor);
  },
  onpointerover: (/** @type {PointerEvent} */ event) => event.pointerType === "touch" || hands.point(cellOf(event.target)?.dataset.cell ?? ""),
  onpointerleave: (/** @type {PointerEvent} */ event) => event.pointerType === "touch" || hands.point(""),
});
