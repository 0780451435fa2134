// @ts-check
// /r/CODE: the page of a player, or of the host. What this imports is all that the join form waits
// for. The rest, in inside.js, arrives while a name is being typed.

import { Connection } from "../connection.js";
import { mendMissingPart } from "../missing-part.js";
import { roomCode, tellOfTrouble } from "../screen.js";
import { join } from "../screens/join.js";

const room = new Connection(roomCode);
tellOfTrouble(room);
const drawSeat = join(room);

// In a moment, so that the form is painted first.
setTimeout(() => {
  $("head").append($("#inside-scripts").prop("content"));
  import("../inside.js").then(({ drawInside }) => drawInside(room, drawSeat), mendMissingPart);
});
