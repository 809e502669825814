// A lane for each machine, with its keys and events, and the messages between the lanes.
import { addGestures, beginChart, freshChart, gutter } from "./canvas.js";
import { byId, formatTime } from "./common/dom.js";
import { ink } from "./common/drawing.js";
import { firstFrom, run, topics } from "./model.js";
import { followKey, repaint, view } from "./view.js";

/** @typedef {import("./canvas.js").Chart} Chart */
/** @typedef {{top: number, bottom: number}} Lane */
/** @typedef {(chart: Chart, lanes: Lane[]) => void} LanePainter */
/** @typedef {{x: number, y: number, width: number, text: string, key: number, time: number}} Hotspot */

const rowHeight = 15;
const keyRows = 2;
const gapMin = 46;
// With more lanes than fit, each topic gets one row. With room, it gets up to this many.
const rowsPerTopicMax = 3;

/** @type {Hotspot[]} What is on the canvas, for the pointer to find. */
let hotspots = [];

const flightMax = run.packets.reduce((most, [sent, received]) => Math.max(most, received - sent), 0);
const usedTopics = topics.map((_, topic) => topic)
  .filter((topic) => run.events.some((event) => event[2] === topic));

// The first client goes above the server, so that the commonest arrows cross no lane.
function layOut() {
  const order = [...view.machines.slice(1, 2), 0, ...view.machines.slice(2)];
  const shown = usedTopics.filter((topic) => view.topics[topic]);
  const room = byId("lanes-frame").clientHeight;
  const spare = (room - gapMin * 2 * (order.length - 1)) / order.length / rowHeight - keyRows;
  const rowsPerTopic = Math.min(Math.max(Math.floor(spare / Math.max(shown.length, 1)), 1), rowsPerTopicMax);
  const heights = order.map((machine) =>
    (shown.length * rowsPerTopic + (machine === 0 ? 0 : keyRows)) * rowHeight + 8);
  const filled = heights.reduce((sum, height) => sum + height, 0);
  const gap = Math.max((room - filled) / Math.max(order.length - 1, 1), gapMin);
  /** @type {Lane[]} */
  const lanes = [];
  let top = 0;
  order.forEach((machine, position) => {
    lanes[machine] = { top, bottom: top + heights[position] };
    top += heights[position] + gap;
  });
  return { lanes, shown, rowsPerTopic, height: Math.floor(top - gap) };
}

/**
 * Writes a label if it has room for a good part of itself.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} room
 */
function label(pen, text, x, y, room) {
  if (room < 40) {
    return;
  }
  const width = pen.measureText(text).width;
  const length = Math.floor(text.length * room / width) - 2;
  pen.fillText(width <= room ? text : `${text.slice(0, Math.max(length, 1))}\u2026`, x, y);
}

/** @type {LanePainter} */
function drawKeys({ pen, xOf }, lanes) {
  /** @type {Map<number, number>} */
  const drawnTo = new Map();
  run.keys.forEach((key, position) => {
    const until = key.settled < 0 ? run.end : Math.max(key.settled, key.verdict);
    const lane = lanes[key.machine];
    if (!lane || until < view.from || key.opened > view.to || (view.key >= 0 && position !== view.key)) {
      return;
    }
    const y = lane.top + 4 + (key.number - 1) % keyRows * rowHeight;
    const [x, right] = [xOf(key.opened), xOf(until)];
    const isGood = key.outcome === "caught up";
    if (isGood && right < (drawnTo.get(y) || 0) + 1) {
      return;
    }
    drawnTo.set(y, right);
    const width = Math.max(right - x, 2);
    const name = `key ${key.number} ${key.ability}`.trim();
    pen.fillStyle = isGood ? ink.good : (key.outcome === "rejected" ? ink.bad : ink.caution);
    pen.fillRect(x, y, width, rowHeight - 2);
    pen.fillStyle = ink.ground;
    pen.fillRect(x, y, width > 6 ? 1 : 0, rowHeight - 2);
    if (key.verdict >= 0 && key.verdict < until && width > 20) {
      pen.fillRect(xOf(key.verdict), y, 2, rowHeight - 2);
    }
    label(pen, `${name}: ${key.outcome}`, Math.max(x, gutter) + 4, y + rowHeight / 2, width - 6);
    const verdict = key.verdict < 0 ? "" : `, verdict after ${formatTime(key.verdict - key.opened)}`;
    hotspots.push({ x, y: y + 6, width, key: position, time: key.opened,
      text: `${name}: ${key.outcome} after ${formatTime(until - key.opened)}${verdict}` });
  });
}

