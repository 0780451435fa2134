// The picture that shows how near a round is to being lost. scenes.css does the posing.

const DESCRIPTIONS = {
  snowman: {
    safe: "A snowman stands in the snow",
    slipping: "The snowman is melting",
    lost: "The snowman has melted",
    won: "The snowman is saved",
  },
  rocket: {
    safe: "A rocket waits for its astronaut",
    slipping: "The rocket is getting ready to leave",
    lost: "The rocket has left without its astronaut",
    won: "The astronaut is on board",
  },
  flower: {
    safe: "A flower is in full bloom",
    slipping: "The flower is losing its petals",
    lost: "The flower has wilted",
    won: "The flower is saved",
  },
  gallows: {
    safe: "An empty page",
    slipping: "The hangman is partly drawn",
    lost: "The hangman is complete",
    won: "The stick figure goes free",
  },
};

const drawings = new Map();
const latestRequests = new WeakMap();

async function fetchDrawing(name) {
  if (!Object.keys(DESCRIPTIONS).includes(name)) throw new Error(`There is no ${name} scene.`);
  const response = await fetch(new URL(`../scenes/${name}.svg`, import.meta.url));
  if (!response.ok) throw new Error(`The ${name} scene did not load (HTTP ${response.status}).`);
  const drawing = $.parseXML(await response.text()).documentElement;
  // A school's web filter may answer 200 with a page of its own.
  if (drawing.dataset?.drawing !== name) throw new Error(`The ${name} scene is not a drawing.`);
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
  const picture = DESCRIPTIONS[request.name]?.[stageOf(request)] ?? "The game's picture";
  return `${picture}. Chances used: ${request.used} of ${request.limit}.`;
}

function pose(svg, { used, limit, won }) {
  const progress = Math.min(Math.max(used / limit || 0, 0), 1);
  svg.style.setProperty("--progress", progress);
  // Petals and pen strokes go by whole tenths, so that none comes to rest half-way.
  svg.style.setProperty("--tenths", Math.floor(progress * 10));
  svg.classList.toggle("is-won", Boolean(won));
}

/** Show scene `name` in `container`, with `used` of `limit` chances gone. Never rejects. */
export async function drawScene(container, { name, used, limit, won = false }) {
  if (!container) return;
  const request = { name, used, limit, won };
  latestRequests.set(container, request);
  $(container).attr({ role: "img", "aria-label": describe(request) });

  // The game is playable without its picture, and the next update tries again.
  const drawing = await loadScene(name).catch(() => null);
  if (latestRequests.get(container) !== request) return;

  if (container.firstElementChild?.dataset.drawing !== name) {
    $(container).empty();
    if (!drawing) return;
    container.append(document.importNode(drawing, true));
  }
  pose(container.firstElementChild, request);
}
