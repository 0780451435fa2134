// The parts that show a match and its end, on a player's or a host's page.

import { announcer } from "./parts/announcer.js";
import { countdown } from "./parts/countdown.js";
import { moves } from "./parts/moves.js";
import { ownWords } from "./parts/own-words.js";
import { pinnedBanner } from "./parts/pinned-banner.js";
import { scores } from "./parts/scores.js";
import { match } from "./screens/match.js";
import { results } from "./screens/results.js";
import { scripts } from "./scripts.js";

export const playParts = [
  scripts,
  match,
  countdown,
  moves,
  pinnedBanner,
  scores(),
  results,
  ownWords,
  announcer,
];
