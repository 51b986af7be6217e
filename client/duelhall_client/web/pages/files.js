// A file for a page: chosen, dropped anywhere on it, or pasted as lines.
/** @import { FileBox, Page } from "../protocol" */

import { h } from "../shell/dom.js";
import { showRefusal } from "../shell/notices.js";
import { upload } from "./choosing.js";

const fileInput = () => /** @type {HTMLInputElement | null} */ (document.querySelector(".filebox [type=file]"));

/** @param {FileBox} part @param {Page} page */
export function drawFileBox({ label, most_bytes: most, endings = [] }, page) {
  /** Whether it was taken. @param {string} name @param {Blob} file */
  const send = async (name, file) => {
    if (file.size > most) return void showRefusal(`The limit for this file is ${most.toLocaleString("en")} bytes, and it has ${file.size.toLocaleString("en")}.`);
    const data = await file.arrayBuffer().catch(() => void showRefusal(`${name} cannot be read. Is it a folder?`));
    return data && !(await upload(page, name, new Uint8Array(data)));
  };
  const onchange = async (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const [file, ...others] = input.files ?? [];
    if (others.length) showRefusal("One file at a time, please.");
    else if (file) await send(file.name, file);
    input.value = ""; // or the same file, once mended, could not be chosen again
  };
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    if (await send("", new Blob([form.lines.value]))) form.reset();
  };
  // There is no `accept`: an iPhone greys out every file with an ending that it does not know.
  const chooser = [h("input", { type: "file", hidden: true, onchange }), h("button", { type: "button", onclick: () => fileInput()?.click() }, "Choose a file")];
  const lines = { name: "lines", rows: 4, required: true, placeholder: "Or paste its lines here", "aria-label": `${label}, as lines` };
  return h(
    "form.part.filebox.box",
    { onsubmit },
    h("b", {}, label),
    h("div.chooser", {}, ...chooser, h("small", {}, endings.join(", "), h("span.to-drop", {}, `${endings.length ? " · " : ""}or drop it here`))),
    h("textarea", { ...lines, autocapitalize: "off", autocomplete: "off", spellcheck: "false" }),
    h("button.primary", {}, "Send these lines"),
  );
}

/** A file that misses the box must not take the page's place. @param {DragEvent} event */
function takeDrag(event) {
  const input = fileInput();
  if (!input || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  input.form?.classList.toggle("dropping", event.type === "dragover");
  if (event.type !== "drop") return;
  input.files = event.dataTransfer.files;
  input.dispatchEvent(new Event("change"));
}

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, takeDrag);
