// @ts-check
// An entry's picture and recording. A picture is an emoji or a file's id, and a recording is an id.

import { root } from "../api.js";
import { t } from "../i18n.js";

const FILE_ID = /^[0-9a-f]{12}-[0-9a-f]{32}$/;

/** One for the page: a phone that has let it play after a tap lets it play again without one. */
const player = new Audio();
/** @type {Set<string>} */
const fetched = new Set();

/** @param {string | null | undefined} text */
export function isFileId(text) {
  return FILE_ID.test(text ?? "");
}

/** @param {string} id */
export function mediaUrl(id) {
  return `${root}/api/media/${encodeURIComponent(id)}`;
}

/**
 * A `.picture`, as tall as its holder's `--picture-size`. Its label never names what it shows.
 * @param {string} picture
 * @returns {HTMLElement}
 */
export function pictureElement(picture) {
  const label = t("Picture clue");
  if (isFileId(picture)) {
    const image = Object.assign(new Image(), { className: "picture", alt: label });
    image.src = mediaUrl(picture);
    return image;
  }
  const emoji = Object.assign(document.createElement("span"), { className: "picture emoji" });
  emoji.textContent = picture;
  emoji.setAttribute("role", "img");
  emoji.setAttribute("aria-label", label);
  return emoji;
}

/**
 * Make `holder` show this picture, or hide it if there is none. The same one is not drawn again.
 * @param {HTMLElement} holder
 * @param {string | null | undefined} picture
 */
export function drawPicture(holder, picture) {
  holder.hidden = !picture;
  if (holder.dataset.picture === (picture ?? "")) return;
  holder.dataset.picture = picture ?? "";
  holder.replaceChildren(...(picture ? [pictureElement(picture)] : []));
}

/**
 * Play a recording in place of any that is playing.
 * @param {string} id
 * @returns {Promise<boolean>} when it stops: whether it was heard to its end
 */
export async function playRecording(id) {
  player.src = mediaUrl(id);
  try {
    await player.play();
  } catch {
    return false; // The file is gone, or the browser wants a tap first.
  }
  return new Promise((resolve) => {
    for (const event of ["ended", "pause", "emptied", "error"]) {
      player.addEventListener(event, () => resolve(player.ended), { once: true });
    }
  });
}

export function stopRecording() {
  player.pause();
}

/**
 * Get files into the browser's cache before they are needed. Emoji and nulls are passed over.
 * @param {(string | null | undefined)[]} ids
 */
export function preloadMedia(ids) {
  for (const id of ids) {
    if (!id || !isFileId(id) || fetched.has(id)) continue;
    fetched.add(id);
    fetch(mediaUrl(id))
      .then((response) => response.blob())
      .catch(() => fetched.delete(id));
  }
}