/**
 * @param {Chart} chart
 * @param {ReturnType<typeof layOut>} layout
 */
function drawEvents({ pen, width, xOf }, { lanes, shown, rowsPerTopic }) {
  /** @type {Map<number, {x: number, event: import("./model.js").RunEvent}[]>} By y. */
  const rows = new Map();
  const last = firstFrom(view.events, view.to);
  for (let position = firstFrom(view.events, view.from); position < last; ++position) {
    const event = view.events[position];
    const [time, machine, topic, , , isBad] = event;
    const first = (machine === 0 ? 0 : keyRows) + shown.indexOf(topic) * rowsPerTopic;
    const x = xOf(time);
    // Of the topic's rows, the one that has been free for longest.
    let best = { y: 0, end: Infinity };
    for (let row = first; row < first + rowsPerTopic; ++row) {
      const y = lanes[machine].top + 4 + (row + 0.5) * rowHeight;
      const marks = rows.get(y) || [];
      const end = marks.length > 0 ? marks[marks.length - 1].x : -Infinity;
      best = end < best.end ? { y, end } : best;
    }
    const marks = rows.get(best.y) || [];
    rows.set(best.y, marks);
    if (x >= best.end + 2) {
      marks.push({ x, event });
    } else if (isBad) {
      marks[marks.length - 1].event = event;
    }
  }
  rows.forEach((marks, y) => marks.forEach(({ x, event: [time, , topic, text, key, isBad] }, position) => {
    const next = position + 1 < marks.length ? marks[position + 1].x : width;
    pen.fillStyle = isBad ? ink.bad : topics[topic].colour;
    pen.fillRect(x - 1, y - 5, 3, 10);
    label(pen, run.texts[text], x + 5, y + 1, next - x - 8);
    hotspots.push({ x, y, width: 0, key, time, text: `${formatTime(time)}: ${run.texts[text]}` });
  }));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} line From x and y, to x and y.
 * @param {boolean} isLost
 */
function drawTip(pen, [fromX, fromY, x, y], isLost) {
  const heading = Math.atan2(y - fromY, x - fromX);
  const barbs = isLost ? [0.8, 2.35, -0.8, -2.35] : [2.7, -2.7];
  pen.setLineDash([]);
  pen.beginPath();
  for (const turn of barbs) {
    pen.moveTo(x, y);
    pen.lineTo(x + 7 * Math.cos(heading + turn), y + 7 * Math.sin(heading + turn));
  }
  pen.stroke();
}

