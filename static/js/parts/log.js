// The log and chat, and the box under it that takes commands.

import { appendToLog, fill, fromTemplate, onSubmit } from "../dom.js";
import { say, t } from "../i18n.js";
import { viewOf } from "../view.js";
import { HELP, parseLine } from "./command-line.js";
import { sendMove } from "./moves.js";

const MOST_LINES = 200;
// The banner and the scoreboard already show these.
const UNLOGGED = ["turn_start", "points", "scoreboard"];

function word($row, names) {
  const line = $row.data("line");
  const why = say({ phrase: line.why_phrase, message: line.why }, names);
  return fill($row, { message: say(line, names), why });
}

function write(lines, names) {
  const rows = lines.map((line) => {
    const $row = word(fromTemplate("log-row").data("line", line), names);
    return $row.attr({ "data-type": line.type, "data-correct": String(line.correct) });
  });
  appendToLog($("#log"), rows, MOST_LINES);
}

/** A new match starts a clean log, since the old one holds the answers to a replay. */
function writePayloads(payloads, names) {
  const start = payloads.findLastIndex(({ type }) => type === "match_start");
  if (start >= 0) $("#log").empty();
  const lines = payloads.slice(Math.max(start, 0)).filter(({ type }) => !UNLOGGED.includes(type));
  write(lines, names);
}

/** Lines for this page alone. They answer something typed, so they are also read out. */
function answer(type, messages) {
  write(messages.map((message) => ({ type, message })));
  $("#announcer").text(messages.join(" "));
}

/** A typed letter is the same move as its key, which a game may add to. */
function moveOf(room, command, fields) {
  const view = room.state && viewOf(room);
  const isKey = command === "letter" && view?.match;
  return (isKey && view.game.keyMove(fields.letter, view)) || [command, fields];
}

async function run(room, line) {
  const { command, fields, isMove, error } = parseLine(line);
  // Chat comes back from the server like anyone else's.
  if (command !== "chat") write([{ type: "echo", message: line }]);
  if (command === "help") {
    answer("help", HELP);
    return true;
  }
  const send = () =>
    isMove ? sendMove(room, ...moveOf(room, command, fields)) : room.send(command, fields);
  const reply = error ? { ok: false, message: error } : await send();
  if (!reply.ok) answer("refusal", [say(reply)]);
  return reply.ok;
}

export function log(room) {
  const $log = $("#log");
  const $box = $("#command");

  room.on("entered", ({ payloads = [] }) => {
    $log.empty();
    writePayloads(payloads);
  });
  room.on("payloads", (payloads) => writePayloads(payloads, room.names));
  room.on("renamed", () => {
    for (const row of $log.children()) word($(row), room.names);
  });

  onSubmit($("#command-box"), async () => {
    const line = $box.val().trim();
    if (!line) return;
    $box.val("");
    $log.parent().scrollTop(0);
    // A refused line goes back in the box, selected, to be mended or typed over.
    if (!(await run(room, line)) && !$box.val()) $box.val(line).trigger("select");
  });

  return ({ settings }) => {
    $box.attr(
      "placeholder",
      settings.chat ? t("Chat, or type /help") : t("Chat is off. Type /help"),
    );
  };
}
