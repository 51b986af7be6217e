// What is shown in place of the site while the server does not let this player in.
/** @import { Obstacle } from "../net/session.js" */

import { newPlayer } from "../net/players.js";
import { session } from "../net/session.js";
import { urlOf } from "./address.js";
import { h, submitted } from "./dom.js";
import { lasting } from "./storage.js";

const TITLES = { password: "A private server", elsewhere: "Duel is open somewhere else", refused: "No way in" };

/** @param {Obstacle} obstacle */
export function drawGate({ why, reason }) {
  const onsubmit = submitted((input) => {
    if (input) lasting.set("password", input.value);
    session.signIn();
  });
  const password = h("input", { type: "password", autocomplete: "current-password", autofocus: true, required: true });
  return h(
    "form.gate",
    { onsubmit },
    h("img", { src: urlOf("web/icon.svg"), alt: "", width: 72, height: 72 }),
    h("h1", {}, TITLES[why]),
    h("p", { role: "alert" }, reason),
    why === "password" && h("label.stack", {}, "Password", password),
    h("button.primary", {}, { password: "Enter", elsewhere: "Play here", refused: "Try again" }[why]),
    why === "elsewhere" && h("button", { type: "button", onclick: () => session.signIn(newPlayer()) }, "Play here as a second player"),
  );
}
