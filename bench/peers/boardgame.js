// boardgame.io with its defaults, and two games: as small a one as it can run, and one like ours.
const { PlayerView } = require("boardgame.io/core");
const { Origins, Server } = require("boardgame.io/server");

const letters = {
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

const WORDS = ["tension", "harbour", "blanket", "mixture", "lantern", "orchard"];
const MAX_STRIKES = 6;

function newRound(round) {
  const word = WORDS[round % WORDS.length];
  return { round, secret: { word }, blanks: [...word].fill("_"), guessed: [], strikes: 0 };
}

function newPlayer(id) {
  const name = `Player ${id}`;
  return { id, name, bot: null, connected: true, ready: true, points: 0, lives: null, team: null };
}

// It keeps a roster with scores, and a word that only the server sees.
const hangman = {
  name: "hangman",
  setup: ({ ctx }) => ({ roster: ctx.playOrder.map(newPlayer), ...newRound(0) }),
  playerView: PlayerView.STRIP_SECRETS,
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    letter: {
      client: false,
      move: ({ G, playerID }, letter) => {
        const hidden = [...G.blanks.keys()].filter((at) => G.blanks[at] === "_");
        const found = hidden.filter((at) => G.secret.word[at] === letter);
        for (const at of found) G.blanks[at] = letter;
        G.guessed.push(letter);
        G.roster[playerID].points += 10 * found.length;
        if (found.length === 0) G.strikes += 1;
        if (found.length === hidden.length || G.strikes === MAX_STRIKES) {
          Object.assign(G, newRound(G.round + 1));
        }
      },
    },
  },
};

const [host, port] = process.argv.slice(2);
// `port` goes to Node's `listen` as it is, which is the only way to name an address.
Server({ games: [letters, hangman], origins: [Origins.LOCALHOST] }).run({
  port: { host, port: Number(port) },
});
