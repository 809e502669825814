// The events as a list. Only the visible rows exist, so its length costs nothing.
import { addChild, byId, formatTime } from "./common/dom.js";
import { firstFrom, run } from "./model.js";
import { goTo, view } from "./view.js";

const logRowHeight = 20;
// Browsers cap an element's height, so a longer list scrolls by more than a row for each row.
const logHeightMax = 8e6;

let shownCursor = -1;

export function drawLog() {
  const [frame, rows] = [byId("log"), byId("log-rows")];
  const { events } = view;
  const pitch = Math.min(logRowHeight, logHeightMax / Math.max(events.length, 1));
  rows.style.height = `${events.length * pitch}px`;
  byId("log-title").textContent = `Events: ${events.length} of ${run.events.length}`;
  if (view.cursor !== shownCursor && view.cursor >= 0) {
    frame.scrollTop = firstFrom(events, view.cursor) * pitch - frame.clientHeight / 2 * pitch / logRowHeight;
  }
  shownCursor = view.cursor;

  rows.textContent = "";
  const first = Math.floor(frame.scrollTop / pitch);
  const visible = events.slice(first, first + Math.ceil(frame.clientHeight / logRowHeight) + 1);
  visible.forEach(([time, machine, , text, , isBad], position) => {
    const row = addChild(rows, "div", "", `row${isBad ? " bad" : ""}${time === view.cursor ? " current" : ""}`);
    row.style.top = `${first * pitch + position * logRowHeight}px`;
    row.title = run.texts[text];
    [formatTime(time), run.machines[machine], run.texts[text]].forEach((cell) => addChild(row, "span", cell));
    row.addEventListener("click", () => {
      shownCursor = time;
      goTo(time);
    });
  });
}
