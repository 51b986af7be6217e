// Questions, menus and articles, each in a <dialog> that lasts until it is closed.
/** @import { Article, Child } from "../protocol" */

import { drawPassages, drawTextTable, paragraphs } from "../scene/prose.js";
import { build, h, submitted } from "./dom.js";
import { icon } from "./icons.js";
import { drawShare } from "./share.js";

/**
 * @template T
 * @param {string} kind @param {string} title @param {(close: (answer?: T) => void) => Child[]} content
 * @returns {Promise<T | undefined>} undefined if it was dismissed
 */
function openDialog(kind, title, content) {
  return new Promise((resolve) => {
    /** @param {T} [answer] */
    const close = (answer) => {
      resolve(answer);
      dialog.close();
    };
    const dismiss = h("button.quiet.square", { "aria-label": "Close", onclick: () => close() }, icon("close"));
    const inside = h("div.sheet", {}, h("div.heading", {}, h("h2", {}, title), dismiss), ...content(close));
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.target === dialog) close(); // on the backdrop
    };
    const dialog = /** @type {HTMLDialogElement} */ (build(h(`dialog.${kind}`, { "aria-label": title, onclick }, inside)));
    dialog.addEventListener("close", () => {
      resolve(undefined);
      dialog.remove();
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

export function closeDialogs(selector = "dialog") {
  for (const open of document.querySelectorAll("dialog")) if (open.matches(selector)) open.close();
}

/** @param {string} question @param {string} yes @returns {Promise<boolean | undefined>} */
export const confirmed = (question, yes) =>
  openDialog("question", yes, (close) => [
    h("p", {}, question),
    h(
      "div.answers",
      {},
      h("button", { autofocus: true, onclick: () => close(false) }, "Cancel"),
      h("button.danger.solid", { onclick: () => close(true) }, yes),
    ),
  ]);

/**
 * Stays open, with its text, for as long as `take` gives a reason to refuse it.
 * @param {string} title @param {string} label @param {(text: string) => Promise<string | undefined>} take
 */
export const askForText = (title, label, take) =>
  openDialog("question", title, (close) => {
    const problem = build(h("p.problem", { role: "alert" }));
    let busy = false;
    const onsubmit = submitted(async (input) => {
      if (busy) return;
      busy = true;
      problem.textContent = (await take(input.value.trim())) ?? "";
      busy = false;
      if (!problem.textContent) close();
    });
    const input = h("input", { autofocus: true, required: true, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
    const cancel = h("button", { type: "button", onclick: () => close() }, "Cancel");
    const answers = h("div.answers", {}, cancel, h("button.primary", {}, title));
    return [h("form.stack", { onsubmit }, h("label.stack", {}, label, input), problem, answers)];
  });

/** @template {{ label: string }} T @param {string} title @param {T[]} entries @returns {Promise<T | undefined>} */
export const pickFrom = (title, entries) =>
  openDialog("menu", title, (close) => [
    h("div.entries", {}, ...entries.map((entry) => h("button", { onclick: () => close(entry) }, entry.label))),
  ]);

/** @param {Article} article */
export function showArticle({ title, table, lines, passages, copy }) {
  closeDialogs(".article");
  openDialog("article", title, () => [
    h(
      "div.reading",
      { tabindex: 0, autofocus: true, role: "region", "aria-label": title },
      table && drawTextTable([], table),
      passages ? drawPassages(passages, "h3") : h("div.stack", {}, ...paragraphs(lines ?? [])),
      copy && drawShare({ label: "To copy", text: copy }),
    ),
  ]);
}
