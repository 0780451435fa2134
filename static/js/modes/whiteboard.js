// @ts-check
// One screen for the whole class. The host's page looks like the projector, and its keys play.

import { say, t } from "../i18n.js";
import * as turns from "./turns.js";

export const lobbyStatus = () => "";
export const needsReview = () => false;
export const figure = () => ({ figure: "", unit: "" });

/** @param {number} count */
export const nameTeams = (count) => (count < 2 ? t("The whole class") : null);

/**
 * @param {{isHost: boolean}} seat
 * @param {TurnView | null} turn
 */
export const playsAs = ({ isHost }, turn) => (isHost && turn?.team ? turn : null);

/** @param {View} view */
export function flags({ isHost, results }) {
  return { "in-play": isHost, report: false, ...(results && { standings: true }) };
}

/** @param {View} view */
export function banner(view) {
  const { onTurn, myTurn } = view;
  const headline = onTurn ? t("{name}’s turn", { name: onTurn.name }) : t("Next turn");
  const detail = onTurn?.bot ? t("The computer is thinking…") : "";
  // Worded for an onlooker, since "you" would not say which team.
  const prompt = view.game.prompt({ ...view, myTurn: false, mySide: null });
  return { mood: myTurn ? "mine" : "open", headline, detail, ...prompt };
}

/** @param {View} view */
export function ending(view) {
  /** @type {ResultsView} */
  const results = view.results;
  const outcome = results.teams.some((team) => team.outcome === "win") ? "win" : "none";
  return { ...turns.ending(view), outcome, headline: say(results), message: "" };
}

/** @param {Connection} room */
export function start(room) {
  // On every change, since a mode is no longer drawn once another has been chosen.
  function dress() {
    /** @type {State} */
    const { host, phase, results, settings } = room.state;
    const isOurs = host === room.clientId && (results?.mode ?? settings.mode) === "whiteboard";
    $("html").toggleClass("is-whiteboard", isOurs);
    if (room.clientId !== null) $("html").toggleClass("projector", isOurs && phase === "playing");
    for (const button of $("#team-choice button")) {
      const isChosen = $(button).data("fields").teams === Math.max(1, settings.teams);
      $(button).attr("aria-pressed", isChosen);
      $(button).toggleClass("btn-primary", isChosen).toggleClass("btn-soft", !isChosen);
    }
  }
  room.on("change", dress);
}
