// The race as an audience sees it: a lane for each team or student, in an order that never changes.

import { drawList, fill, show } from "../dom.js";
import { teamName } from "../phrases.js";
import { byName } from "../standing.js";
import { colourOf } from "./people.js";

const MOST_IN_A_COLUMN = 13;
// Nobody gets through a very long deck, so its track shows only as far as a little past the front.
const SHORTEST_TRACK = 20;
const ROOM_AHEAD = 1.15;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

function teamLanes(teams) {
  const inOrder = [...teams].sort((a, b) => a.team - b.team);
  return inOrder.map(({ team, rank, points, done }) => ({
    id: team,
    name: teamName(team, teams.length),
    done,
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

export function drawTrack({ track: { total, runners }, team_standings: teams }, leaders) {
  const front = Math.max(0, ...[...runners, ...teams].map(({ done }) => done));
  const length = Math.min(total, Math.max(SHORTEST_TRACK, front * ROOM_AHEAD)) || 1;
  $("#track").toggleClass("has-finish", length === total);
  const places = new Map(leaders.map((row) => [row.client_id, row.rank]));
  const students = runners.map((runner) => ({ ...runner, place: places.get(runner.id) }));
  const named = teams.length ? teamLanes(teams) : byName(students.filter(({ name }) => name));
  const onTrack = (lane) => ({ ...lane, share: lane.done / length });
  drawLanes(named.map(onTrack));
  drawCrowd(students.filter(({ name }) => !name).map(onTrack));
}
