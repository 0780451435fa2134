// The dialog in which a paste or a file becomes a word list, for a room or for the desk.

import { api } from "../api.js";
import { deleteList, getList, saveList } from "../desk/lists.js";
import { show, toast } from "../dom.js";
import { say, t, tn } from "../i18n.js";
import { BLANK, entriesOf, languageOf, opening, settled } from "./draft.js";
import { download, drawKeptLists, drawRoomList, recallUnsaved, rememberUnsaved } from "./shelf.js";
import { complain, tell, Workbench } from "./workbench.js";

let editor;

/**
 * In a room, give `room` and `useWords(words, {title, language, list_id})`.
 * On the desk, give `onKept(reply)`, and a `list` unless it is to be a new one.
 */
export function openWordEditor(page) {
  editor ??= new Editor();
  editor.open(page);
}

/** What would be lost with a draft. Two with the same contents are the same list. */
const contents = (draft) =>
  JSON.stringify([draft.title.trim(), languageOf(draft), entriesOf(draft)]);
const isEmpty = (draft) => !draft.text.trim() && entriesOf(draft).length === 0;

const isOf = ({ kept }, list) => (list ? Boolean(list.id) && list.id === kept?.id : !kept);

function keptDraft({ id, revision, title, language, words }) {
  return opening({ words, title, language, kept: { id, title, words, language, revision } });
}

class Editor {
  #dialog = document.getElementById("word-editor");
  #bench = new Workbench();
  #page;
  #isBusy = false;
  /** The contents that were last opened, used or kept. */
  #safe = null;
  /** By id, what this tab last saved. A draft that Undo brings back may know only an older one. */
  #saved = new Map();

