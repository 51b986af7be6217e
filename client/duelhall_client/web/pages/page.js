// Laying out a page's parts.
/** @import { Button, Child, Page, Section } from "../protocol" */
/** @import { Context } from "./buttons.js" */
/** @import { Chooser } from "./choosing.js" */

import { pathOf } from "../net/conversation.js";
import { drawPanels } from "../scene/panels.js";
import { drawPassages } from "../scene/prose.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { drawShare } from "../shell/share.js";
import { drawButtons, isShown, pressable } from "./buttons.js";
import { looseButtons } from "./choosing.js";
import { drawDevice } from "./device.js";
import { drawChart, drawDiagram, drawMoveList, drawSteps } from "./diagram.js";
import { drawForm, drawInput } from "./forms.js";
import { drawCards, drawGrid, drawLadder, drawRows, drawTiles } from "./lists.js";

const BROAD = ["tiles", "ladder", "cards"];
const LISTS = ["rows", "grid"];

/** @param {Section} part @param {Context} context @param {(button: Button) => boolean} staysInPlace @returns {Child} */
function drawPart(part, context, staysInPlace) {
  switch (part.kind) {
    case "text":
      return !part.typed && part.lines.some(Boolean) && h("div.text", {}, ...part.lines.map((line) => line && h("p", {}, line)));
    case "prose":
      return drawPassages(part.passages, "h2");
    case "buttons":
      return drawButtons({ ...part, buttons: part.buttons.filter(staysInPlace) }, context);
    case "tiles":
      return drawTiles(part, context);
    case "rows":
      return drawRows(part, context);
    case "ladder":
      return drawLadder(part, context);
    case "grid":
      return drawGrid(part);
    case "form":
      return drawForm(part, context);
    case "input":
      return drawInput(part, context);
    case "share":
      return drawShare(part);
    case "diagram":
      return drawDiagram(part);
    case "moves":
      return drawMoveList(part, context);
    case "chart":
      return drawChart(part, context);
    case "cards":
      return drawCards(part, context);
    case "device":
      return drawDevice(context.chooser.session, context.chooser.redraw);
    default:
      return false; // of a later server
  }
}

/** Lists that follow each other stand side by side where there is room. @param {Section[]} parts @param {(part: Section) => Child} draw */
function arrange(parts, draw) {
  /** @type {Element[]} */
  const placed = [];
  for (const part of parts) {
    const drawn = draw(part);
    if (!(drawn instanceof HTMLElement)) continue;
    drawn.dataset.key ??= part.kind; // so that a part that comes or goes leaves the other kinds as they are
    if (!LISTS.includes(part.kind)) placed.push(drawn);
    else if (placed.at(-1)?.matches(".columns")) placed.at(-1)?.append(drawn);
    else placed.push(h("div.columns", {}, drawn));
  }
  return placed;
}

/** @param {Page} page @param {Chooser} chooser @param {Child} chat of the table that the page is shown over */
export function drawPage(page, chooser, chat) {
  const context = { page, chooser };
  const buttons = looseButtons(page).filter(isShown);
  const back = buttons.find((button) => button.role === "back");
  const diagram = page.parts.find((part) => part.kind === "diagram");
  const steps = diagram ? buttons.filter((button) => button.shortcut) : [];
  const staysInPlace = (/** @type {Button} */ button) => isShown(button) && button !== back && !steps.includes(button);
  const parts = arrange(page.parts.filter((part) => part !== diagram), (part) => drawPart(part, context, staysInPlace));
  const heading = h(
    "div.page-heading",
    {},
    back && pressable("button.quiet.back", back, context, icon("left"), h("span", {}, back.label)),
    h("h1", {}, page.title),
    page.subtitle && h("p", {}, page.subtitle),
  );
  const attributes = {
    "data-key": pathOf(page.address),
    ".home": page.home,
    ".wide": page.wide,
    ".broad": page.home || page.parts.some((part) => BROAD.includes(part.kind)),
  };
  if (!diagram) return h("div.page", attributes, heading, h("div.parts", {}, ...parts, chat));
  const comment = parts[0]?.matches(".text") && parts.shift();
  const beside = h("div.parts", {}, drawSteps(steps, context), comment, drawPanels(diagram.panels ?? [], null), ...parts, chat);
  return h("div.page.study", attributes, heading, drawDiagram(diagram), beside);
}

/** @type {Record<string, string>} */
const SHORTCUTS = { ArrowLeft: "left", ArrowRight: "right", Home: "home", End: "end" };

/** @param {Page} page @param {string} key */
export const buttonForKey = (page, key) =>
  looseButtons(page).find((button) => (key === "Escape" ? button.role === "back" : key in SHORTCUTS && button.shortcut === SHORTCUTS[key]));
