// /r/CODE: the page of a player, or of the host.

import { Connection } from "../connection.js";
import { keepLive, roomCode } from "../live.js";
import { framed } from "../parts/framed.js";
import { commandButtons, hostTools } from "../parts/host.js";
import { invite } from "../parts/invite.js";
import { log } from "../parts/log.js";
import { payloadPanel } from "../parts/payload-panel.js";
import { settings } from "../parts/settings.js";
import { playParts } from "../play.js";
import { join } from "../screens/join.js";
import { loading } from "../screens/loading.js";
import { lobby } from "../screens/lobby.js";

payloadPanel();

keepLive(new Connection(roomCode), [
  framed,
  invite,
  lobby,
  settings,
  loading(),
  ...playParts,
  log,
  commandButtons,
  hostTools,
  join,
]);
