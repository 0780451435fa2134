// /r/CODE/screen: the room for an audience. It takes no seat.

import { Connection } from "../connection.js";
import { setText, show } from "../dom.js";
import { t } from "../i18n.js";
import { keepLive } from "../live.js";
import { announcer } from "../parts/announcer.js";
import { keepAwake } from "../parts/awake.js";
import { countdown } from "../parts/countdown.js";
import { invite } from "../parts/invite.js";
import { payloadPanel } from "../parts/payload-panel.js";
import { drawPeople } from "../parts/people.js";
import { scores } from "../parts/scores.js";
import { teamName } from "../phrases.js";
import { roomCode, tellOfTrouble } from "../screen.js";
import { loading } from "../screens/loading.js";
import { drawLoadFailures } from "../screens/lobby.js";
import { match } from "../screens/match.js";
import { drawNotice, showNotice } from "../screens/notice.js";
import { podium } from "../screens/podium.js";
import { scripts } from "../scripts.js";
import { hostToken, tabSeat, tabValue } from "../seats.js";

// How many rows can be read from the back of a room.
const NAMES = 18;
const LOADERS = 18;
const LEADERS = 9;

function arrivals() {
  return (view) => {
    const { phase, players } = view.state;
    if (phase !== "lobby") return;
    const newest = [...players].reverse().slice(0, view.state.load_failures.length ? 6 : NAMES);
    const rows = newest.map(({ client_id, name, team, ready, connected }) => ({
      id: client_id,
      name,
      value: team && view.settings.teams > 1 ? teamName(team, view.settings.teams) : "",
      marks: [ready && "ready", !connected && "away"],
    }));
    drawPeople($("#arrivals").toggleClass("is-crowd", rows.length > NAMES / 2), rows);
    const count = players.length - rows.length;
    setText($("#more-arrivals"), count > 0 ? t("and {count} more", { count }) : "");
    drawLoadFailures(view);
  };
}

function watch(room) {
  const pass = tabValue(`pass.${room.code}`);
  // A tab opened from the host's page starts with a copy of their seat, which it does not keep.
  const copiedSeat = tabSeat(room.code);
  const seatTokens = [hostToken(room.code), copiedSeat.get()?.token].filter(Boolean);
  let untried = [];

  function tryNext() {
    const token = untried.shift();
    room.enter("watch", token ? { token } : {});
  }

  function startOver() {
    untried = [...seatTokens, pass.get()].filter(Boolean).concat(null);
    tryNext();
  }

  room.on("entered", () => {
    pass.set(room.token);
    if (window.opener) copiedSeat.set(null);
    // A pass can be lost or cleared, but the host's token always gets in.
    untried = [hostToken(room.code)].filter(Boolean);
  });
  room.on("shut out", (reason, message) => {
    if (reason === "deleted" || reason === "no_such_room") return showNotice(reason);
    if (untried.length) return tryNext();
    pass.set(null);
    if (reason === "cleared" && showNotice(reason, startOver)) return;
    const advice = `${message ?? ""} ${t("The host can open the projector from their own page.")}`;
    drawNotice({ title: t("This room can’t be shown"), advice, action: t("Try again") }, startOver);
  });
  startOver();
}

payloadPanel();
keepAwake();
/* eslint-disable no-restricted-properties, compat/compat -- the button is hidden without it */
show($("#fullscreen"), document.fullscreenEnabled).on("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
/* eslint-enable */

const connection = new Connection(roomCode);
tellOfTrouble(connection);
keepLive(connection, [
  scripts,
  invite,
  arrivals,
  loading(LOADERS),
  match,
  countdown,
  scores(LEADERS),
  podium,
  announcer,
  watch,
]);