/** @type {LanePainter} */
function drawPackets({ pen, xOf }, lanes) {
  const visible = view.packets.slice(firstFrom(view.packets, view.from - flightMax), firstFrom(view.packets, view.to));
  const isCrowded = visible.length > 60 * view.machines.length;
  /** @type {Map<number, number>} */
  const drawnTo = new Map();
  /** @type {Map<number, number>} */
  const writtenTo = new Map();
  for (const [sent, received, from, to, text, key, isResend] of visible) {
    const isLost = received === -1;
    const stream = ((from + to) * 2 + (from === 0 ? 1 : 0)) * 2 + (isLost ? 1 : 0);
    const x = xOf(sent);
    if (x < (drawnTo.get(stream) || -Infinity) + (isCrowded ? 8 : 0)) {
      continue;
    }
    drawnTo.set(stream, x);
    const isDownward = lanes[from].top < lanes[to].top;
    const fromY = isDownward ? lanes[from].bottom : lanes[from].top;
    const toY = isDownward ? lanes[to].top : lanes[to].bottom;
    const line = received < 0 ? [x, fromY, x + 14, (fromY + toY) / 2] : [x, fromY, xOf(received), toY];
    pen.globalAlpha = isCrowded && !isLost ? 0.3 : 1;
    pen.strokeStyle = pen.fillStyle = isLost ? ink.bad : (isResend ? ink.caution : ink.faint);
    pen.setLineDash(isResend ? [5, 3] : []);
    pen.beginPath();
    pen.moveTo(line[0], line[1]);
    pen.lineTo(line[2], line[3]);
    pen.stroke();
    if (isLost || !isCrowded) {
      drawTip(pen, line, isLost);
    }
    // Its label stands where it is sure to be between lanes.
    const y = fromY + (isDownward ? 13 : -13);
    const textX = x + (line[2] - x) * 13 / Math.abs(line[3] - fromY);
    if (!isCrowded && textX > (writtenTo.get(y) || 0)) {
      label(pen, run.texts[text], textX + 14, y, 300);
      writtenTo.set(y, textX + Math.min(pen.measureText(run.texts[text]).width, 300) + 8);
    }
    const fate = isLost ? "lost" : received < 0 ? "never received" : `received after ${formatTime(received - sent)}`;
    const way = `${run.machines[from]} to ${run.machines[to]}${isResend ? ", sent again" : ""}`;
    hotspots.push({ x: textX, y, width: 0, key, time: sent, text: `${way}, ${fate}: ${run.texts[text]}` });
  }
  pen.globalAlpha = 1;
}

export function drawLanes() {
  const layout = layOut();
  byId("lanes").style.height = `${layout.height}px`;
  const chart = freshChart("lanes");
  const { pen, width } = chart;
  hotspots = [];
  layout.lanes.forEach(({ top, bottom }, machine) => {
    pen.fillStyle = ink.band;
    pen.fillRect(0, top, width, bottom - top);
    pen.fillStyle = ink.text;
    pen.font = "bold 12px system-ui, sans-serif";
    label(pen, run.machines[machine], 14, (top + bottom) / 2, gutter - 18);
  });
  pen.font = "11px system-ui, sans-serif";
  beginChart(chart);
  drawPackets(chart, layout.lanes);
  // An arrow passes behind the lanes on its way.
  pen.fillStyle = `${ink.band}c0`;
  layout.lanes.forEach(({ top, bottom }) => pen.fillRect(0, top, width, bottom - top));
  drawKeys(chart, layout.lanes);
  drawEvents(chart, layout);
}

/** @param {MouseEvent} event */
function spotAt({ offsetX: x, offsetY: y }) {
  return hotspots.filter((spot) =>
    Math.abs(y - spot.y) <= 7 && x >= spot.x - 6 && x <= spot.x + spot.width + 6).pop();
}

export function listenToLanes() {
  const [canvas, tip] = [byId("lanes"), byId("tip")];
  addGestures(canvas, (event) => {
    const spot = spotAt(event);
    view.cursor = spot ? spot.time : -1;
    if (spot && spot.width > 0) {
      followKey(view.key === spot.key ? -1 : spot.key);
    } else {
      repaint();
    }
  });
  canvas.addEventListener("pointermove", (event) => {
    const spot = spotAt(event);
    tip.hidden = !spot;
    tip.textContent = spot ? spot.text : "";
    tip.style.left = `${event.clientX + 12}px`;
    tip.style.top = `${event.clientY + 14}px`;
  });
  canvas.addEventListener("pointerleave", () => { tip.hidden = true; });
}
