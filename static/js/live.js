// Keeps a page in step with its room. Each part is a function of the connection, which sets up
// its own handlers and may return a function that draws it from the view.

import { setText, show, toast } from "./dom.js";
import { focusNewScreen, keepingFocus } from "./focus.js";
import { t, tn } from "./i18n.js";
import { flagsOf, textsOf, viewOf } from "./view.js";

const $room = $("main");
const TITLE = document.title;

/** The names of the parts that were fetched on demand. Each is also a flag. */
const fetched = new Set();

export const roomCode = $room.attr("data-code");

function showEach(attribute, isShown) {
  for (const element of $(`[${attribute}]`)) {
    show($(element), isShown(element.getAttribute(attribute).split(" ")));
  }
}

function switchTo(screen) {
  const isNew = $room.attr("data-showing") !== screen;
  $room.attr("data-showing", screen);
  showEach("data-screen", (screens) => screens.includes(screen));
  $("html").addClass("is-live");
  return isNew;
}

/** Show one of the screens that are no phase of the room: "join" or "notice". */
export function showScreen(screen) {
  for (const dialog of $("dialog[open]")) dialog.close();
  switchTo(screen);
  focusNewScreen();
}

/** The flags of the pages around the match. Those of the match are in view.js. */
function pageFlags({ state, settings, me, isHost }) {
  const { mode } = settings;
  const isStudent = state.class_room && me !== null;
  const isBetween = state.phase === "lobby" || state.phase === "results";
  return {
    ...Object.fromEntries([...fetched].map((name) => [name, true])),
    [`chosen-${mode}`]: true,
    student: isStudent && !isHost,
    // A class needs neither the log nor the payloads, but for its instructor to follow a match.
    quiet: state.class_room && !settings.chat && !(isHost && state.phase === "playing"),
    voting: mode === "turns" && settings.teams > 0,
    "own-boards": mode === "race" || mode === "practice",
    "team-lists": isBetween && hasTeamLists(state),
    "someone-away": state.players.some((player) => !player.connected),
    "alone-in-room": state.players.every((player) => player === me),
  };
}

export function hasTeamLists({ settings, players }) {
  return settings.teams > 1 && players.some((player) => player.team !== null);
}

function pageTexts({ state, me, isInstructor }) {
  const greeting = me ? t("You’re in, {name}!", { name: me.name }) : t("Lobby");
  return {
    greeting: isInstructor ? t("Your class can join now") : greeting,
    headcount: state.players.length,
    players: tn("{count} player", "{count} players", state.players.length),
    replay: tn(
      "The next match replays {count} missed word.",
      "The next match replays {count} missed words.",
      state.replay,
    ),
    "to-replay": tn("Replay {count} word", "Replay {count} words", state.report?.to_replay ?? 0),
    "not-me": me && t("I am not {name}", { name: me.name }),
  };
}

function drawBindings(view) {
  const flags = { ...flagsOf(view), ...pageFlags(view) };
  const holds = (flag) => (flag.startsWith("!") ? !flags[flag.slice(1)] : flags[flag]);
  showEach("data-when", (needed) => needed.every(holds));
  showEach("data-for-game", ([key]) => key === view.settings.game);
  for (const [name, text] of Object.entries({ ...textsOf(view), ...pageTexts(view) })) {
    setText($(`[data-text="${name}"]`), text);
  }
  document.title = view.awaited ? `${t("Your turn!")} · ${TITLE}` : TITLE;
  $("html")
    .toggleClass("is-instructor", view.isInstructor)
    .toggleClass("is-student", flags.student)
    .toggleClass("is-quiet", flags.quiet);
}

/** Parts that only some people need. `load` resolves to them, the first time that they do. */
export function onDemand(name, isNeeded, load) {
  return (room) => {
    let drawers = null;

    async function fetchParts() {
      drawers = [];
      try {
        drawers = (await load()).map((part) => part(room)).filter(Boolean);
      } catch {
        return toast(t("Part of this page did not load. Reload it, and try again."));
      }
      fetched.add(name);
      room.redraw();
    }

    return (view) => {
      if (drawers === null && isNeeded(view)) fetchParts();
      for (const draw of drawers ?? []) draw(view);
    };
  };
}

export function keepLive(room, parts) {
  const drawers = [drawBindings, ...parts.map((part) => part(room))].filter(Boolean);

  room.on("change", () => {
    const view = viewOf(room);
    let isNew = false;
    keepingFocus(() => {
      isNew = switchTo(view.state.phase);
      for (const draw of drawers) draw(view);
    });
    if (isNew) {
      focusNewScreen();
      scrollTo({ top: 0, behavior: "instant" });
    }
  });

  room.on("trouble", (message) => {
    setText($("#connection"), message);
    $("html").toggleClass("is-offline", Boolean(message));
  });
}
