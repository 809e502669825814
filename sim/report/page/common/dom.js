// Text and elements, for the report and the playtest alike.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * The only way in which a user's text gets into the page.
 * @param {HTMLElement} parent
 * @param {string} tag
 * @param {string} [text]
 * @param {string} [className]
 */
export function addChild(parent, tag, text = "", className = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  if (className) {
    child.className = className;
  }
  return child;
}

/** @param {number} time In microseconds. */
export function formatTime(time) {
  return Math.abs(time) < 1e6 ? `${+(time / 1e3).toFixed(1)}ms` : `${+(time / 1e6).toFixed(3)}s`;
}
