// /r/CODE: the page of a player, or of the host.

import { root } from "../api.js";
import { Connection } from "../connection.js";
import { language, loadHostWordings } from "../i18n.js";
import { keepLive, onDemand, roomCode } from "../live.js";
import { commandButtons } from "../parts/commands.js";
import { framed } from "../parts/framed.js";
import { invite } from "../parts/invite.js";
import { log } from "../parts/log.js";
import { payloadPanel } from "../parts/payload-panel.js";
import { summary } from "../parts/summary.js";
import { playParts } from "../play.js";
import { join } from "../screens/join.js";
import { loading } from "../screens/loading.js";
import { lobby } from "../screens/lobby.js";

async function loadSettings() {
  return [(await import("../host/settings.js")).settings];
}

async function loadHostDialogs() {
  const response = await fetch(`${root}/parts/host`, { headers: { "Accept-Language": language } });
  if (!response.ok) throw new Error(response.statusText);
  $("body").append(await response.text());
}

async function loadControls() {
  await Promise.all([loadHostWordings(), loadHostDialogs()]);
  return (await import("../host/controls.js")).CONTROLS;
}

payloadPanel();

keepLive(new Connection(roomCode), [
  framed,
  invite,
  lobby,
  summary,
  loading(),
  ...playParts,
  log,
  commandButtons,
  onDemand("settings-form", (view) => view.mayRun, loadSettings),
  onDemand("controls", (view) => view.isHost, loadControls),
  join,
]);
