// The picture that shows how near a round is to being lost. scenes.css does the posing.

import { t } from "./i18n.js";

const DESCRIPTIONS = {
  snowman: {
    safe: t("A snowman stands in the snow"),
    slipping: t("The snowman is melting"),
    lost: t("The snowman has melted"),
    won: t("The snowman is saved"),
  },
  rocket: {
    safe: t("A rocket waits for its astronaut"),
    slipping: t("The rocket is getting ready to leave"),
    lost: t("The rocket has left without its astronaut"),
    won: t("The astronaut is on board"),
  },
  flower: {
    safe: t("A flower is in full bloom"),
    slipping: t("The flower is losing its petals"),
    lost: t("The flower has wilted"),
    won: t("The flower is saved"),
  },
  gallows: {
    safe: t("An empty page"),
    slipping: t("The hangman is partly drawn"),
    lost: t("The hangman is complete"),
    won: t("The stick figure goes free"),
  },
};

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const CONFETTI_COLOURS = ["#ff5470", "#ffd23f", "#2fd68a", "#8468ff", "#ff8a1f"];
const CONFETTI_PIECES = 36;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

const drawings = new Map();
const latestRequests = new WeakMap();

async function fetchDrawing(name) {
  if (!Object.keys(DESCRIPTIONS).includes(name)) throw new Error(`There is no ${name} scene.`);
  const response = await fetch(new URL(`../scenes/${name}.svg`, import.meta.url));
  if (!response.ok) throw new Error(`The ${name} scene did not load (HTTP ${response.status}).`);
  const markup = await response.text();
  const drawing = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  // A school's web filter may answer 200 with a page of its own.
  if (drawing.dataset?.drawing !== name || drawing.querySelector("parsererror")) {
    throw new Error(`The ${name} scene is not a drawing.`);
  }
  return drawing;
}

/** Fetch a scene. Only success is remembered, so a failed load can be tried again. */
export async function loadScene(name) {
  if (!drawings.has(name)) drawings.set(name, await fetchDrawing(name));
  return drawings.get(name);
}

function stageOf({ used, limit, won }) {
  if (won) return "won";
  if (used >= limit) return "lost";
  return used > 0 ? "slipping" : "safe";
}

function describe(request) {
  const picture = DESCRIPTIONS[request.name]?.[stageOf(request)] ?? t("The game’s picture");
  const { used, limit } = request;
  return t("{picture}. Chances used: {used} of {limit}.", { picture, used, limit });
}

function confettiPiece(index) {
  // Golden-ratio steps scatter the pieces evenly down both sides, clear of the hero's face.
  const side = index % 2 ? 1 : -1;
  const reach = 66 + 84 * ((index * GOLDEN_RATIO) % 1);
  const piece = document.createElementNS(SVG_NAMESPACE, "rect");
  piece.classList.add("scene-confetti");
  piece.setAttribute("width", index % 3 ? 11 : 6);
  piece.setAttribute("height", 6);
  piece.setAttribute("rx", 2);
  piece.setAttribute("fill", CONFETTI_COLOURS[index % CONFETTI_COLOURS.length]);
  piece.style.setProperty("--x", `${160 + side * reach}px`);
  piece.style.setProperty("--y", `${12 + (212 * index) / CONFETTI_PIECES}px`);
  piece.style.setProperty("--spin", `${(index * 67) % 360}deg`);
  return piece;
}

function celebrate(svg, won) {
  if (svg.classList.contains("is-won") === won) return;
  svg.classList.toggle("is-won", won);
  for (const piece of svg.querySelectorAll(".scene-confetti")) piece.remove();
  if (won) svg.append(...Array.from({ length: CONFETTI_PIECES }, (_, i) => confettiPiece(i)));
}

function pose(svg, { used, limit, won }) {
  // Winning undoes the damage: the snowman is rebuilt and the petals grow back.
  const progress = won ? 0 : Math.min(Math.max(used / limit || 0, 0), 1);
  svg.style.setProperty("--progress", progress);
  // Petals and pen strokes go by whole tenths, so that none comes to rest half-way.
  svg.style.setProperty("--tenths", Math.floor(progress * 10));
  celebrate(svg, Boolean(won));
}

/** Show scene `name` in `container`, with `used` of `limit` chances gone. Never rejects. */
export async function drawScene(container, { name, used, limit, won = false }) {
  if (!container) return;
  const request = { name, used, limit, won };
  latestRequests.set(container, request);
  container.setAttribute("role", "img");
  container.setAttribute("aria-label", describe(request));

  // The game is playable without its picture, and the next update tries again.
  const drawing = await loadScene(name).catch(() => null);
  if (latestRequests.get(container) !== request) return;

  if (container.firstElementChild?.dataset.drawing !== name) {
    container.replaceChildren();
    if (!drawing) return;
    container.append(document.importNode(drawing, true));
  }
  pose(container.firstElementChild, request);
}
