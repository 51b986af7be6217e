// What is sent when something on a page is pressed or set.
/** @import { Button, Error, Message, Page } from "../protocol" */

import { pathOf } from "../net/conversation.js";
import { session } from "../net/session.js";
import { confirmed } from "../shell/dialogs.js";
import { redraw } from "../shell/dom.js";
import { clearRefusals, showRefusal } from "../shell/notices.js";

const MOST_STEPS_AHEAD = 4;
const UPLOAD_PIECE = 9000; // bytes that fit a frame
const SLOW_MS = 100; // until a button shows that it waits: drawing that at once would hold up a quick answer
let uploading = false;
let pending = ""; // the id of the button that waits for its answer
let stepping = 0;

/** @param {Page} page */
export const looseButtons = (page) => page.parts.flatMap((part) => (part.kind === "buttons" ? part.buttons : []));

/** @param {Page} page @param {string} id @param {string} [value] */
const choice = ({ address, step }, id, value) => ({ type: "choose", address, step, choice: id, value });

/** @param {Error | undefined} error */
function report(error) {
  showRefusal(error?.reason);
  return error;
}

/**
 * Once all before it is answered, for the page as that has left it. A player who has been led elsewhere sends only a `link`.
 * @param {Page} page @param {(now: Page) => Message | undefined} make @param {Message} [link]
 */
const inTurn = (page, make, link) =>
  session.sendInTurn((now) => (now?.type === "page" && pathOf(now.address) === pathOf(page.address) ? make(now) : link)).then(report);

/** After a turn to a list's next page, by a button at its end. */
function revealList() {
  const list = document.querySelector(".page:not(.study) :is(.collection, .columns)");
  if (list && list.getBoundingClientRect().top < 0) list.scrollIntoView();
}

/** @param {string} address */
export async function openAddress(address) {
  clearRefusals();
  report(await session.send({ type: "open", address }));
}

/** @param {Button} button */
export const isPending = (button) => button.id === pending;

/** @param {Page} page @param {Button} button */
export async function press(page, button) {
  if (button.shortcut) return takeStep(page, button.shortcut);
  if (pending || (button.confirm && !(await confirmed(button.confirm, button.label)))) return;
  pending = button.id;
  clearRefusals();
  const link = button.address ? { type: "open", address: button.address } : undefined;
  // A link's address may hold the fields too, so it is out of date once one has been set.
  const answered = inTurn(page, (now) => (link && now.step === page.step ? link : choice(now, button.id)), link);
  const marking = setTimeout(redraw, SLOW_MS);
  await answered;
  clearTimeout(marking);
  pending = "";
  if (document.querySelector(".pending")) redraw();
  if (link) revealList();
}

/** @param {Page} page @param {string} id @param {string | ((now: Page) => string)} value which may build on the one before */
export async function setField(page, id, value) {
  clearRefusals();
  if (typeof value === "function") return inTurn(page, (now) => choice(now, id, value(now)));
  return report(await session.send(choice(page, id, value)));
}

/** Gives the refusal, or true if another file is on its way. @param {Page} page @param {string} name @param {Uint8Array} bytes */
export async function upload(page, name, bytes) {
  if (uploading) return true;
  uploading = true;
  clearRefusals();
  let [offset, error] = [0, /** @type {Error | undefined} */ (undefined)];
  do {
    const piece = { type: "upload", name: name.slice(-100), size: bytes.length, offset };
    const data = btoa(String.fromCharCode(...bytes.subarray(offset, (offset += UPLOAD_PIECE))));
    error = await inTurn(page, ({ address, step }) => ({ ...piece, address, step, data }));
  } while (!error && offset < bytes.length);
  uploading = false;
  return error;
}

/** A held key queues no more than a few. @param {Page} page @param {string} shortcut */
async function takeStep(page, shortcut) {
  if (stepping >= MOST_STEPS_AHEAD) return;
  stepping++;
  await inTurn(page, (now) => {
    const button = looseButtons(now).find((one) => one.shortcut === shortcut);
    return button && choice(now, button.id);
  });
  stepping--;
  revealList();
}
