// One value over time, as each client showed it and as the server had it.
import { beginChart, freshChart, gutter } from "./canvas.js";
import { addChild, byId } from "./common/dom.js";
import { colourOf, ink } from "./common/drawing.js";
import { firstFrom, run } from "./model.js";
import { view } from "./view.js";

/**
 * @param {import("./canvas.js").Chart} chart
 * @param {[number, number][]} points
 * @param {(value: number) => number} yOf
 */
function drawSteps({ pen, xOf }, points, yOf) {
  pen.beginPath();
  let y = yOf(points[0][1]);
  let drawn = { x: gutter, y };
  pen.moveTo(gutter, y);
  for (const [time, value] of points.slice(1)) {
    const [x, nextY] = [xOf(time), yOf(value)];
    // Steps of under a pixel are left out, but never a spike.
    if (x >= drawn.x + 1 || Math.abs(nextY - drawn.y) >= 1) {
      pen.lineTo(x, y);
      pen.lineTo(x, nextY);
      drawn = { x, y: nextY };
    }
    y = nextY;
  }
  pen.lineTo(xOf(run.end), y);
  pen.stroke();
}

export function drawPlot() {
  const chart = freshChart("plot");
  const { pen, height } = chart;
  const legend = byId("plot-legend");
  const series = run.series[/** @type {HTMLSelectElement} */ (byId("quantity")).selectedIndex];
  legend.textContent = series ? "" : "No attribute or position changed in this run.";
  if (!series) {
    return;
  }
  const lines = series.lines.filter(({ machine }) => view.machines.includes(machine))
    .map(({ machine, points }) => {
      const first = Math.max(firstFrom(points, view.from) - 1, 0);
      return { machine, points: points.slice(first, Math.max(firstFrom(points, view.to), first + 1)) };
    });
  let [low, high] = [Infinity, -Infinity];
  for (const { machine, points } of lines) {
    const entry = addChild(legend, "span", run.machines[machine]);
    entry.insertBefore(document.createElement("i"), entry.firstChild).style.color = colourOf(machine);
    points.forEach(([, value]) => { [low, high] = [Math.min(low, value), Math.max(high, value)]; });
  }
  const yOf = (/** @type {number} */ value) =>
    high > low ? height - 14 - (value - low) / (high - low) * (height - 28) : height / 2;
  pen.fillStyle = ink.faint;
  pen.textAlign = "right";
  new Set([low, high]).forEach((value) => pen.fillText(`${+value.toPrecision(6)}`, gutter - 8, yOf(value)));
  beginChart(chart);
  // The owner's line goes on top.
  const rank = (/** @type {number} */ machine) => machine !== 0 && machine === series.owner ? 1 : 0;
  for (const { machine, points } of lines.sort((a, b) => rank(a.machine) - rank(b.machine))) {
    pen.strokeStyle = colourOf(machine);
    pen.lineWidth = machine === 0 ? 6 : 1.5;
    drawSteps(chart, points, yOf);
  }
}
