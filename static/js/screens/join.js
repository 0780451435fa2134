// Getting a seat, keeping it across reloads, and giving it up.

import { fetchApi, keyQuery, linkKey, root } from "../api.js";
import { accepted, confirmed, drawList, fieldError, fill, onSubmit, show, toast } from "../dom.js";
import { t } from "../i18n.js";
import { isFramed } from "../parts/framed.js";
import { nameIn, offerNames } from "../parts/names.js";
import { showScreen } from "../screen.js";
import {
  forgetSeat,
  isSharedComputer,
  lastName,
  rememberedSeats,
  rememberSeat,
  tabSeat,
} from "../seats.js";
import { showNotice } from "./notice.js";

const TRY_THE_DOOR_EVERY_MS = 3000;
const OTHER_TABS_ANSWER_WITHIN_MS = 250;

/** Lets the server see that a retry is the same request. (`randomUUID` needs HTTPS.) */
function requestId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function seatsIn(code) {
  return rememberedSeats().filter((seat) => seat.code === code);
}

function drawJoinScreen(code, error) {
  const seats = seatsIn(code);
  drawList(show($("#old-seats"), seats.length > 0).find(".actions"), seats, {
    template: "old-seat",
    draw($button, { host, name, token }) {
      $button.text(host ? t("Continue as the host") : t("Continue as {name}", { name }));
      $button.data("token", token);
    },
  });
  $("#join-form [for=name]").text(seats.length ? t("Or join as someone new") : t("Your name"));
  showScreen("join");
  fieldError($("#pin"));
  fieldError($("#name"), error);
  if (!isFramed && !error) $("#join :input:visible").first().trigger("focus");
}

async function tryTheDoor(code) {
  const response = await fetchApi(`rooms/${code}${keyQuery(linkKey)}`, { method: "HEAD" });
  const $note = $("#closed-door");
  if (response?.status === 404) showNotice("no_such_room");
  if (response?.status === 403) show($note, true);
  if (response?.ok && $note.is(":visible")) {
    show($note, false);
    fieldError($("#name"));
    toast(t("The door is open now."), "good");
  }
}

/** Nobody outside a closed door hears from the room, so the page has to keep trying it. */
function watchTheDoor(code) {
  const isWaiting = () => !document.hidden && $("#closed-door").is(":visible");
  setInterval(() => isWaiting() && tryTheDoor(code), TRY_THE_DOOR_EVERY_MS);
}

/** The token in a host link. It leaves the address bar at once: that may be on a projector. */
function takeHostLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("host");
  if (token) history.replaceState(null, "", location.pathname + location.search);
  return token;
}

/** Returns a function that asks whether another tab of this browser is sitting in the room. */
function knowOtherTabs(room) {
  const channel = new BroadcastChannel(`wordroom.${room.code}`);
  let answered = () => {};
  channel.onmessage = ({ data }) => {
    if (data === "here") answered(true);
    else if (room.state) channel.postMessage("here");
  };
  return () =>
    new Promise((resolve) => {
      answered = resolve;
      channel.postMessage("anyone?");
      setTimeout(resolve, OTHER_TABS_ANSWER_WITHIN_MS, false);
    });
}

/** A host, or the one student who practises in this browser, need not be asked who they are. */
function obviousSeat(code) {
  const seats = seatsIn(code);
  const host = seats.find((seat) => seat.host);
  return host ?? (seats.length === 1 && seats[0].practice && !isSharedComputer() ? seats[0] : null);
}

function keepRemembered(room) {
  let saved = null;
  room.on("entered", ({ pin }) => {
    fill($("#your-pin"), { pin });
    saved = null;
    room.redraw();
  });

  // It changes when the host renames a player or chooses practice, or the computer is marked shared.
  function save({ me, isInstructor: host, settings }) {
    const practice = settings.mode === "practice";
    const seat = {
      code: room.code,
      key: linkKey,
      token: room.token,
      name: me?.name,
      host,
      practice,
    };
    const description = JSON.stringify([seat, isSharedComputer()]);
    if (isFramed || description === saved) return;
    saved = description;
    rememberSeat(seat);
  }
  return save;
}

