// What is sent when something on a page is pressed or set.
/** @import { Button, Error, Frame, Page } from "../protocol" */
/** @import { Session } from "../net/session.js" */

import { pathOf } from "../net/conversation.js";
import { confirmed } from "../shell/dialogs.js";
import { clearRefusals, showNotice } from "../shell/notices.js";

const MOST_STEPS_AHEAD = 4;

/** @param {Page} page */
export const looseButtons = (page) => page.parts.flatMap((part) => (part.kind === "buttons" ? part.buttons : []));

/** @param {Frame | null} now @param {Page} page @returns {now is Page} */
const isSamePage = (now, page) => now?.type === "page" && pathOf(now.address) === pathOf(page.address);

/** @param {Error | undefined} error */
export function report(error) {
  if (error) showNotice(error.reason, { refusal: true });
  return error;
}

/** After a turn to a list's next page, by a button at its end. */
function revealList() {
  const list = document.querySelector(".page:not(.study) :is(.collection, .columns)");
  if (list && list.getBoundingClientRect().top < 0) list.scrollIntoView();
}

export class Chooser {
  /** The id of the button that waits for its answer. */
  pending = "";
  #stepping = 0;

  /** @param {Session} session @param {() => void} redraw */
  constructor(session, redraw) {
    this.session = session;
    this.redraw = redraw;
  }

  /** @param {Page} page @param {Button} button */
  async press(page, button) {
    if (button.shortcut) return this.#step(page, button.shortcut);
    if (this.pending || (button.confirm && !(await confirmed(button.confirm, button.label)))) return;
    this.pending = button.id;
    this.redraw();
    clearRefusals();
    // In its turn, on the page as the fields that were set before it have left it: a link's address may hold them too.
    const error = await this.session.sendInTurn((now) => {
      const { address, step } = isSamePage(now, page) ? now : page;
      return button.address && step === page.step ? { type: "open", address: button.address } : { type: "choose", address, step, choice: button.id };
    });
    report(error);
    this.pending = "";
    this.redraw();
    if (button.address) revealList();
  }

  /** @param {Page} page @param {string} choice @param {string | ((now: Page) => string)} value which may build on the one before */
  async set(page, choice, value) {
    clearRefusals();
    if (typeof value === "function") return report(await this.#onSamePage(page, (now) => ({ choice, value: value(now) })));
    return report(await this.session.send({ type: "choose", address: page.address, step: page.step, choice, value }));
  }

  /** A held key queues no more than a few. @param {Page} page @param {string} shortcut */
  async #step(page, shortcut) {
    if (this.#stepping >= MOST_STEPS_AHEAD) return;
    this.#stepping++;
    const error = await this.#onSamePage(page, (now) => {
      const choice = looseButtons(now).find((button) => button.shortcut === shortcut)?.id;
      return choice ? { choice } : undefined;
    });
    this.#stepping--;
    revealList();
    report(error);
  }

  /** @param {Page} page @param {(now: Page) => object | undefined} what */
  #onSamePage(page, what) {
    return this.session.sendInTurn((now) => {
      if (!isSamePage(now, page)) return undefined;
      const chosen = what(now);
      return chosen && { type: "choose", address: now.address, step: now.step, ...chosen };
    });
  }
}
