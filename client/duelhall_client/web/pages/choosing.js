// What is sent when something on a page is pressed or set.
/** @import { Button, Error, Page } from "../protocol" */
/** @import { Session } from "../net/session.js" */

import { pathOf } from "../shell/address.js";
import { confirmed } from "../shell/dialogs.js";
import { clearRefusals, showNotice } from "../shell/notices.js";

/** @param {Page} page */
export const looseButtons = (page) => page.parts.flatMap((part) => (part.kind === "buttons" ? part.buttons : []));

/** A repeat is refused as stale, which is nobody's mistake. @param {Error | undefined} error */
export function report(error) {
  if (error && error.code !== "Stale") showNotice(error.reason, { refusal: true });
  return error;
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
    if (button.address) report(await this.session.send({ type: "open", address: button.address }));
    else await this.set(page, button.id);
    this.pending = "";
    this.redraw();
  }

  /**
   * It takes the step that the page has when its turn comes, so that fields set in quick succession all count.
   * On another page it is dropped.
   * @param {Page} page @param {string} choice @param {string | ((now: Page) => string)} [value]
   */
  async set(page, choice, value) {
    clearRefusals();
    return report(await this.#onSamePage(page, (now) => ({ choice, value: typeof value === "function" ? value(now) : value })));
  }

  /** A held key queues no more than a few. @param {Page} page @param {string} shortcut */
  async #step(page, shortcut) {
    if (this.#stepping > 3) return;
    this.#stepping++;
    const error = await this.#onSamePage(page, (now) => {
      const choice = looseButtons(now).find((button) => button.shortcut === shortcut)?.id;
      return choice ? { choice } : null;
    });
    this.#stepping--;
    report(error);
  }

  /** @param {Page} page @param {(now: Page) => object | null} what */
  #onSamePage(page, what) {
    return this.session.send((now) => {
      if (now?.type !== "page" || pathOf(now.address) !== pathOf(page.address)) return null;
      const chosen = what(now);
      return chosen && { type: "choose", address: now.address, step: now.step, ...chosen };
    });
  }
}
