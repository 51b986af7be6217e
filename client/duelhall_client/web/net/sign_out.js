// Leaving nothing of a player who has been signed out: in storage, in the cookie, on the screen or in another tab.
/** @import { Player } from "./players.js" */

import { ROOT } from "../shell/address.js";
import { thisTab } from "../shell/storage.js";
import { forgetPlayer, storedPlayers } from "./players.js";

const PATIENCE_MS = 4000;
const tabs = new BroadcastChannel(`signed out of ${ROOT.pathname}`);

/** @param {string} token @param {"login" | "members"} gate */
export const tellOtherTabs = (token, gate) => tabs.postMessage({ token, gate });

/**
 * The page is loaded anew, which empties its memory, and then shows the form for signing in.
 * @param {string} token @param {"login" | "members"} gate @param {boolean} [staysHere] the address is not the player's own
 */
export async function signOut(token, gate, staysHere) {
  document.body.hidden = true;
  document.title = "Duel";
  await Promise.race([forgetPlayer(token), new Promise((done) => setTimeout(done, PATIENCE_MS))]);
  for (const key of thisTab.keysAfter("")) thisTab.set(key, "");
  thisTab.set("signed out", gate);
  if (!staysHere) history.replaceState(null, "", ROOT);
  location.reload();
}

/** @param {() => Player} playerHere @param {(gate: "login" | "members") => void} leave */
export function followOtherTabs(playerHere, leave) {
  tabs.onmessage = ({ data }) => data.token === playerHere().token && leave(data.gate);
  // Back can show a page that was frozen before its player signed out.
  addEventListener("pageshow", ({ persisted }) => {
    const { token } = playerHere();
    const isKept = token === thisTab.get("player") || storedPlayers().some((one) => one.token === token);
    if (!persisted || !token || isKept) return;
    document.body.hidden = true;
    location.reload();
  });
}
