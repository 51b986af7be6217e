// A game's moves, as a numbered list. A variation runs on in a row of its own, below the move that it replaces.
/** @import { Move, SeatView } from "../protocol" */
/** @import { Sketch } from "../shell/dom.js" */

import { h } from "../shell/dom.js";
import { memo } from "../shell/memo.js";

const SHORT_MOVE = 12;
const MOST_INDENT = 6;
const drawnMoves = new Map();

/** @param {Move[]} moves @param {SeatView[]} seats @param {number} current from 1 @param {(number: number) => void} [goTo] */
export function drawMoves(moves, seats, current, goTo) {
  // Once the seats have exchanged sides, a side no longer says who moved, so each move gets a name.
  const bothMoved = seats.length === 2 && new Set(moves.map((move) => move.seat ?? 0)).size === 2;
  const named = bothMoved && moves.some(({ side, seat = 0 }) => side !== seats[seat].side);
  const initials = new Map(seats.map((seat) => [seat.side, seat.side_name?.[0]]));
  const hasInitials = new Set(initials.values()).size === 2;
  /** @type {Sketch[]} */
  const entries = [];
  moves.forEach(({ side, text, verdict, seat = 0, depth = 0, starts, number: given }, index) => {
    const place = index + 1;
    const [number, initial, name] = [given ?? place, hasInitials && initials.get(side), named && seats[seat].name];
    const drawn = memo(drawnMoves, place, [number, side, initial, name, text, verdict, place === current, !goTo], () => {
      const attributes = { "data-side": side, "data-place": place, "aria-current": place === current && "step" };
      const inside = [h("small", {}, String(number)), h("b", { ".initial": hasInitials }, initial || side), h("span", {}, name && h("bdi", {}, `${name}: `), text), verdict && h("em", {}, verdict)];
      return h(goTo ? "button.move" : "span.move", attributes, ...inside);
    });
    if (!depth) entries.push(h("li", { ".second": number % 2 === 0 }, drawn));
    else if (!starts && moves[index - 1].depth === depth) entries.at(-1)?.children.push(drawn);
    else entries.push(h("li.variation", { "--depth": Math.min(depth, MOST_INDENT), ".starts": starts }, drawn));
  });
  const onclick = (/** @type {MouseEvent} */ event) => {
    const place = /** @type {Element} */ (event.target).closest(".move")?.getAttribute("data-place");
    if (place) goTo?.(Number(place));
  };
  const list = h("ol", { ".short": !named && moves.every((move) => move.text.length <= SHORT_MOVE), onclick: goTo && onclick }, ...entries);
  return h(
    "section.moves.box",
    { "aria-label": "Moves" },
    h("h2", {}, "Moves"),
    h("div.scroller", { tabindex: 0, "data-current": current }, moves.length ? list : h("p.nothing", {}, "No moves yet.")),
  );
}

/** @type {WeakMap<Element, string | null>} */
const revealed = new WeakMap();

/** Only when it has changed, so that the list can be read in peace. It never scrolls the page. */
export function revealCurrentMove() {
  const scroller = document.querySelector("[data-current]");
  const move = scroller?.querySelector("[aria-current]");
  if (!scroller || !move || revealed.get(scroller) === scroller.getAttribute("data-current")) return;
  revealed.set(scroller, scroller.getAttribute("data-current"));
  const [outer, inner] = [scroller.getBoundingClientRect(), move.getBoundingClientRect()];
  scroller.scrollTop += Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom);
}
