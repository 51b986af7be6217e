// Adding our entropy to a game, and checking the revealed seed against what was promised before it.
/** @import { Fairness, View } from "./protocol" */

import { sha256 } from "./sha256.js";
import { thisTab } from "./storage.js";

const freshEntropy = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Only the commitment seen first counts. It is kept across a reload.
 * @param {View} view @param {Fairness} fairness
 * @returns {{ message?: object, verdict?: string }}
 */
export function followFairness(view, fairness) {
  const game = `${view.code}:${view.round}`;
  let [sealedGame, promised, mine] = thisTab.get("sealed").split(" ");
  if (!fairness.seed) {
    if (sealedGame !== game) {
      [sealedGame, promised, mine] = [game, fairness.commitment, fairness.open && view.you ? freshEntropy() : ""];
      thisTab.set("sealed", `${sealedGame} ${promised} ${mine}`);
    }
    return fairness.open && mine ? { message: { type: "entropy", commitment: promised, value: mine } } : {};
  }
  if (sealedGame !== game) return {};
  thisTab.set("sealed", "");
  if (sha256(`duel-1:${fairness.seed}:${fairness.terms}`) !== promised) {
    return { verdict: "UNFAIR: the seed is not the one that the server promised before the game." };
  }
  const unused = mine && !fairness.entropy?.includes(mine);
  return { verdict: `Dice checked: the seed is as promised${unused ? ", but your entropy was not used" : ""}.` };
}
