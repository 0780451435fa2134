// /r/CODE/screen: the room for an audience. It takes no seat.

import { Connection } from "../connection.js";
import { setText, show } from "../dom.js";
import { keepLive, roomCode } from "../live.js";
import { announcer } from "../parts/announcer.js";
import { countdown } from "../parts/countdown.js";
import { invite } from "../parts/invite.js";
import { payloadPanel } from "../parts/payload-panel.js";
import { drawPeople } from "../parts/people.js";
import { scores } from "../parts/scores.js";
import { loading } from "../screens/loading.js";
import { drawLoadFailures } from "../screens/lobby.js";
import { match } from "../screens/match.js";
import { drawNotice, showNotice } from "../screens/notice.js";
import { podium } from "../screens/podium.js";
import { tabSeat, tabValue } from "../seats.js";

// How many rows can be read from the back of a room.
const NAMES = 18;
const LOADERS = 18;
const LEADERS = 9;

function arrivals() {
  return (view) => {
    const { phase, players } = view.state;
    if (phase !== "lobby") return;
    const newest = [...players].reverse().slice(0, view.state.load_failures.length ? 6 : NAMES);
    const rows = newest.map(({ client_id, name, ready, connected }) => ({
      id: client_id,
      name,
      marks: [ready && "ready", !connected && "away"],
    }));
    drawPeople($("#arrivals").toggleClass("is-crowd", rows.length > NAMES / 2), rows);
    const more = players.length - rows.length;
    setText($("#more-arrivals"), more > 0 ? `and ${more} more` : "");
    drawLoadFailures(view);
  };
}

function watch(room) {
  const pass = tabValue(`pass.${room.code}`);
  // A tab opened from the host's page starts with a copy of their seat, good for a closed door.
  const hostSeat = tabSeat(room.code);
  const enter = (token) => room.enter("watch", token ? { token } : {});

  room.on("entered", () => {
    pass.set(room.token);
    if (window.opener) hostSeat.set(null);
  });
  room.on("shut out", (reason, message) => {
    pass.set(null);
    if (reason === "deleted" || reason === "no_such_room") return showNotice(reason);
    const advice = `${message} The host can open the projector from their own page.`;
    drawNotice({ title: "This room can’t be shown", advice, action: "Try again" }, () => enter());
  });
  enter(pass.get() ?? hostSeat.get()?.token);
}

payloadPanel();
show($("#fullscreen"), document.fullscreenEnabled).on("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});

keepLive(new Connection(roomCode), [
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
