// Getting a seat, keeping it across reloads, and giving it up.

import { api, fetchApi, keyQuery, linkKey, root } from "../api.js";
import { accepted, confirmed, drawList, fieldError, onSubmit, show, toast } from "../dom.js";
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
  tabValue,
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

/** The students of the room's class whom the server knows this browser by, each `{id, name}`. */
let signedIn = $("#old-seats").data("signed-in");

/** Everyone who can carry on here with one press. */
function knownHere(code) {
  const isSignedIn = (seat) => signedIn.some(({ name }) => name === seat.name);
  return [...seatsIn(code).filter((seat) => seat.host || !isSignedIn(seat)), ...signedIn];
}

async function forget(code, { id, name, token }) {
  if (!(await confirmed(t("{name} will need their PIN to come back here.", { name }), t("Forget"))))
    return;
  const path = `rooms/${code}/sign-ins/${id}${keyQuery(linkKey)}`;
  if (id && !accepted(await api(path, { method: "DELETE" }))) return;
  signedIn = signedIn.filter((student) => student.id !== id);
  for (const seat of seatsIn(code)) {
    if (seat.token === token || (!seat.host && seat.name === name)) forgetSeat(seat.token);
  }
  drawJoinScreen(code);
}

function drawJoinScreen(code, error) {
  const known = knownHere(code);
  drawList(show($("#old-seats"), known.length > 0).find(".actions"), known, {
    template: "old-seat",
    draw($row, who) {
      const label = who.host ? t("Continue as the host") : t("Continue as {name}", who);
      $row.data("who", who).find(".btn-gold").text(label);
      show($row.find(".forget"), who.id || (who.practice && !who.host));
      $row.find(".forget").attr("aria-label", t("Forget {name} on this browser", who));
    },
  });
  const isKnown = (button) => known.some(({ name }) => name === button.textContent);
  for (const button of $("#tap-your-name button")) button.hidden = isKnown(button);
  const hasChoice = known.length > 0 || $("#tap-your-name").length > 0;
  $("#join-form [for=name]").text(hasChoice ? t("Or join as someone new") : t("Your name"));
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
  const isAlone = seats.length === 1 && knownHere(code).length === 1 && !isSharedComputer();
  return seats.find((seat) => seat.host) ?? (isAlone && seats[0].practice ? seats[0] : null);
}

function keepRemembered(room) {
  let saved = null;
  room.on("entered", () => {
    saved = null;
    room.redraw();
  });

  // It changes when the host renames a player or chooses practice, or the computer is marked shared.
  function save({ me, isInstructor: host, traits }) {
    const practice = traits.isHomework;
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

/** Joining again brings the PIN of a practice, or of a class, that the host has chosen since. */
function fetchPin(room) {
  let before = null;
  return ({ me, traits, state }) => {
    const now = state.class_id ?? (traits.isHomework && "homework");
    if (me && now && before !== null && now !== before) room.enter("join", { token: room.token });
    before = now;
  };
}

function leaving(view) {
  if (view.isInstructor) return [t("This deletes the room for everyone."), t("Delete the room")];
  const outcome = view.state.class_room
    ? t("You give up your seat. What you have done is kept.")
    : t("You give up your seat and your points.");
  return [outcome, t("Leave the room")];
}

export function join(room) {
  const seat = tabSeat(room.code);
  const isOpenElsewhere = knowOtherTabs(room);
  const mustAsk = tabValue("ask-who");
  let shown = null;

  function ask(fields) {
    const { start, unread, ...credentials } = fields;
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
    const obvious = !isFramed && !mustAsk.get() && obviousSeat(room.code);
    // A host who opens the join link beside their controls wants to see what a student sees.
    if (obvious && !(await isOpenElsewhere())) ask({ token: obvious.token });
    else drawJoinScreen(room.code);
  }

  room.on("shut out", shutOut);
  room.on("entered", async ({ pin, signed_in }) => {
    const { start, name, token } = seat.get() ?? {};
    // A class's PIN is sent only once, so the tab keeps it until it has been read.
    const unread = token === room.token ? seat.get().unread : undefined;
    room.identity = { pin: pin ?? unread, signed_in };
    seat.set({ token: room.token, unread: signed_in ? room.identity.pin : undefined });
    mustAsk.set(null);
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
  $("#old-seats").on("click", "button", ({ currentTarget: button }) => {
    const who = $(button).parent().data("who");
    if ($(button).is(".forget")) forget(room.code, who);
    else ask(who.token ? { token: who.token } : { name: who.name, request_id: requestId() });
  });
  $("#tap-your-name").on("click", "button", ({ currentTarget: { textContent: name } }) =>
    ask({ name, request_id: requestId() }),
  );
  $("#leave, #delete-room").on("click", async () => {
    if (await confirmed(...leaving(shown))) accepted(await room.leave());
  });
  $("#not-me").on("click", () => {
    mustAsk.set(true);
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
