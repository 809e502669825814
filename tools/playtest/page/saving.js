// The button that keeps the bug, and the notice that says where.
import { save } from "./connection.js";
import { addChild, byId, formatClock } from "./parts.js";

const button = /** @type {HTMLButtonElement} */ (byId("save"));

/** @param {string} title */
export function showNotice(title) {
  const body = byId("notice-body");
  byId("notice").hidden = false;
  body.textContent = "";
  addChild(body, "h3", title);
  return body;
}

/**
 * @param {import("./types.js").Saved} saved
 * @param {boolean} isServed Whether laglab is still there to serve the report.
 */
export function showSaved({ folder, length, digest, isExact, report, commands, notes }, isServed) {
  const body = showNotice(`Saved ${formatClock(length)} of play`);
  addChild(body, "p", `The trace, the report and the scenario are in ${folder}`).id = "saved-folder";
  if (isExact) {
    addChild(body, "p", `The trace has exactly the same events as the processes. Digest ${digest}.`, "exact");
  }
  notes.forEach((note) => addChild(body, "p", note, "caveat"));
  commands.forEach((command) => addChild(body, "code", command));
  if (report > 0 && isServed) {
    Object.assign(addChild(body, "a", "Open the report"), { href: `reports/${report}`, target: "_blank" });
  }
}

export function listenToSave() {
  const label = button.textContent;
  byId("notice-close").addEventListener("click", () => { byId("notice").hidden = true; });
  button.addEventListener("click", async () => {
    Object.assign(button, { disabled: true, textContent: "Saving\u2026" });
    await save().then((saved) => showSaved(saved, true),
      (error) => addChild(showNotice("Nothing was saved"), "p", error.message, "caveat"));
    Object.assign(button, { disabled: false, textContent: label });
  });
}
