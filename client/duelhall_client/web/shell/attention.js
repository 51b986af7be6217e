// Calling a player who is looking elsewhere: by the title, the icon, a chime and, if allowed, a notification.
/** @import { Call, Frame } from "../protocol" */

import { $ } from "./dom.js";
import { fileAddress } from "./install.js";
import { followForNotifications, notify } from "./notifications.js";
import { playTones, tune } from "./sound.js";

const ICONS = { plain: fileAddress("icon"), alert: fileAddress("icon-alert") };
let place = "";
let myTurn = false;
let unseen = "";

function showTitle() {
  const call = unseen || (myTurn ? "Your turn" : "");
  const title = [call && `● ${call}`, place !== "Duel" && place, "Duel"].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
  const href = call ? ICONS.alert : ICONS.plain;
  if ($("icon").getAttribute("href") !== href) $("icon").setAttribute("href", href);
}

/** Does nothing while the player is looking. @param {string} text @param {Call} [call] that it tells of */
export function callPlayer(text, call) {
  if (!document.hidden && document.hasFocus()) return;
  unseen = text;
  showTitle();
  playTones(tune(660, 880));
  notify(text, call);
}

/** @param {Frame | null} before @param {Frame} frame */
export function followFrame(before, frame) {
  followForNotifications(frame);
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
    showTitle();
  });
}
