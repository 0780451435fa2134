// Turns a line typed in the command box into a command for the server.

import { t } from "../i18n.js";

const COMMANDS = new Map([
  // Translators: /letter, /guess, /skip, /challenge, /ready and /help are typed in English in every language.
  ["letter", { help: t("/letter a plays a letter."), field: "letter", isMove: true }],
  ["guess", { help: t("/guess word tries the whole word."), field: "word", isMove: true }],
  ["skip", { help: t("/skip passes your turn."), isMove: true }],
  [
    "challenge",
    { help: t("/challenge challenges the last letter, where that is allowed."), isMove: true },
  ],
  ["ready", { help: t("/ready says that you are ready to play.") }],
  ["help", { help: t("/help shows this list.") }],
]);

export const HELP = [
  ...[...COMMANDS.values()].map(({ help }) => help),
  t("Anything else is chat."),
];

/** Returns `{command, fields, isMove}`, or `{error}`. */
export function parseLine(line) {
  if (!line.startsWith("/")) return { command: "chat", fields: { text: line } };
  const [, typed, rest] = line.match(/^\/(\S*)\s*(.*)$/s);
  const command = typed.toLowerCase();
  if (!COMMANDS.has(command)) {
    return { error: t("There is no {command} command. Try /help.", { command: `/${typed}` }) };
  }
  const { help, field, isMove } = COMMANDS.get(command);
  if (Boolean(field) !== Boolean(rest)) return { error: t("Write it like this: {help}", { help }) };
  return { command, fields: field ? { [field]: rest } : {}, isMove };
}
