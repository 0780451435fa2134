// The host's controls. A student's page never fetches this folder.

import { root } from "../api.js";
import { accepted, copyText, loadStyles, onSubmit, setText, show, toast } from "../dom.js";
import { listOf, t, tn } from "../i18n.js";
import { joinLink } from "../parts/invite.js";
import { botName } from "../parts/names.js";
import { thisComputer } from "../parts/this-computer.js";
import { reportLead } from "../report/room.js";
import { deskChoices } from "./desk-choices.js";
import { fallbacks } from "./fallbacks.js";
import { knocks } from "./knocks.js";
import { playerTools } from "./players.js";
import { reach } from "./reach.js";
import { afterNewWords } from "./settings.js";

const MOST_VOTERS_NAMED = 12;
const ASK_FOR_VOTERS_EVERY_MS = 700;

function didNotLoad() {
  toast(t("Part of this page did not load. Reload it, and try again."));
}

function editWords(room) {
  async function useWords(words, about) {
    const reply = await room.post("words", { words, ...about });
    if (reply.ok) await afterNewWords(room);
    return reply;
  }
  Promise.all([import("../words/editor.js"), loadStyles("word-editor")]).then(
    ([{ openWordEditor }]) => openWordEditor({ root, useWords, room }),
    didNotLoad,
  );
}

/** The secret is in the fragment, which no server logs, and it is never put on the screen. */
async function copyHostLink(room) {
  if (await copyText(`${joinLink()}#host=${room.token}`)) {
    toast(
      t("Copied. Whoever opens that link takes over the controls, so keep it private."),
      "good",
    );
  } else {
    toast(t("This browser would not copy the link."));
  }
}

function buttons(room) {
  const send = async (command, fields) => accepted(await room.send(command, fields));

  onSubmit($(".add-bot"), ({ level }) => send("add_bot", { level, name: botName(level) }));
  $("#door").on("click", () => send("door", { open: !room.state.door_open }));
  $("#switch-chat").on("click", () => send("settings", { chat: !room.state.settings.chat }));
  $("#own-words").on("click", () => editWords(room));
  $("#host-link").on("click", () => copyHostLink(room));
  $(document)
    .on("click", "[data-report]", () => {
      import("../report/dialog.js").then(({ openReport }) => openReport(room), didNotLoad);
    })
    .on("click", "[data-replay]", async ({ detail: clicks }) => {
      if (clicks > 1 || !(await send("replay"))) return;
      for (const dialog of $("dialog[open]")) dialog.close();
      send("start", { force: true });
    });
  thisComputer(() => room.redraw());
}

function nameVoters(names) {
  if (names.length > MOST_VOTERS_NAMED) {
    return tn("{count} player has yet to vote.", "{count} players have yet to vote.", names.length);
  }
  return names.length ? t("Yet to vote: {names}", { names: listOf(names) }) : "";
}

/** The state only counts the votes, so the host's page asks whose are missing. */
function yetToVote(room) {
  const $note = $("#yet-to-vote");
  let wanted = null;
  let shown = null;
  let asking = false;

  async function ask() {
    asking = true;
    while (wanted && wanted !== shown) {
      shown = wanted;
      const { waiting = [] } = await room.send("voters");
      const late = room.state?.players.filter(({ client_id }) => waiting.includes(client_id)) ?? [];
      const text = wanted ? nameVoters(late.map(({ name }) => name)) : "";
      setText(show($note, text), text);
      await new Promise((resolve) => setTimeout(resolve, ASK_FOR_VOTERS_EVERY_MS));
    }
    asking = false;
  }

  return ({ isHost, match, turn, state }) => {
    const isVote = isHost && turn?.team;
    const names = state.players.map(({ name }) => name);
    wanted = isVote ? JSON.stringify([turn.id, match.voted, match.voters, names]) : null;
    if (wanted) return asking || ask();
    shown = null;
    show($note, false);
  };
}

export const CONTROLS = [
  buttons,
  deskChoices,
  playerTools,
  knocks,
  fallbacks,
  reach,
  yetToVote,
  reportLead,
];
