// Building elements. Strings only ever become text nodes, so nobody's text can become markup.

/**
 * @param {string} tag a tag's name, and then its classes: "div.card.faded"
 * @param {Record<string, string | number | boolean | undefined>} [attributes] "--name" sets a CSS variable
 * @param {...(Node | string | false | null | undefined)} children
 */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    if (key.startsWith("--")) element.style.setProperty(key, String(value));
    else element.setAttribute(key, String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {...(Node | string | false | null | undefined)} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {HTMLElement} element @param {() => void} action */
export function onClick(element, action) {
  element.addEventListener("click", action);
  return element;
}

/** @param {string} id */
export const $ = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
