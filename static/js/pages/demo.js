// /demo: two real players' pages side by side, and the messages between them and the server.

import { api, roomUrl } from "../api.js";
import { accepted, setText } from "../dom.js";
import { t } from "../i18n.js";
import { createRoom } from "../new-room.js";
import { addTraffic, clearTraffic, payloadPanel, showPayloads } from "../parts/payload-panel.js";
import { tabSeat, tabValue } from "../seats.js";

// A presenter talks between moves, so turns are long and the match is short.
const SETTINGS = { rounds: 2, turn_seconds: 60 };

const STEPS = {
  lobby: t("Press “I’m ready” on both."),
  playing: t("Play a letter, and watch the messages."),
  results: t("Press “Play again” on both."),
};

const frames = $(".device").get();
const lastRoom = tabValue("demo");

function showRoom(code) {
  for (const frame of frames) frame.contentWindow.location.replace(roomUrl(code));
}

async function newRoom() {
  const [host, guest] = frames;
  const created = await createRoom({ name: host.name, settings: SETTINGS });
  if (!accepted(created)) return;
  const { code } = created;
  const joined = await api(`rooms/${code}/join`, { body: { name: guest.name } });
  if (!accepted(joined)) return;
  tabSeat(code, host.name).set({ token: created.token });
  tabSeat(code, guest.name).set({ token: joined.token });
  lastRoom.set(code);
  clearTraffic();
  showRoom(code);
}

addEventListener("message", ({ source, origin, data }) => {
  const index = frames.findIndex((frame) => frame.contentWindow === source);
  if (origin !== location.origin || index < 0) return;
  const { phase, traffic } = data;
  if (phase) setText($("#demo-step"), STEPS[phase]);
  // Browser extensions post messages too.
  if (!traffic) return;
  if (traffic.kind === "command" || traffic.kind === "reply") addTraffic(traffic);
  // Both players get the very same updates, so the panel shows them once.
  else if (index === 0) addTraffic({ ...traffic, source: t("everyone") });
});

payloadPanel();
showPayloads(true);
$("#new-demo").on("click", newRoom);
$("html").addClass("is-live");

const code = lastRoom.get();
if (code && (await api(`rooms/${code}`)).ok) showRoom(code);
else await newRoom();
