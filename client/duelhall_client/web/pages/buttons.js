// A page's buttons. One that only leads somewhere is a link.
/** @import { Button, Buttons, Child, Page } from "../protocol" */

import { linkTo } from "../shell/address.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { isPending, press } from "./choosing.js";

/** @param {{ role?: string }} button */
export const isShown = (button) => button.role !== "typed";

/** @param {string} classes @param {Button} button @param {Page} page @param {...Child} inside */
export function pressable(classes, button, page, ...inside) {
  const onclick = () => press(page, button);
  const common = { "data-key": button.id, "data-repeats": Boolean(button.shortcut), ".pending": isPending(button), ".chosen": button.chosen };
  return button.address && !button.confirm
    ? h(`a.${classes}`, { ...common, ...linkTo(button.address, onclick), "aria-current": button.chosen && "true" }, ...inside)
    : h(`button.${classes}`, { ...common, onclick, "aria-pressed": button.chosen && "true" }, ...inside);
}

/** @param {{ label: string, detail?: string, chosen?: boolean }} button */
export const buttonWords = ({ label, detail, chosen }) => [h("b", {}, chosen && icon("check"), label), detail && h("small", {}, detail)];

/** @param {Button} button @param {Page} page @param {string} [more] classes */
export const drawButton = (button, page, more = "") =>
  pressable(`button.${button.role ?? "plain"}.${more}`, button, page, ...buttonWords(button));

/** @param {string} kind @param {string | undefined} title @param {...Child} inside */
export const titled = (kind, title, ...inside) =>
  h(`section.part.${kind}`, {}, title && h("h2", {}, title), ...inside);

/** @param {Buttons} part @param {Page} page */
export function drawButtons({ buttons, title }, page) {
  const described = buttons.some((button) => button.detail);
  const drawn = buttons.map((button) => drawButton(button, page));
  return buttons.length > 0 && titled("buttons", title, h("div.button-list", { ".described": described }, ...drawn));
}
