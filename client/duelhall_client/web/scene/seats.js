// The players at a table, and their clocks.
/** @import { Layout, SeatView, View } from "../protocol" */

import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { drawPiece, pieceIn } from "./pieces.js";

const LOW_SECONDS = 20;
const LONG_NAME = 15;
const LONG_NAME_BESIDE_POINTS = 10;
const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
let serverAhead = 0; // seconds by which the server's clock is ahead of performance.now()

/** @param {number} now the server's @param {number} arrivedAt */
export function setServerTime(now, arrivedAt) {
  serverAhead = now - arrivedAt / 1000;
}

/** @param {number} left */
export function clockText(left) {
  const seconds = Math.ceil(left);
  const whole = (/** @type {number} */ unit, within = Infinity) => Math.floor((seconds % within) / unit);
  if (seconds >= DAY) return `${whole(DAY)}d ${whole(HOUR, DAY)}h`;
  if (seconds >= HOUR) return `${whole(HOUR)}h ${whole(MINUTE, HOUR)}m`;
  return `${whole(MINUTE)}:${String(seconds % MINUTE).padStart(2, "0")}`;
}

/** @param {number} ends */
const secondsUntil = (ends) => Math.max(0, ends - serverAhead - performance.now() / 1000);

/** @param {string} kind @param {number | undefined} ends while it runs @param {number} [left] while it stands still */
export function drawClock(kind, ends, left = 0) {
  const seconds = ends === undefined ? left : secondsUntil(ends);
  return h(`span.${kind}`, { role: "timer", "data-ends": ends, ".low": seconds < LOW_SECONDS }, clockText(seconds));
}

export function tickClocks() {
  for (const clock of document.querySelectorAll("[data-ends]")) {
    const seconds = secondsUntil(Number(clock.getAttribute("data-ends")));
    if (clock.textContent !== clockText(seconds)) clock.textContent = clockText(seconds);
    clock.classList.toggle("low", seconds < LOW_SECONDS);
  }
}

/** @param {SeatView} seat @param {Layout} [layout] */
function drawToken({ side, side_name: name }, layout) {
  const piece = pieceIn(layout, side);
  return h("span.token", { role: "img", "aria-label": name ?? side }, piece ? drawPiece(piece) : h("i.piece", { "data-holder": side }));
}

/** @param {SeatView} seat @param {"near" | "far"} place @param {{ moving?: boolean, you?: boolean, won?: boolean, layout?: Layout }} [state] */
export function drawSeat(seat, place, { moving, you, won, layout } = {}) {
  const change = seat.rating_change;
  const isLong = seat.name.length > (seat.points === undefined ? LONG_NAME : LONG_NAME_BESIDE_POINTS);
  return h(
    `div.${place}.seat`,
    { "data-side": seat.side, ".moving": moving, ".won": won },
    drawToken(seat, layout),
    h("bdi.name", { ".long": isLong }, seat.name),
    h(
      "span.about-seat",
      {},
      seat.side_name && seat.side_name !== seat.name && h("b.side-name", {}, seat.side_name),
      seat.away ? h("span.away", {}, "away") : you && !seat.rating && h("span", {}, "you"),
      seat.warming_up ? h("span.warming-up", {}, "weak for now") : seat.bot && h("span", {}, `${seat.bot} bot`),
      seat.program && h("span.program", {}, "bot"),
      seat.rating && h("span.rating", { title: seat.rating.endsWith("?") ? "Provisional rating" : "Rating" }, seat.rating),
      change !== undefined && h("b.change", { ".lost": change < 0 }, change < 0 ? `−${-change}` : `+${change}`),
      seat.muted && h("span", { role: "img", "aria-label": "muted", title: "Muted" }, icon("silent")),
    ),
    (seat.clock ?? seat.clock_ends) !== undefined && drawClock("clock", seat.clock_ends, seat.clock),
    seat.points !== undefined && h("b.points", { title: "Points in this game" }, String(seat.points)),
  );
}

/** @param {View} view */
export function spectatorsInWords({ spectators = 0, host_watches: hostWatches }) {
  if (hostWatches) return `the host${spectators > 1 ? ` and ${spectators - 1} more` : ""} watching`;
  return spectators > 0 && `${spectators} watching`;
}
