// Adding our entropy to a game, and checking the revealed seed against what was promised before it.
/** @import { Fairness, Verdict, View } from "../protocol" */

import { sha256 } from "./sha256.js";

/** @typedef {{ get(key: string): string | undefined, set(key: string, value: string): unknown }} Memory */

export const VERDICTS = {
  fair: "Dice checked: the seed is as promised.",
  unused: "Dice checked: the seed is as promised, but your entropy was not used.",
  unfair: "UNFAIR: the seed is not the one that the server promised before the game.",
};

export const freshEntropy = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Only the commitment seen first counts. It is kept in `memory`, which may outlast a reload.
 * @param {View} view @param {Fairness} fairness @param {Memory} memory
 * @returns {{ message?: { type: string, commitment: string, value: string }, verdict?: Verdict }}
 */
export function followFairness(view, fairness, memory) {
  const key = `sealed:${view.code}:${view.round ?? 0}`;
  let [promised, mine] = (memory.get(key) ?? "").split(" ");
  if (!fairness.seed) {
    if (!promised) {
      [promised, mine] = [fairness.commitment, fairness.open && view.you ? freshEntropy() : ""];
      memory.set(key, `${promised} ${mine}`);
    }
    return fairness.open && mine ? { message: { type: "entropy", commitment: promised, value: mine } } : {};
  }
  if (!promised) return {};
  memory.set(key, "");
  if (sha256(`duel-1:${fairness.seed}:${fairness.terms}`) !== promised) return { verdict: "unfair" };
  return { verdict: mine && !fairness.entropy?.includes(mine) ? "unused" : "fair" };
}
