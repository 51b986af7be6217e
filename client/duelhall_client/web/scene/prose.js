// Text to read: passages with their pictures, lines, and tables.
/** @import { Item, Layout, Passage } from "../protocol" */

import { h } from "../shell/dom.js";
import { cardWords } from "./cards.js";
import { drawFigure, itemPicture } from "./panels.js";

const FULL_LINE = 55;
const NUMBER = /^[-+−]?\d[\d.,½]*[%?]?$|^[½–-]?$/;

/** @param {Item} item @param {Layout} [layout] */
function drawExhibit(item, layout) {
  const picture = itemPicture(item, layout);
  const words = item.card && h("span.unseen", {}, cardWords(item.card));
  return h("li", {}, picture && h("span.picture", {}, picture, words), h("p", {}, h("b", {}, item.label), h("small", {}, item.detail)));
}

/** @param {Passage[]} passages @param {string} headingTag */
export function drawPassages(passages, headingTag) {
  const drawn = passages.filter((one) => !one.typed).map(({ heading, text, points, board, items }) =>
    h(
      "section.passage",
      { ".illustrated": Boolean(board) },
      h(
        "div.words",
        {},
        heading && h(headingTag, {}, heading),
        text && h("p", {}, text),
        points && h("ul", {}, ...points.map((point) => h("li", {}, point))),
      ),
      board && drawFigure(board),
      items && h("ul.exhibits", {}, ...items.map((item) => drawExhibit(item, board?.layout))),
    ),
  );
  return h("div.prose", {}, ...drawn);
}

/** Lines that were broken for a terminal flow again: those that run on from a long one. @param {string[]} lines */
export function paragraphs(lines) {
  /** @type {string[]} */
  const joined = [];
  for (const [index, line] of lines.entries()) {
    const before = lines[index - 1] ?? "";
    if (before.length > FULL_LINE && (/^\s*[a-z]/.test(line) || !/[.:!?]$/.test(before))) joined[joined.length - 1] += ` ${line.trim()}`;
    else if (line) joined.push(line);
  }
  return joined.map((text) => h("p", {}, text));
}

/** @param {string[]} header @param {string[][]} rows @param {number} [ownRow] */
export function drawTextTable(header, rows, ownRow) {
  const numeric = (rows[0] ?? []).map((_, column) => rows.every((row) => NUMBER.test(row[column] ?? "")));
  /** @param {string} tag @param {string[]} texts */
  const cells = (tag, texts) => texts.map((text, column) => h(text ? tag : "td", { ".number": numeric[column] }, text));
  return h(
    "table",
    {},
    header.length > 0 && h("thead", {}, h("tr", {}, ...cells("th", header))),
    h("tbody", {}, ...rows.map((row, index) => h("tr", { "aria-current": index === ownRow && "true" }, ...cells("td", row)))),
  );
}
