// What the player has set on this device.

import { $, redraw } from "./dom.js";
import { lasting } from "./storage.js";

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export const settings = {
  get sound() {
    return lasting.get("sound") === "on";
  },
  get motion() {
    return lasting.get("motion") ? lasting.get("motion") === "on" : !prefersStillness.matches;
  },
  get theme() {
    return lasting.get("theme") || "auto";
  },
};

export function applySettings() {
  const root = document.documentElement;
  root.dataset.theme = settings.theme === "auto" ? (prefersDark.matches ? "dark" : "light") : settings.theme;
  $("theme-color").setAttribute("content", getComputedStyle(root).getPropertyValue("--paper"));
  root.classList.toggle("still", !settings.motion);
  redraw();
}

/** @param {keyof typeof settings} name @param {string} value */
export function changeSetting(name, value) {
  lasting.set(name, value);
  applySettings();
}

for (const preference of [prefersStillness, prefersDark]) preference.addEventListener("change", applySettings);
