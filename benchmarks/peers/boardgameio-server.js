import { createRequire } from "node:module";
import { EMPTY, isOver, withMark } from "./rules.js";

const require = createRequire(import.meta.url);
const { FlatFile, Server } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");

const game = {
  name: "ttt",
  disableUndo: true,
  setup: () => ({ cells: EMPTY, votes: 0 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    mark({ G, playerID }, index) {
      if (isOver(G.cells) || G.cells[index] !== ".") return INVALID_MOVE;
      G.cells = withMark(G.cells, index, Number(playerID));
    },
    replay({ G }) {
      if (!isOver(G.cells)) return INVALID_MOVE;
      if (++G.votes === 2) Object.assign(G, { cells: EMPTY, votes: 0 });
    },
  },
};

// Given a folder, it keeps its matches there.
const db = process.argv[2] ? new FlatFile({ dir: process.argv[2] }) : undefined;
await db?.connect();

// `run` cannot be told a host, and would listen on every interface.
const server = Server({ games: [game], db, origins: false });
const listener = server.app.listen(0, "127.0.0.1", () => console.log(listener.address().port));
