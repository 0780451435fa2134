import assert from "node:assert/strict";
import { test } from "node:test";
import { matchFiles } from "../../static/js/words/media-files.js";
import { SAMPLE_RATE, trimmed } from "../../static/js/words/wav.js";

function wordsFor(names, words) {
  const files = names.map((name) => ({ name, type: "" }));
  const rows = words.map((text) => ({ word: text.split("=")[0], clue: text.split("=")[1] ?? "" }));
  const { matched } = matchFiles(files, rows);
  return files.map((each) => matched.find(({ file }) => file === each)?.rows[0].word ?? null);
}

test("a file finds its word however computers and people write the name", () => {
  const names = ["Ice_Cream.JPG", "chat.png", "chat.mp3", "03 eleve.png", "bru\u0308cke.png"];
  const words = ["ice cream", "le chat", "l'élève", "die Brücke", "le chien=dog"];
  assert.deepEqual(wordsFor([...names, "dog.png"], words), [
    ...["ice cream", "le chat", "le chat", "l'élève", "die Brücke", "le chien"],
  ]);
});

test("a file that could be for two words is for the nearer, or for neither", () => {
  assert.deepEqual(wordsFor(["papá.png", "papa.png"], ["papa", "papá"]), ["papá", "papa"]);
  assert.deepEqual(wordsFor(["bank.png"], ["bank=river", "bank=money"]), [null]);
  assert.deepEqual(wordsFor(["cat.png"], ["cat", "the cat", "fat cat"]), ["cat"]);
});

test("a take loses its silence and its key presses, and silence alone is nothing", () => {
  const take = new Float32Array(3 * SAMPLE_RATE).fill(0.001);
  take.fill(0.9, 0, SAMPLE_RATE / 20).fill(0.9, -SAMPLE_RATE / 20);
  assert.equal(trimmed(take).length, 0);
  take.fill(0.3, SAMPLE_RATE, 1.5 * SAMPLE_RATE);
  assert.equal(trimmed(take).length / SAMPLE_RATE, 0.8);
});
