// The entry: joins the session to the screen, and takes the keys that work anywhere.

import { Session } from "./net/session.js";
import { report } from "./pages/choosing.js";
import { buttonForKey } from "./pages/page.js";
import { tickClocks } from "./scene/seats.js";
import { Screen } from "./screen.js";
import { currentAddress } from "./shell/address.js";
import { isTyping } from "./shell/dom.js";
import { dropDoubleTaps } from "./shell/double_taps.js";
import { followSettings } from "./shell/settings.js";
import { Director } from "./table/director.js";

const TICK_MS = 200;

const session = new Session({
  show: (update) => director.add(update),
  showRefusal: report,
  showBusy: (busy) => document.body.classList.toggle("busy", busy),
  showTrouble: (trouble) => screen.showTrouble(trouble),
  showObstacle: (obstacle) => screen.showObstacle(obstacle),
  signedIn(anew) {
    if (anew) screen.talk.enter("");
    screen.showObstacle(null);
  },
});
/** @type {Screen} */
const screen = new Screen(session, (then) => director.whenShown(then));
/** @type {Director} */
const director = new Director(screen);

/** @param {KeyboardEvent} event */
function takeKey(event) {
  const { frame, play } = screen;
  if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  if (screen.showing) {
    director.skip();
    if (!isTyping(event)) event.preventDefault();
  } else if (frame?.type === "page") {
    const button = !isTyping(event) && buttonForKey(frame, event.key);
    if (!button) return;
    event.preventDefault();
    screen.chooser.press(frame, button);
  } else if (frame && event.key === "Escape") {
    const back = frame.choices?.find((choice) => choice.role === "back");
    if (play.prefix || play.aimed) play.choosePrefix("");
    else if (back) play.choose(frame, back);
  }
}

/** A tap during a cue skips it, and is no move. @param {MouseEvent} event */
function skipByTap(event) {
  if (!screen.showing || !(/** @type {Element} */ (event.target).closest(".arena, .tray"))) return;
  event.stopPropagation();
  director.skip();
}

dropDoubleTaps();
addEventListener("click", skipByTap, true);
addEventListener("keydown", takeKey);
addEventListener("popstate", () => screen.travel(currentAddress()));
setInterval(tickClocks, TICK_MS);
followSettings(() => screen.draw());
session.signIn();
