// The share of words known at the first try, match by match: a student's, and the class's.

import { drawList, fill, fromTemplate, show } from "../dom.js";
import { percent } from "../report/figures.js";
import { day, modeName } from "./parts.js";

const MOST_COLUMNS = 30;
const HOUR_SECONDS = 3600;
const SPARKLINE = { left: 3, width: 58, floor: 17, height: 14 };

function shareOf({ knew, tried }) {
  return knew / tried;
}

export function drawSparkline($cell, trend) {
  const shares = trend.filter(({ tried }) => tried > 0).map(shareOf);
  if (shares.length === 0) return $cell.empty();
  const { left, width, floor, height } = SPARKLINE;
  const points = shares.map((share, index) => {
    const along = shares.length > 1 ? index / (shares.length - 1) : 1;
    return [left + along * width, floor - share * height];
  });
  const [cx, cy] = points.at(-1);
  const $line = fromTemplate("sparkline").attr("aria-label", shares.map(percent).join(" → "));
  $line.find("polyline").attr("points", points.join(" "));
  $line.find("circle").attr({ cx, cy });
  $cell.empty().append($line).attr("title", $line.attr("aria-label"));
}

function isQuickReplayWithNoGain(match, index, matches) {
  const isRecent = ({ list, at }) => list === match.list && match.at - at < HOUR_SECONDS;
  const before = matches.slice(0, index).filter(isRecent);
  return before.some((each) => shareOf(each) >= shareOf(match));
}

export function drawClassTrend(matches) {
  const played = matches.filter(({ tried }) => tried > 0).slice(-MOST_COLUMNS);
  show($("#soon-replayed"), played.some(isQuickReplayWithNoGain));
  drawList(show($("#class-trend"), played.length > 1).find("ol"), played, {
    template: "match-column",
    key: ({ id }) => id,
    draw($column, match) {
      const share = shareOf(match);
      fill($column, { share: percent(share), day: day(match.at), mode: modeName(match.mode) });
      $column
        .attr("title", match.title)
        .find(".column > span")
        .css("height", `${share * 100}%`);
    },
  });
}
