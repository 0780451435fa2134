// The home page: every way into a room.

import { api, fetchApi, keyQuery, roomUrl } from "../api.js";
import { createOnDesk, deskApi, deskKey, lock, locksWhenIdle, withPassword } from "../desk/key.js";
import { accepted, drawList, fieldError, onSubmit, setText, show } from "../dom.js";
import { FIRST_ASKED, SUGGESTED } from "../host/suggested.js";
import { say, t } from "../i18n.js";
import { createRoom } from "../new-room.js";
import { codeForm } from "../parts/code-form.js";
import { botName, nameIn, offerNames } from "../parts/names.js";
import { payloadPanel } from "../parts/payload-panel.js";
import { thisComputer } from "../parts/this-computer.js";
import { enterRoom, forgetSeat, lastName, rememberedSeats, tabSeat } from "../seats.js";

const UNTIMED = { turn_seconds: null, break_seconds: null };
const RACE = { mode: "race", ...SUGGESTED.race };
const RACE_ALONE = { ...RACE, minutes: 2 };
const MOST_SEATS_OFFERED = 3;

/** One click to a game. A form that names a `level` gets the computer as its opponent. */
function quickPlay(rules) {
  return async ({ level }, $form) => {
    const settings = { game: $form.closest("[data-game]").data("game"), ...rules };
    const name = lastName.get() ?? (await api("friendly-name")).name ?? t("Player");
    const room = await createRoom({ name, settings });
    if (!accepted(room)) return;
    const bot = { level, name: botName(level) };
    const addBot = () => api(`rooms/${room.code}/add_bot`, { body: bot, token: room.token });
    if (!level || accepted(await addBot())) enterRoom(room, { start: true });
  };
}

async function roomForFriends({ game }) {
  const $name = $("#creator");
  const name = nameIn($name);
  if (!name) return;
  const room = await createRoom({ name, settings: { game } });
  if (!room.ok) return fieldError($name, say(room));
  lastName.set(name);
  enterRoom(room);
}

/** A desk's room starts from the settings last used there. The very first is a race for stakes. */
async function hostClass() {
  const { settings: last = {} } = await deskApi();
  const settings = Object.keys(last).length ? {} : { ...RACE, ...FIRST_ASKED.race };
  const body = { name: t("The host"), role: "instructor", settings };
  const withNoDesk = () => withPassword((password) => createRoom({ ...body, ...password }));
  // A new desk would take the place of a locked one, which this browser could then never unlock.
  let room = await (lock ? withNoDesk() : createOnDesk(body));
  // A lesson should not have to wait for a server that has no room for another desk.
  if (["unavailable", "rate_limited"].includes(room.error)) room = await withNoDesk();
  if (room.error !== "cancelled" && accepted(room)) enterRoom(room);
}

function seatsToOffer() {
  const seats = rememberedSeats();
  const hosted = new Map(
    seats
      .filter((seat) => seat.host)
      .reverse()
      .map((seat) => [seat.code, seat]),
  );
  const played = seats.filter((seat) => !seat.host);
  const isOffered = (seat, index) => seat.practice || index < MOST_SEATS_OFFERED;
  return [...[...hosted.values()].reverse(), ...played.filter(isOffered)];
}

function labelOf({ code, name, host, practice }) {
  if (host)
    return practice ? t("Your practice {code}", { code }) : t("Your class in {code}", { code });
  return practice
    ? t("Practice {code} as {name}", { code, name })
    : t("{code} as {name}", { code, name });
}

function offerRooms() {
  const seats = seatsToOffer();
  drawList(show($("#your-rooms"), seats.length > 0).find(".actions"), seats, {
    template: "your-room",
    draw($link, seat) {
      setText($link, labelOf(seat)).attr("href", roomUrl(seat.code, seat.key));
      $link.data("seat", seat).attr("class", `btn ${seat.host ? "btn-gold" : "btn-soft"}`);
    },
  });
}

async function forgetClosedRooms() {
  for (const { code, key, token } of seatsToOffer()) {
    const response = await fetchApi(`rooms/${code}${keyQuery(key)}`, { method: "HEAD", token });
    if (response?.status === 404 || response?.status === 401) forgetSeat(token);
  }
  offerRooms();
}

payloadPanel();
codeForm();
offerNames();
// A desk that has locked takes its rooms' controls with it.
const deskIsChecked = locksWhenIdle() || !deskKey() ? deskApi() : Promise.resolve();
deskIsChecked.then(() => show($("#desk-locked"), lock));
(locksWhenIdle() ? deskIsChecked : Promise.resolve()).then(() => {
  offerRooms();
  forgetClosedRooms();
});
thisComputer(offerRooms);
$("#your-rooms").on("click", "a", ({ currentTarget }) => {
  const { code, token } = $(currentTarget).data("seat");
  tabSeat(code).set({ token });
});
onSubmit($(".quick-play"), quickPlay(UNTIMED));
onSubmit($(".race-alone"), quickPlay(RACE_ALONE));
onSubmit($("#create-room"), roomForFriends);
onSubmit($("#host-class"), hostClass);
// Any sooner, and a press would only have loaded the page again.
$("main form :disabled").prop("disabled", false);
$("html").addClass("is-live");
