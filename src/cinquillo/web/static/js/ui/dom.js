// Building elements, and bringing the page in line with them without disturbing focus or typing.

/** @typedef {Node | string | number | null | undefined | false | Child[]} Child */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props */

const SVG_TAGS = new Set(["svg", "use", "path"]);
const HANDLERS = ["onclick", "onchange", "oninput", "onsubmit", "onkeydown", "onpointerdown", "ontoggle"];

/**
 * Children are nodes or text, never markup.
 * @param {string} selector a tag and its classes: "button.primary"
 * @param {Props} [props] `key` keeps an element across redraws
 * @param {...Child} children
 */
export function h(selector, props = {}, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(props)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") Reflect.set(element, name, value);
    else if (name === "style") element.style.cssText = String(value);
    else if (name.startsWith(".")) classes.push(value ? name.slice(1) : "");
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value !== false)
      element.setAttribute(name === "key" ? "data-key" : name, value === true ? "" : String(value));
  }
  if (classes.some(Boolean)) element.setAttribute("class", classes.filter(Boolean).join(" "));
  element.append(...nodes(children));
  return element;
}

/** @param {Child} child @returns {Node[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === null || child === undefined || child === false || child === "") return [];
  return [child instanceof Node ? child : document.createTextNode(String(child))];
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return "#text";
  return `${node.nodeName}/${node.getAttribute("data-key") ?? node.classList[0] ?? ""}`;
}

/** @param {Element} parent @param {Child} content */
export function patch(parent, content) {
  const spare = [...parent.childNodes];
  const wanted = nodes(content).map((fresh) => {
    const id = identity(fresh);
    const index = spare.findIndex((node) => identity(node) === id);
    const [kept] = index < 0 ? [] : spare.splice(index, 1);
    if (kept) bringInLine(kept, fresh);
    return kept ?? fresh;
  });
  for (const node of spare) node.remove();
  wanted.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** @param {Node} kept @param {Node} fresh */
function bringInLine(kept, fresh) {
  if (!(kept instanceof HTMLElement || kept instanceof SVGElement) || !(fresh instanceof Element)) {
    if (kept.nodeValue !== fresh.nodeValue) kept.nodeValue = fresh.nodeValue;
    return;
  }
  const revalued = kept.getAttribute("value") !== fresh.getAttribute("value");
  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : "";
  for (const name of kept.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") kept.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (kept.getAttribute(name) === value) continue;
    // The content security policy allows styles only through the CSSOM.
    if (name === "style") kept.style.cssText = value;
    else kept.setAttribute(name, value);
  }
  for (const name of HANDLERS) Reflect.set(kept, name, Reflect.get(fresh, name));
  patch(kept, [...fresh.childNodes]);
  if (kept instanceof HTMLSelectElement) kept.value = chosen;
  if (kept instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    kept.checked = fresh.checked;
    if (revalued && kept.value !== fresh.value) kept.value = fresh.value;
  }
}

/** @param {string} selector @returns {HTMLElement | null} */
export function find(selector) {
  return document.querySelector(selector);
}
