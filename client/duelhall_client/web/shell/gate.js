// What is shown in place of the site while the server does not let this player in.
/** @import { Obstacle } from "../net/session.js" */
/** @import { Player } from "../net/players.js" */

import { newPlayer, storedPlayers } from "../net/players.js";
import { session } from "../net/session.js";
import { drawSignIn } from "../pages/sign_in.js";
import { urlOf } from "./address.js";
import { h, submitted } from "./dom.js";
import { showRefusal } from "./notices.js";
import { lasting } from "./storage.js";

const TITLES = { password: "A private server", elsewhere: "Duel is open somewhere else", refused: "No way in", login: "Sign in", members: "Sign in" };
const MOST_PLAYERS_OFFERED = 3;

/** @param {string} label @param {Player} player */
const drawWayIn = (label, player) => h("button", { type: "button", onclick: async () => showRefusal(await session.signIn(player)) }, label);

/** Without a password. @param {boolean} forMembers */
function drawOtherWaysIn(forMembers) {
  const players = [...(session.player.shared ? [session.player] : []), ...storedPlayers()].filter((one) => one.account || !forMembers);
  const known = players.slice(0, MOST_PLAYERS_OFFERED).map((player) => drawWayIn(`Go on as ${player.name}`, player));
  return [...known, !forMembers && drawWayIn(known.length ? "Play as a new guest" : "Play as a guest", newPlayer())];
}

/** @param {"password" | "elsewhere" | "refused"} why */
function drawTryAgain(why) {
  const onsubmit = submitted((input) => {
    if (input) lasting.set("password", input.value);
    session.tryAgain();
  });
  const password = h("input", { type: "password", autocomplete: "current-password", autofocus: true, required: true });
  return h(
    "form.credentials",
    { "data-key": why, onsubmit },
    why === "password" && h("label.stack", {}, "Password", password),
    h("button.primary", {}, { password: "Enter", elsewhere: "Play here", refused: "Try again" }[why]),
    why === "elsewhere" && !session.membersOnly && drawWayIn("Play here as a second player", newPlayer()),
    why !== "password" && h("button", { type: "button", onclick: () => session.askToSignIn() }, "Sign in as somebody else"),
  );
}

/** @param {Obstacle} obstacle */
export function drawGate({ why, reason }) {
  const signsIn = why === "login" || why === "members";
  return h(
    "div.gate",
    { ".long": signsIn },
    !signsIn && h("img", { src: urlOf("web/icon.svg"), alt: "", width: 72, height: 72 }),
    h("h1", {}, TITLES[why]),
    reason && h("p", { role: "alert" }, reason),
    ...(signsIn ? [drawSignIn(), ...drawOtherWaysIn(why === "members")] : [drawTryAgain(why)]),
  );
}
