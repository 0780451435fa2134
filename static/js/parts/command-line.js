// Turns a line typed in the command box into a command for the server.

const COMMANDS = new Map([
  ["letter", { usage: "/letter a", does: "plays a letter", field: "letter", isMove: true }],
  ["guess", { usage: "/guess word", does: "tries the whole word", field: "word", isMove: true }],
  ["skip", { usage: "/skip", does: "passes your turn", isMove: true }],
  ["ready", { usage: "/ready", does: "says that you are ready to play" }],
  ["help", { usage: "/help", does: "shows this list" }],
]);

export const HELP = [
  ...[...COMMANDS.values()].map(({ usage, does }) => `${usage} ${does}.`),
  "Anything else is chat.",
];

/** Returns `{command, fields, isMove}`, or `{error}`. */
export function parseLine(line) {
  if (!line.startsWith("/")) return { command: "chat", fields: { text: line } };
  const [, typed, rest] = line.match(/^\/(\S*)\s*(.*)$/s);
  const command = typed.toLowerCase();
  if (!COMMANDS.has(command)) return { error: `There is no /${typed} command. Try /help.` };
  const { usage, field, isMove } = COMMANDS.get(command);
  if (Boolean(field) !== Boolean(rest)) return { error: `Write it like this: ${usage}` };
  return { command, fields: field ? { [field]: rest } : {}, isMove };
}
