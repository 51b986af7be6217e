// The one setting for being called: by an open page in the background, and by Web Push when there is none.
/** @import { Frame } from "../protocol" */

import { session } from "../net/session.js";
import { urlOf } from "./address.js";
import { redraw } from "./dom.js";
import { mustBeInstalled, workerReady } from "./install.js";
import { showNotice, showRefusal } from "./notices.js";
import { lasting } from "./storage.js";

const OPEN_PAGE_ONLY = "You are called only while Duel is open.";
const SUBSCRIBE_MS = 15_000;
/** @type {Frame | null} */
let shown = null;
let pushTrouble = "";
let lastChange = Promise.resolve();

/** Empty where they can be had. */
export function whyNoNotifications() {
  if (session.player.shared) return "A shared computer gets none.";
  if (!isSecureContext) return "Browsers allow them only on https:// addresses.";
  if (mustBeInstalled()) return "First add Duel to your Home Screen, by Share. Then sign in there, with a password or your key.";
  if (!("Notification" in window && "serviceWorker" in navigator)) return "This browser has none.";
  return Notification.permission === "denied" ? "They are blocked in this browser's settings for the site." : "";
}

export const notificationsAreOn = () => lasting.get("notifications") === "on" && !whyNoNotifications() && Notification.permission === "granted";

export const aboutNotifications = () =>
  notificationsAreOn() && pushTrouble ? `${pushTrouble} ${OPEN_PAGE_ONLY}` : "When it is your turn or somebody wants you, even with Duel closed.";

/** Only after a tap, since it may ask for leave. @param {boolean} on */
export async function setNotifications(on) {
  if (on && whyNoNotifications()) return;
  if (on) await Notification.requestPermission();
  lasting.set("notifications", on ? "on" : "off");
  redraw();
  await syncSubscription();
  if (on && notificationsAreOn() && pushTrouble) showRefusal(aboutNotifications());
}

/** The browser's subscription follows the setting, and calls whoever played here last. */
function syncSubscription() {
  return (lastChange = lastChange.then(async () => {
    if (session.player.shared) return;
    try {
      pushTrouble = (await (notificationsAreOn() ? subscribe() : unsubscribe())) ?? "";
    } catch {
      pushTrouble = "This browser has no push service, or cannot reach it.";
    }
    redraw();
  }));
}

/** Gives the server's reason, if it refuses. */
async function subscribe() {
  const { pushManager } = /** @type {ServiceWorkerRegistration} */ (await workerReady);
  const token = session.player.token ?? "";
  let subscription = await pushManager.getSubscription();
  if (!subscription || lasting.get("notified") !== token) {
    lasting.set("notified", token);
    await endSubscription(); // another player's, and perhaps for another key
    const applicationServerKey = await (await fetch(urlOf("push-key"))).arrayBuffer();
    // Chromium waits without end for a push service that it cannot reach.
    /** @type {Promise<never>} */
    const tooLate = new Promise((_, reject) => setTimeout(reject, SUBSCRIBE_MS));
    subscription = await Promise.race([pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }), tooLate]);
  }
  if (token !== session.player.token) return undefined;
  const refusal = await session.send({ type: "subscribe", subscription });
  if (document.hidden) tellVisibility(null);
  return refusal?.reason;
}

async function unsubscribe() {
  if (!lasting.get("notified")) return undefined;
  lasting.set("notified", "");
  session.send({ type: "subscribe", subscription: null });
  await endSubscription();
  return undefined;
}

async function endSubscription() {
  await closeNotifications(() => true);
  await (await (await workerReady)?.pushManager?.getSubscription())?.unsubscribe();
}

/** The next player here is asked anew. @param {string} token of a player who leaves this browser */
function forgetNotifications(token) {
  if (lasting.get("notified") !== token) return;
  for (const key of ["notified", "notifications", "notifications offered"]) lasting.set(key, "");
  lastChange = lastChange.then(endSubscription).catch(() => {}); // the server has ended it already
}

/** @param {(notification: Notification) => boolean} isOver */
async function closeNotifications(isOver) {
  for (const notification of (await (await workerReady)?.getNotifications?.()) ?? []) if (isOver(notification)) notification.close();
}

/** From this page. It shares its tag with the push for the same call, or table. @param {string} text @param {import("../protocol").Call} [call] */
export async function notify(text, call) {
  if (!notificationsAreOn()) return;
  const here = { title: shown?.title ?? "Duel", body: text, address: shown?.address ?? "/", tag: (shown?.type === "view" && shown.code) || "page" };
  (await workerReady)?.active?.postMessage(call ? { title: call.title, body: call.detail, address: call.address, tag: call.id } : here);
}

/** Only those stay that may still call the player elsewhere. A frame names the first few calls. */
function closeWhatIsSeen() {
  if (!shown || document.hidden || !document.hasFocus() || !notificationsAreOn()) return;
  const { calls = [], call_count: count = 0 } = shown;
  const here = [shown.type === "view" && shown.code, "page"];
  closeNotifications(({ tag }) => here.includes(tag) || (count === calls.length && !calls.some(({ id }) => id === tag)));
}

/** Once, when the player first has to wait in a game of days. @param {Frame} frame */
function offerNotifications(frame) {
  const waits = frame.type === "view" && frame.you && frame.phase === "playing" && !frame.awaiting && frame.clock?.endsWith("d");
  if (!waits || document.hidden || frame.seats?.some((seat) => seat.bot) || lasting.get("notifications") || lasting.get("notifications offered")) return;
  const why = whyNoNotifications();
  if (why && (session.player.shared || !isSecureContext || !mustBeInstalled())) return;
  lasting.set("notifications offered", "yes");
  if (why) showNotice("Duel can tell you when it is your turn, once it is on your Home Screen. Your settings say how.");
  else showNotice("Shall Duel tell you when it is your turn?", { controls: [{ command: "", label: "Notify me" }], use: acceptOffer });
}

async function acceptOffer() {
  await setNotifications(true);
  if (notificationsAreOn() && !pushTrouble) showNotice("You will be told, even with Duel closed.");
}

/** @param {Frame} frame */
export function followForNotifications(frame) {
  const outline = (/** @type {Frame | null} */ one) => `${one?.address} ${one?.calls?.map(({ id }) => id)}`;
  const hasChanged = outline(frame) !== outline(shown);
  shown = frame;
  if (hasChanged) closeWhatIsSeen();
  offerNotifications(frame);
}

/**
 * A phone freezes a hidden page and keeps its socket, so the server must be told. Any page tells it, since the
 * player may have subscribed on another device.
 * @param {Frame | null} seen
 */
function tellVisibility(seen) {
  session.sendAtOnce({ type: "visibility", hidden: document.hidden, seq: seen?.type === "view" ? seen.seq : null, call_count: seen && (seen.call_count ?? 0) });
}

addEventListener("forget", (event) => {
  const { token, chores } = /** @type {CustomEvent} */ (event).detail;
  forgetNotifications(token);
  chores.push(lastChange);
});
// A notification for this very page was tapped, and the player may have been on another device since.
navigator.serviceWorker?.addEventListener("message", () => session.obstacle && session.signIn());
addEventListener("focus", closeWhatIsSeen);
addEventListener("visibilitychange", () => {
  tellVisibility(shown);
  closeWhatIsSeen();
});
addEventListener("welcome", () => {
  if (document.hidden) tellVisibility(null);
  syncSubscription();
});
