// @ts-check
// All that a player or the host sees once they have a seat. Every student fetches what this
// imports, so what only some rooms or people need comes on demand.

import { loadHostWordings } from "./i18n.js";
import { fetchMarkup, keepLive, onDemand } from "./live.js";
import { announcer } from "./parts/announcer.js";
import { commandButtons } from "./parts/commands.js";
import { countdown } from "./parts/countdown.js";
import { framed } from "./parts/framed.js";
import { invite } from "./parts/invite.js";
import { log } from "./parts/log.js";
import { moves } from "./parts/moves.js";
import { ownWords } from "./parts/own-words.js";
import { payloadPanel } from "./parts/payload-panel.js";
import { pinnedBanner } from "./parts/pinned-banner.js";
import { scores } from "./parts/scores.js";
import { summary } from "./parts/summary.js";
import { loading } from "./screens/loading.js";
import { lobby } from "./screens/lobby.js";
import { match } from "./screens/match.js";
import { results } from "./screens/results.js";
import { scripts } from "./scripts.js";

async function loadSettings() {
  return [(await import("./host/settings.js")).settings];
}

async function loadPin() {
  return [(await import("./parts/pin.js")).pin];
}

async function loadMarks() {
  return [(await import("./marks/own-marks.js")).ownMarks];
}

/** @param {View} view */
function hasPin({ me, state, traits }) {
  return Boolean(me) && (state.class_id !== null || traits.isHomework);
}

async function loadControls() {
  const [dialogs] = await Promise.all([fetchMarkup("host"), loadHostWordings()]);
  $("body").append(dialogs);
  return (await import("./host/controls.js")).CONTROLS;
}

/**
 * @param {Connection} room
 * @param {((view: View) => void) | void} drawSeat
 */
export function drawInside(room, drawSeat) {
  payloadPanel();
  keepLive(room, [
    framed,
    invite,
    lobby,
    summary,
    loading(),
    scripts,
    match,
    countdown,
    moves,
    pinnedBanner,
    scores(),
    results,
    ownWords,
    announcer,
    log,
    commandButtons,
    onDemand("pin", hasPin, loadPin),
    onDemand("own-marks", () => room.identity.signed_in, loadMarks),
    onDemand("settings-form", (/** @type {View} */ view) => view.mayRun, loadSettings),
    onDemand("controls", (/** @type {View} */ view) => view.isHost, loadControls),
    () => drawSeat,
  ]);
}
