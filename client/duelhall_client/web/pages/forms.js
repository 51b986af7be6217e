// Options, and boxes for free text.
/** @import { Child, Form, Input, Page } from "../protocol" */

import { h, redraw, submitted } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { settings } from "../shell/settings.js";
import { titled } from "./buttons.js";
import { setField } from "./choosing.js";

const SEARCH_PAUSE_MS = 200;
let searchTimer = 0;

/** @typedef {Omit<import("../protocol").Field, "key">} Field a key is for terminals */
/** @typedef {(value: string | ((now: Field) => string)) => unknown} Setter */

/** @param {Field} field @param {string} value @param {boolean} wanted */
function withPreset({ presets = [] }, value, wanted) {
  const values = presets.filter((preset) => (preset.value === value ? wanted : preset.chosen)).map((preset) => preset.value);
  return values.join(",") || "none";
}

/** @param {Field} field @param {Setter} set */
function drawOwnValue({ label, value, presets = [] }, set) {
  const own = presets.some((preset) => preset.chosen) ? "" : value;
  const onchange = (/** @type {Event} */ event) => {
    const text = /** @type {HTMLInputElement} */ (event.currentTarget).value.trim();
    if (text || !presets.length) set(text);
  };
  const placeholder = presets.length ? "Other…" : undefined;
  return h("input.own", { value: own, ".chosen": own, placeholder, "aria-label": label, autocapitalize: "off", enterkeyhint: "done", onchange });
}

/** @param {Field} field @param {Setter} set */
export function drawField(field, set) {
  const { id, label, control, value, help, presets = [] } = field;
  const words = h("span.words", {}, h("b", {}, label), help && h("small", {}, help));
  if (control === "switch") {
    const onclick = () => set(value === "on" ? "off" : "on");
    return h("button.field.switch", { "data-key": id, role: "switch", "aria-checked": String(value === "on"), onclick }, words, h("i.track"));
  }
  const buttons = presets.map((preset) => {
    const onclick = () => set(control === "some" ? (now) => withPreset(now, preset.value, !preset.chosen) : preset.value);
    const attributes = { "data-key": preset.value, "aria-pressed": String(Boolean(preset.chosen)), title: preset.help, onclick };
    return h("button.preset", attributes, preset.label);
  });
  const explained = presets.filter((preset) => preset.chosen && preset.help);
  return h(
    "div.field",
    { "data-key": id, role: "group", "aria-label": label },
    words,
    h("div.presets", { ".several": control === "some" }, ...buttons, control === "text" && drawOwnValue(field, set)),
    ...explained.map((preset) => h("small.explained", {}, control === "some" ? `${preset.label}: ${preset.help}` : preset.help)),
  );
}

/** @param {Page} page @param {Field} field */
const fieldOn = (page, field) => page.parts.flatMap((part) => (part.kind === "form" ? part.fields : [])).find(({ id }) => id === field.id) ?? field;

/**
 * At the foot of a page they would unfold out of sight. They are unfolded here, since the browser does it only
 * after this handler, and a scroll that is put off could come under the next tap.
 * @param {Event} event
 */
function toggleFields(event) {
  const form = /** @type {HTMLDetailsElement} */ (/** @type {HTMLElement} */ (event.currentTarget).parentElement);
  event.preventDefault();
  const isOpen = form.toggleAttribute("open");
  redraw();
  if (isOpen) form.scrollIntoView({ block: "nearest", behavior: settings.motion ? "smooth" : "auto" });
}

/** Folded fields are not drawn: they can be a third of a page. @param {Form} part @param {Page} page @returns {Child} */
export function drawForm({ fields, title, folded, summary }, page) {
  const isShown = !folded || document.querySelector("main details[open]");
  const drawn = (isShown ? fields : []).map((field) =>
    drawField(field, (value) => setField(page, field.id, typeof value === "string" ? value : (now) => value(fieldOn(now, field)))),
  );
  if (!fields.length) return false;
  if (!folded) return titled("form", title, h("div.box.fields", {}, ...drawn));
  const heading = h("summary", { onclick: toggleFields }, h("span.words", {}, h("b", {}, title || "Options"), h("small", {}, summary)), icon("right"));
  return h("details.part.box", {}, heading, h("div.fields", {}, ...drawn));
}

/** @param {Input} part @param {Page} page */
export function drawInput({ id, label, value, submit, focus }, page) {
  const onsubmit = submitted(async (input) => {
    clearTimeout(searchTimer);
    const text = input.value;
    const refused = await setField(page, id, text);
    if (submit && !refused && input.value === text) input.value = input.defaultValue;
  });
  const oninput = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    clearTimeout(searchTimer);
    searchTimer = setTimeout(() => setField(page, id, () => input.value), SEARCH_PAUSE_MS);
  };
  const box = { value, "aria-label": label, "data-focus": focus, autocomplete: "off", spellcheck: "false" };
  const attributes = { "data-key": id, onsubmit };
  if (!submit) return h("form.part.search", { ...attributes, role: "search" }, icon("search"), h("input", { ...box, type: "search", placeholder: label, oninput }));
  return h("form.part.entry", attributes, h("span.label", {}, label), h("div.joined", {}, h("input", box), h("button", {}, submit)));
}
