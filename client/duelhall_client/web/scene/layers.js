// What lies under a board's cells and over them: a layout's ground and labels, the lines under stones, and arrows.
/** @import { Board } from "../protocol" */
/** @import { Geometry, WholePlace } from "./places.js" */

import { h } from "../shell/dom.js";
import { memo } from "../shell/memo.js";
import { drawDrawing, paintOf } from "./drawing.js";
import { stackAt } from "./pieces.js";
import { isText, outlineOf, topOf } from "./places.js";

const [HEAD, RING] = [0.42, 0.44];
const drawnPlaces = new WeakMap();

/** @param {string} kind @param {Geometry} geometry @param {import("../protocol").Child[]} children */
const layer = (kind, { bounds }, children) => h(`svg.${kind}.layer`, { viewBox: bounds.join(" "), "aria-hidden": "true" }, ...children);

/** Text is set large and scaled, since browsers round small sizes. @param {string} text @param {number[]} at @param {number} size @param {string} [colour] */
const drawText = (text, [x, y], size, colour) => h("text", { transform: `translate(${x} ${y}) scale(${size / 20})`, "--colour": colour }, text);

/** @param {WholePlace} place @param {number} textSize @param {string} classes @param {string} [tint] */
function drawPlace(place, textSize, classes, tint) {
  const { cell, x, y, width, height, shape, colour, picture, label = "" } = place;
  if (isText(place)) return [drawText(label, [x, y], textSize, paintOf(colour ?? "dim"))];
  const d = outlineOf(place);
  return [
    colour && h("path.place", { d, "data-shape": shape, ".outlined": cell, "--colour": paintOf(colour) }),
    picture && drawDrawing(picture, { x: x - width / 2, y: y - height / 2, width, height }),
    (classes || tint) && h(`path.tint${classes}`, { "data-key": `tint ${cell}`, d, "data-shape": shape, "--colour": tint && paintOf(tint), ".marked": tint }),
  ];
}

/** @param {Geometry} geometry @param {(name: string) => { classes: string, tint?: string }} lookOf a cell */
export function drawGround(geometry, lookOf) {
  const drawn = geometry.places.flatMap((place) => {
    const { classes = "", tint = undefined } = place.cell ? lookOf(place.cell) : {};
    return memo(drawnPlaces, place, [classes, tint], () => drawPlace(place, geometry.textSize, classes, tint));
  });
  return layer("ground", geometry, drawn);
}

/** Through the middles of a grid's cells. As the cells' backgrounds they took twice as long to paint. @param {Geometry} geometry */
export function drawRuling(geometry) {
  const [left, top, width, height] = geometry.bounds;
  const level = Array.from({ length: height }, (_, y) => `M${left} ${y}h${width}`);
  const upright = Array.from({ length: width }, (_, x) => `M${x} ${top}v${height}`);
  return layer("ruling", geometry, [h("path", { d: [...level, ...upright].join("") })]);
}

/** @param {number[][]} points two or more @returns {[string, string, number[]]} the shaft, the head, and a place for a label */
function arrowPaths(points) {
  const [[x0, y0], [x, y]] = points.slice(-2);
  const length = Math.hypot(x - x0, y - y0) || 1;
  const [across, down] = [((x - x0) / length) * HEAD, ((y - y0) / length) * HEAD];
  const [baseX, baseY] = [x - across, y - down];
  const shaft = `M${[...points.slice(0, -1), [baseX, baseY]].map((point) => point.join(" ")).join("L")}`;
  return [shaft, `M${x} ${y}L${baseX - down * 0.6} ${baseY + across * 0.6}L${baseX + down * 0.6} ${baseY - across * 0.6}z`, [x + across / 2, y + down / 2]];
}

/** The first lies on top. @param {Board} board @param {Geometry} geometry */
export function drawArrows(board, geometry) {
  const drawn = (board.arrows ?? []).map(({ cells, label, colour = "green" }) => {
    const points = cells.flatMap((name, index) => {
      const place = geometry.cells.get(name);
      return place ? [topOf(place, stackAt(board, name).length + Math.sign(index))] : [];
    });
    const [x, y] = points.at(-1) ?? [];
    if (x === undefined) return false;
    // On an empty cell a label stands alone, where a ring could pass for an O.
    const isAlone = points.length === 1 && label && !stackAt(board, cells[0]).length;
    const ring = outlineOf({ cell: "", x, y, shape: "circle", width: 2 * RING, height: 2 * RING });
    const [shaft, head, beside] = points.length > 1 ? arrowPaths(points) : [ring, "", [x + 0.3, y - 0.3]];
    const size = Math.min(0.65, (geometry.bounds[2] + geometry.bounds[3]) / 70 + 0.1);
    const [wide, at] = [size * 0.3 * ((label?.length ?? 0) - 1), isAlone ? [x, y] : beside];
    return h(
      "g.arrow",
      { "--colour": paintOf(colour) },
      !isAlone && h("g", {}, h(head ? "path.shaft" : "path.ring", { d: shaft }), head && h("path.head", { d: head })),
      label && h("path.pill", { d: `M${at[0] - wide} ${at[1]}h${2 * wide + 0.001}`, "stroke-width": 1.3 * size }),
      label && drawText(label, at, size * 0.9),
    );
  });
  return drawn.length > 0 && layer("arrows", geometry, drawn.reverse());
}
