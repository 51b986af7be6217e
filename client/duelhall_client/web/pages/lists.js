// The parts that list things: tiles, rows, a ladder, a table of text, cards.
/** @import { Cards, Grid, Ladder, Page, Row, Rows, Tiles } from "../protocol" */

import { drawBoard } from "../scene/board.js";
import { cardWords, drawCard } from "../scene/cards.js";
import { drawDrawing } from "../scene/drawing.js";
import { drawTextTable } from "../scene/prose.js";
import { drawClock } from "../scene/seats.js";
import { h, reusable } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { memo } from "../shell/memo.js";
import { showNotice } from "../shell/notices.js";
import { buttonWords, drawButton, isShown, pressable, titled } from "./buttons.js";

/** @type {Record<string, string>} */
const STATES = { waiting: "Waiting", playing: "Playing", over: "Finished", online: "Online", offline: "Offline" };
const drawnPictures = new Map();

/** @param {Tiles} part @param {Page} page */
export function drawTiles({ tiles, title }, page) {
  const all = page.parts.flatMap((part) => (part.kind === "tiles" ? part.tiles : []));
  const drawn = tiles.filter((tile) => isShown(tile.button)).map((tile) => {
    const { button, picture } = tile;
    // Players keep coming back to Home, and the pictures are nine tenths of its elements.
    const board = memo(drawnPictures, all.indexOf(tile), [JSON.stringify(picture)], () => reusable(h("span.picture", { "aria-hidden": "true" }, drawBoard(picture))));
    return pressable("tile", button, page, board, h("span.words", {}, ...buttonWords(button)));
  });
  return drawn.length > 0 && titled("tiles", title, h("div.tile-list", {}, ...drawn));
}

const dateFormats = new Map();

/** Making a format takes far longer than using it. @param {Date} date @param {Intl.DateTimeFormatOptions} how */
const dateInWords = (date, how) => memo(dateFormats, JSON.stringify(how), [date.getTimezoneOffset()], () => new Intl.DateTimeFormat(undefined, how)).format(date);

/** @param {number} seconds since 1970 */
function drawDate(seconds) {
  const [date, today] = [new Date(seconds * 1000), new Date()];
  const year = date.getFullYear() === today.getFullYear() ? undefined : "numeric";
  /** @type {Intl.DateTimeFormatOptions} */
  const day = date.toDateString() === today.toDateString() ? {} : { year, month: "short", day: "numeric" };
  const text = dateInWords(date, { ...day, hour: "numeric", minute: "2-digit" });
  return h("time", { datetime: date.toISOString(), title: date.toLocaleString() }, text);
}

/** @param {Row} row @param {Page} page */
function drawRow({ buttons: [first, ...others], urgent, state, when, deadline }, page) {
  const inside = [
    (state || urgent) && h("i.dot"),
    h("span.words", {}, ...buttonWords(first)),
    h(
      "span.aside",
      {},
      urgent ? h("span.unseen", {}, "Waits for you") : state && h("span.state", {}, STATES[state]),
      when !== undefined && drawDate(when),
      deadline !== undefined && drawClock("countdown", deadline),
    ),
  ];
  const actions = others.filter(isShown).map((button) => drawButton({ ...button, detail: "" }, page, "small"));
  return h(
    "li.row",
    { "data-key": first.id, "data-state": state, ".urgent": urgent },
    isShown(first) ? pressable("subject", first, page, ...inside, !actions.length && icon("right")) : h("div.subject", {}, ...inside),
    actions.length > 0 && h("div.actions", {}, ...actions),
  );
}

/** @param {Rows} part @param {Page} page */
export function drawRows({ rows, title }, page) {
  const drawn = rows.filter((row) => row.buttons.length).map((row) => drawRow(row, page));
  return drawn.length > 0 && titled("rows", title, h("ul.box", {}, ...drawn));
}

/** @param {Ladder} part @param {Page} page */
export function drawLadder({ rungs, title }, page) {
  const drawn = rungs.filter((rung) => isShown(rung.button)).map(({ button, character, record, cleared, portrait }, index) => {
    const face = h(
      "span.portrait",
      { "--hue": 150 - (index * 200) / rungs.length },
      portrait ? drawDrawing(portrait) : h("span", { "aria-hidden": "true" }, [...(character || button.label)][0]),
      cleared && h("span.cleared", { role: "img", "aria-label": "Cleared" }, icon("check")),
    );
    const name = h("span.who", {}, h("b", {}, character || button.label), character && character !== button.label && h("span.tag", {}, button.label));
    const words = h("span.words", {}, name, h("small", {}, button.detail), record && h("small.record", {}, record));
    return pressable(button.role === "primary" ? "rung.next" : "rung", button, page, face, words);
  });
  return titled("ladder", title, h("div.rung-list", {}, ...drawn));
}

/** @param {Grid} part */
export function drawGrid({ header, rows, title, own_row: ownRow }) {
  const scroller = { tabindex: 0, role: "group", "aria-label": title || "Table" };
  return titled("text-table", title, h("div.box.sideways", scroller, drawTextTable(header, rows, ownRow)));
}

/** @param {Cards} part @param {Page} page */
export function drawCards({ title, cards, slots = 0 }, page) {
  const drawn = cards.map(({ button, card, why }) => {
    const inside = [
      drawCard(card),
      h("span.unseen", {}, `${button.label}: ${cardWords(card)}`),
      button.chosen && !slots && h("span.cleared", {}, icon("check")),
      !card.values && h("small", { "aria-hidden": "true" }, button.detail || button.label),
    ];
    if (!why) return pressable("card-button", button, page, ...inside);
    return h("button.card-button", { "data-key": button.id, ".unusable": true, "aria-disabled": "true", title: why, onclick: () => showNotice(why) }, ...inside);
  });
  const free = Array.from({ length: Math.max(0, slots - cards.length) }, () => h("span.slot", { role: "img", "aria-label": "An empty place" }));
  return titled(slots ? "deck" : "collection", title, h("div.card-list", { "--slots": slots }, ...drawn, ...free));
}
