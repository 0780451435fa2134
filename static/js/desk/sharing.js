// Passing a list to a colleague: the link, and the page that it opens.

import { accepted, drawList, fill, toast } from "../dom.js";
import { t, tn } from "../i18n.js";
import { drawPicture } from "../parts/media.js";
import { fetchPrivate } from "../report/fetching.js";
import { deskApi } from "./key.js";
import { saveList } from "./lists.js";
import { acceptedIn, copyLink, deskUrl, listDetails, onPress, openDialog } from "./parts.js";

const MOST_WORDS_SHOWN = 200;

export function shareDialog(refresh) {
  const $dialog = $("#share-list");
  const $link = $("#share-link").on("focus", ({ target }) => target.select());
  let path;

  onPress($dialog, "#copy-share-link", () => copyLink($dialog, $link.val()));
  onPress($dialog, "#withdraw-share", async () => {
    if (!acceptedIn($dialog, await deskApi(path, { method: "DELETE" }))) return;
    $dialog[0].close();
    toast(t("The link is withdrawn. Copies that were made with it remain."), "good");
    await refresh();
  });

  return async ({ id }) => {
    path = `/lists/${id}/share`;
    const reply = await deskApi(path, { body: {} });
    if (accepted(reply)) {
      $link.val(`${deskUrl}#share=${reply.share}`);
      openDialog($dialog);
    }
    await refresh();
  };
}

function drawSharedList({ title, language, words }) {
  const more = words.length - MOST_WORDS_SHOWN;
  document.title = `${title} · Wordroom`;
  fill($("[data-view=share]"), {
    title,
    details: listDetails({ count: words.length, language }),
    more: more > 0 ? tn("and {count} more word", "and {count} more words", more) : "",
  });
  drawList($("#shared-words"), words.slice(0, MOST_WORDS_SHOWN), {
    template: "shared-word",
    draw($row, { word, clue, picture }) {
      fill($row, { word, clue });
      drawPicture($row.find(".thumbnail")[0], picture);
      $row.find("th").attr("lang", language ?? "");
    },
  });
}

export function sharedListView() {
  let shared;

  onPress($("main"), "#copy-shared", async () => {
    const { title, language, accents, articles, words } = shared;
    const list = { title, language, accents, articles, words };
    if (!accepted(await saveList({ ...list, once: true }))) return;
    location.hash = "";
    toast(t("“{title}” is now on your desk.", { title }), "good");
  });

  return async (address) => {
    const reply = await fetchPrivate("shared-list", encodeURIComponent(address.get("share")));
    function draw() {
      shared = reply;
      drawSharedList(reply);
    }
    return { ...reply, draw };
  };
}
