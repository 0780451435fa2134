// The draft on screen: every change goes through `change`, which draws it and can undo it.

import { setText, show } from "../dom.js";
import { language, say, t, tn } from "../i18n.js";
import { playRecording } from "../parts/media.js";
import { attachFile, attachFiles, pictureDialog } from "./attaching.js";
import * as drafts from "./draft.js";
import { droppedFiles, fieldFor } from "./media-files.js";
import { Recorder } from "./recorder.js";
import { describeSlip, Rows } from "./rows.js";
import { copyOf, drawChoices, onChoice, onFile, parse } from "./source.js";

const TYPING_PAUSE_MS = 500;
const MOST_UNDOS = 100;
const LONGEST_TITLE = 100;

export function tell(status, error = "") {
  setText($("#words-status"), status);
  setText($("#words-error"), error);
  show($("#words-conflict"), false);
}

export const complain = (message) => tell("", message);

const bodyOf = ({ file, text }) => file?.body ?? text;
const sourceOf = (draft) => ({ body: bodyOf(draft), choices: draft.choices });
const isFrom = (source, draft) =>
  source?.body === bodyOf(draft) && source.choices === draft.choices;

export class Workbench {
  draft = drafts.BLANK;
  /** Whether a pasted list joins an opened one, as it does when that is what one came to edit. */
  alwaysAdds = false;
  #undos = [];
  #burst = null;
  #typingTimer;
  #rows = new Rows({
    onType: (row, field, value) => {
      this.change(drafts.withEdit(this.draft, row, field, value), "", `${row.key} ${field}`);
    },
    onDelete: (row) => {
      const said = row.word ? t("Deleted “{word}”.", { word: row.word }) : t("Deleted the row.");
      this.change(drafts.without(this.draft, row), said);
      if (!document.activeElement.closest("#words-rows")) $("#words-undo").trigger("focus");
    },
    onUnit: (row, title) => this.change(drafts.withUnitFrom(this.draft, row, title)),
    onPicture: (row) => this.#choosePicture(row),
    onSound: (row) => {
      this.#recorder.open(row);
      playRecording(row.audio);
    },
    onPutBack: ({ entry }) => this.#add(entry, t("Added “{word}”.", { word: entry.word })),
  });
  /** The list, as those who give its words pictures and recordings see it. */
  #list = {
    tell,
    rows: () => drafts.rowsOf(this.draft).rows,
    add: (words) => this.change({ ...this.draft, added: words.map((word) => ({ word })) }),
    set: (asked, field, value, burst) => {
      // The list may have changed while a file was on its way.
      const rows = this.#list.rows();
      const alike = rows.filter(({ word }) => word === asked.word);
      const isSame = ({ key }) => key === asked.key;
      const row = alike.find(isSame) ?? alike[0] ?? rows.find(isSame);
      if (row) this.change(drafts.withEdit(this.draft, row, field, value), "", burst);
    },
  };
  #choosePicture = pictureDialog(this.#list);
  #recorder = new Recorder(this.#list);

  constructor() {
    nameLanguages();
    $("#words-text").on("input", ({ target, originalEvent }) => {
      this.#type(target.value, /^insertFrom(Paste|Drop)/.test(originalEvent?.inputType));
    });
    onFile((file) => this.#takeFile(file));
    this.#listenForFiles();
    $("#words-record").on("click", () => this.#recorder.open());
    $("#words-marking").on("change", ({ target: { name, value } }) => {
      this.change({ ...this.draft, marking: { ...this.draft.marking, [name]: value } });
    });
    onChoice((choose) => this.#choose(choose(this.draft)));
    $("#words-adding").on("change", ({ target }) => {
      this.change(drafts.withAdding(this.draft, target.checked));
    });
    $("#words-name").on("input", ({ target }) => {
      this.change({ ...this.draft, title: target.value }, "", "title");
    });
    $("#words-language").on("change", ({ target }) => {
      this.change({ ...this.draft, language: target.value || null });
    });
    $("#words-add").on("click", () =>
      this.#add({ word: "", unit: this.#list.rows().at(-1)?.unit }),
    );
    $("#words-swap").on("click", () => this.#swap());
    $("#words-undo").on("click", () => this.#undo());
  }

  #listenForFiles() {
    const $dialog = $("#word-editor");
    $("#words-pictures").on("click", () => $("#words-media-files")[0].click());
    $("#words-media-files").on("change", ({ target }) => {
      attachFiles(this.#list, [...target.files]);
      target.value = "";
    });
    $dialog.on("dragover dragleave drop", async ({ type, target, originalEvent: event }) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      $dialog.toggleClass("dropping", type === "dragover");
      if (type === "drop") this.#takeFiles(await droppedFiles(event.dataTransfer), target);
    });
    $dialog.on("paste", ({ target, originalEvent: event }) => {
      const [file] = event.clipboardData.files;
      // Excel and Word copy a picture of the text along with it.
      const isText = !["", file?.name].includes(event.clipboardData.getData("text/plain"));
      if (!file || isText || !fieldFor(file)) return;
      event.preventDefault();
      if (this.#rows.at(target)) this.#takeFiles([file], target);
      else complain(t("Put the cursor in a word below, and paste its picture there."));
    });
  }

  async #takeFiles(files, target) {
    const row = this.#rows.at(target);
    if (files.length === 1 && !fieldFor(files[0])) return this.#takeFile(await copyOf(files[0]));
    if (files.length === 1 && row) return attachFile(this.#list, row, files[0]);
    return attachFiles(this.#list, files);
  }

  /** Show another list, which Undo cannot leave. */
  startAfresh(draft) {
    clearTimeout(this.#typingTimer);
    [this.#undos, this.#burst] = [[], null];
    show($("#words-undo"), false);
    this.show(draft);
    this.#rows.turnTo(0);
  }

  /** Changes of one `burst`, such as the letters typed into one field, are undone together. */
  change(draft, status = "", burst = null) {
    const before = this.draft;
    if (!burst || burst !== this.#burst) this.offerUndo(() => this.show(before));
    this.#burst = burst;
    tell(status);
    this.show(draft);
  }

  /** `undo` may resolve to a refusal. */
  offerUndo(undo) {
    this.#undos = [...this.#undos.slice(-MOST_UNDOS), undo];
    this.#burst = null;
    show($("#words-undo"), true);
  }

  show(draft) {
    const before = this.draft;
    this.draft = draft;
    const { opened, reading, text, file, title } = draft;
    if ($("#words-text").val() !== text) $("#words-text").val(text);
    if ($("#words-name").val() !== title) $("#words-name").val(title);
    drawLanguage(drafts.languageOf(draft), draft.language === undefined);
    drawSource(draft);
    for (const select of $("#words-marking select")) {
      select.value = draft.marking[select.name] ?? "nearly";
    }
    show($("#words-saves-too"), !this.alwaysAdds && draft.kept?.title === title.trim());
    if (reading !== before.reading || draft.choices !== before.choices) {
      drawChoices(draft, { isNew: before.reading === drafts.NOTHING_READ || file !== before.file });
    }
    this.#rows.draw(draft);
    const hasPreview = Boolean(
      this.#rows.length || opened || reading.table.rows.length || reading.sheets.length,
    );
    show($("#words-preview, #words-keep"), hasPreview);
    show($("#words-empty"), !hasPreview);
    const count = this.#rows.length;
    setText(
      $("#words-use"),
      count ? tn("Use this {count} word", "Use these {count} words", count) : t("Use these words"),
    );
  }

  /** The list, or null after showing what to mend. */
  async checkedWords() {
    // The press may come straight after the paste, before there is a preview.
    if (!(await this.read())) return null;
    const words = drafts.entriesOf(this.draft);
    const [slip] = drafts.slipsIn(drafts.rowsOf(this.draft).rows);
    if (slip) {
      complain(describeSlip(...slip));
      this.#rows.focus(slip[0]);
    } else if (words.length === 0) {
      complain(t("Paste some words, or choose a file."));
      $("#words-text").trigger("focus");
    } else return words;
    return null;
  }

  /** Say why the list was refused, at the word that is to blame if there is one. */
  showRefusal(reply) {
    complain(reply.error === "cancelled" ? "" : say(reply));
    const position = reply.field?.match(/^words\[(\d+)\]/)?.[1];
    if (position === undefined) return;
    const { word } = drafts.entriesOf(this.draft)[position] ?? {};
    this.#rows.focus(drafts.rowsOf(this.draft).rows.findIndex((row) => row.word.trim() === word));
  }

  async #undo() {
    const undo = this.#undos.pop();
    this.#burst = null;
    if (this.#undos.length === 0) $("#words-text").trigger("focus");
    show($("#words-undo"), this.#undos.length > 0);
    const reply = await undo();
    if (reply?.ok === false) {
      this.offerUndo(undo);
      return complain(say(reply));
    }
    tell(t("Undone."));
    this.read();
  }

  #type(text, pasted) {
    const { draft, alwaysAdds } = this;
    const next = drafts.withText(draft, text, alwaysAdds);
    const startsAfresh = next.reading !== draft.reading;
    this.change(next, "", pasted || startsAfresh ? null : "text");
    clearTimeout(this.#typingTimer);
    this.#typingTimer = setTimeout(() => this.read(), pasted ? 0 : TYPING_PAUSE_MS);
  }

  /** A file that no choice could mend changes nothing. */
  async #takeFile(file) {
    if (!file.body) {
      return complain(t("“{name}” could not be opened.", { name: file.name }));
    }
    tell(t("Reading…"));
    const reply = await parse(file.body, {});
    if (!reply.ok && !reply.table?.rows.length && !reply.sheets?.length)
      return complain(say(reply));
    const next = drafts.withSource(this.draft, { file }, this.alwaysAdds);
    const title = next.title || file.name.replace(/\.\w+$/, "").slice(0, LONGEST_TITLE);
    this.change({ ...next, title });
    this.#showReading(reply, sourceOf(this.draft));
  }

  #choose(choices) {
    this.change({ ...this.draft, choices });
    this.read();
  }

  /** Have the text or file read, unless it has been. Resolves to whether it could be. */
  async read() {
    clearTimeout(this.#typingTimer);
    while (!isFrom(this.draft.readFrom, this.draft) && bodyOf(this.draft) !== "") {
      const source = sourceOf(this.draft);
      tell(t("Reading…"));
      const reply = await parse(source.body, source.choices);
      if (!isFrom(source, this.draft)) continue;
      if (reply.field in source.choices) {
        const { [reply.field]: _noLongerFits, ...choices } = source.choices;
        this.show({ ...this.draft, choices });
      } else if (reply.chosen) this.#showReading(reply, source);
      else return complain(say(reply));
    }
    if (this.draft.reading.ok === false) return complain(say(this.draft.reading));
    return true;
  }

  #showReading(reply, readFrom) {
    const reading = { ...drafts.NOTHING_READ, ...reply };
    const isReread = readFrom.body === this.draft.readFrom?.body;
    const draft = isReread ? drafts.reread(this.draft, reading) : { ...this.draft, reading };
    this.show({ ...draft, readFrom });
    if (!reply.ok) return complain(say(reply));
    const count = reply.words.length;
    const found = reply.remarks.some(({ unsure }) => unsure)
      ? tn(
          "Found {count} word. Please check how it was read.",
          "Found {count} words. Please check how they were read.",
          count,
        )
      : tn("Found {count} word.", "Found {count} words.", count);
    const lost = reply.skipped.filter(({ entry }) => !entry).length;
    const leftOut = tn("{count} line was left out.", "{count} lines were left out.", lost);
    tell(lost ? `${found} ${leftOut}` : found);
  }

  #add(entry, status) {
    this.change({ ...this.draft, added: [...this.draft.added, entry] }, status);
    this.#rows.focus(this.#rows.length - 1);
  }

  #swap() {
    const { adding, added, edits, choices } = this.draft;
    const isAsRead = !adding && added.length === 0 && Object.keys(edits).length === 0;
    // Reading it again can rescue lines that were left out.
    if (isAsRead && this.draft.reading.chosen.clue_column !== 0)
      this.#choose({ ...choices, swap: !choices.swap });
    else this.change(drafts.swapped(this.draft), t("Swapped each word that has a clue."));
  }
}

function drawSource({ opened, adding, text, file }) {
  const title = opened?.title || t("Own list");
  const label = adding ? t("Add words to “{title}”", { title }) : t("Paste or type your list");
  setText($("#words-text-label"), label);
  setText($("#words-file-name"), file?.name ?? t("or drop it here"));
  show($("#words-adding-field"), opened && (text.trim() || file || !adding));
  setText($("#words-adding-field span"), t("Add these to “{title}”", { title }));
  $("#words-adding").prop("checked", adding);
}

function languageOption(tag) {
  return new Option(new Intl.DisplayNames(language, { type: "language" }).of(tag), tag);
}

function nameLanguages() {
  const options = $("#words-language").data("tags").split(" ").map(languageOption);
  $("#words-language").append(options.sort((a, b) => a.text.localeCompare(b.text, language)));
}

function drawLanguage(tag, isSuggested) {
  const $select = $("#words-language");
  if ($select.val(tag ?? "").val() === null) $select.append(new Option(tag, tag)).val(tag);
  show($("#words-suggested"), tag && isSuggested);
}
