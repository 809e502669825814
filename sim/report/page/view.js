// What the reader has chosen to look at. Every part of the page draws from this.
import { run, topics } from "./model.js";

const shortestSpan = 10000;
const margin = Math.max(run.end, shortestSpan) / 50;

export const view = {
  from: -margin,
  to: run.end + margin,
  cursor: -1,
  topics: topics.map(() => true),
  showsMoves: false,
  player: run.machines.length > 4 ? 1 : -1, // A crowd is easier to read one at a time.
  key: -1,
  search: "",
  // These follow from the filters above.
  machines: [0],
  events: run.events,
  packets: run.packets,
};

/** @type {(() => void)[]} What to call when the view changes. */
export const painters = [];

export function repaint() {
  painters.forEach((painter) => painter());
}

export function applyFilters() {
  const needle = view.search.toLowerCase();
  const matches = run.texts.map((text) => text.toLowerCase().includes(needle));
  /** @param {number} machine */
  const isShown = (machine) => view.player < 0 || machine === 0 || machine === view.player;
  /** @type {(text: number, key: number) => boolean} */
  const passes = (text, key) => matches[text] && (view.key < 0 || key === view.key);

  view.machines = run.machines.map((_, machine) => machine).filter(isShown);
  view.events = run.events.filter(([, machine, topic, text, key]) =>
    view.topics[topic] && isShown(machine) && passes(text, key));
  view.packets = run.packets.filter(([, , from, to, text, key, , isRoutine]) =>
    isShown(from) && isShown(to) && (view.showsMoves || !isRoutine) && passes(text, key));
  repaint();
}

/**
 * @param {number} from
 * @param {number} span
 */
export function showSpan(from, span) {
  const width = Math.min(Math.max(span, shortestSpan), run.end + 2 * margin);
  view.from = Math.min(Math.max(from + (span - width) / 2, -margin), run.end + margin - width);
  view.to = view.from + width;
  repaint();
}

export function showAll() {
  showSpan(-margin, run.end + 2 * margin);
}

/**
 * @param {number} factor Below 1 zooms in.
 * @param {number} pivot The time that stays where it is.
 */
export function zoom(factor, pivot) {
  const span = view.to - view.from;
  const scale = Math.max(factor, shortestSpan / span);
  showSpan(pivot - (pivot - view.from) * scale, span * scale);
}

/**
 * Puts the cursor there, with what led up to it in view.
 * @param {number} time
 */
export function goTo(time) {
  const span = Math.min(view.to - view.from, 1.2e6);
  view.cursor = time;
  showSpan(time - span * 0.55, span);
}

/** @param {number} key Its position among the run's keys, or -1 for all. */
export function followKey(key) {
  view.key = key;
  applyFilters();
}
