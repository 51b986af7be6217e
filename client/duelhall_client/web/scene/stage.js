// A stage of sprites, drawn on a canvas at fractional places so that they glide.
/** @import { Sprite, Stage } from "../protocol" */

import { build, h } from "../shell/dom.js";
import { settings } from "../shell/settings.js";
import { paintDrawing } from "./drawing.js";

const CELL_WIDTH = 18;
const CELL_HEIGHT = 36;
const STILL_MS = 1500; // without motion, each caption gets one picture
/** @type {Record<string, [number, number, number]>} top, height and strength of a block character */
const BLOCKS = { "█": [0, 1, 1], "▀": [0, 0.5, 1], "▄": [0.5, 0.5, 1], "▓": [0, 1, 0.7], "▒": [0, 1, 0.45], "░": [0, 1, 0.2] };

/** @param {Sprite} sprite @param {number} ms */
function placeAt(sprite, ms) {
  const { path } = sprite;
  const [start, end] = [path[0][0], path[path.length - 1][0]];
  if (ms < start || ms >= (sprite.until ?? Infinity)) return null;
  const time = sprite.loop && end > start ? start + ((ms - start) % (end - start)) : ms;
  const next = path.findIndex(([at]) => at > time);
  if (next < 0) return path[path.length - 1].slice(1);
  const [[since, x0, y0], [until, x1, y1]] = [path[next - 1], path[next]];
  const share = (time - since) / (until - since);
  return [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];
}

/** @param {CanvasRenderingContext2D} pen @param {Stage} stage @param {number} ms */
function paint(pen, stage, ms) {
  const colours = getComputedStyle(pen.canvas);
  const resolve = (/** @type {string} */ ink) => (ink.startsWith("#") ? ink : colours.getPropertyValue(`--${ink}`));
  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
  Object.assign(pen, { font: `600 ${CELL_WIDTH / 0.6}px ${colours.fontFamily}`, textAlign: "center", textBaseline: "middle" });
  for (const sprite of stage.sprites) {
    const place = placeAt(sprite, ms);
    if (!place) continue;
    const beat = Math.floor((ms - sprite.path[0][0]) / (sprite.frame_ms || 200));
    const frame = sprite.frames[beat % sprite.frames.length];
    if (sprite.drawings) {
      const columns = Math.max(...frame.map((line) => [...line].length));
      const box = [place[0] * CELL_WIDTH, place[1] * CELL_HEIGHT, columns * CELL_WIDTH, frame.length * CELL_HEIGHT];
      paintDrawing(pen, sprite.drawings[beat % sprite.drawings.length], box, resolve);
      continue;
    }
    pen.fillStyle = resolve(sprite.ink ?? "plain");
    for (const [row, line] of frame.entries()) {
      for (const [column, letter] of [...line].entries()) {
        if (letter === " ") continue;
        const [x, y] = [Math.round((place[0] + column) * CELL_WIDTH), Math.round((place[1] + row) * CELL_HEIGHT)];
        const block = BLOCKS[letter];
        pen.clearRect(x, y, CELL_WIDTH, CELL_HEIGHT);
        pen.globalAlpha = block?.[2] ?? 1;
        if (block) pen.fillRect(x, y + block[0] * CELL_HEIGHT, CELL_WIDTH, block[1] * CELL_HEIGHT);
        else pen.fillText(letter, x + CELL_WIDTH / 2, y + CELL_HEIGHT / 2);
      }
    }
  }
}

/** It runs for as long as it is on the page, and goes on where the same stage is drawn again. @param {Stage} stage */
export function drawStage(stage) {
  const size = { width: stage.width * CELL_WIDTH, height: stage.height * CELL_HEIGHT };
  const canvas = /** @type {HTMLCanvasElement} */ (build(h("canvas", { ...size, "aria-hidden": "true" })));
  const caption = build(h("figcaption", { "aria-live": "polite" }));
  const since = performance.now();
  let painted = "";
  const frame = () => {
    const pen = canvas.isConnected && canvas.getContext("2d");
    if (!pen) return;
    const ms = performance.now() - since;
    const [captionAt, text] = stage.captions?.findLast(([at]) => at <= ms) ?? [0, ""];
    if (caption.textContent !== text) caption.textContent = text;
    const moment = settings.motion ? ms : captionAt + STILL_MS;
    const picture = `${moment} ${document.documentElement.dataset.theme}`;
    if (picture !== painted) paint(pen, stage, moment);
    painted = picture;
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  const key = [...JSON.stringify(stage)].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) | 0, 0);
  return h("figure.stage", { "data-key": key, "data-self": true }, canvas, caption);
}
