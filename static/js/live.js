// Keeps a page in step with its room. Each part is a function of the connection, which sets up
// its own handlers and may return a function that draws it from the view.

import { root } from "./api.js";
import { loadStyles, setText } from "./dom.js";
import { focusNewScreen, keepingFocus } from "./focus.js";
import { language, t, tn } from "./i18n.js";
import { mendMissingPart } from "./missing-part.js";
import { showEach, switchTo } from "./screen.js";
import { flagsOf, textsOf, viewOf } from "./view.js";

const TITLE = document.title;

/** The names of the parts that were fetched on demand. Each is also a flag. */
const fetched = new Set();

/** The flags of the pages around the match. Those of the match are in view.js. */
function pageFlags({ state, settings, me, isHost, traits }) {
  const isStudent = state.class_room && me !== null;
  const isBetween = state.phase === "lobby" || state.phase === "results";
  return {
    ...Object.fromEntries([...fetched].map((name) => [name, true])),
    [`chosen-${settings.mode}`]: true,
    student: isStudent && !isHost,
    // A class needs neither the log nor the payloads, but for its instructor to follow a match.
    quiet: state.class_room && !settings.chat && !(isHost && state.phase === "playing"),
    voting: traits.sharesOneBoard && settings.teams > 0,
    young: state.young,
    homework: traits.isHomework,
    "team-lists": isBetween && hasTeamLists(state),
    "someone-away": state.players.some((player) => !player.connected),
    "alone-in-room": state.players.every((player) => player === me),
  };
}

export function hasTeamLists({ settings, players }) {
  return settings.teams > 1 && players.some((player) => player.team !== null);
}

function pageTexts({ state, me, isInstructor, chosen }) {
  const greeting = me ? t("You’re in, {name}!", { name: me.name }) : t("Lobby");
  return {
    ...chosen.labels,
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
  showEach("data-for-game", ([key]) => key === (view.match ? view.boardKey : view.settings.game));
  for (const [name, text] of Object.entries({ ...textsOf(view), ...pageTexts(view) })) {
    setText($(`[data-text="${name}"]`), text);
  }
  document.title = view.awaited ? `${t("Your turn!")} · ${TITLE}` : TITLE;
  // Homework keeps the PIN in sight, beside the board.
  const isAlone = flags.student && flags.quiet && flags["own-board"];
  $("html")
    .toggleClass("is-instructor", view.isInstructor)
    .toggleClass("is-student", flags.student)
    .toggleClass("is-undisturbed", Boolean(isAlone && !flags.homework))
    .toggleClass("is-young", view.state.young)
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
        return mendMissingPart();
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

/** The markup of a part that is fetched on demand. */
export async function fetchMarkup(name) {
  const headers = { "Accept-Language": language };
  const response = await fetch(`${root}/parts/${name}`, { headers });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

async function loadYoung() {
  const [{ young }] = await Promise.all([import("./parts/young.js"), loadStyles("young")]);
  return [young];
}

export function keepLive(room, own) {
  const parts = [...own, onDemand("for-the-young", ({ state }) => state.young, loadYoung)];
  const drawers = [drawBindings, ...parts.map((part) => part(room))].filter(Boolean);

  room.on("change", () => {
    const view = viewOf(room, fetched);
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
  room.open();
}
