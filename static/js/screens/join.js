// Getting a seat, keeping it across reloads, and giving it up.

import { root } from "../api.js";
import { accepted, confirmed, drawList, fieldError, onSubmit, show } from "../dom.js";
import { showScreen } from "../live.js";
import { isFramed } from "../parts/framed.js";
import { nameIn, offerNames } from "../parts/names.js";
import { forgetSeat, lastName, rememberedSeats, rememberSeat, tabSeat } from "../seats.js";
import { viewOf } from "../view.js";
import { showNotice } from "./notice.js";

const LEAVING = {
  instructor: ["This deletes the room for everyone, with its results.", "Delete the room"],
  player: ["You give up your seat and your points.", "Leave the room"],
};

/** Lets the server see that a retry is the same request. (`randomUUID` needs HTTPS.) */
function requestId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function drawJoinScreen(code, error) {
  const seats = rememberedSeats().filter((seat) => seat.code === code);
  drawList(show($("#old-seats"), seats.length > 0).find(".actions"), seats, {
    template: "old-seat",
    draw: ($button, seat) => $button.text(`Continue as ${seat.name}`).data("token", seat.token),
  });
  $("#join-form label").text(seats.length ? "Or join as someone new" : "Your name");
  showScreen("join");
  fieldError($("#name"), error);
  if (!isFramed) $("#join :input:visible").first().trigger("focus");
}

/** An instructor's computer is often shared, so it remembers the seat only if asked to. */
function keepRemembered(room) {
  const $remember = $("#remember");
  let saved = null;

  function save({ me, isInstructor }) {
    const name = me?.name ?? "the host";
    const wanted = isInstructor ? $remember.prop("checked") : !isFramed;
    if (wanted && saved !== name) rememberSeat({ code: room.code, token: room.token, name });
    if (!wanted && saved) forgetSeat(room.token);
    saved = wanted ? name : null;
  }

  room.on("entered", () => {
    const known = rememberedSeats().some(({ token }) => token === room.token);
    $remember.prop("checked", known);
    saved = null;
    save(viewOf(room));
  });
  $remember.on("change", () => save(viewOf(room)));
  // The host may rename a player, who should then be offered the new name.
  return (view) => saved && save(view);
}

export function join(room) {
  const seat = tabSeat(room.code);

  function ask(fields) {
    const { start, ...credentials } = fields;
    seat.set(fields);
    room.enter("join", credentials);
  }

  function shutOut(reason, message) {
    const { token } = seat.get() ?? {};
    // Forgetting the tab's seat also stops a reload from snatching it back from the newer tab.
    seat.set(null);
    if (reason === "replaced") return showNotice(reason, () => ask({ token: token ?? room.token }));
    if (token) forgetSeat(token);
    if (reason === "left") return window.top.location.assign(`${root}/`);
    if (!showNotice(reason, () => drawJoinScreen(room.code))) drawJoinScreen(room.code, message);
  }

  room.on("shut out", shutOut);
  room.on("entered", async () => {
    const { start, name } = seat.get() ?? {};
    seat.set({ token: room.token });
    if (name) lastName.set(name);
    if (start) accepted(await room.send("start"));
  });

  offerNames();
  onSubmit($("#join-form"), () => {
    const name = nameIn($("#name"));
    const pending = seat.get();
    if (name) ask(pending?.name === name ? pending : { name, request_id: requestId() });
  });
  $("#old-seats").on("click", "button", ({ target }) => ask({ token: $(target).data("token") }));
  $("#leave").on("click", async () => {
    const warning = LEAVING[viewOf(room).isInstructor ? "instructor" : "player"];
    if (await confirmed(...warning)) accepted(await room.leave());
  });

  if (seat.get()) ask(seat.get());
  else drawJoinScreen(room.code);
  return keepRemembered(room);
}
