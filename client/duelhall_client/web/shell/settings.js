// What the player has set on this device.

import { redraw } from "./dom.js";
import { lasting } from "./storage.js";

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** Browsers give notifications only to https:// and to localhost. */
export const canNotify = () => isSecureContext && "Notification" in window && Notification.permission !== "denied";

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
  get notifications() {
    return lasting.get("notifications") === "on" && canNotify() && Notification.permission === "granted";
  },
};

export function applySettings() {
  const root = document.documentElement;
  root.dataset.theme = settings.theme === "auto" ? (prefersDark.matches ? "dark" : "light") : settings.theme;
  root.classList.toggle("still", !settings.motion);
  redraw();
}

/** @param {keyof typeof settings} name @param {string} value */
export async function changeSetting(name, value) {
  if (name === "notifications" && value === "on" && canNotify()) await Notification.requestPermission();
  lasting.set(name, value);
  applySettings();
}

for (const preference of [prefersStillness, prefersDark]) preference.addEventListener("change", applySettings);
