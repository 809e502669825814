// What the charts share: one time axis, and the same gestures.
import { byId, formatTime } from "./common/dom.js";
import { freshCanvas, ink } from "./common/drawing.js";
import { showSpan, view, zoom } from "./view.js";

export const gutter = 84;

/** @typedef {{pen: CanvasRenderingContext2D, width: number, height: number,
 *   xOf: (time: number) => number}} Chart */

/** @param {number} width */
function ticksFor(width) {
  const least = (view.to - view.from) * 90 / Math.max(width - gutter, 1);
  const power = Math.pow(10, Math.floor(Math.log10(least)));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) || 10);
  const ticks = [];
  for (let time = Math.max(Math.ceil(view.from / step), 0) * step; time <= view.to; time += step) {
    ticks.push(time);
  }
  return ticks;
}

/**
 * Clears a canvas, and fits it to its place on the screen.
 * @param {string} id
 * @returns {Chart}
 */
export function freshChart(id) {
  const { pen, width, height } = freshCanvas(byId(id));
  const xOf = (/** @type {number} */ time) =>
    gutter + (time - view.from) / (view.to - view.from) * (width - gutter);
  return { pen, width, height, xOf };
}

/**
 * Draws the grid and the cursor, and keeps what follows out of the gutter.
 * @param {Chart} chart
 */
export function beginChart({ pen, width, height, xOf }) {
  pen.beginPath();
  pen.rect(gutter, 0, width - gutter, height);
  pen.clip();
  pen.fillStyle = ink.rule;
  ticksFor(width).forEach((time) => pen.fillRect(Math.round(xOf(time)), 0, 1, height));
  if (view.cursor >= 0) {
    pen.fillStyle = ink.text;
    pen.fillRect(Math.round(xOf(view.cursor)), 0, 1, height);
  }
}

export function drawAxis() {
  const { pen, width, height, xOf } = freshChart("axis");
  pen.fillStyle = ink.faint;
  pen.textAlign = "center";
  ticksFor(width).forEach((time) => pen.fillText(formatTime(time), xOf(time), height / 2 + 1));
}

/**
 * Lets the wheel zoom and a drag pan. Over the gutter, the wheel still scrolls.
 * @param {HTMLElement} canvas
 * @param {(event: MouseEvent) => void} [onClick]
 */
export function addGestures(canvas, onClick = () => {}) {
  const timePerPixel = () => (view.to - view.from) / (canvas.clientWidth - gutter);
  canvas.addEventListener("wheel", (event) => {
    if (event.offsetX > gutter) {
      event.preventDefault();
      const pivot = view.from + (event.offsetX - gutter) * timePerPixel();
      zoom(Math.pow(1.002, Math.max(Math.min(event.deltaY, 300), -300)), pivot);
    }
  }, { passive: false });

  let grabbed = { x: 0, from: 0, isHeld: false, hasMoved: false };
  canvas.addEventListener("pointerdown", (event) => {
    grabbed = { x: event.clientX, from: view.from, isHeld: true, hasMoved: false };
  });
  addEventListener("pointermove", (event) => {
    const way = event.clientX - grabbed.x;
    if (grabbed.isHeld && (grabbed.hasMoved || Math.abs(way) > 3)) {
      grabbed.hasMoved = true;
      showSpan(grabbed.from - way * timePerPixel(), view.to - view.from);
    }
  });
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => { grabbed.isHeld = false; });
  }
  canvas.addEventListener("click", (event) => grabbed.hasMoved || onClick(event));
}
