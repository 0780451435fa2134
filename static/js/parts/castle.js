// @ts-check
// The class's goal: a castle that rises a stone at a time, and lights up when it is whole.

import { fill } from "../dom.js";
import { t, tn } from "../i18n.js";

// # is a stone, o a window, and D the gate.
const PLAN = [
  "           ####           ",
  "           #oo#           ",
  "           ####           ",
  " ###     # #### #     ### ",
  " #o#     ########     #o# ",
  " ###     #o####o#     ### ",
  " ### # # ######## # # ### ",
  " #o####################o# ",
  " ####o##o###DD###o##o#### ",
  " ##########DDDD########## ",
  " ##########DDDD########## ",
];
const [WIDTH, HEIGHT, LEFT, GROUND] = [20, 17, 60, 318];
const KINDS = { "#": "stone", o: "window", D: "gate" };
const SHADES = 4;

/** From the ground up, and outwards from the gate. */
export function stonesInOrder() {
  const middle = (PLAN[0].length - 1) / 2;
  const stones = PLAN.flatMap((line, row) =>
    [...line].flatMap((sign, column) => {
      const kind = KINDS[/** @type {keyof typeof KINDS} */ (sign)];
      return kind ? [{ kind, column, course: PLAN.length - row }] : [];
    }),
  );
  const fromGate = (/** @type {{column: number}} */ { column }) => Math.abs(column - middle);
  return stones.sort((a, b) => a.course - b.course || fromGate(a) - fromGate(b));
}

/** @param {Element} holder */
function layOut(holder) {
  for (const { kind, column, course } of stonesInOrder()) {
    const stone = document.createElementNS("http://www.w3.org/2000/svg", "rect");
    const place = { x: LEFT + column * WIDTH, y: GROUND - course * HEIGHT };
    const size = { width: WIDTH, height: HEIGHT, rx: kind === "window" ? 6 : 2 };
    $(stone).attr({
      ...place,
      ...size,
      class: `${kind} shade-${(column * 7 + course * course) % SHADES}`,
    });
    holder.append(stone);
  }
}

/**
 * A stone that takes several answers fills up with each, so every one of them shows.
 * @param {JQuery} $goal
 * @param {{built: number, target: number}} goal
 */
export function drawCastle($goal, { built, target }) {
  const holder = $goal.find(".stones")[0];
  if (!holder.firstChild) layOut(holder);
  const laid = (built / target) * holder.children.length;
  [...holder.children].forEach((stone, at) => {
    stone.style.setProperty("--laid", Math.min(1, Math.max(0, laid - at)));
  });
  const isWhole = built >= target;
  $goal
    .toggleClass("is-whole", isWhole)
    .find(".meter > *")
    .css("--share", Math.min(1, built / target));
  const sofar = t("Build the castle: {built} of {target} right answers", { built, target });
  const whole = tn(
    "You built it! {count} right answer",
    "You built it! {count} right answers",
    built,
  );
  fill($goal, { goal: isWhole ? whole : sofar });
}
