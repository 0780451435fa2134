// The way from the desk into a room: a new match, a new practice, or one that is open.

import { api } from "../api.js";
import { accepted, drawList, fill, onSubmit, setText, show } from "../dom.js";
import { STAKES, WITHOUT_CLUES } from "../host/suggested.js";
import { t, tn } from "../i18n.js";
import { inUnits, unitNames } from "../parts/unit-picker.js";
import { enterRoom } from "../seats.js";
import { createOnDesk, deskApi } from "./key.js";
import { getList } from "./lists.js";
import {
  aboutMode,
  acceptedIn,
  day,
  deskUrl,
  details,
  drawOptions,
  modeName,
  onPress,
  openDialog,
} from "./parts.js";

const RACE = { game: aboutMode("race").game, mode: "race", rounds: null };
const DAY_SECONDS = 24 * 60 * 60;
const ROOMS_AT_FIRST = 3;
const LOCAL_HOST =
  /^(localhost|\[::1]|(10|127|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+|.*\.local)$/;

function createClassRoom(classId, fields) {
  const host = { name: t("The host"), role: "instructor", class_id: classId || undefined };
  return createOnDesk({ ...host, ...fields });
}

/** A list may have the `units` that were chosen of it. */
function wordsOf({ id, units }) {
  return { list_id: id, units };
}

export function classChoices(classes) {
  return [...classes.map(({ id, name }) => [id, name]), ["", t("No class")]];
}

async function hasClues({ id, units = [] }) {
  const { words = [] } = await getList(id);
  return inUnits(words, units).some(({ clue, picture }) => clue || picture);
}

/** A room starts with the last settings used, unless those cannot play a list together. */
export async function play(list, classId, { settings: last, modes_played: played }) {
  const suits = last.game === RACE.game && aboutMode(last.mode).isLesson;
  const isFirst = !suits && !played.includes(RACE.mode);
  const mayBeForStakes = isFirst || (suits && last.ask === STAKES.ask);
  const lacksClues = mayBeForStakes && !(await hasClues(list));
  const ask = lacksClues ? WITHOUT_CLUES : isFirst && STAKES;
  const settings = { ...(!suits && RACE), ...ask };
  const room = await createClassRoom(classId, { ...wordsOf(list), settings });
  if (accepted(room)) enterRoom(room);
}

export async function playOnThisScreen(list) {
  const settings = { game: RACE.game, mode: "whiteboard" };
  const room = await createClassRoom(null, { ...wordsOf(list), settings });
  if (accepted(room)) enterRoom(room);
}

export async function giveTest(list, classId) {
  const settings = { game: RACE.game, mode: "test" };
  const room = await createClassRoom(classId, { ...wordsOf(list), settings });
  if (accepted(room)) enterRoom(room);
}

export async function race(classId, { language, ...fields }) {
  const settings = { ...RACE, language: language ?? "auto" };
  const room = await createClassRoom(classId, { ...fields, settings });
  if (accepted(room)) enterRoom(room);
}

export function practiceDialog() {
  const $dialog = $("#set-practice");
  const $days = $dialog.find("[name=days]");
  let list;

  function drawClosing() {
    const closes = Date.now() / 1000 + $days.val() * DAY_SECONDS;
    const date = $days[0].validity.valid && day(closes, { dateStyle: "full" });
    fill($dialog, { closes: date ? t("It closes on {date}.", { date }) : "" });
  }

  $days.on("input", drawClosing);
  show($("#only-nearby"), LOCAL_HOST.test(new URL(deskUrl).hostname));
  onSubmit($dialog.find(".desk-form"), async ({ class_id, ask, days, rounds }) => {
    const lengths = { days: Number(days), rounds: Number(rounds) };
    const settings = { ...RACE, mode: "practice", ask, ...lengths };
    const room = await createClassRoom(class_id, { ...wordsOf(list), settings });
    if (!acceptedIn($dialog, room)) return;
    // Should this fail, the room's lobby has the same button.
    await api(`rooms/${room.code}/start`, { body: {}, token: room.token });
    $dialog[0].close();
    enterRoom(room);
  });

  return (chosen, classes, classId) => {
    list = chosen;
    drawOptions($dialog.find("[name=class_id]"), classChoices(classes), classId);
    drawClosing();
    openDialog(fill($dialog, { title: list.title, units: unitNames(list.units) }));
  };
}

function stageOf({ phase, mode }) {
  if (phase === "lobby") return t("Not started");
  if (phase === "results") return t("Finished");
  return aboutMode(mode).isHomework ? t("Open now") : t("Playing now");
}

export function openRooms(refresh) {
  const $more = $("#all-rooms");
  let showsAll = false;

  onPress($("#open-rooms ul"), "button", async ($button) => {
    const code = $button.closest("li").attr("data-key");
    const reply = await deskApi(`/rooms/${code}/host`, { body: {} });
    if (accepted(reply)) enterRoom({ code, token: reply.token });
    else await refresh();
  });
  $more.on("click", () => {
    showsAll = !showsAll;
    refresh();
  });

  return ({ rooms, classes }) => {
    const isPlaying = ({ phase }) => Number(phase === "playing");
    const sorted = [...rooms].sort((one, other) => isPlaying(other) - isPlaying(one));
    show($("#open-rooms"), rooms.length > 0);
    show($more, rooms.length > ROOMS_AT_FIRST);
    setText($more, showsAll ? t("Show fewer") : t("Show all {count}", { count: rooms.length }));
    drawList($("#open-rooms ul"), showsAll ? sorted : sorted.slice(0, ROOMS_AT_FIRST), {
      template: "room-row",
      key: ({ code }) => code,
      draw($row, room) {
        const className = classes.find(({ id }) => id === room.class_id)?.name;
        const players = tn("{count} student", "{count} students", room.players);
        fill($row, {
          code: room.code,
          title: details(className, room.title) || modeName(room.mode),
          details: details(modeName(room.mode), stageOf(room), players),
        });
        $row.find(".about").attr("id", `room-${room.code}`);
        $row.find("button").attr("aria-describedby", `room-${room.code}`);
      },
    });
  };
}
