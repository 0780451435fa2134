// The log and chat, and the box under it that takes commands.

import { appendToLog, fill, fromTemplate, onSubmit } from "../dom.js";
import { HELP, parseLine } from "./command-line.js";
import { sendMove } from "./moves.js";

const MOST_LINES = 200;
// The banner and the scoreboard already show these.
const UNLOGGED = ["turn_start", "points", "scoreboard"];

function write(lines) {
  const rows = lines.map(({ type, message, why, correct }) => {
    const $row = fill(fromTemplate("log-row"), { message, why });
    return $row.attr({ "data-type": type, "data-correct": String(correct) });
  });
  appendToLog($("#log"), rows, MOST_LINES);
}

function writePayloads(payloads) {
  write(payloads.filter(({ type }) => !UNLOGGED.includes(type)));
}

/** Lines for this page alone. They answer something typed, so they are also read out. */
function answer(type, messages) {
  write(messages.map((message) => ({ type, message })));
  $("#announcer").text(messages.join(" "));
}

async function run(room, line) {
  const { command, fields, isMove, error } = parseLine(line);
  // Chat comes back from the server like anyone else's.
  if (command !== "chat") write([{ type: "echo", message: line }]);
  if (command === "help") {
    answer("help", HELP);
    return true;
  }
  const send = () => (isMove ? sendMove(room, command, fields) : room.send(command, fields));
  const reply = error ? { ok: false, message: error } : await send();
  if (!reply.ok) answer("refusal", [reply.message]);
  return reply.ok;
}

export function log(room) {
  const $log = $("#log");
  const $box = $("#command");

  room.on("entered", ({ payloads = [] }) => {
    $log.empty();
    writePayloads(payloads);
  });
  room.on("payloads", writePayloads);

  onSubmit($("#command-box"), async () => {
    const line = $box.val().trim();
    if (!line) return;
    $box.val("");
    $log.parent().scrollTop(0);
    // A refused line goes back in the box, selected, to be mended or typed over.
    if (!(await run(room, line)) && !$box.val()) $box.val(line).trigger("select");
  });

  return ({ settings }) => {
    $box.attr("placeholder", settings.chat ? "Chat, or type /help" : "Chat is off. Type /help");
  };
}
