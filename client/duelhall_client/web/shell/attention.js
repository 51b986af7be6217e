// Calling a player who is looking elsewhere: by the title, the icon, a chime and, if allowed, a notification.
/** @import { Frame } from "../protocol" */

import { urlOf } from "./address.js";
import { $ } from "./dom.js";
import { settings } from "./settings.js";
import { playTones, tune } from "./sound.js";

let place = "";
let myTurn = false;
let unseen = "";
/** @type {Notification | undefined} */
let notification;

function showTitle() {
  const call = unseen || (myTurn ? "Your turn" : "");
  document.title = [call && `● ${call}`, place !== "Duel" && place, "Duel"].filter(Boolean).join(" · ");
  const href = urlOf(call ? "web/icon-alert.svg" : "web/icon.svg");
  if ($("icon").getAttribute("href") !== href) $("icon").setAttribute("href", href);
}

/** Does nothing while the player is looking. @param {string} text */
export function callPlayer(text) {
  if (!document.hidden && document.hasFocus()) return;
  unseen = text;
  showTitle();
  playTones(tune(660, 880));
  if (!settings.notifications) return;
  notification?.close();
  try {
    notification = new Notification("Duel", { body: text, icon: urlOf("web/icon.svg") });
    notification.onclick = () => focus();
  } catch {
    // Phones take notifications only from a service worker.
  }
}

/** @param {Frame | null} before @param {Frame} frame */
export function followFrame(before, frame) {
  const wasMyTurn = myTurn;
  place = frame.title ?? "";
  myTurn = frame.type === "view" && frame.phase === "playing" && frame.legal.length > 0;
  if (frame.type === "view" && frame.you && before) {
    const was = before.type === "view" && before.code === frame.code ? before.phase : "";
    const opponent = frame.seats?.find((seat) => seat.side !== frame.you);
    if (frame.phase === "playing" && was !== "playing") callPlayer(`${opponent?.name ?? "Your opponent"} is here`);
    else if (frame.phase === "over" && was === "playing") callPlayer(frame.status ?? "The game is over");
    else if (myTurn && !wasMyTurn) callPlayer("Your turn");
  }
  showTitle();
}

for (const event of ["focus", "visibilitychange", "pointerdown"]) {
  addEventListener(event, () => {
    if (document.hidden || !unseen) return;
    unseen = "";
    notification?.close();
    showTitle();
  });
}
