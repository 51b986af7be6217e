// What this browser keeps to itself: its settings, and the players who use it.
/** @import { Player } from "../net/players.js" */

import { forgetPlayer, keyIn, newPlayer, storedPlayers } from "../net/players.js";
import { session } from "../net/session.js";
import { askForText, confirmed } from "../shell/dialogs.js";
import { h, redraw } from "../shell/dom.js";
import { drawInstall } from "../shell/install.js";
import { showRefusal } from "../shell/notices.js";
import { aboutNotifications, notificationsAreOn, setNotifications, whyNoNotifications } from "../shell/notifications.js";
import { changeSetting, settings } from "../shell/settings.js";
import { titled } from "./buttons.js";
import { drawField } from "./forms.js";

const THEMES = { auto: "As the device", light: "Light", dark: "Dark" };

function drawSettings() {
  /** @param {"sound" | "motion"} id @param {string} label @param {string} help */
  const toggle = (id, label, help) =>
    drawField({ id, label, help, control: "switch", value: settings[id] ? "on" : "off" }, (value) => changeSetting(id, String(value)));
  const presets = Object.entries(THEMES).map(([value, label]) => ({ value, label, chosen: value === settings.theme }));
  const why = whyNoNotifications();
  const notifications = { id: "notifications", label: "Notifications", help: aboutNotifications(), value: notificationsAreOn() ? "on" : "off" };
  return h(
    "div.box.fields",
    {},
    drawField({ id: "theme", label: "Theme", control: "one", value: settings.theme, presets }, (value) => changeSetting("theme", String(value))),
    toggle("sound", "Sound", "Moves, events, and a chime when you are wanted."),
    toggle("motion", "Motion", "Without it, events are told in words."),
    !why
      ? drawField({ ...notifications, control: "switch" }, (value) => setNotifications(value === "on"))
      : h("div.field", {}, h("span.words", {}, h("b", {}, "Notifications"), h("small", {}, why))),
    drawInstall(),
  );
}

function drawPlayers() {
  const players = [...(session.player.shared ? [session.player] : []), ...storedPlayers()];
  const become = async (/** @type {Player} */ player) => showRefusal(await session.signIn(player));
  const rows = players.map((player) => {
    const [name, token] = [player.name ?? "", player.token ?? ""];
    const current = token === session.player.token;
    const hasNamesake = players.some((other) => other.token !== token && other.name?.toLowerCase() === name.toLowerCase());
    const detail = [current && "Playing now", player.shared && "until this tab is closed", !player.account && "Guest", hasNamesake && !player.account && `key ending in ${token.slice(-4)}`].filter(Boolean).join(" · ");
    const forget = async () => {
      const cost = player.account ? `${name} then needs their password here.` : `Without a copy of the key, ${name}'s games and ratings cannot be reached again.`;
      if (await confirmed(cost, "Forget")) forgetPlayer(token);
      redraw();
    };
    return h(
      "li.row",
      { "data-state": current ? "online" : "offline" },
      h("div.subject", {}, h("i.dot"), h("span.words", {}, h("b", {}, name), h("small", {}, detail))),
      !current &&
        h(
          "div.actions",
          {},
          h("button.small", { onclick: () => become(player) }, "Switch"),
          h("button.small.danger", { onclick: forget }, "Forget"),
        ),
    );
  });
  const useKey = () =>
    askForText("Use the key", "The key, from this page on your other device", async (text) => {
      const token = keyIn(text);
      return token ? session.signIn({ name: null, token }) : "That is no key: a key starts with duel-key-.";
    });
  return [
    h("ul.box", {}, ...rows),
    h(
      "div.button-list",
      {},
      !session.membersOnly && h("button", { onclick: () => become(newPlayer()) }, "Add a player"),
      h("button", { onclick: useKey }, "Use a key from another device"),
    ),
  ];
}

export const drawDevice = () =>
  h("div.device.parts", {}, titled("form", "On this device", drawSettings()), titled("rows", "Players in this browser", ...drawPlayers()));
