// Building elements, and bringing the page up to date with them. Strings only ever become text nodes, so
// nobody's text can become markup.
/** @import { Child } from "../protocol" */

const SVG_TAGS = ["svg", "path", "line", "g", "text"];
const HANDLERS = /** @type {const} */ (["onclick", "onsubmit", "oninput", "onchange", "onkeydown", "onpointerdown", "onpointerover", "onpointerleave"]);
/** @type {WeakMap<Node, string>} */
const firstClass = new WeakMap();

/**
 * @param {string} tag a tag's name, and then its classes: "div.card.faded"
 * @param {Record<string, string | number | boolean | undefined | null | ((event: any) => unknown)>} [attributes]
 *   "--name" sets a CSS variable, ".name" a class, and a function is one of HANDLERS
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = /** @type {HTMLElement} */ (
    SVG_TAGS.includes(name) ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name)
  );
  firstClass.set(element, classes[0]);
  for (const one of classes) if (one) element.classList.add(one);
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === false) continue;
    if (typeof value === "function") Object.assign(element, { [key]: value });
    else if (key.startsWith("--")) element.style.setProperty(key, String(value));
    else if (!key.startsWith(".")) element.setAttribute(key, value === true ? "" : String(value));
    else if (value) element.classList.add(key.slice(1));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
const nodes = (children) => children.flatMap((child) => (!child ? [] : typeof child === "string" ? new Text(child) : child));

/** @param {Node} node */
const identity = (node) =>
  node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key") ?? firstClass.get(node)}` : "";

/**
 * Makes `parent` hold these children. An element that is there already (the same tag, and `data-key` or else the
 * first class in its `tag`) is changed in place, which keeps the focus, the scroll, what is being typed and a tap that is under way.
 * So a handler finds its element by `event.currentTarget`.
 * @param {Element} parent @param {...Child} children
 */
export function patch(parent, ...children) {
  /** @type {Map<string, ChildNode[]>} */
  const unused = new Map();
  for (const node of parent.childNodes) {
    const key = identity(node);
    if (!unused.get(key)?.push(node)) unused.set(key, [node]);
  }
  const wanted = nodes(children).map((fresh) => {
    const old = unused.get(identity(fresh))?.shift();
    if (old instanceof Element) update(/** @type {HTMLElement} */ (old), /** @type {HTMLElement} */ (fresh));
    else if (old && old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old ?? fresh;
  });
  for (const node of [...unused.values()].flat()) node.remove();
  let place = parent.firstChild;
  for (const node of wanted) {
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
  }
}

/** An element with `data-self` looks after itself. @param {HTMLElement} old @param {HTMLElement} fresh */
function update(old, fresh) {
  if (old.hasAttribute("data-self")) return;
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    if (old.defaultValue !== fresh.defaultValue && old !== document.activeElement) old.value = fresh.defaultValue;
  }
  // A strict policy lets a script set a style only through the object.
  if (old.style.cssText !== fresh.style.cssText) old.style.cssText = fresh.style.cssText;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "style" || name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) if (old[name] !== fresh[name]) Object.assign(old, { [name]: fresh[name] });
  patch(old, ...fresh.childNodes);
}

/** Draws the whole page anew, at once. For whatever has changed something that is shown. */
export const redraw = () => dispatchEvent(new Event("redraw"));

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** A form's `onsubmit`. @param {(input: HTMLInputElement) => unknown} take */
export const submitted = (take) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  take(/** @type {HTMLInputElement} */ (/** @type {HTMLElement} */ (event.currentTarget).querySelector("input")));
};

/** @param {Event} event */
export const isTyping = ({ target }) => (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) && !target.readOnly;
