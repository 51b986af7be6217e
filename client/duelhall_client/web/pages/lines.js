// An engine's best lines.
/** @import { Lines, Page } from "../protocol" */

import { h } from "../shell/dom.js";
import { press, setField } from "./choosing.js";

/** @param {Lines} part @param {Page} page */
export function drawLines({ id, title, lines, switch: button, note, slots = 3, busy }, page) {
  const toggle = { role: "switch", "aria-checked": String(Boolean(button.chosen)), "data-repeats": true, onclick: () => press(page, button) };
  const drawn = lines.map(({ action, score, moves, leader }, index) =>
    h(
      "button.rated",
      { "data-rank": index + 1, onclick: () => setField(page, id, action) },
      h("i", {}, String(index + 1)),
      h("b", { "data-side": leader }, score),
      h("span", {}, ...moves.map((move) => h("bdi", {}, move))),
    ),
  );
  return h(
    "section.lines.box",
    { "aria-label": "The engine's best moves", ".deepening": busy },
    h("header", {}, h("h2", {}, title), h("button.switch", toggle, button.label, h("i.track"))),
    h("div", { "--slots": slots }, note ? h("p", {}, note) : false, ...drawn),
  );
}
