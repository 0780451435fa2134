import assert from "node:assert/strict";
import { test } from "node:test";

import { figuresOf, needingHelp } from "../../static/js/report/figures.js";

const cell = (first, last, more) => ({ first, last, tries: 2, wrong: [], ...more });
const words = [{ word: "lit" }, { word: "mur" }];

test("a share is headed by the try that it counts", () => {
  const students = [{ name: "Ana", attempts: { lit: cell("missed", "knew") } }];
  const headed = (basis) => {
    const { labels, total } = figuresOf({ words, students }, basis);
    return [labels.share, total.share];
  };
  assert.deepEqual(headed("first"), ["Known at the first try", 0]);
  assert.deepEqual(headed("last"), ["Known now", 1]);
});

test("letters alone never put a student among those who need help", () => {
  const letters = cell("missed", "missed", { only: "letters" });
  const students = [
    { name: "Ana", attempts: { lit: letters } },
    { name: "Ben", attempts: { lit: letters, mur: cell("knew", "knew") } },
    { name: "Cy", attempts: { lit: letters, mur: cell("helped", "helped") } },
  ];
  const behind = needingHelp(figuresOf({ words, students }, "first"));
  assert.deepEqual(
    behind.map(({ name, tried }) => [name, tried]),
    [["Cy", 1]],
  );
});
