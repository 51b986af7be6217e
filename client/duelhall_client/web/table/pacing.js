// What has arrived is shown step by step, with pauses. Any key or touch skips ahead.

import { settings } from "../shell/settings.js";

/** @type {((skipping: boolean) => number | void)[]} each may give the milliseconds to wait after it */
const steps = [];
let timer = 0;

/** They run once all that came before is on the page. @param {typeof steps} more @param {boolean} [skipping] */
export function addSteps(more, skipping = false) {
  steps.push(...more);
  if (skipping || !timer) run(skipping);
}

export const skipAhead = () => run(true);

/** @param {boolean} skipping */
function run(skipping) {
  clearTimeout(timer);
  timer = 0;
  while (steps.length) {
    const wait = steps.shift()?.(skipping) ?? 0;
    if (wait > 0 && !skipping && settings.motion) {
      timer = setTimeout(() => run(false), wait);
      return;
    }
  }
}
