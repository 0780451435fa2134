// The lobby's settings. The form comes from the server's one definition; this only keeps it live.

import { accepted, drawOptions, setText, show } from "../dom.js";
import { t } from "../i18n.js";
import { applies, inAFewWords } from "../parts/summary.js";
import { modes } from "../scripts.js";
import { viewOf } from "../view.js";
import { deskLists, OPTIONS } from "./options.js";
import { holdStakesBack, keepQuestions, suitQuestions } from "./stakes.js";
import { FIRST_ASKED, modesPlayed, SUGGESTED } from "./suggested.js";

// What the lobby says of the settings that are folded away.
const MENTIONED = ["challenges", "ends", "teams", "rounds", "days", "minutes", "turn_seconds"];

const WIDGETS = {
  cards: {
    read: ($field) => $field.find(":checked").val(),
    write: ($field, value) => $field.find("input").val([value]),
  },
  select: {
    read($field) {
      const value = $field.find("select").val();
      return $field.data("setting") === "teams" ? Number(value) : value;
    },
    write($field, value) {
      const select = $field.find("select").val(String(value))[0];
      // Where teams do not vote, one team is offered only under its other name: no teams.
      if (select.selectedIndex < 0) select.selectedIndex = 0;
    },
  },
  switch: {
    read: ($field) => $field.find("input").prop("checked"),
    write: ($field, value) => $field.find("input").prop("checked", value),
  },
  // A tick box may stand instead of a number: "No timer", "All words".
  number: {
    read($field) {
      const $instead = $field.find(".instead");
      if ($instead.prop("checked")) return JSON.parse($instead.val());
      const input = $field.find("[type=number]")[0];
      const number = input.value === "" ? ($field.data("last") ?? 20) : input.valueAsNumber;
      return Math.min(Math.max(Math.round(number), Number(input.min)), Number(input.max));
    },
    write($field, value) {
      const $instead = $field.find(".instead");
      const isInstead = $instead.val() === String(value);
      if (!isInstead) $field.data("last", value);
      $field.find("[type=number]").val(isInstead ? "" : value);
      $instead.prop("checked", isInstead);
    },
  },
};

/** Why this person may not change the settings, or "" if they may. */
function lockReason({ state, isHost, isInstructor }) {
  if (!state.locked || isInstructor) return "";
  if (isHost) return t("Locked, because someone was ready.");
  return t("Locked, because someone was ready. The host can unlock them.");
}

/** The games that a mode can play, or none if it plays any. */
function gamesOf(mode) {
  return $(`[name=mode][value="${mode}"]`).attr("data-games")?.match(/\S+/g) ?? [];
}

function isChoice(name, { settings, isHost }) {
  // The host has a button for chat, which works during a match too.
  if (name === "chat") return !isHost;
  return name !== "game" || gamesOf(settings.mode).length !== 1;
}

export async function afterNewWords(room) {
  await suitQuestions(room);
  const { mode, rounds } = room.state?.settings ?? {};
  if (!modes.get(mode).playsWholeList || rounds !== SUGGESTED[mode]?.rounds) return;
  await room.send("settings", { rounds: null });
}

export function settings(room) {
  /** Fields that an update must not overwrite: being typed in, or with a change on its way. */
  const typing = new Set();
  const unanswered = new Map();
  /** How each mode was left, so that a look at another one loses nothing. */
  const leftAs = {};
  let isFirstLook = true;

  function suitNewRoom({ state, settings, isInstructor }) {
    isFirstLook = false;
    const isNew = isInstructor && state.phase === "lobby" && state.players.length === 0;
    const changes = isNew && holdStakesBack(settings);
    if (changes) room.send("settings", changes);
  }

  function draw(view) {
    if (isFirstLook) suitNewRoom(view);
    if (view.state.phase === "playing") return;
    const reason = lockReason(view);
    setText(show($("#settings-lock"), reason).find("span"), reason);
    setText($("#folded-settings"), inAFewWords(view.state, MENTIONED).join(" · "));
    for (const field of $(".setting")) {
      const { setting: name, widget } = field.dataset;
      show($(field), isChoice(name, view) && applies(name, view.settings));
      $(field).find(":input").prop("disabled", Boolean(reason));
      if (typing.has(field) || unanswered.get(field)) continue;
      if (name in OPTIONS) drawOptions($(field).find("select"), OPTIONS[name](view));
      WIDGETS[widget].write($(field), view.settings[name]);
    }
  }

  function switchingTo(mode) {
    const now = room.state.settings;
    const names = new Set(["ask", ...Object.values(SUGGESTED).flatMap(Object.keys)]);
    leftAs[now.mode] = Object.fromEntries([...names].map((name) => [name, now[name]]));
    const games = gamesOf(mode);
    const game = games.length === 0 || games.includes(now.game) ? now.game : games[0];
    // Friends can set words for each other only when they take turns.
    const list = now.wordlist === "players" && { wordlist: OPTIONS.wordlist(viewOf(room))[0][0] };
    const first = room.state.class_room && !modesPlayed.has(mode) && FIRST_ASKED[mode];
    const changes = { ...(leftAs[mode] ?? { ...SUGGESTED[mode], ...first }), ...list, mode, game };
    return { ...changes, ...(!leftAs[mode] && holdStakesBack({ ...now, ...changes })) };
  }

  async function send(name, value) {
    if (name === "mode") return room.send("settings", switchingTo(value));
    if (name === "ask") keepQuestions();
    const deskList = name === "wordlist" && deskLists.get(value);
    const reply = await (deskList ? deskList.use() : room.send("settings", { [name]: value }));
    if (reply.ok && name === "wordlist") await (deskList ? afterNewWords : suitQuestions)(room);
    return reply;
  }

  async function change(field) {
    const { setting: name, widget } = field.dataset;
    typing.delete(field);
    unanswered.set(field, (unanswered.get(field) ?? 0) + 1);
    accepted(await send(name, WIDGETS[widget].read($(field))));
    unanswered.set(field, unanswered.get(field) - 1);
    if (room.state) draw(viewOf(room));
  }

  function step(field, by) {
    const $field = $(field);
    const $instead = $field.find(".instead");
    const wasInstead = $instead.prop("checked");
    $instead.prop("checked", false);
    $field.find("[type=number]").val(WIDGETS.number.read($field) + (wasInstead ? 0 : by));
    WIDGETS.number.write($field, WIDGETS.number.read($field));
    change(field);
  }

  const fieldOf = (event) => event.target.closest(".setting");
  $("#settings")
    .on("input", "[type=number]", (event) => {
      typing.add(fieldOf(event));
      $(fieldOf(event)).find(".instead").prop("checked", false);
    })
    .on("focusout", "[type=number]", (event) => typing.delete(fieldOf(event)))
    .on("change", ".setting", (event) => change(fieldOf(event)))
    .on("click", "[data-step]", (event) =>
      step(fieldOf(event), $(event.currentTarget).data("step")),
    );

  return draw;
}
