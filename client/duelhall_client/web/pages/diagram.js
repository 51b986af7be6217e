// A position to study, with its moves and its chart.
/** @import { Button, Chart, Diagram, Moves, Page } from "../protocol" */

import { drawBoard } from "../scene/board.js";
import { drawMoves } from "../scene/moves.js";
import { drawWindow } from "../scene/panels.js";
import { cellLabel } from "../scene/places.js";
import { drawSeat } from "../scene/seats.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { onPage, play } from "../table/play.js";
import { press, setField } from "./choosing.js";

const STEPS = /** @type {const} */ ([["home", "First"], ["left", "Previous"], ["right", "Next"], ["end", "Last"]]);

/** For its items, if it is played on. @param {Diagram} part @param {Page} page */
export const pickerFor = (part, page) => (part.id ? play.picker(onPage(part, page)) : undefined);

/** @param {Diagram} part @param {Page} page */
export function drawDiagram(part, page) {
  const { board, info, seats = [], window, id } = part;
  const hands = id ? play.hands(onPage(part, page)) : undefined;
  return h(
    "section.diagram",
    { "aria-label": "The position" },
    seats.length > 0 && h("div.seats", {}, ...seats.map((seat, index) => drawSeat(seat, index ? "far" : "near", { layout: board.layout }))),
    h("div.arena", {}, window ? drawWindow(window, board.layout, pickerFor(part, page)) : drawBoard(board, { main: true, hands })),
    h("p.info", {}, (id && play.aimed && `Touch ${cellLabel(board, play.aimed)} again to confirm.`) || (id && play.problem) || info),
  );
}

/** Each has its place, also while it leads nowhere. @param {Button[]} buttons @param {Page} page */
export function drawSteps(buttons, page) {
  const drawn = STEPS.map(([shortcut, name]) => {
    const button = buttons.find((one) => one.shortcut === shortcut);
    const label = button?.label ?? name;
    const onclick = () => button && press(page, button);
    return h("button", { "aria-label": label, title: label, ".unusable": !button, "aria-disabled": String(!button), "data-repeats": true, onclick }, icon(shortcut));
  });
  return buttons.length > 0 && h("div.steps", {}, ...drawn);
}

/** @param {Moves} part @param {Page} page */
export const drawMoveList = ({ id, moves, current }, page) =>
  drawMoves(moves, page.parts.find((part) => part.kind === "diagram")?.seats ?? [], current, (number) => setField(page, id, String(number)));

/** The area between the middle and the values, on one side of it. @param {(number | null)[]} values @param {1 | -1} sign */
function area(values, sign) {
  const runs = values.slice(1).flatMap((to, index) => {
    const from = values[index];
    if (from === null || to === null) return [];
    const height = (/** @type {number} */ value) => -sign * Math.max(0, sign * value);
    const crossing = from * to < 0 ? `L${index + from / (from - to)} 0` : "";
    return `M${index} 0V${height(from)}${crossing}L${index + 1} ${height(to)}V0z`;
  });
  return runs.join("");
}

/** @param {Chart} part @param {Page} page */
export function drawChart({ id, values, current, x_name: xName, o_name: oName }, page) {
  const last = Math.max(1, values.length - 1);
  const onclick = (/** @type {MouseEvent} */ event) => {
    const box = /** @type {HTMLElement} */ (event.currentTarget).getBoundingClientRect();
    setField(page, id, String(Math.min(last, Math.max(1, Math.round(((event.clientX - box.left) / box.width) * last)))));
  };
  const curve = values.map((value, index) => (value === null ? "" : `${(values[index - 1] ?? null) === null ? "M" : "L"}${index} ${-value}`));
  const moves = page.parts.flatMap((part) => (part.kind === "moves" ? part.moves : []));
  const dots = moves.map(({ verdict, side, number }, index) => {
    const step = number ?? index + 1;
    const value = values[step] ?? null;
    return verdict && value !== null && h("i.blunder", { "data-side": side, "--x": step / last, "--y": value, title: verdict });
  });
  const picture = h(
    "svg",
    { viewBox: `0 -1.1 ${last} 2.2`, preserveAspectRatio: "none" },
    h("path.area", { d: area(values, 1), "data-side": "X" }),
    h("path.area", { d: area(values, -1), "data-side": "O" }),
    h("path.axis", { d: `M0 0H${last}` }),
    h("path.curve", { d: curve.join("") }),
    h("path.now", { d: `M${current} -1.1v2.2` }),
  );
  return h(
    "div.chart.box",
    { role: "img", "aria-label": `Who stood better after each move: ${xName} above, ${oName} below` },
    h("bdi", { "data-side": "X" }, xName),
    h("div.plot", { onclick }, picture, ...dots),
    h("bdi", { "data-side": "O" }, oName),
  );
}