/** A student who joined before the host chose practice has no PIN yet. Joining again brings it. */
function fetchPin(room) {
  let hasAsked = false;
  return ({ me, settings }) => {
    const isMissing = me && settings.mode === "practice" && $("#your-pin .pin").is(":empty");
    if (isMissing && !hasAsked) room.enter("join", { token: room.token });
    hasAsked = Boolean(isMissing);
  };
}

function leaving(view) {
  if (view.isInstructor) return [t("This deletes the room for everyone."), t("Delete the room")];
  if (view.settings.mode === "practice") {
    return [
      t("You give up your seat and its PIN. To keep them, just close this page."),
      t("Leave the room"),
    ];
  }
  return [t("You give up your seat and your points."), t("Leave the room")];
}

export function join(room) {
  const seat = tabSeat(room.code);
  const isOpenElsewhere = knowOtherTabs(room);
  let shown = null;

  function ask(fields) {
    const { start, ...credentials } = fields;
    seat.set(fields);
    room.enter("join", credentials);
  }

  function refuseName(reason, message) {
    if (reason === "name_taken" && $("#have-pin").is(":visible")) $("#have-pin").prop("open", true);
    drawJoinScreen(room.code, message);
  }

  function shutOut(reason, message, field) {
    const { token, pin } = seat.get() ?? {};
    // Forgetting the tab's seat also stops a reload from snatching it back from the newer tab.
    seat.set(null);
    if (reason === "replaced") return showNotice(reason, () => ask({ token: token ?? room.token }));
    if (token) forgetSeat(token);
    if (pin && (["bad_token", "rate_limited"].includes(reason) || field === "pin"))
      return fieldError($("#pin"), message);
    if (reason === "left")
      return isFramed ? drawJoinScreen(room.code) : location.assign(`${root}/`);
    if (reason === "not_allowed") tryTheDoor(room.code);
    if (!showNotice(reason, () => drawJoinScreen(room.code))) refuseName(reason, message);
  }

  async function arrive() {
    const token = takeHostLink();
    if (token) return ask({ token });
    if (seat.get()) return ask(seat.get());
    const obvious = !isFramed && obviousSeat(room.code);
    // A host who opens the join link beside their controls wants to see what a student sees.
    if (obvious && !(await isOpenElsewhere())) ask({ token: obvious.token });
    else drawJoinScreen(room.code);
  }

  room.on("shut out", shutOut);
  room.on("entered", async ({ pin }) => {
    const { start, name, pin: typed } = seat.get() ?? {};
    if (name && pin && !typed)
      toast(t("Your PIN is {pin}. It is also under the game.", { pin }), "good");
    seat.set({ token: room.token });
    if (name) lastName.set(name);
    if (start) accepted(await room.send("start"));
  });

  offerNames();
  watchTheDoor(room.code);
  onSubmit($("#join-form"), (fields) => {
    const name = nameIn($("#name"));
    const pin = fields.pin.replace(/\s/g, "") || undefined;
    const pending = seat.get();
    const isRetry = pending?.name === name && pending.pin === pin;
    if (name) ask(isRetry ? pending : { name, pin, request_id: requestId() });
  });
  $("#old-seats").on("click", "button", ({ target }) => ask({ token: $(target).data("token") }));
  $("#leave, #delete-room").on("click", async () => {
    if (await confirmed(...leaving(shown))) accepted(await room.leave());
  });
  $("#not-me").on("click", () => {
    forgetSeat(room.token);
    seat.set(null);
    location.reload();
  });
  $(window).on("hashchange", () => location.hash.startsWith("#host=") && arrive());

  arrive();
  const drawers = [keepRemembered(room), fetchPin(room)];
  return (view) => {
    shown = view;
    for (const draw of drawers) draw(view);
  };
}
