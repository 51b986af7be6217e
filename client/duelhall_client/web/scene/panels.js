// What stands beside a board or in its place: items, panels and windows.
/** @import { Item, Meter, Panel, Side, Window } from "../protocol" */

import { h } from "../shell/dom.js";
import { cardWords, drawCard } from "./cards.js";
import { drawDrawing } from "./drawing.js";
import { drawStage } from "./stage.js";

const MOST_PIPS = 12;
const FEW_ITEMS = 3; // such a panel can share a row with another

/**
 * How items are played with. Without it they are pictures.
 * @typedef {object} Picker
 * @property {(item: Item) => { picked: boolean, hinted: boolean, pending: boolean }} look
 * @property {(item: Item) => void} choose
 */

/** @param {Item} item */
export function itemPicture({ card, drawing, art, ink }) {
  if (card) return drawCard(card);
  if (drawing) return drawDrawing(drawing);
  return art && h("pre", { "aria-hidden": "true", "--ink": `var(--${ink ?? "plain"})` }, art.join("\n"));
}

/** @param {Item} item @param {Picker} [picker] */
function drawItem(item, picker) {
  const [usable, look, picture] = [Boolean(item.action || item.prefix), picker?.look(item), itemPicture(item)];
  const words = item.card && `${item.label}: ${cardWords(item.card)}`;
  const plain = {
    ".holds-card": Boolean(item.card),
    ".pictured": Boolean(picture && !item.card),
    ".hinted": item.hinted || look?.hinted,
    ".picked": item.chosen || look?.picked,
  };
  const inside = words ? [picture, h("span.unseen", {}, words)] : [picture, h("b", {}, item.label), h("small", {}, item.detail)];
  if (!picker || !(usable || item.why)) return h("span.item", plain, ...inside);
  const attributes = {
    ".pending": look?.pending,
    "aria-pressed": String(Boolean(plain[".picked"])),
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

/** @param {Panel[]} panels @param {Side | null} you @param {Picker} [picker] */
export function drawPanels(panels, you, picker) {
  const isMine = (/** @type {Panel} */ panel) => Boolean(you && panel.side === you);
  const drawn = [...panels.filter((panel) => !isMine(panel)), ...panels.filter(isMine)].map((panel) => {
    const items = panel.items ?? [];
    const isHand = items.length > 0 && items.every((item) => item.card);
    const facts = [...(panel.meters ?? []).map(drawMeter), ...(panel.lines ?? []).map((line) => h("p", {}, line))];
    return h(
      "div.panel",
      { ".hand": isHand, ".slight": !isHand && items.length <= FEW_ITEMS, ".mine": isMine(panel), "data-side": panel.side, role: "group", "aria-label": panel.title },
      h("div.facts", {}, h("bdi.title", {}, panel.title), ...facts),
      items.length > 0 && h("div.items", {}, ...items.map((item) => drawItem(item, picker))),
    );
  });
  return drawn.length > 0 && h("div.panels", {}, ...drawn);
}

/** @param {Window} window @param {Picker} [picker] */
export function drawWindow({ title, lines = [], items, stage }, picker) {
  return h(
    "section.window",
    { ".with-items": Boolean(items), ".curtain": !items && !stage },
    title && h("h2", {}, title),
    ...lines.map((line) => h("p", {}, line)),
    (stage || items) &&
      h("div.scene", {}, stage && drawStage(stage), items && h("div.items", {}, ...items.map((item) => drawItem(item, picker)))),
  );
}
