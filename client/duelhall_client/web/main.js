// The entry: joins the session to the screen, and takes the keys that work anywhere.

import { session } from "./net/session.js";
import { press } from "./pages/choosing.js";
import { buttonForKey } from "./pages/page.js";
import { takeCard } from "./pages/sign_in.js";
import { tickClocks } from "./scene/seats.js";
import { draw, screen, travel } from "./screen.js";
import { isTyping } from "./shell/dom.js";
import { dropDoubleTaps } from "./shell/double_taps.js";
import { applySettings } from "./shell/settings.js";
import { showUpdate } from "./table/director.js";
import { skipAhead } from "./table/pacing.js";
import { play } from "./table/play.js";

const TICK_MS = 200;

/** @param {KeyboardEvent} event */
function takeKey(event) {
  const { frame } = screen;
  if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  if (screen.showing) {
    skipAhead();
    if (!isTyping(event)) event.preventDefault();
  } else if (event.key === "Escape" && (play.prefix || play.aimed)) {
    play.choosePrefix("");
  } else if (frame?.type === "page") {
    const button = !isTyping(event) && buttonForKey(frame, event.key);
    if (!button) return;
    event.preventDefault();
    press(frame, button);
  } else if (frame && event.key === "Escape") {
    const back = frame.choices?.find((choice) => choice.role === "back");
    if (back) play.choose(frame, back);
  }
}

/** A tap during a cue skips it, and is no move. @param {MouseEvent} event */
function skipByTap(event) {
  if (!screen.showing || !(/** @type {Element} */ (event.target).closest(".arena, .tray"))) return;
  event.stopPropagation();
  skipAhead();
}

dropDoubleTaps();
addEventListener("click", skipByTap, true);
addEventListener("keydown", takeKey);
addEventListener("popstate", () => takeCard() || travel());
addEventListener("redraw", draw);
setInterval(tickClocks, TICK_MS);
applySettings();
session.onUpdate = showUpdate;
takeCard();
session.start();
