// A text with a button to copy it.
/** @import { Share } from "../protocol" */

import { build, h } from "./dom.js";

const COPIED_MS = 2500;

/** Plain http:// has no navigator.clipboard, and the old way still works there. @param {HTMLInputElement} field */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    const { type } = field;
    field.type = "text"; // a password cannot be copied
    field.select();
    const copied = document.execCommand("copy");
    if (copied) field.type = type;
    return copied;
  }
}

/** @param {Omit<Share, "kind">} share @param {boolean} [primary] */
export function drawShare({ label, text, secret, is_link: isLink }, primary) {
  const attributes = { readonly: true, value: text, type: secret ? "password" : "text", "aria-label": label, autocomplete: "off" };
  const field = /** @type {HTMLInputElement} */ (build(h("input", { ...attributes, onclick: () => field.select() })));
  const copier = build(h("button", { ".primary": primary, "aria-live": "polite" }, "Copy"));
  copier.onclick = async () => {
    copier.textContent = (await copy(field)) ? "Copied" : "Selected: now copy it";
    setTimeout(() => (copier.textContent = "Copy"), COPIED_MS);
  };
  const reveal = build(h("button", {}, "Show"));
  reveal.onclick = () => {
    [field.type, reveal.textContent] = field.type === "text" ? ["password", "Show"] : ["text", "Hide"];
  };
  const send = () => navigator.share({ url: text }).catch(() => {}); // it fails when the player cancels
  const followable = isLink && /^https?:\/\//.test(text);
  return h(
    "div.share",
    { "data-key": `share ${text}`, "data-self": true },
    h("span.label", {}, label),
    h(
      "div.joined",
      {},
      field,
      secret && reveal,
      copier,
      primary && "share" in navigator && h("button", { onclick: send }, "Share"),
      followable && h("a.button", { href: text }, "Open"),
    ),
  );
}
