import assert from "node:assert/strict";
import { test } from "node:test";
import { twoOrders, weakWords } from "../../static/js/paper/choosing.js";

test("the two orders of a test have every word, and none at the same number", () => {
  for (const length of [2, 3, 10, 100]) {
    const words = Array.from({ length }, (_, at) => ({ word: `word ${at}` }));
    const [first, second] = twoOrders(words);
    assert.deepEqual([new Set(first), new Set(second)], [new Set(words), new Set(words)]);
    assert.ok(first.every((word, at) => word !== second[at]));
    assert.deepEqual(twoOrders([...words].reverse()), [first, second]);
  }
});

test("a word that is read aloud has one number in both orders", () => {
  const words = [..."abcdefghi"].map((word, at) => ({ word, cue: at % 3 ? "a clue" : null }));
  const [first, second] = twoOrders(words, ({ cue }) => !cue);
  assert.deepEqual(new Set(second), new Set(words));
  const unmoved = first.filter((word, at) => word === second[at]).map(({ word }) => word);
  assert.deepEqual(unmoved.sort(), ["a", "d", "g"]);
});

test("a student's sheet has what they miss, whatever the report calls it", () => {
  const words = [
    { word: "bank", clue: "river" },
    { word: "bank", clue: "money", id: "bank (2)" },
    { word: "their", clue: null, id: "thier" },
    { word: "constructor", clue: null },
  ];
  const headings = { bank: "money", "bank (2)": "river", thier: null, constructor: null };
  const student = (name, ...results) => ({
    name,
    attempts: Object.fromEntries(results.map((last, at) => [Object.keys(headings)[at], { last }])),
  });
  const students = [
    student("Ana", "helped", "knew", "missed"),
    student("Ben", "knew", "knew", "knew"),
    student("Cy", "knew", "knew", "knew", "knew"),
  ];
  const rows = Object.entries(headings).map(([word, clue]) => ({ word, clue }));
  assert.deepEqual(weakWords(words, { words: rows, students }), [
    { name: "Ana", words: [words[2], words[1]] },
    { name: "Ben", words: [words[3]] },
    { name: "Cy", words: [] },
  ]);
});
