// The site as an app: its service worker, and the offer to install it.

import { $, h, redraw } from "./dom.js";
import { icon } from "./icons.js";

// These addresses are relative to the first page's, and would lead elsewhere from the next one's.
for (const link of document.querySelectorAll("link")) if (link.rel !== "stylesheet") link.setAttribute("href", link.href);
const FIRST_PAGE = location.href;

/** Of a file that index.html names, with its version. @param {string} id */
export const fileAddress = (id) => new URL($(id).getAttribute("content") ?? $(id).getAttribute("href") ?? "", FIRST_PAGE).href;

/** The page's policy takes a script's address only from a trusted type. */
function workerAddress() {
  const href = fileAddress("worker");
  const { trustedTypes } = /** @type {any} */ (window);
  return trustedTypes?.createPolicy("worker", { createScriptURL: () => href }).createScriptURL("") ?? href;
}

/** Its address changes with its text, so the browser need not ask for it at each visit. */
async function register() {
  try {
    await navigator.serviceWorker.register(workerAddress(), { updateViaCache: "all" });
    return await navigator.serviceWorker.ready;
  } catch {
    return undefined; // on plain http://, or where storage is blocked
  }
}

export const workerReady = register();

/** On an iPhone or iPad only a site on the Home Screen gets notifications. */
export const mustBeInstalled = () => "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0 && !("Notification" in window);

/** @type {(Event & { prompt?: () => Promise<unknown> }) | null} */
let offer = null;

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault(); // or a phone would lay its own banner over the game
  offer = event;
  redraw();
});

export function drawInstall() {
  const onclick = () => {
    offer?.prompt?.();
    offer = null;
    redraw();
  };
  const words = h("span.words", {}, h("b", {}, "Install Duel"), h("small", {}, "It gets an icon and a window of its own."));
  return offer && h("button.field.switch", { "data-key": "install", onclick }, words, icon("right"));
}
