// The parts of the page that are filled once: the heading, the findings and the figures.
import { addChild, byId, formatTime } from "./common/dom.js";
import { run } from "./model.js";
import { applyFilters, goTo, view } from "./view.js";

export function fillHeading() {
  document.title = `${run.name} - laglab`;
  byId("name").textContent = run.name;
  byId("verdict").textContent = run.verdict;
  byId("verdict").className = run.verdict.toLowerCase();
  byId("facts").textContent = run.seed ? `${run.file}, seed ${run.seed}, digest ${run.digest}` : run.file;
}

export function fillNotes() {
  const list = byId("notes");
  list.textContent = run.notes.length > 0 ? "" : "None.";
  for (const note of run.notes) {
    const button = addChild(list, "button", "", `note ${note.level}`);
    addChild(button, "strong", [note.level, note.title].filter(Boolean).join(": "));
    addChild(button, "span", note.text);
    addChild(button, "small", note.cure && `Cure: ${note.cure}`);
    if (note.time < 0) {
      button.toggleAttribute("disabled", true);
      continue; // It has no time or machine to go to.
    }
    const key = note.key < 0 ? "" : `key ${run.keys[note.key].number}`;
    addChild(button, "small", [`${run.machines[note.machine]} at ${formatTime(note.time)}`, key, note.place]
      .filter(Boolean).join(", "));
    button.addEventListener("click", () => {
      // Among many lanes, the one that matters could be scrolled out of view.
      const client = note.key < 0 ? note.machine : run.keys[note.key].machine;
      view.player = run.machines.length > 3 && client > 0 ? client : -1;
      view.key = -1;
      applyFilters();
      goTo(note.time);
    });
  }
}

export function fillFigures() {
  run.figures.forEach((cells, position) => {
    const row = addChild(byId("figures"), "tr");
    cells.forEach((cell) => addChild(row, position === 0 ? "th" : "td", cell));
  });
}
