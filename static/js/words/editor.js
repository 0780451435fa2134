// The dialog in which the host turns a paste or a file into the room's word list.

import { onSubmit, show, toast } from "../dom.js";
import { count } from "../phrases.js";
import { download } from "./download.js";
import { complain, offerUndo, say } from "./messages.js";
import { Preview } from "./preview.js";
import { keptLists } from "./shelf.js";
import { Source } from "./source.js";

let editor;

export function openWordEditor({ root, useWords }) {
  editor ??= new Editor(root);
  editor.open(useWords);
}

class Editor {
  #dialog = document.getElementById("word-editor");
  #preview = new Preview();
  #shelf = keptLists((list) => this.#reopen(list));
  #source;
  #useWords;
  #sending = false;

  constructor(root) {
    this.#source = new Source(root, (reading, fileName) => this.#showReading(reading, fileName));
    $("#words-swap").on("click", () => this.#swap());
    $("#words-use").on("click", () => this.#use());
    $("#words-download").on("click", () => this.#download());
    onSubmit($("#words-keep"), ({ name }) => this.#keep(name.trim()));
  }

  open(useWords) {
    this.#useWords = useWords;
    say("");
    this.#shelf.draw();
    this.#dialog.showModal();
  }

  #showReading(reading, fileName) {
    const { words, skipped } = reading;
    const leftOut = skipped.length ? `, and left out ${count(skipped.length, "line")}` : "";
    const found = `Found ${count(words.length, "word")}${leftOut}.`;
    this.#replacePreview(reading, words.length ? found : "");
    show($("#words-separator-field"), reading.separator !== "columns");
    if (fileName) $("#words-name").val(fileName.replace(/\.\w+$/, "").slice(0, 60));
  }

  #reopen({ name, words }) {
    this.#source.forget();
    this.#replacePreview({ words, skipped: [], notes: [] }, `Opened “${name}”.`);
    show($("#words-separator-field"), false);
    $("#words-name").val(name);
  }

  #replacePreview(reading, message) {
    const restore = this.#preview.edited && this.#preview.snapshot();
    this.#preview.load(reading);
    if (restore) offerUndo(`${message} Your edits were replaced.`, restore);
    else say(message);
  }

  #swap() {
    // Reading it again can rescue skipped lines, but would lose edits.
    if (this.#source.isPresent && !this.#preview.edited) this.#source.swap();
    else this.#preview.swap();
  }

  #keep(name) {
    const words = this.#preview.checkedWords();
    if (words) this.#shelf.keep(name || "My words", words);
  }

  #download() {
    const words = this.#preview.checkedWords();
    if (words) download($("#words-name").val().trim() || "words", words);
  }

  async #send(words) {
    const reply = await this.#useWords(words);
    if (!reply.ok) return complain(reply.message);
    this.#dialog.close();
    toast(`The room now has your ${count(words.length, "word")}.`, "good");
  }

  async #use() {
    if (this.#sending) return;
    this.#sending = true;
    try {
      // The click may come straight after the paste, before there is a preview.
      const words = (await this.#source.settled()) && this.#preview.checkedWords();
      if (words) await this.#send(words);
    } finally {
      this.#sending = false;
    }
  }
}
