// Lists that the host has named and kept in this browser.

import { drawList, fill, show } from "../dom.js";
import { count } from "../phrases.js";
import { complain, offerUndo, say } from "./messages.js";

// A key for each list, so that two tabs never overwrite each other's, and one damaged list is alone.
const PREFIX = "wordroom.list.";
const NO_ROOM =
  "This browser has no room for the list, or does not allow keeping it. " +
  "Delete a kept list, or download this one.";

function storedWords(name) {
  try {
    const words = JSON.parse(localStorage.getItem(PREFIX + name));
    return words.every(({ word }) => typeof word === "string") ? words : null;
  } catch {
    return null;
  }
}

function storedNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

function draw() {
  const lists = storedNames()
    .sort(new Intl.Collator(undefined, { numeric: true }).compare)
    .map((name) => ({ name, words: storedWords(name) }))
    .filter(({ words }) => words);
  show($("#words-shelf"), lists.length > 0);
  drawList($("#words-kept"), lists, {
    template: "words-kept-list",
    key: ({ name }) => name,
    draw($list, { name, words }) {
      fill($list, { name, size: count(words.length, "word") });
      $list.find(".delete").attr("aria-label", `Delete the list ${name}`);
    },
  });
}

function store(name, words) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(words));
  } catch {
    complain(NO_ROOM);
    return false;
  }
  draw();
  return true;
}

function keep(name, words) {
  const earlier = storedWords(name);
  if (!store(name, words)) return;
  if (earlier) offerUndo(`Replaced the kept list “${name}”.`, () => store(name, earlier));
  else say(`Kept “${name}” in this browser.`);
}

function discard(name) {
  const words = storedWords(name);
  localStorage.removeItem(PREFIX + name);
  draw();
  offerUndo(`Deleted the list “${name}”.`, () => store(name, words));
  $("#words-undo").trigger("focus");
}

export function keptLists(onOpen) {
  const nameOf = ({ target }) => target.closest("[data-key]").dataset.key;
  $("#words-kept")
    .on("click", ".delete", (event) => discard(nameOf(event)))
    .on("click", ".open", (event) => {
      const name = nameOf(event);
      const words = storedWords(name);
      if (words) onOpen({ name, words });
      else draw(); // Another tab has deleted it.
    });
  return { draw, keep };
}
