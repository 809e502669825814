// Small helpers for elements that are brought up to date many times a second.
export { addChild, byId, formatTime } from "../../../sim/report/page/common/dom.js";
export { colourOf, freshCanvas, ink } from "../../../sim/report/page/common/drawing.js";

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/** @type {WeakMap<HTMLElement, string>} */
const filledFrom = new WeakMap();

/**
 * Fills an element anew, unless the items are those that it has.
 * @template Item
 * @param {HTMLElement} element
 * @param {Item[]} items
 * @param {(item: Item, position: number) => void} add
 */
export function fill(element, items, add) {
  const signature = JSON.stringify(items);
  if (filledFrom.get(element) !== signature) {
    filledFrom.set(element, signature);
    element.textContent = "";
    items.forEach(add);
  }
}

/**
 * @param {HTMLElement} parent
 * @param {string} name A class.
 */
export function part(parent, name) {
  return /** @type {HTMLElement} */ (parent.querySelector(`.${name}`));
}

/** @param {number} time */
export function formatClock(time) {
  const seconds = Math.floor(time / 1e6);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {number} value */
export function formatValue(value) {
  return String(+value.toFixed(1));
}

/**
 * @template {{name: string}} Item
 * @param {Item[]} items
 * @param {string} name
 */
export function named(items, name) {
  return items.find((item) => item.name === name);
}
