// The pasted text or chosen file, and having the server read it.

import { replyIn } from "../api.js";
import { complain, say } from "./messages.js";

const TYPING_PAUSE_MS = 500;
const PATIENCE_MS = 30000;
const LARGEST_FILE = 2 * 1024 * 1024;
const NOTHING = { ok: true, words: [], skipped: [], notes: [] };

async function parse(root, { body, separator, swap }) {
  if (body === "") return NOTHING;
  if (new Blob([body]).size > LARGEST_FILE) {
    return { ok: false, message: "That is larger than 2 MB. Keep only the words and their clues." };
  }
  const query = new URLSearchParams({ ...(separator && { separator }), ...(swap && { swap: 1 }) });
  const response = await fetch(`${root}/api/wordlists/parse?${query}`, {
    method: "POST",
    headers: { "Content-Type": "application/octet-stream" },
    body,
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  return replyIn(response);
}

export class Source {
  #root;
  #onReading;
  /** What the preview was read from: `{body, separator, swap}`. A refusal never changes it. */
  #current = null;
  #latest = null;
  #underWay = null;
  #typingTimer = null;

  constructor(root, onReading) {
    this.#root = root;
    this.#onReading = onReading;
    $("#words-text").on("input", ({ originalEvent }) => {
      clearTimeout(this.#typingTimer);
      this.#typingTimer = setTimeout(() => this.#readText(), TYPING_PAUSE_MS);
      if (originalEvent?.inputType === "insertFromPaste") this.#readText({ afresh: true });
    });
    $("#words-separator").on("change", ({ target }) => {
      this.#read({ ...this.#current, separator: target.value });
    });
    onFile((file) => this.#readFile(file));
  }

  get isPresent() {
    return Boolean(this.#current?.body);
  }

  swap() {
    this.#read({ ...this.#current, swap: !this.#current.swap });
  }

  forget() {
    this.#stopWaiting();
    this.#current = this.#latest = this.#underWay = null;
    $("#words-text").val("");
  }

  /** Finish any reading that is due. Resolves to false if the text in the box is refused. */
  async settled() {
    const textIsUnread = typeof this.#latest?.body === "string" && this.#latest !== this.#current;
    if (this.#typingTimer !== null || (textIsUnread && !this.#underWay)) this.#readText();
    return (await this.#underWay) ?? true;
  }

  #stopWaiting() {
    clearTimeout(this.#typingTimer);
    this.#typingTimer = null;
  }

  /** The host's choice of separator outlasts a small correction, but not a new list. */
  #readText({ afresh = false } = {}) {
    this.#stopWaiting();
    const text = $("#words-text").val();
    const body = text.trim() && text;
    const sameList = !afresh && body && typeof this.#current?.body === "string";
    this.#read({ ...(sameList && this.#current), body });
  }

  async #readFile(file) {
    this.#stopWaiting();
    // A copy, because a browser cannot send a file again once it has changed on disk.
    const body = await file
      .slice(0, LARGEST_FILE + 1)
      .arrayBuffer()
      .catch(() => null);
    if (!body) complain(`“${file.name}” could not be opened. Choose a file, not a folder.`);
    else if (await this.#read({ body }, file.name)) $("#words-text").val("");
  }

  #read(request, fileName) {
    this.#latest = request;
    say("Reading…");
    this.#underWay = parse(this.#root, request).then((reply) => {
      if (request !== this.#latest) return false;
      this.#underWay = null;
      if (reply.ok) {
        this.#current = request;
        this.#onReading(reply, fileName);
      } else complain(reply.message);
      $("#words-separator").val(this.#current?.separator ?? "");
      return reply.ok;
    });
    return this.#underWay;
  }
}

/** Call `take` with each file that is chosen, or dropped anywhere on the dialog. */
function onFile(take) {
  const $dialog = $("#word-editor");
  const carriesFiles = (event) => event.originalEvent.dataTransfer.types.includes("Files");
  $("#words-choose").on("click", () => $("#words-file")[0].click());
  $("#words-file").on("change", ({ target }) => {
    if (target.files.length) take(target.files[0]);
    target.value = ""; // So that the same file can be chosen again.
  });
  $dialog.on("dragover dragleave drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    $dialog.toggleClass("dropping", event.type === "dragover");
    if (event.type === "drop") take(event.originalEvent.dataTransfer.files[0]);
  });
}
