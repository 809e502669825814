// The run that the page shows. Times are in microseconds, and -1 is none.
import { byId } from "./common/dom.js";

/**
 * @typedef {[time: number, machine: number, topic: number, text: number, key: number,
 *   isBad: number]} RunEvent
 * @typedef {[sent: number, received: number, from: number, to: number, text: number, key: number,
 *   isResend: number, isRoutine: number]} Packet
 *   `received` is -1 if it was lost, and -2 if it was still on its way at the end.
 * @typedef {{machine: number, number: number, ability: string, opened: number, verdict: number,
 *   settled: number, outcome: string}} Key
 * @typedef {{level: string, title: string, text: string, cure: string, place: string, time: number,
 *   machine: number, key: number}} Note
 * @typedef {{name: string, owner: number,
 *   lines: {machine: number, points: [time: number, value: number][]}[]}} Series
 * @typedef {{name: string, file: string, seed: string, digest: string, verdict: string,
 *   end: number, machines: string[], texts: string[], events: RunEvent[], packets: Packet[],
 *   keys: Key[], notes: Note[], series: Series[], figures: string[][]}} Run
 */

/** @type {Run} */
export const run = JSON.parse(byId("run").textContent || "");

export const topics = [
  { name: "abilities", colour: "#7db7ff" },
  { name: "state", colour: "#7fd6c2" },
  { name: "cues", colour: "#d3a6ff" },
  { name: "arena", colour: "#f2b84b" },
  { name: "network", colour: "#93a0b4" },
];

/**
 * The position of the first item at or after a time, in a list that is sorted by it.
 * @param {ArrayLike<number>[]} items Each starts with its time.
 * @param {number} time
 */
export function firstFrom(items, time) {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    if (items[middle][0] < time) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}
