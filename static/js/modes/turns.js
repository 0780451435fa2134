// Taking turns on one board, and the pattern for every mode. Another mode's script, modes/KEY.js,
// exports whichever of these differ. Its template, modes/KEY.html, draws the part asked for:
//
//   "lobby"  at the head of the lobby
//   "main"   beside the match screen: for whoever has no board, and for a stylesheet
//   "hud"    inside the match screen, under the banner
//   "side"   in the side column
//   "end"    under the verdict, at the results
//   "how"    the steps of "How to play", where the game's own would not do

import { say, t, tn } from "../i18n.js";
import { fullStop, teamName } from "../phrases.js";
import { gotWrong, ownPlace } from "../standing.js";

/** Set up the mode's own markup, once. Like any part, it may return a function that draws it. */
export function start(_room) {}

/** Flags for `data-when`, and texts for `data-text`, on top of those in view.js. */
export const flags = (_view) => ({});
export const texts = (_view) => ({});

// The lobby asks the next four of the mode that is chosen: `view.chosen`.

/** Whether a list that the host has just brought is meant to be played whole. */
export const playsWholeList = false;

/** What a number of teams is called, or null for the usual words. */
export const nameTeams = (_count) => null;

/** What the lobby says instead of who is ready, or null. */
export const lobbyStatus = (_view) => null;

/** The wording of the host's buttons and settings, for `data-text`. */
export const labels = {
  start: t("Start the match"),
  finish: t("Finish now"),
  "finish-warning": t("The match ends for everyone. Points already won stand."),
  "rounds-label": t("Rounds"),
};

/** Whose moves this page makes: `{client_id, team}`, or null. */
export const playsAs = ({ me }, _turn) => (me?.in_match ? me : null);

/** Whether a turn is news: something to sound, to announce and to put in the tab's title. */
export const turnsAreNews = true;

/** The scripts in games/ that it needs besides the game's own. */
export const otherBoards = [];

/** Whether a screen reader should be told of this payload. */
export const isSpoken = (_payload, _view) => true;

/** Whether the page should ask for this player's own attempts, which become `view.review`. */
export function needsReview({ match, results, game }) {
  return game.reviewed && Boolean(match?.outcome || results);
}

/** The ring, or null: `{id, left, total, running, urgent, inMinutes?}`, in milliseconds. */
export function clock({ state, match, settings, pause }) {
  if (!match) return null;
  const { turn, round, break_ms: left } = match;
  const running = !pause;
  if (typeof turn?.remaining_ms === "number") {
    return { id: turn.id, left: turn.remaining_ms, total: turn.total_ms, running, urgent: true };
  }
  if (typeof left !== "number" || state.young) return null;
  return { id: -round, left, total: settings.break_seconds * 1000, running, urgent: false };
}

/** How a round ended for this person. `good` is null where it is neither good nor bad. */
export function verdict(view) {
  const told = { message: say(view.match.outcome), ...view.game.verdict(view) };
  const detail = view.match.break_ms === null ? "" : t("The next round starts in a moment.");
  return { ...told, detail };
}

/** What the button in a break does. Resolves to a reply. */
export function endBreak(room) {
  return room.send("next_round");
}

/** The banner during a turn: `{mood, headline, detail}`. */
export function banner(view) {
  return { ...(view.myTurn ? myTurn(view) : theirTurn(view)), ...view.game.prompt(view) };
}

/** In a large room, news of a vote can come ahead of the news that its voter is back. */
function turnout({ voted, voters }) {
  return { voted, voters: Math.max(voted, voters) };
}

function myTurn(view) {
  const { match, turn, vote, mySide, game } = view;
  if (turn.team === null) {
    return { mood: "mine", headline: t("Your turn!"), detail: t("Pick a letter.") };
  }
  const detail = t("{team} · {voted} of {voters} voted", { team: mySide.name, ...turnout(match) });
  if (!vote) return { mood: "mine", headline: t("Vote now!"), detail };
  const headline = t("You voted {choice}", { choice: game.nameMove(vote, view) });
  return { mood: "voted", headline, detail };
}

function theirTurn(view) {
  const { me, turn, onTurn } = view;
  const headline = onTurn ? t("{name}’s turn", { name: onTurn.name }) : t("Next turn");
  if (!me && turn?.team) return { mood: "open", headline, detail: t("Vote on your device!") };
  return { mood: me ? "waiting" : "open", headline, detail: whileWaiting(view) };
}

function whileWaiting({ me, mySide, onTurn }) {
  if (me && !mySide) return t("You are watching, and play in the next match.");
  if (mySide?.lives === 0) return t("You are out of lives, and watching.");
  if (typeof mySide?.id === "number") return t("Your team: {team}", { team: mySide.name });
  if (onTurn?.bot) return t("The computer is thinking…");
  return onTurn?.connected === false ? t("They are away. Waiting a moment…") : "";
}

/** The banner's number: a player's own points or, for an audience, how the vote is going. */
export function figure({ me, mySide, turn, match }) {
  if (mySide) return { figure: me.points, unit: tn("point", "points", me.points) };
  if (!turn?.team) return { figure: "", unit: "" };
  return { figure: t("{voted} of {voters}", turnout(match)), unit: t("have voted") };
}

/** The end screen: `{outcome, headline, placing, message, recap}`. */
export function ending(view) {
  const { results, myStanding: mine, review } = view;
  const told = { message: say(results), recap: recap(view) };
  if (!mine) return { ...told, outcome: "none", headline: t("Results"), placing: "" };
  if (results.decided === false) {
    return { ...told, outcome: "none", headline: t("No result"), placing: "" };
  }
  const won = mine.outcome === "win";
  if (mine.team === null) {
    const headline = won ? t("You win!") : t("You lost this one");
    return { ...told, outcome: mine.outcome, headline, placing: placing(mine, view) };
  }
  // No confetti for a team's win straight after one's own mistake, or over a list of them.
  const words = review ?? [];
  const slipped = gotWrong(words.at(-1)) || words.filter(gotWrong).length * 2 > words.length;
  const team = teamName(mine.team, results.teams.length, view.state.class_room);
  return {
    ...told,
    recap: slipped ? "" : told.recap,
    outcome: won && (slipped || view.reviewing) ? "none" : mine.outcome,
    headline: won ? t("Your team wins!") : t("Your team lost"),
    placing: tn(
      "{team} · {count} personal point",
      "{team} · {count} personal points",
      mine.points,
      {
        team,
      },
    ),
  };
}

function placing({ rank, points }, { results, state }) {
  const score = tn("{count} point", "{count} points", points);
  return [ownPlace(rank, results.entrants, state), score].filter(Boolean).join(" · ");
}

/** The last round has no break, so its outcome is told with the results. */
function recap({ results, game }) {
  const last = results.rounds.at(-1);
  if (!last) return "";
  const told = t("Last round: {outcome}", { outcome: say(last) });
  const sentences = [game.summary(results), told, game.recap(last).lesson];
  return sentences.filter(Boolean).map(fullStop).join(" ");
}
