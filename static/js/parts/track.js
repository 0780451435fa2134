// The race as an audience sees it: a lane for each team or student, in an order that never changes.

import { drawList, fill, show } from "../dom.js";
import { teamName } from "../phrases.js";
import { byName } from "../standing.js";
import { colourOf } from "./people.js";

const MOST_LANES = 39;
const MOST_IN_A_COLUMN = 13;
const LANES_OVER_A_CROWD = 5;
// Nobody gets through a very long deck, so its track shows only as far as a little past the front.
const SHORTEST_TRACK = 20;
const ROOM_AHEAD = 1.15;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** The slowest quarter, and never fewer than two, run together, so that nobody is seen to be last. */
function backOfThePack(standings) {
  if (standings.length < 3) return 0;
  const done = standings.map((row) => row.done).sort((a, b) => a - b);
  return done[Math.max(2, Math.ceil(done.length / 4)) - 1];
}

function studentLanes(standings, leaders) {
  const back = backOfThePack(standings);
  const leading = new Map(leaders.map((row) => [row.client_id, row]));
  return standings.map(({ client_id: id, name, done }) => ({
    id,
    name,
    done: Math.max(done, back),
    place: leading.get(id)?.rank,
  }));
}

function teamLanes(teams) {
  const inOrder = [...teams].sort((a, b) => a.team - b.team);
  return inOrder.map(({ team, rank, points, done, total }) => ({
    id: team,
    name: teamName(team, teams.length),
    share: total ? done / total : 0,
    place: rank === 1 && points > 0 ? rank : undefined,
    points,
  }));
}

function drawLanes(lanes) {
  const columns = Math.ceil(lanes.length / MOST_IN_A_COLUMN) || 1;
  const rows = Math.ceil(lanes.length / columns) || 1;
  show($("#lanes"), lanes.length > 0).css({ "--columns": columns, "--rows": rows });
  drawList($("#lanes"), lanes, {
    template: "lane",
    key: (lane) => lane.id,
    draw($lane, { id, name, share, place, points }) {
      fill($lane, { name, place, points }).css("--share", share);
      $lane.attr({ "data-colour": colourOf(id), "data-place": place ?? null });
    },
  });
}

/** Too many to name: each has a lane one dot wide, and keeps it as others come. */
function drawCrowd(runners) {
  drawList(show($("#crowd"), runners.length > 0), runners, {
    template: "runner",
    key: (runner) => runner.id,
    draw($runner, { id, share }) {
      const number = Number(id.replace(/\D/g, ""));
      $runner.attr("data-colour", colourOf(id)).css({
        "--share": share,
        "--lane": (number * GOLDEN_RATIO) % 1,
        "--lead": (number * Math.SQRT2) % 1,
      });
    },
  });
}

export function drawTrack({ standings, team_standings: teams }, leaders) {
  const total = standings[0]?.total ?? 0;
  const front = Math.max(0, ...standings.map(({ done }) => done));
  const length = Math.min(total, Math.max(SHORTEST_TRACK, front * ROOM_AHEAD)) || 1;
  $("#track").toggleClass("has-finish", length === total);
  if (teams?.length) {
    const stretched = (lane) => ({ ...lane, share: Math.min(1, (lane.share * total) / length) });
    drawLanes(teamLanes(teams).map(stretched));
    return drawCrowd([]);
  }
  const lanes = studentLanes(standings, leaders).map((lane) => ({
    ...lane,
    share: lane.done / length,
  }));
  const isCrowd = lanes.length > MOST_LANES;
  const named = isCrowd ? lanes.filter(({ place }) => place).slice(0, LANES_OVER_A_CROWD) : lanes;
  drawLanes(isCrowd ? named : byName(named));
  drawCrowd(isCrowd ? byName(lanes.filter((lane) => !named.includes(lane))) : []);
}
