// boardgame.io with its defaults, and as small a turn-based game as it can run.
const { Origins, Server } = require("boardgame.io/server");

const game = {
  name: "letters",
  setup: () => ({ last: null, moves: 0 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    letter: ({ G }, letter) => {
      G.last = letter;
      G.moves += 1;
    },
  },
};

const [host, port] = process.argv.slice(2);
// `port` goes to Node's `listen` as it is, which is the only way to name an address.
Server({ games: [game], origins: [Origins.LOCALHOST] }).run({ port: { host, port: Number(port) } });
