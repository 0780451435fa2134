// /r/CODE: the page of a player, or of the host.

import { Connection } from "../connection.js";
import { keepLive, roomCode } from "../live.js";
import { announcer } from "../parts/announcer.js";
import { countdown } from "../parts/countdown.js";
import { framed } from "../parts/framed.js";
import { commandButtons, hostTools } from "../parts/host.js";
import { invite } from "../parts/invite.js";
import { log } from "../parts/log.js";
import { moves } from "../parts/moves.js";
import { payloadPanel } from "../parts/payload-panel.js";
import { scores } from "../parts/scores.js";
import { settings } from "../parts/settings.js";
import { join } from "../screens/join.js";
import { loading } from "../screens/loading.js";
import { lobby } from "../screens/lobby.js";
import { match } from "../screens/match.js";
import { results } from "../screens/results.js";

payloadPanel();

keepLive(new Connection(roomCode), [
  framed,
  invite,
  lobby,
  settings,
  loading(),
  match,
  countdown,
  moves,
  scores(),
  results,
  log,
  announcer,
  commandButtons,
  hostTools,
  join,
]);
