// Between the arena, where y is up, and a canvas.

const margin = 8;
// An arena that is larger than this, or has no walls, is seen around the player.
const wholeUpTo = 6000;
const closeSpan = 2400;

/**
 * @typedef {{scale: number, width: number, x: (x: number) => number, y: (y: number) => number,
 *   pointAt: (left: number, top: number) => [number, number]}} Camera
 */

/**
 * @param {import("./match.js").Match} match
 * @param {number} width
 * @param {number} height
 * @returns {Camera}
 */
export function cameraFor(match, width, height) {
  const { size } = match.setup.arena;
  const whole = size && Math.max(...size) <= wholeUpTo ? size : null;
  const [spanX, spanY] = whole || [closeSpan, closeSpan];
  const middle = whole ? { x: 0, y: 0 } : match.self();
  const scale = Math.max(Math.min((width - 2 * margin) / spanX, (height - 2 * margin) / spanY), 1e-3);
  return {
    scale,
    width,
    x: (x) => width / 2 + (x - middle.x) * scale,
    y: (y) => height / 2 - (y - middle.y) * scale,
    pointAt: (left, top) => [middle.x + (left - width / 2) / scale, middle.y - (top - height / 2) / scale],
  };
}
