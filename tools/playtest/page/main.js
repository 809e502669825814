// Joins the messages to what shows them. The page only draws and sends input, and runs no game.
import { drawArena } from "./arena.js";
import { drawKeys } from "./charts.js";
import { choose, connect } from "./connection.js";
import { showHud } from "./hud.js";
import { controlPlayerOf, followPointer, listenToInput } from "./input.js";
import { addEntry, beginJournal, flash, showFindings } from "./journal.js";
import { showKeybar } from "./keybar.js";
import { beginKnobs, listenToKnobs, showLinks, takeLinks } from "./knobs.js";
import { Match } from "./match.js";
import { addChild, byId, colourOf, fill, formatClock, part, setText } from "./parts.js";
import { listenToSave, showNotice, showSaved } from "./saving.js";

const panes = [byId("own"), byId("beside")];
const playerChoice = /** @type {HTMLSelectElement} */ (byId("player-choice"));
const besideChoice = /** @type {HTMLSelectElement} */ (byId("beside-choice"));

/** @type {Match | null} */
let match = null;
/** @type {import("./types.js").Status | null} Until it has been shown. */
let status = null;
/** @type {Set<number>} The machines that have run a frame since they were drawn. */
const changed = new Set();
let isPaintDue = false;

/** @param {import("./types.js").Hello} hello */
function begin(hello) {
  const { setup: { name, machines }, own, beside, isSeated, transport } = hello;
  match = new Match(hello);
  document.title = `${match.player} - ${name} - laglab`;
  setText(byId("name"), name);
  setText(byId("facts"), `${machines.length} processes over ${transport}`);
  setText(byId("role"), isSeated ? "You play" : "Every player is taken. You watch");
  setText(byId("own-name"), `What ${match.player} sees`);
  panes.forEach((pane, side) => pane.style.setProperty("--tint", colourOf([own, beside][side])));
  fill(playerChoice, machines.slice(1), (player) => addChild(playerChoice, "option", player));
  fill(besideChoice, machines, (machine, position) =>
    addChild(besideChoice, "option", position === 0 ? "What the server has" : `What ${machine} sees`));
  [...besideChoice.options].forEach((option, machine) => { option.hidden = machine === own; });
  playerChoice.selectedIndex = own - 1;
  besideChoice.selectedIndex = beside;
  controlPlayerOf(match);
  beginKnobs(match);
  beginJournal(hello.entries);
}

/** @param {string} reason */
function end(reason) {
  controlPlayerOf(null);
  document.body.classList.add("ended");
  ["seat", "save", "beside-choice", "knobs", "faults"].forEach((id) => byId(id).setAttribute("inert", ""));
  setText(byId("ending"), reason);
  showNotice(match ? "The playtest is over" : "This tab cannot play");
}

/** @param {import("./types.js").Message} message */
function onMessage(message) {
  // Not a standing loop: while a paint is due, Chromium holds back the messages that follow a key press.
  if (!isPaintDue) {
    isPaintDue = true;
    requestAnimationFrame(paint);
  }
  switch (message.type) {
  case "hello": begin(message); break;
  case "frame":
    if (match) {
      match.world(message.machine).take(message);
      changed.add(message.machine);
    }
    break;
  case "status": takeLinks(status = message); break;
  case "entry":
    addEntry(message);
    flash(message);
    break;
  case "findings": showFindings(message.findings); break;
  case "replaced": controlPlayerOf(null); break;
  case "ended": end(message.reason); break;
  case "saved": showSaved(message, false);
  }
}

/**
 * @param {Match} shown
 * @param {import("./types.js").Status} status
 */
function showStatus({ own, setup }, { time, latePackets, links }) {
  setText(byId("clock"), `${formatClock(time)} of ${formatClock(setup.length)}`);
  setText(byId("lateness"), latePackets > 0 ? `${latePackets} late` : "");
  [...playerChoice.options].forEach((option, client) => {
    option.disabled = links[client].isTaken && client + 1 !== own;
  });
  showLinks(time);
}

function paint() {
  isPaintDue = false;
  followPointer();
  const shown = match;
  if (!shown) {
    return;
  }
  [shown.own, shown.beside].forEach((machine, side) => {
    if (changed.has(machine)) {
      drawArena(part(panes[side], "arena"), shown, machine);
    }
  });
  if (changed.has(shown.own)) {
    drawKeys(shown.world(shown.own));
  }
  if (status) {
    showStatus(shown, status);
    status = null;
  }
  if (changed.size > 0) {
    [shown.own, shown.beside].forEach((machine, side) => showHud(panes[side], shown, machine));
    showKeybar(shown);
  }
  changed.clear();
}

playerChoice.addEventListener("change", () => match && choose("player",
  match.setup.machines[playerChoice.selectedIndex + 1]));
besideChoice.addEventListener("change", () => match && choose("beside",
  match.setup.machines[besideChoice.selectedIndex]));
// A list that kept the focus would take the letters that are meant for the game.
document.querySelectorAll("select").forEach((list) => list.addEventListener("change", () => list.blur()));
listenToInput(panes.map((pane) => part(pane, "arena")));
listenToKnobs();
listenToSave();
connect({ onMessage, onTrouble: (text) => addChild(showNotice("Something went wrong"), "p", text, "caveat") });
