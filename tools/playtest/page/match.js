// The playtest as this tab sees it, from one hello to the next.
import { World } from "./world.js";

export class Match {
  /** @param {import("./types.js").Hello} hello */
  constructor({ setup, own, beside, isSeated }) {
    this.setup = setup;
    this.own = own;
    this.beside = beside;
    this.isSeated = isSeated;
    this.player = setup.machines[own];
    this.worlds = new Map([0, own, beside].map((machine) => [machine, new World(setup)]));
  }

  /** @param {number} machine */
  world(machine) {
    return /** @type {World} */ (this.worlds.get(machine));
  }

  /** The player, as the player's own client shows them. */
  self() {
    return this.world(this.own).body(this.player);
  }

  /** @param {string} key */
  bindingsOf(key) {
    return this.setup.bindings.filter((binding) => binding.key === key && this.self().granted.has(binding.ability));
  }
}