  constructor() {
    const on = (selector, action) => {
      $(this.#dialog).on("click", selector, (event) => this.#oneAtATime(event, action));
    };
    const idOf = (target) => target.closest("[data-key]").dataset.key;
    on("#words-use", () => this.#use());
    on("#words-save", () => this.#keep());
    on("#words-download", () => this.#download());
    on("#words-room button", () => this.#openRoomList());
    on("#words-kept .open", (target) => this.#openKept(idOf(target)));
    on("#words-kept .delete", (target) => this.#delete(idOf(target)));
    on("#words-copy", () => this.#keep({ asCopy: true }));
    on("#words-replace", () => this.#replaceTheirs());
    on("#words-theirs", () => this.#openKept(this.#bench.draft.kept.id));
    $("#words-keep").on("submit", (event) => this.#oneAtATime(event, () => this.#keep()));
    addEventListener("pagehide", () => rememberUnsaved(this.#isUnsaved && this.#bench.draft));
    this.#bench.show(recallUnsaved() ?? BLANK);
  }

  get #isUnsaved() {
    return !isEmpty(this.#bench.draft) && contents(this.#bench.draft) !== this.#safe;
  }

  open(page) {
    const { useWords, room, list } = page;
    this.#page = page;
    this.#bench.alwaysAdds = !useWords;
    show($("#words-use, #words-keep-button, #words-found"), useWords);
    show($("#words-save"), !useWords);
    tell("");
    if (useWords) {
      drawRoomList(room.state);
      drawKeptLists();
      if (room.state.custom_words && isEmpty(this.#bench.draft))
        this.#openRoomList({ quietly: true });
    } else if (this.#isUnsaved && isOf(this.#bench.draft, list)) {
      tell(t("Your changes are still here. They are not saved yet."));
    } else this.#replace(list ? keptDraft(list) : BLANK, { quietly: true });
    this.#dialog.showModal();
  }

  async #oneAtATime(event, action) {
    event.preventDefault();
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      await action(event.target);
    } finally {
      this.#isBusy = false;
    }
  }

  #replace(draft, { quietly = false } = {}) {
    const title = draft.title || t("Own list");
    this.#saved.delete(draft.kept?.id);
    if (this.#isUnsaved) this.#bench.change(draft, t("Undo brings back what you were working on."));
    else if (quietly) this.#bench.show(draft);
    else this.#bench.change(draft, t("Opened “{title}”.", { title }));
    this.#safe = contents(draft);
  }

  async #openRoomList({ quietly = false } = {}) {
    const { code, token } = this.#page.room;
    const reply = await api(`rooms/${code}/words`, { token });
    if (quietly && !isEmpty(this.#bench.draft)) return; // They have pasted meanwhile.
    if (!reply.ok) return complain(say(reply));
    const language = reply.language === "auto" ? null : reply.language;
    this.#replace(opening({ ...reply, language }), { quietly });
  }

  async #openKept(id) {
    const reply = await getList(id);
    if (reply.ok) return this.#replace(keptDraft(reply));
    complain(say(reply));
    drawKeptLists();
  }

  async #delete(id) {
    const reply = await deleteList(id);
    await drawKeptLists();
    if (!reply.ok) return complain(say(reply));
    this.#bench.offerUndo(() => reply.undo().finally(drawKeptLists));
    tell(t("Deleted the list “{title}”.", { title: reply.list.title }));
    $("#words-undo").trigger("focus");
  }

  async #download() {
    const words = await this.#bench.checkedWords();
    if (words) download(this.#bench.draft.title.trim() || t("My words"), words);
  }

  async #use() {
    const words = await this.#bench.checkedWords();
    if (!words) return;
    const { draft } = this.#bench;
    const { useWords, room } = this.#page;
    const about = { title: draft.title.trim() || undefined, language: languageOf(draft) ?? "auto" };
    // A class's progress is kept by list, if the room belongs to the desk that has the list.
    const isAsKept = draft.kept && contents(keptDraft(draft.kept)) === contents(draft);
    const list_id = isAsKept && room.state.class_room ? draft.kept.id : undefined;
    let reply = await useWords(words, { ...about, list_id });
    if (reply.field === "list_id" || reply.error === "not_found")
      reply = await useWords(words, about);
    if (!reply.ok) return this.#bench.showRefusal(reply);
    this.#safe = contents(draft);
    this.#dialog.close();
    toast(
      tn(
        "The room now has your {count} word.",
        "The room now has your {count} words.",
        words.length,
      ),
      "good",
    );
  }

  async #replaceTheirs() {
    const theirs = await getList(this.#bench.draft.kept.id);
    return theirs.ok ? this.#keep({ over: { ...theirs, isTheirs: true } }) : this.#keep();
  }

  async #keep({ asCopy = false, over } = {}) {
    const words = await this.#bench.checkedWords();
    if (!words) return;
    const { draft } = this.#bench;
    const name = draft.title.trim() || t("My words");
    const title = asCopy ? t("Copy of {title}", { title: name.slice(0, 80) }) : name;
    const list = { title, language: languageOf(draft), words };
    // In a room, another name makes another list. Renaming is done on the desk.
    const isNew = asCopy || (this.#page.useWords && draft.kept?.title !== title);
    let earlier = isNew ? null : (over ?? this.#saved.get(draft.kept?.id) ?? draft.kept);
    let reply = await this.#save(list, earlier);
    if (earlier && ["not_found", "bad_token"].includes(reply.error)) {
      earlier = null; // It was deleted meanwhile.
      reply = await this.#save(list, null);
    }
    if (reply.ok)
      return this.#showKept({ ...list, id: reply.id, revision: reply.revision }, earlier, reply);
    if (reply.error !== "conflict") return this.#bench.showRefusal(reply);
    complain(
      t("This list was changed in another tab or on another device. Nothing has been replaced."),
    );
    show($("#words-conflict"), true).find("button").first().trigger("focus");
  }

  async #save({ title, language, words }, over) {
    const list = { title, language, words };
    const reply = await saveList({ ...list, id: over?.id, revision: over?.revision });
    if (reply.ok) this.#saved.set(reply.id, { ...list, id: reply.id, revision: reply.revision });
    return reply;
  }

  async #unkeep(id, earlier) {
    const reply = await this.#save(earlier, this.#saved.get(id) ?? earlier);
    // If this brought back another tab's work, keeping over it must be asked for again.
    if (earlier.isTheirs) this.#saved.delete(id);
    this.#safe = null;
    await drawKeptLists();
    return reply;
  }

  #showKept(kept, earlier, reply) {
    const draft = { ...this.#bench.draft, title: kept.title, kept };
    this.#bench.show(draft.adding ? settled(draft) : { ...draft, opened: null });
    this.#safe = contents(keptDraft(kept));
    if (!this.#page.useWords) {
      this.#dialog.close();
      return this.#page.onKept(reply);
    }
    if (earlier) this.#bench.offerUndo(() => this.#unkeep(kept.id, earlier));
    tell(t("Kept “{title}” on your desk.", { title: kept.title }));
    return drawKeptLists();
  }
}
