// Sketching elements, and bringing the page up to date with the sketches. Strings only ever become text nodes, so
// nobody's text can become markup. A sketch is a plain object: a whole page of real elements takes three times as long.
/** @import { Child } from "../protocol" */

/**
 * @typedef {object} Sketch
 * @property {string} name
 * @property {string} kind the first class in its tag
 * @property {Record<string, string>} attributes
 * @property {Record<string, string>} variables of CSS
 * @property {Record<string, (event: any) => unknown>} handlers
 * @property {(Sketch | Element | string)[]} children
 */

const SVG_TAGS = ["svg", "path", "line", "g", "text"];
/** @type {WeakMap<Node, Sketch>} what each element was last made to look like */
const sketches = new WeakMap();
/** @type {WeakMap<Sketch, Element | null>} the element last built for each sketch that is `reusable` */
const reused = new WeakMap();
/** @type {Map<string, [string, string, string]>} a tag's name, first class and classes */
const tags = new Map();

/** @param {string} tag */
function readTag(tag) {
  const [name, ...classes] = tag.split(".");
  /** @type {[string, string, string]} */
  const read = [name, classes[0] ?? "", classes.filter(Boolean).join(" ")];
  tags.set(tag, read);
  return read;
}

/**
 * @param {string} tag a tag's name, and then its classes: "div.card.faded"
 * @param {Record<string, string | number | boolean | undefined | null | ((event: any) => unknown)>} [given]
 *   "--name" sets a CSS variable, ".name" a class, and a function is a handler. `onbuilt` is handed the new element.
 * @param {...Child} children a real element only where nothing is patched: in a dialog, or below `data-self`
 * @returns {Sketch}
 */
export function h(tag, given = {}, ...children) {
  const read = tags.get(tag) ?? readTag(tag);
  /** @type {Sketch} */
  const sketch = { name: read[0], kind: read[1], attributes: {}, variables: {}, handlers: {}, children: children.filter(isThere) };
  let classes = read[2];
  for (const key in given) {
    const value = given[key];
    if (value === undefined || value === null || value === false) continue;
    if (typeof value === "function") sketch.handlers[key] = value;
    else if (key[0] === "-") sketch.variables[key] = String(value);
    else if (key[0] !== ".") sketch.attributes[key] = value === true ? "" : String(value);
    else if (value) classes += classes ? ` ${key.slice(1)}` : key.slice(1);
  }
  if (classes) sketch.attributes.class = classes;
  return sketch;
}

/** @param {Child} child @returns {child is Sketch | Element | string} */
const isThere = (child) => Boolean(child);

/** @param {Child} child @returns {child is Sketch} */
export const isSketch = (child) => Boolean(child) && typeof child === "object" && !(child instanceof Element);

/** @param {Child} child @returns {boolean} */
export const holdsText = (child) => (isSketch(child) ? child.children.some(holdsText) : Boolean(child));

const BLANK = h("");

/** A real element. @param {Sketch} sketch */
export function build(sketch) {
  const { name, children, handlers } = sketch;
  const element = /** @type {HTMLElement} */ (SVG_TAGS.includes(name) ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name));
  dress(element, BLANK, sketch);
  for (const child of children) element.appendChild(nodeOf(child));
  handlers.onbuilt?.(element);
  return element;
}

/** For a kept sketch that stands in one place only: when it comes back to the page, so do its elements. @param {Sketch} sketch */
export function reusable(sketch) {
  reused.set(sketch, null);
  return sketch;
}

/** @param {Sketch["children"][number]} child */
function nodeOf(child) {
  if (typeof child === "string") return new Text(child);
  if (child instanceof Element) return child;
  const old = reused.get(child);
  if (old && !old.isConnected && sketches.get(old) === child) return old;
  const element = build(child);
  if (old !== undefined) reused.set(child, element);
  return element;
}

/** All but its children. @param {HTMLElement} element @param {Sketch} old @param {Sketch} fresh */
function dress(element, old, fresh) {
  const { attributes, variables, handlers } = fresh;
  sketches.set(element, fresh);
  for (const name in old.attributes) if (!(name in attributes)) element.removeAttribute(name);
  // Beside the element itself, since a clock's tick or an arrow key may have changed it.
  for (const name in attributes) if (old === BLANK || element.getAttribute(name) !== attributes[name]) element.setAttribute(name, attributes[name]);
  // A strict policy lets a script set a style only through the object.
  for (const name in old.variables) if (!(name in variables)) element.style.removeProperty(name);
  for (const name in variables) if (old.variables[name] !== variables[name]) element.style.setProperty(name, variables[name]);
  for (const name in old.handlers) if (!(name in handlers)) Reflect.set(element, name, null);
  for (const name in handlers) Reflect.set(element, name, handlers[name]);
}

/** @param {Sketch} sketch */
const keyOf = (sketch) => sketch.attributes["data-key"] ?? sketch.kind;

/** @param {Node} node @param {Sketch | string} fresh */
function standsFor(node, fresh) {
  if (typeof fresh === "string") return node instanceof Text;
  const old = sketches.get(node);
  return old !== undefined && old.name === fresh.name && keyOf(old) === keyOf(fresh);
}

/**
 * Makes `parent` hold these children. An element that is there already (the same tag, and `data-key` or else the
 * first class in its `tag`) is changed in place, which keeps the focus, the scroll, what is being typed and a tap that is under way.
 * So a handler finds its element by `event.currentTarget`.
 * @param {Element} parent @param {...Child} children
 */
export const patch = (parent, ...children) => fill(parent, children.filter(isThere));

/** @param {Element} parent @param {Sketch["children"]} children */
function fill(parent, children) {
  let place = parent.firstChild;
  let done = 0;
  for (; place && done < children.length; done++, place = place.nextSibling) {
    const fresh = children[done];
    if (fresh instanceof Element || !standsFor(place, fresh)) break;
    update(place, fresh);
  }
  if (place || done < children.length) rearrange(parent, place, children.slice(done));
}

/** From `first` on. @param {Element} parent @param {ChildNode | null} first @param {Sketch["children"]} children */
function rearrange(parent, first, children) {
  /** @type {ChildNode[]} */
  const unused = [];
  for (let node = first; node; node = node.nextSibling) unused.push(node);
  const before = first ? first.previousSibling : parent.lastChild;
  const wanted = children.map((fresh) => {
    if (fresh instanceof Element) return fresh;
    const index = unused.findIndex((node) => standsFor(node, fresh));
    if (index < 0) return nodeOf(fresh);
    update(unused[index], fresh);
    return unused.splice(index, 1)[0];
  });
  for (const node of unused) node.remove();
  let place = before ? before.nextSibling : parent.firstChild;
  for (const node of wanted) {
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
  }
}

/** An element with `data-self` looks after itself. @param {Node} node @param {Sketch | string} fresh */
function update(node, fresh) {
  if (typeof fresh === "string") {
    if (node.nodeValue !== fresh) node.nodeValue = fresh;
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  const old = sketches.get(node) ?? BLANK;
  if (old === fresh || "data-self" in old.attributes) return;
  const value = fresh.attributes.value ?? "";
  if (fresh.name === "input" && (old.attributes.value ?? "") !== value && element !== document.activeElement) Reflect.set(element, "value", value);
  dress(element, old, fresh);
  fill(element, fresh.children);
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
