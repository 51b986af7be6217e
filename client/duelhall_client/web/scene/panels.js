// What stands beside a board or in its place: items, panels and windows.
/** @import { Board, Item, Layout, Meter, Panel, Side, Window } from "../protocol" */

import { h } from "../shell/dom.js";
import { boardShape, drawBoard } from "./board.js";
import { cardWords, drawCard } from "./cards.js";
import { drawDrawing } from "./drawing.js";
import { drawPiece, pieceOf } from "./pieces.js";
import { drawStage } from "./stage.js";

const MOST_PIPS = 12;
const FEW_ITEMS = 3; // such a panel can share a row with another

/**
 * How items are played with. Without it they are pictures.
 * @typedef {object} Picker
 * @property {(item: Item) => { picked: boolean, pending: boolean }} look
 * @property {(item: Item) => void} choose
 */

/** A board that is only looked at. @param {Board} board */
export const drawFigure = (board) => h("div.figure", { "--shape": boardShape(board) }, drawBoard(board));

/** @param {Item} item @param {Layout} [layout] which has its piece */
export function itemPicture({ card, drawing, art, ink, piece }, layout) {
  if (piece) return h("span.piece-picture", {}, drawPiece(pieceOf(layout, piece)));
  if (card) return drawCard(card);
  if (drawing) return drawDrawing(drawing);
  return art && h("pre", { "aria-hidden": "true", "--ink": `var(--${ink ?? "plain"})` }, art.join("\n"));
}

/** @param {Item} item @param {Layout | undefined} layout @param {Picker} [picker] */
function drawItem(item, layout, picker) {
  const [usable, look, picture] = [Boolean(item.action || item.prefix), picker?.look(item), itemPicture(item, layout)];
  const words = item.card && `${item.label}: ${cardWords(item.card)}`;
  const plain = {
    "data-key": item.card?.name, // or all that follow a played card would be drawn anew
    ".holds-card": Boolean(item.card),
    ".pictured": Boolean(picture && !item.card),
    ".hinted": item.hinted,
    ".picked": item.chosen || look?.picked,
  };
  const inside = words ? [picture, h("span.unseen", {}, words)] : [picture, h("b", {}, item.label), h("small", {}, item.detail), item.piece && h("span.unseen", {}, pieceOf(layout, item.piece).name)];
  if (!picker || !(usable || item.why)) return h("span.item", plain, ...inside);
  const attributes = {
    ".pending": look?.pending,
    "aria-pressed": String(Boolean(plain[".picked"])),
    [usable ? ".usable" : ".unusable"]: true,
    "aria-disabled": String(!usable),
    title: item.why || item.detail,
    onclick: () => picker.choose(item),
  };
  return h("button.item", { ...plain, ...attributes }, ...inside);
}

/** @param {Meter} meter */
function drawMeter({ label, value, most }) {
  const pips = most <= MOST_PIPS ? Array.from({ length: most }, (_, pip) => h("i", { ".full": pip < value })) : [];
  return h("p.meter", {}, `${label} `, h("b", {}, `${value}/${most}`), h("span.pips", { "aria-hidden": "true" }, ...pips));
}

/** @param {Panel[]} panels @param {Side | null} you @param {Layout} [layout] @param {Picker} [picker] */
export function drawPanels(panels, you, layout, picker) {
  const isMine = (/** @type {Panel} */ panel) => Boolean(you && panel.side === you);
  const drawn = [...panels.filter((panel) => !isMine(panel)), ...panels.filter(isMine)].map((panel) => {
    const items = panel.items ?? [];
    const isHand = items.length > 0 && items.every((item) => item.card);
    const facts = [...(panel.meters ?? []).map(drawMeter), ...(panel.lines ?? []).map((line) => h("p", {}, line))];
    return h(
      "div.panel",
      { ".hand": isHand, ".slight": !isHand && items.length <= FEW_ITEMS, ".mine": isMine(panel), "data-side": panel.side, role: "group", "aria-label": panel.title },
      h("div.facts", {}, h("bdi.title", {}, panel.title), ...facts),
      panel.board && drawFigure(panel.board),
      items.length > 0 && h("div.items", {}, ...items.map((item) => drawItem(item, layout, picker))),
    );
  });
  return drawn.length > 0 && h("div.panels", {}, ...drawn);
}

/** @param {Window} window @param {Layout} [layout] @param {Picker} [picker] */
export function drawWindow({ title, lines = [], items, stage }, layout, picker) {
  return h(
    "section.window",
    { ".with-items": Boolean(items), ".curtain": !items && !stage },
    title && h("h2", {}, title),
    ...lines.map((line) => h("p", {}, line)),
    (stage || items) &&
      h("div.scene", {}, stage && drawStage(stage), items && h("div.items", {}, ...items.map((item) => drawItem(item, layout, picker)))),
  );
}
