// Strokes that the arena's drawings share.
import { colourOf, ink } from "./parts.js";

/**
 * @typedef {{pen: CanvasRenderingContext2D, camera: import("./camera.js").Camera,
 *   world: import("./world.js").World}} Scene
 */

/** @param {import("./world.js").Body} body */
export function tintOf({ actor }) {
  return actor.machine === 0 ? "#b9c2d3" : colourOf(actor.machine);
}

/**
 * In pixels, and never too small to see.
 * @param {Scene} scene
 * @param {import("./world.js").Body} body
 */
export function radiusOf({ camera }, { actor }) {
  return Math.max(actor.radius * camera.scale, 7);
}

/**
 * Begins a path.
 * @param {Scene} scene
 * @param {{x: number, y: number}} middle
 * @param {number} radius In pixels.
 */
export function circle({ pen, camera }, { x, y }, radius) {
  pen.beginPath();
  pen.arc(camera.x(x), camera.y(y), radius, 0, 2 * Math.PI);
}

/**
 * Strokes the path.
 * @param {Scene} scene
 * @param {string} colour
 * @param {number} width
 * @param {number[]} [dashes]
 */
export function stroke({ pen }, colour, width, dashes = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
}

/**
 * Adds a piece of a ray to the path.
 * @param {Scene} scene
 * @param {{x: number, y: number}} origin
 * @param {number} angle
 * @param {number} from In pixels.
 * @param {number} to
 */
export function spoke({ pen, camera }, { x, y }, angle, from, to) {
  pen.moveTo(camera.x(x) + Math.cos(angle) * from, camera.y(y) - Math.sin(angle) * from);
  pen.lineTo(camera.x(x) + Math.cos(angle) * to, camera.y(y) - Math.sin(angle) * to);
}

/**
 * @param {Scene} scene
 * @param {{x: number, y: number}} place
 * @param {number} below In pixels.
 * @param {string} text
 * @param {string} colour
 * @param {number} aside In pixels.
 */
export function caption({ pen, camera }, { x, y }, below, text, colour, aside = 0) {
  // The edge cuts off no caption of something that is in view.
  const half = pen.measureText(text).width / 2 + 2;
  const wanted = camera.x(x) + aside;
  const isInView = camera.x(x) >= 0 && camera.x(x) <= camera.width;
  const middle = isInView ? Math.max(Math.min(wanted, camera.width - half), half) : wanted;
  pen.textAlign = "center";
  pen.strokeStyle = ink.ground;
  pen.lineWidth = 3;
  pen.lineJoin = "round";
  pen.setLineDash([]);
  pen.strokeText(text, middle, camera.y(y) + below);
  pen.fillStyle = colour;
  pen.fillText(text, middle, camera.y(y) + below);
}
