// Short messages at the edge of the window.
/** @import { Control } from "../protocol" */

import { $, build, h } from "./dom.js";
import { icon } from "./icons.js";

const SHORTEST_MS = 4000;
const MS_PER_LETTER = 50;
const WITH_ANSWERS_MS = 30_000;
const FRESH_MS = 1000;
const MOST_NOTICES = 2;
const BUSY_LINE_MS = 300;
let busyTimer = 0;

/**
 * @param {string} text
 * @param {{ refusal?: boolean, controls?: Control[], use?: (control: Control) => void }} [how]
 */
export function showNotice(text, { refusal, controls = [], use } = {}) {
  const list = $("notices");
  for (const old of [...list.children]) if (old.firstChild?.textContent === text) old.remove();
  const answers = controls.map((control, index) => {
    const onclick = () => {
      notice.remove();
      use?.(control);
    };
    return h("button.small", { ".primary": index === 0, onclick }, control.label);
  });
  const dismiss = h("button.quiet.square", { "aria-label": "Dismiss", onclick: () => notice.remove() }, icon("close"));
  const notice = build(h("div.notice", { ".refusal": refusal, ".asking": answers.length > 0, "data-since": performance.now() }, h("p", {}, text), ...answers, dismiss));
  if (list.childElementCount >= MOST_NOTICES) (list.querySelector(".notice:not(.asking)") ?? list.firstElementChild)?.remove();
  list.append(notice);
  setTimeout(() => notice.remove(), answers.length ? WITH_ANSWERS_MS : SHORTEST_MS + MS_PER_LETTER * text.length);
}

/** @param {string | undefined} reason */
export const showRefusal = (reason) => reason && showNotice(reason, { refusal: true });

/** For another page. Those that came with it stay. */
export function clearOldNotices() {
  for (const notice of [...$("notices").children]) if (performance.now() - Number(notice.getAttribute("data-since")) > FRESH_MS) notice.remove();
}

export const clearNotices = () => $("notices").replaceChildren();

export function clearRefusals() {
  for (const notice of $("notices").querySelectorAll(".refusal")) notice.remove();
}

/** The line starts by a timer: a transition with a delay would be made, and cancelled, for every quick answer too. @param {boolean} isBusy */
export function showBusy(isBusy) {
  const classes = $("overlay").classList;
  if (isBusy === classes.contains("busy")) return;
  classes.toggle("busy", isBusy);
  clearTimeout(busyTimer);
  if (isBusy) busyTimer = setTimeout(() => classes.add("slow"), BUSY_LINE_MS);
  else classes.remove("slow");
}

/** @param {string} text */
export function announce(text) {
  if ($("announcer").textContent !== text) $("announcer").textContent = text;
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  build(h("a", { href, download: name })).click();
  setTimeout(() => URL.revokeObjectURL(href), WITH_ANSWERS_MS);
  showNotice(`${name} is in your downloads.`);
}
