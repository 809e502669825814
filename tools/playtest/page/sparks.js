// What shows for a moment: shots, cues, wounds, blasts and hit markers.
import { formatValue, ink } from "./parts.js";
import { caption, circle, radiusOf, spoke, stroke, tintOf } from "./shapes.js";
import { sparkLife } from "./world.js";

/** @typedef {import("./shapes.js").Scene} Scene */
/** @typedef {import("./world.js").Spark} Spark */

/**
 * How long to draw a tracer. Only markers and wounds say what it hit.
 * @param {import("./world.js").World} world
 * @param {Spark} shot
 */
function tracerLength({ setup: { arena }, bodies }, { x, y, facing, size, body: shooter }) {
  const [dx, dy] = [Math.cos(facing), Math.sin(facing)];
  /** @type {(box: number[]) => [enters: number, leaves: number]} */
  const crossing = ([left, bottom, right, top]) => {
    const [inX, inY] = [[(left - x) / dx, (right - x) / dx], [(bottom - y) / dy, (top - y) / dy]];
    return [Math.max(Math.min(...inX), Math.min(...inY)), Math.min(Math.max(...inX), Math.max(...inY))];
  };
  const obstacles = [...bodies.values()].filter((body) => body.isAlive && body !== shooter)
    .map((body) => [-1, -1, 1, 1].map((side, axis) => (axis % 2 ? body.y : body.x) + side * body.actor.radius));
  const stops = [...arena.boxes, ...obstacles].map(crossing)
    .filter(([enters, leaves]) => enters > 0 && enters <= leaves).map(([enters]) => enters);
  if (arena.size) {
    const [width, depth] = arena.size;
    stops.push(crossing([-width / 2, -depth / 2, width / 2, depth / 2])[1]);
  }
  return Math.min(size, ...stops);
}

/** @type {Record<string, {life: number, draw: (scene: Scene, spark: Spark, age: number) => void}>} */
const kinds = {
  shot: {
    life: 160e3,
    draw(scene, spark) {
      scene.pen.beginPath();
      spoke(scene, spark, spark.facing, 12, Math.max(tracerLength(scene.world, spark) * scene.camera.scale, 12));
      stroke(scene, spark.body ? tintOf(spark.body) : ink.text, 1.5);
      scene.pen.beginPath();
      spoke(scene, spark, spark.facing, 13, 22);
      stroke(scene, "#fff3c9", 4);
    },
  },
  cue: {
    life: 700e3,
    draw(scene, spark, age) {
      circle(scene, spark, 8 + 18 * age);
      stroke(scene, "#d3a6ff", 1.5);
      caption(scene, spark, 22 + 8 * age, spark.text, "#d3a6ff");
    },
  },
  wound: {
    life: sparkLife,
    draw(scene, { size, body }, age) {
      if (body) {
        caption(scene, body, -26 * age, `-${formatValue(size)}`, "#ff9e9e", radiusOf(scene, body) + 20);
      }
    },
  },
  blow: {
    life: 250e3,
    draw(scene, spark, age) {
      scene.pen.beginPath();
      [0, 1, 2, 3, 4, 5].forEach((sixth) => spoke(scene, spark, sixth * Math.PI / 3, 9 + 8 * age, 15 + 8 * age));
      stroke(scene, ink.text, 2);
    },
  },
  blast: {
    life: 450e3,
    draw(scene, spark, age) {
      circle(scene, spark, Math.max(spark.size * scene.camera.scale, 8) * Math.min(0.4 + 2 * age, 1));
      scene.pen.fillStyle = "#ff9e7d40";
      scene.pen.fill();
      stroke(scene, "#ff9e7d", 1.5);
    },
  },
  correction: {
    life: 500e3,
    draw(scene, spark, age) {
      circle(scene, spark, 24 - 14 * age);
      stroke(scene, ink.caution, 2);
    },
  },
};

/** @param {Scene} scene */
export function drawSparks(scene) {
  for (const spark of scene.world.sparks) {
    const { life, draw } = kinds[spark.kind];
    const age = (scene.world.time - spark.time) / life;
    if (age < 1) {
      scene.pen.globalAlpha = 1 - age * age;
      draw(scene, spark, age);
    }
  }
  scene.pen.globalAlpha = 1;
}

/**
 * White and diagonal while it is a prediction. Then it grows and turns green, or upright and red.
 * @param {Scene} scene
 */
export function drawMarkers(scene) {
  for (const { target, state, time } of scene.world.markers) {
    const isShown = state === "shown";
    const age = isShown ? 0 : Math.min((scene.world.time - time) / 450e3, 1);
    const from = radiusOf(scene, target) + (isShown ? 2 : 8 + 6 * age);
    const turn = state === "dropped" ? 0 : 0.5;
    scene.pen.globalAlpha = 1 - age;
    scene.pen.beginPath();
    [0, 1, 2, 3].forEach((quarter) => spoke(scene, target, (quarter + turn) * Math.PI / 2, from, from + 6));
    stroke(scene, isShown ? "#ffffff" : state === "confirmed" ? ink.good : ink.bad, isShown ? 1.5 : 3);
  }
  scene.pen.globalAlpha = 1;
}
