// The home page: every way into a room.

import { api, roomUrl } from "../api.js";
import { accepted, drawList, fieldError, onSubmit, show } from "../dom.js";
import { codeForm } from "../parts/code-form.js";
import { nameIn, offerNames } from "../parts/names.js";
import { payloadPanel } from "../parts/payload-panel.js";
import { lastName, rememberedSeats, tabSeat } from "../seats.js";

const UNTIMED = { turn_seconds: null, break_seconds: null };
const MOST_ROOMS_OFFERED = 3;

function create(body) {
  return api("rooms", { body });
}

function enter({ code, token }, extras = {}) {
  tabSeat(code).set({ token, ...extras });
  location.assign(roomUrl(code));
}

/** One click to a game. A form that names a `level` gets the computer as its opponent. */
async function quickPlay({ level }, $form) {
  const settings = { game: $form.closest("[data-game]").data("game"), ...UNTIMED };
  const name = lastName.get() ?? (await api("friendly-name")).name ?? "Player";
  const room = await create({ name, settings });
  if (!accepted(room)) return;
  const addBot = () => api(`rooms/${room.code}/add_bot`, { body: { level }, token: room.token });
  if (!level || accepted(await addBot())) enter(room, { start: true });
}

async function createRoom({ game }) {
  const $name = $("#creator");
  const name = nameIn($name);
  if (!name) return;
  const room = await create({ name, settings: { game } });
  if (!room.ok) return fieldError($name, room.message);
  lastName.set(name);
  enter(room);
}

async function hostClass() {
  const room = await create({ name: "The host", role: "instructor" });
  if (accepted(room)) enter(room);
}

function offerRooms() {
  const seats = rememberedSeats().slice(0, MOST_ROOMS_OFFERED);
  drawList(show($("#your-rooms"), seats.length > 0).find(".actions"), seats, {
    template: "your-room",
    draw($link, { code, name, token }) {
      $link.attr("href", roomUrl(code)).text(`${code} as ${name}`);
      $link.on("click", () => tabSeat(code).set({ token }));
    },
  });
}

payloadPanel();
codeForm();
offerNames();
offerRooms();
onSubmit($(".quick-play"), quickPlay);
onSubmit($("#create-room"), createRoom);
onSubmit($("#host-class"), hostClass);
$("html").addClass("is-live");
