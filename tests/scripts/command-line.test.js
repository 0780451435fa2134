import assert from "node:assert/strict";
import { test } from "node:test";
import { parseLine } from "../../static/js/parts/command-line.js";

test("a line without a slash is chat", () => {
  assert.deepEqual(parseLine("good luck"), { command: "chat", fields: { text: "good luck" } });
});

test("a command is read in any case, with the rest of the line as its field", () => {
  assert.deepEqual(parseLine("/GUESS ice cream"), {
    command: "guess",
    fields: { word: "ice cream" },
    isMove: true,
  });
});

test("a mistyped command says how to put it right", () => {
  assert.equal(parseLine("/gues").error, "There is no /gues command. Try /help.");
  assert.equal(parseLine("/skip it").error, "Write it like this: /skip passes your turn.");
});
