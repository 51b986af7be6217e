// The server's vector art, as SVG and on a canvas.
/** @import { Drawing } from "../protocol" */

import { h } from "../shell/dom.js";
import { memo } from "../shell/memo.js";

const drawnShapes = new WeakMap();

/** A colour is "#rrggbb", or an ink of the theme. @param {string | undefined} colour */
export const paintOf = (colour) => (!colour ? "none" : colour.startsWith("#") ? colour : `var(--${colour})`);

/** @param {Drawing["shapes"][number]} shape */
const drawShape = ({ path, fill, stroke, width = 2, opacity, even_odd: evenOdd }) =>
  h("path", { d: path, "--fill": paintOf(fill), "--stroke": paintOf(stroke), "stroke-width": width, opacity, "fill-rule": evenOdd && "evenodd" });

/** @param {Drawing} drawing @param {Record<string, number>} [box] inside another SVG */
export function drawDrawing({ shapes, width = 100, height = 100 }, box) {
  const paths = memo(drawnShapes, shapes, [], () => shapes.map(drawShape));
  return h("svg.drawing", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true", ...box }, ...paths);
}

/**
 * @param {CanvasRenderingContext2D} pen @param {Drawing} drawing
 * @param {number[]} box left, top, width and height @param {(colour: string) => string} resolve
 */
export function paintDrawing(pen, { shapes, width = 100, height = 100 }, [x, y, across, down], resolve) {
  pen.save();
  pen.transform(across / width, 0, 0, down / height, x, y);
  for (const shape of shapes) {
    const path = new Path2D(shape.path);
    Object.assign(pen, { globalAlpha: shape.opacity ?? 1, lineWidth: shape.width ?? 2, lineCap: "round", lineJoin: "round" });
    if (shape.fill) Object.assign(pen, { fillStyle: resolve(shape.fill) }).fill(path, shape.even_odd ? "evenodd" : "nonzero");
    if (shape.stroke) Object.assign(pen, { strokeStyle: resolve(shape.stroke) }).stroke(path);
  }
  pen.restore();
}
