// What changes when a player's page is one half of the demo.

import { onTraffic } from "../traffic.js";

export const isFramed = window.parent !== window;

/** Both halves have the same landmarks, so a screen reader needs to hear whose each one is. */
function nameLandmarks(owner) {
  $("<span>", { id: "frame-owner", hidden: true }).text(owner).appendTo("body");
  $("section[aria-labelledby]").attr("aria-labelledby", (_, ids) => `frame-owner ${ids}`);
  $("header, main, section[aria-label]").attr("aria-label", (_, own) => `${owner} ${own ?? ""}`);
}

export function framed() {
  if (!isFramed) return;
  $("html").addClass("is-framed");
  nameLandmarks(`${window.name}:`);
  // The page around the frames has the payload panel.
  const tell = (news) => window.parent.postMessage(news, location.origin);
  onTraffic((traffic) => tell({ traffic }));
  return ({ state }) => tell({ phase: state.phase });
}
