// Really loads what the match needs, reports how far it has got, and shows everyone's progress.

import { setText } from "../dom.js";
import { t } from "../i18n.js";
import { drawPeople, playerRow } from "../parts/people.js";
import { loadScene } from "../scene.js";
import { loadScripts } from "../scripts.js";
import { loadSound, SOUND_NAMES } from "../sounds.js";

const SHORTEST_SHOWING_MS = 1000;
const HEARTBEAT_MS = 400;
const RETRIES = 3;
const RETRY_AFTER_MS = 700;

/** Wi-Fi loses a fetch now and then, and a page that is being reloaded has all of them cut off. */
async function persistently(load) {
  for (let retry = 0; retry < RETRIES; retry++) {
    try {
      return await load();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER_MS));
    }
  }
  return load();
}

/** Start loading, with a heartbeat that goes on until the server has heard the end of it. */
function startLoading(room, settings) {
  const shown = new Promise((resolve) => setTimeout(resolve, SHORTEST_SHOWING_MS));
  const tasks = [
    persistently(() => loadScene(settings.scene)),
    ...SOUND_NAMES.map((name) => persistently(() => loadSound(name))),
    Promise.all([persistently(() => loadScripts(settings)), document.fonts.ready]),
    shown,
  ];
  let done = 0;
  let failed = false;
  let running = true;

  async function beat() {
    if (!running) return;
    const progress = Math.floor((100 * done) / tasks.length);
    const isLast = failed || progress === 100;
    const reply = await room.send("loading", failed ? { failed } : { progress });
    if (reply.ok && isLast) stop();
  }

  function stop() {
    running = false;
    clearInterval(heartbeat);
  }

  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  Promise.all(tasks.map((task) => task.then(() => done++)))
    .catch(() => {
      failed = true;
    })
    .then(beat);
  return stop;
}

/** `limit` is how many players there is room for; those still loading come first in a crowd. */
export function loading(limit = Infinity) {
  return (room) => {
    let stop = null;
    function cancel() {
      stop?.();
      stop = null;
    }
    // While this page is cut off, the load may fail and another begin. It then starts afresh.
    room.on("trouble", cancel);
    addEventListener("pagehide", cancel);

    return (view) => {
      const isLoading = view.state.phase === "loading";
      if (isLoading && typeof view.me?.progress === "number") {
        stop ??= startLoading(room, view.settings);
      } else {
        cancel();
      }
      if (isLoading) drawProgress(view, limit);
    };
  };
}

function drawProgress(view, limit) {
  const players = view.state.players.filter((player) => player.progress !== null);
  const done = players.filter((player) => player.progress === 100).length;
  setText($("#loading-status"), t("{done} of {all} loaded", { done, all: players.length }));
  if (players.length > limit) players.sort((a, b) => (a.progress === 100) - (b.progress === 100));
  const rows = players.slice(0, limit).map((player) => ({
    ...playerRow(player, view),
    progress: player.progress,
    value: `${player.progress}%`,
    manageable: false,
  }));
  drawPeople($("#loaders"), rows);
}
