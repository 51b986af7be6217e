// The bar at the top of every page.
/** @import { Frame } from "../protocol" */

import { linkTo } from "./address.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { changeSetting, settings } from "./settings.js";

/** @param {Frame | null} frame @param {string} nickname @param {(address: string) => void} open */
export function drawHeader(frame, nickname, open) {
  const link = (/** @type {string} */ address) => linkTo(address, () => open(address));
  const onclick = () => changeSetting("sound", settings.sound ? "off" : "on");
  const sound = { id: "sound", "aria-label": "Sound", title: "Sound", "aria-pressed": String(settings.sound), onclick };
  return [
    h("a.logo", { ...link("/"), "aria-label": "Duel: home" }, "DU", h("b", {}, "EL")),
    h("p.place", {}, frame?.type === "view" && h("b", {}, frame.title), frame?.type === "view" && h("small", {}, frame.terms)),
    h("button.quiet.square", sound, icon(settings.sound ? "sound" : "silent")),
    nickname && h("a.me.button.quiet", { ...link("/me"), "aria-label": `${nickname}: your settings` }, icon("person"), h("bdi", {}, nickname)),
  ];
}
