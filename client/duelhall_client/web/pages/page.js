// Laying out a page's parts.
/** @import { Button, Child, Page, Section } from "../protocol" */
/** @import { Sketch } from "../shell/dom.js" */

import { pathOf } from "../net/conversation.js";
import { session } from "../net/session.js";
import { drawPanels } from "../scene/panels.js";
import { drawPassages } from "../scene/prose.js";
import { linkTo } from "../shell/address.js";
import { h, isSketch } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { drawShare } from "../shell/share.js";
import { drawButtons, isShown, pressable } from "./buttons.js";
import { looseButtons, openAddress } from "./choosing.js";
import { drawDevice } from "./device.js";
import { drawChart, drawDiagram, drawMoveList, drawSteps, pickerFor } from "./diagram.js";
import { drawFileBox } from "./files.js";
import { drawForm, drawInput } from "./forms.js";
import { drawLines } from "./lines.js";
import { drawCards, drawGrid, drawLadder, drawRows, drawTiles } from "./lists.js";
import { drawPasswordInput, drawSignIn } from "./sign_in.js";

const BROAD = ["tiles", "ladder", "cards"];
const LISTS = ["rows", "grid"];

/** @type {{ [Kind in Section["kind"]]: (part: Extract<Section, { kind: Kind }>, page: Page) => Child }} */
const PARTS = {
  text: ({ typed, lines }) => !typed && lines.some(Boolean) && h("div.text", {}, ...lines.map((line) => line && h("p", {}, line))),
  prose: ({ passages }) => drawPassages(passages, "h2"),
  buttons: drawButtons,
  tiles: drawTiles,
  rows: drawRows,
  ladder: drawLadder,
  grid: drawGrid,
  form: drawForm,
  input: (part, page) => (part.password ? drawPasswordInput(part, part.password, page) : drawInput(part, page)),
  filebox: drawFileBox,
  signin: drawSignIn,
  share: (part) => drawShare(part),
  diagram: drawDiagram,
  moves: drawMoveList,
  chart: drawChart,
  lines: drawLines,
  cards: drawCards,
  device: drawDevice,
};

/** Lists that follow each other stand side by side where there is room. @param {Section[]} parts @param {Page} page */
function arrange(parts, page) {
  /** @type {Sketch[]} */
  const placed = [];
  for (const part of parts) {
    const drawn = PARTS[part.kind]?.(/** @type {never} */ (part), page); // a later server may have more kinds
    if (!isSketch(drawn)) continue;
    drawn.attributes["data-key"] ??= part.kind; // so that a part that comes or goes leaves the other kinds as they are
    if (!LISTS.includes(part.kind)) placed.push(drawn);
    else if (placed.at(-1)?.kind === "columns") placed.at(-1)?.children.push(drawn);
    else placed.push(h("div.columns", {}, drawn));
  }
  return placed;
}

/** @param {Sketch | undefined} sketch @param {string} name */
const isOfClass = (sketch, name) => sketch?.attributes.class?.split(" ").includes(name);

/** @param {Page} page @param {Child} chat of the table that the page is shown over */
export function drawPage(page, chat) {
  const buttons = looseButtons(page).filter(isShown);
  const back = buttons.find((button) => button.role === "back");
  const diagram = page.parts.find((part) => part.kind === "diagram");
  const steps = diagram ? buttons.filter((button) => button.shortcut) : [];
  const staysInPlace = (/** @type {Button} */ button) => isShown(button) && button !== back && !steps.includes(button);
  const inPlace = page.parts.map((part) => (part.kind === "buttons" ? { ...part, buttons: part.buttons.filter(staysInPlace) } : part));
  const parts = arrange(inPlace.filter((part) => part !== diagram), page);
  const heading = h(
    "div.page-heading",
    {},
    back && pressable("button.quiet.back", back, page, icon("left"), h("span", {}, back.label)),
    h("h1", {}, page.title),
    page.subtitle && h("p", {}, page.subtitle),
    (page.home || page.address.startsWith("/t/")) && !session.player.account && h("p.sign-in", {}, "Have an account? ", h("a", linkTo("/login", () => openAddress("/login")), "Sign in")),
  );
  const hasPart = (/** @type {string} */ kind) => page.parts.some((part) => part.kind === kind);
  const attributes = {
    "data-key": pathOf(page.address),
    ".home": page.home,
    ".wide": page.wide,
    ".broad": page.home || BROAD.some(hasPart),
  };
  if (!diagram) return h("div.page", attributes, heading, h("div.parts", {}, ...parts, chat));
  const lines = isOfClass(parts[0], "lines") && parts.shift();
  const comment = isOfClass(parts[0], "text") && parts.shift();
  const panels = drawPanels(diagram.panels ?? [], null, diagram.board.layout, pickerFor(diagram, page));
  const beside = h("div.parts", {}, lines, drawSteps(steps, page), comment, panels, ...parts, chat);
  const holds = { ".with-lines": hasPart("lines"), ".with-chart": hasPart("chart"), ".with-panels": Boolean(panels), ".with-layout": Boolean(diagram.board.layout && !diagram.window) };
  // The board stays where its address changes under it, as with the first move of an analysis.
  return h("div.page.study", { ...attributes, ...holds, "data-key": "study" }, heading, drawDiagram(diagram, page), beside);
}

/** @type {Record<string, string>} */
const SHORTCUTS = { ArrowLeft: "left", ArrowRight: "right", Home: "home", End: "end" };

/** @param {Page} page @param {string} key */
export const buttonForKey = (page, key) =>
  looseButtons(page).find((button) => (key === "Escape" ? button.role === "back" : key in SHORTCUTS && button.shortcut === SHORTCUTS[key]));
