// A small virtual DOM. `h` describes elements, and `patch` updates the page to match without disturbing focus
// or typing.

/** @typedef {Sketch | string | number | null | undefined | false | Child[]} Child */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {(event: any) => unknown} Handler */
/** @typedef {Record<string, string | number | boolean | null | undefined | Handler>} Props */

/**
 * A description of an element. Building real elements on each redraw would cost a slow phone several frames.
 * @typedef {object} Sketch
 * @property {string} tag
 * @property {string} identity matches this sketch to the same element in the next redraw
 * @property {Record<string, string | Handler>} props
 * @property {(Sketch | string)[]} children
 */

const SVG_TAGS = new Set(["svg", "use", "path"]);

/**
 * The sketch from which each element on the page was last updated.
 * @type {WeakMap<Node, Sketch>}
 */
const sketches = new WeakMap();

/**
 * Describes an element. Its children are sketches or plain text, and text is never parsed as markup.
 * @param {string} selector a tag and its classes: "button.primary"
 * @param {Props} [given] `key` keeps an element across redraws
 * @param {...Child} children
 * @returns {Sketch}
 */
export function h(selector, given = {}, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  /** @type {Sketch["props"]} */
  const props = {};
  const kind = given.key ?? classes[0] ?? "";
  for (const name in given) {
    const value = given[name];
    if (value === null || value === undefined) continue;
    if (typeof value === "function") props[name] = value;
    else if (name[0] === ".") value && classes.push(name.slice(1));
    else if (name.startsWith("aria-")) props[name] = String(value);
    else if (value !== false) props[name === "key" ? "data-key" : name] = value === true ? "" : String(value);
  }
  if (classes.length > 0) props.class = classes.join(" ");
  return { tag, identity: `${tag}/${kind}`, props, children: flat(children, []) };
}

/** @param {Child} child @param {Sketch["children"]} into */
function flat(child, into) {
  if (Array.isArray(child)) for (const each of child) flat(each, into);
  else if (child || child === 0) into.push(typeof child === "number" ? String(child) : child);
  return into;
}

/**
 * Builds a real element from a sketch.
 * @param {Sketch} sketch
 */
export function build(sketch) {
  const element = SVG_TAGS.has(sketch.tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", sketch.tag)
    : document.createElement(sketch.tag);
  patchElement(element, sketch);
  return /** @type {HTMLElement} */ (element);
}

/** @param {Element} parent @param {Child} content */
export const patch = (parent, content) => patchChildren(parent, flat(content, []));

/** @param {Element} parent @param {Sketch["children"]} children */
function patchChildren(parent, children) {
  /** @type {ChildNode[]} */
  const spare = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) spare.push(node);
  const wanted = children.map((child) => {
    const isText = typeof child === "string";
    const index = spare.findIndex((node) =>
      isText ? node instanceof Text : sketches.get(node)?.identity === child.identity,
    );
    const [kept] = index < 0 ? [] : spare.splice(index, 1);
    if (!kept) return isText ? new Text(child) : build(child);
    if (!isText) patchElement(/** @type {HTMLElement} */ (kept), child);
    else if (kept.nodeValue !== child) kept.nodeValue = child;
    return kept;
  });
  for (const node of spare) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * Calls the handler in an element's latest sketch, so that a redraw need not set every handler again.
 * @param {Event} event
 */
function dispatch(event) {
  const handler = sketches.get(/** @type {Node} */ (event.currentTarget))?.props[`on${event.type}`];
  return typeof handler === "function" ? handler(event) : undefined;
}

/** @param {HTMLElement | SVGElement} element @param {Sketch} sketch */
function patchElement(element, sketch) {
  const { tag, props, children } = sketch;
  const before = sketches.get(element)?.props ?? {};
  sketches.set(element, sketch);
  for (const name in before) {
    if (name in props) continue;
    if (typeof before[name] === "function") Reflect.set(element, name, null);
    else if (name !== "open") element.removeAttribute(name);
  }
  for (const name in props) {
    const value = props[name] ?? "";
    if (value === before[name]) continue;
    if (typeof value === "function") before[name] ?? Reflect.set(element, name, dispatch);
    // The content security policy allows styles only through the CSSOM.
    else if (name === "style") element.style.cssText = value;
    else element.setAttribute(name, value);
  }
  patchChildren(element, children);
  if (tag === "select") {
    const chosen = children.findIndex((option) => typeof option !== "string" && "selected" in option.props);
    /** @type {HTMLSelectElement} */ (element).selectedIndex = Math.max(0, chosen);
  } else if (tag === "input") {
    const input = /** @type {HTMLInputElement} */ (element);
    input.checked = "checked" in props;
    if (props.value !== before.value && input.value !== (props.value ?? ""))
      input.value = String(props.value ?? "");
  }
}

/** @param {string} selector @returns {HTMLElement | null} */
export function find(selector) {
  return document.querySelector(selector);
}
