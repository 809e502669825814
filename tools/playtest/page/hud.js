// The player's numbers, buffs and combo, as one machine has them.
import { addChild, fill, formatValue, part, setText } from "./parts.js";
import { shareOf } from "./world.js";

/** @typedef {import("./world.js").World} World */
/** @typedef {import("./world.js").Body} Body */
/** @typedef {(pane: HTMLElement, world: World, body: Body) => void} HudPart */

/**
 * @param {HTMLElement} pane
 * @param {World} world
 * @param {Body} body
 * @param {Body} other As the machine beside this one has it.
 */
function showAttributes(pane, world, body, other) {
  const { attributes, health } = world.setup;
  const names = attributes.filter(({ name, isShown }) =>
    isShown && body.attributes.has(name) && !attributes.some(({ max }) => max === name)).map(({ name }) => name);
  const list = part(pane, "attributes");
  fill(list, names, (name) => {
    const cell = addChild(list, "div", "", name === health ? "attribute health" : "attribute");
    Object.assign(cell, { title: name }).dataset.attribute = name;
    addChild(cell, "span", name);
    addChild(cell, "b");
  });
  names.forEach((name, position) => {
    const cell = /** @type {HTMLElement} */ (list.children[position]);
    const value = body.attributes.get(name) || 0;
    setText(/** @type {HTMLElement} */ (cell.lastChild), formatValue(value));
    cell.classList.toggle("differs", other.attributes.get(name) !== value);
    if (name === health) {
      cell.style.setProperty("--share", `${shareOf(world, body, name) * 100}%`);
    }
  });
}

/** @type {HudPart} */
function showBuffs(pane, { setup }, body) {
  const effects = setup.effects.filter(({ name, isCooldown }) =>
    !isCooldown && body.stacks.has(name) && !body.inhibited.has(name));
  const chips = effects.map(({ name, isPassive }) =>
    ({ name, stacks: body.stacks.get(name) || 0, kind: isPassive ? "passive" : "buff" }));
  [...body.cues].filter((cue) => !effects.some(({ cues }) => cues.includes(cue)))
    .forEach((name) => chips.push({ name, stacks: 1, kind: "cue" }));
  if (!body.isAlive) {
    chips.unshift({ name: "Dead", stacks: 1, kind: "dead" });
  }
  const list = part(pane, "buffs");
  fill(list, chips, ({ name, stacks, kind }) =>
    addChild(list, "span", stacks > 1 ? `${name} \u00d7${stacks}` : name, `chip ${kind}`));
}

/** @type {HudPart} */
function showMontage(pane, { time }, { playing }) {
  const list = part(pane, "montage");
  list.hidden = !playing;
  if (playing) {
    const { montage: { name, sections, length }, section, start } = playing;
    const labels = [name, ...sections.map((one) => one.name)];
    fill(list, labels, (label, position) => addChild(list, position === 0 ? "b" : "span", label));
    [...list.children].forEach((label, position) => label.classList.toggle("current", position - 1 === section));
    list.style.setProperty("--share", `${Math.min((time - start) / length, 1) * 100}%`);
  }
}

/**
 * @param {HTMLElement} pane
 * @param {import("./match.js").Match} match
 * @param {number} machine
 */
export function showHud(pane, match, machine) {
  const world = match.world(machine);
  const body = world.body(match.player);
  showAttributes(pane, world, body, match.world(machine === match.own ? match.beside : match.own).body(match.player));
  showBuffs(pane, world, body);
  showMontage(pane, world, body);
}
