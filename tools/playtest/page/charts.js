// The last few seconds, from right to left: prediction keys, and packets.
import { byId, formatTime, freshCanvas, ink, setText } from "./parts.js";
import { keysKeptFor } from "./world.js";

export const packetsKeptFor = 10e6;
const laneHeight = 15;
const directionColours = ["#5aa2ff", "#ffe1a8"];

/** @type {Record<string, string>} */
const outcomeColours = { "pending": ink.caution, "caught up": ink.good, "rejected": ink.bad, "stale": ink.faint };

/**
 * Clears a chart, and draws a line for each second.
 * @param {string} id
 * @param {number} now
 * @param {number} span
 */
function beginStrip(id, now, span) {
  const { pen, width, height } = freshCanvas(byId(id));
  const xOf = (/** @type {number} */ time) => width - (now - time) / span * width;
  pen.fillStyle = "#1f2632";
  for (let time = now - now % 1e6; time > now - span; time -= 1e6) {
    pen.fillRect(Math.round(xOf(time)), 0, 1, height);
  }
  return { pen, width, height, xOf };
}

/** @param {import("./world.js").World} world */
export function drawKeys({ keys, time: now }) {
  const { pen, height, xOf } = beginStrip("keys", now, keysKeptFor);
  const lanes = Math.max(Math.floor(height / laneHeight), 1);
  pen.font = "10px system-ui, sans-serif";
  for (const { number, ability, opened, verdict, settled, outcome } of keys) {
    const top = number % lanes * laneHeight + 1;
    const [left, right] = [xOf(opened), xOf(settled < 0 ? now : settled)];
    pen.fillStyle = outcomeColours[outcome];
    pen.fillRect(left, top, Math.max(right - left, 2), laneHeight - 3);
    pen.fillStyle = ink.ground;
    if (verdict >= 0 && verdict !== settled) {
      pen.fillRect(xOf(verdict), top, 2, laneHeight - 3);
    }
    const label = `${ability} ${number}`;
    const earlier = keys.find((other) => other.number === number - lanes);
    if (!earlier || (earlier.settled >= 0 && left - xOf(earlier.settled) > pen.measureText(label).width + 8)) {
      pen.fillStyle = outcome === "rejected" ? ink.bad : ink.faint;
      pen.textAlign = "right";
      pen.fillText(label, left - 4, top + laneHeight / 2 - 1);
    } else if (right - left > pen.measureText(String(number)).width + 6) {
      pen.textAlign = "left";
      pen.fillText(String(number), left + 3, top + laneHeight / 2 - 1);
    }
  }
  const waits = keys.filter(({ settled }) => settled >= 0).map(({ opened, settled }) => settled - opened);
  setText(byId("in-flight"), String(keys.length - waits.length));
  setText(byId("key-wait"), waits.length > 0 ? `the last took ${formatTime(waits[waits.length - 1])}` : "");
}

/**
 * @param {import("./types.js").Packet[]} packets
 * @param {number} now
 */
export function drawPackets(packets, now) {
  const { pen, width, height, xOf } = beginStrip("packets", now, packetsKeptFor);
  const longest = packets.reduce((most, [, , delay]) => Math.max(most, delay || 0), 0);
  const ceiling = Math.ceil((longest * 1.15 + 1) / 50e3) * 50e3;
  const floor = height - 9;
  const yOf = (/** @type {number} */ delay) => floor - delay / ceiling * (floor - 6);
  pen.fillStyle = ink.rule;
  [0, ceiling / 2, ceiling].forEach((delay) => pen.fillRect(0, Math.round(yOf(delay)), width, 1));
  for (const [sent, isDown, delay, isLost] of packets) {
    if (delay !== null) {
      pen.fillStyle = directionColours[Number(isDown)];
      pen.fillRect(xOf(sent) - 1, yOf(delay) - 1, 2, 2);
    }
    if (isLost) {
      pen.fillStyle = ink.bad;
      pen.fillRect(xOf(sent) - 1, floor + 2, 2, 7);
    }
  }
  pen.font = "10px system-ui, sans-serif";
  for (const delay of [ceiling / 2, ceiling]) {
    pen.fillStyle = ink.ground;
    pen.fillRect(0, yOf(delay) - 6, pen.measureText(formatTime(delay)).width + 6, 12);
    pen.fillStyle = ink.faint;
    pen.fillText(formatTime(delay), 0, yOf(delay));
  }
  ["up", "down"].forEach((name, direction) => {
    const delays = packets.filter(([sent, isDown, delay]) =>
      Number(isDown) === direction && delay !== null && now - sent < 1e6).map(([, , delay]) => delay || 0);
    const mean = delays.reduce((sum, delay) => sum + delay, 0) / delays.length;
    setText(byId(`mean-${name}`), `${name} ${delays.length > 0 ? `${Math.round(mean / 1e3)}ms` : "-"}`);
  });
  const lost = packets.filter(([, , , isLost]) => isLost).length;
  setText(byId("share-lost"), `lost ${(lost / Math.max(packets.length, 1) * 100).toFixed(1)}%`);
}
