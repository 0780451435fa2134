// Whose turn it is, and what this person should do about it.

import { fill } from "../dom.js";
import { capital } from "../phrases.js";

function votedFor({ kind, text }) {
  if (kind === "skip") return "to skip";
  return kind === "letter" ? capital(text) : `“${text}”`;
}

function turnout({ match, turn }) {
  return turn.team === null ? "" : `${match.voted} of ${match.voters} voted`;
}

function myTurn(view) {
  const { turn, vote, mySide } = view;
  if (turn.team === null) return { mood: "mine", headline: "Your turn!", detail: "Pick a letter." };
  const detail = `${mySide.name} · ${turnout(view)}`;
  if (vote) return { mood: "voted", headline: `You voted ${votedFor(vote)}`, detail };
  return { mood: "mine", headline: "Vote now!", detail };
}

function whileWaiting({ me, mySide, onTurn }) {
  if (me && !mySide) return "You are watching, and play in the next match.";
  if (mySide?.lives === 0) return "You are out of lives, and watching.";
  if (typeof mySide?.id === "number") return `You play for ${mySide.name.replace("The", "the")}.`;
  if (onTurn?.bot) return "The computer is thinking…";
  return onTurn?.connected === false ? "They are away. Waiting a moment…" : "";
}

function bannerOf(view) {
  const { match, me, onTurn } = view;
  if (match.paused) return { mood: "paused", headline: "Paused", detail: "The clock is stopped." };
  if (match.outcome) {
    const { headline, good } = view.game.verdict(view);
    const detail = match.break_ms === null ? "" : "The next round starts in a moment.";
    return { mood: good ? "good" : "bad", headline, detail };
  }
  if (view.myTurn) return myTurn(view);
  const headline = onTurn ? `${onTurn.name}’s turn` : "Next turn";
  if (!me && view.turn?.team) return { mood: "open", headline, detail: "Vote on your device!" };
  return { mood: me ? "waiting" : "open", headline, detail: whileWaiting(view) };
}

/** A player's own points; for an audience, how the vote is coming along. */
function figureOf({ me, turn, match }) {
  if (me) return { figure: me.points, unit: me.points === 1 ? "point" : "points" };
  if (turn?.team) return { figure: `${match.voted} of ${match.voters}`, unit: "have voted" };
  return { figure: "", unit: "" };
}

export function drawTurnBanner(view) {
  const { mood, ...words } = bannerOf(view);
  fill($("#turn"), { ...words, ...figureOf(view) }).attr("data-mood", mood);
}
