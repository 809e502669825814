// Joins the controls to the view, and the view to what draws it.
import { addGestures, drawAxis } from "./canvas.js";
import { addChild, byId, formatTime } from "./common/dom.js";
import { drawLanes, listenToLanes } from "./lanes.js";
import { drawLog } from "./log.js";
import { run, topics } from "./model.js";
import { fillFigures, fillHeading, fillNotes } from "./panels.js";
import { drawPlot } from "./plot.js";
import { applyFilters, followKey, painters, repaint, showAll, view, zoom } from "./view.js";

const playerChoice = /** @type {HTMLSelectElement} */ (byId("player"));

/**
 * @param {string} name
 * @param {string} colour
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} set
 */
function addSwitch(name, colour, isOn, set) {
  const caption = addChild(byId("topics"), "label");
  const box = /** @type {HTMLInputElement} */ (addChild(caption, "input"));
  Object.assign(box, { type: "checkbox", checked: isOn });
  box.style.accentColor = colour;
  caption.append(name);
  box.addEventListener("change", () => {
    set(box.checked);
    applyFilters();
  });
}

function addFilters() {
  topics.forEach(({ name, colour }, topic) =>
    addSwitch(name, colour, true, (isOn) => { view.topics[topic] = isOn; }));
  addSwitch("moves", "#93a0b4", false, (isOn) => { view.showsMoves = isOn; });
  ["All players", ...run.machines.slice(1)].forEach((name) => addChild(playerChoice, "option", name));
  playerChoice.addEventListener("change", () => {
    view.player = playerChoice.selectedIndex || -1;
    applyFilters();
  });
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  search.addEventListener("input", () => {
    view.search = search.value;
    applyFilters();
  });
  byId("all-keys").addEventListener("click", () => followKey(-1));
}

function addNavigation() {
  const middle = () => view.cursor > view.from && view.cursor < view.to ? view.cursor : (view.from + view.to) / 2;
  byId("zoom-in").addEventListener("click", () => zoom(0.5, middle()));
  byId("zoom-out").addEventListener("click", () => zoom(2, middle()));
  byId("fit").addEventListener("click", showAll);
  listenToLanes();
  addGestures(byId("axis"));
  addGestures(byId("plot"));
  byId("log").addEventListener("scroll", drawLog);
  run.series.forEach(({ name }) => addChild(byId("quantity"), "option", name));
  byId("quantity").hidden = run.series.length === 0;
  byId("quantity").addEventListener("change", drawPlot);
  new ResizeObserver(repaint).observe(byId("lanes-frame"));
}

function showControls() {
  byId("span").textContent = `${formatTime(Math.max(view.from, 0))} to ${formatTime(Math.min(view.to, run.end))}`;
  playerChoice.selectedIndex = Math.max(view.player, 0);
  byId("all-keys").hidden = view.key < 0;
  byId("all-keys").textContent = view.key < 0 ? "" : `Only key ${run.keys[view.key].number} \u00d7`;
}

fillHeading();
fillNotes();
fillFigures();
addFilters();
addNavigation();
painters.push(showControls, drawAxis, drawLanes, drawPlot, drawLog);
applyFilters();
