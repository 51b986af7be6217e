// The generator for a peer: node load.js PEER PORT MATCHES. It seats the matches and prints "seated". For
// each line "SECONDS RATE" (0: no pause) it then plays, and prints the latencies and the seconds that it took.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import { io } from "socket.io-client";
import { isOver, randomEmptyCell } from "./rules.js";

const [peer, port, matches] = process.argv.slice(2);
const url = `http://127.0.0.1:${port}`;
const ready = [];
let latencies = [];
let unpaced = false;

// Called with each state that a seat is shown.
function shown(movedAt, seat, { cells, step, myTurn, myVote }, send) {
  const since = movedAt[1 - seat].get(step - 1);
  if (since) latencies.push(performance.now() - since);
  movedAt[1 - seat].delete(step - 1);
  const mark = () => {
    movedAt[seat].set(step, performance.now());
    send("mark", randomEmptyCell(cells));
  };
  if (isOver(cells)) {
    if (myVote) send("replay");
  } else if (myTurn) {
    if (unpaced) mark();
    else ready.push(mark);
  }
}

const seaters = {
  async boardgameio(match, movedAt) {
    for (const seat of [0, 1]) {
      const socket = io(`${url}/ttt`, { transports: ["websocket"], forceNew: true, perMessageDeflate: false });
      const [id, playerID] = [`match-${match}`, String(seat)];
      const take = ({ G, ctx, _stateID }) => {
        const myTurn = ctx.currentPlayer === playerID;
        shown(movedAt, seat, { cells: G.cells, step: _stateID, myTurn, myVote: myTurn }, (type, ...args) =>
          socket.emit("update", { type: "MAKE_MOVE", payload: { type, args, playerID } }, _stateID, id, playerID),
        );
      };
      socket.on("update", (_, state) => take(state));
      socket.emit("sync", id, playerID, undefined, 2);
      take((await new Promise((resolve) => socket.once("sync", (_, info) => resolve(info)))).state);
    }
  },
  async colyseus(_, movedAt) {
    const client = new Client(url);
    const host = await client.create("ttt");
    for (const [seat, room] of [host, await client.joinById(host.roomId)].entries()) {
      let last = -1;
      const take = ({ cells, mover, step }) => {
        if (!cells || step === last) return;
        last = step;
        shown(movedAt, seat, { cells, step, myTurn: mover === seat, myVote: true }, (...message) => room.send(...message));
      };
      room.onStateChange(take);
      if (room.state) take(room.state);
    }
  },
};

let next = 0;
const seatSome = async () => {
  while (next < Number(matches)) await seaters[peer](next++, [new Map(), new Map()]);
};
await Promise.all(Array.from({ length: 20 }, seatSome));
console.log("seated");

for await (const line of createInterface({ input: process.stdin })) {
  const [seconds, rate] = line.split(" ").map(Number);
  const started = performance.now();
  let [elapsed, sent] = [0, 0];
  [latencies, unpaced] = [[], !rate];
  for (; elapsed < seconds; elapsed = (performance.now() - started) / 1000) {
    for (; ready.length && (!rate || sent < elapsed * rate); sent++) ready.shift()();
    await sleep(rate ? 1 : 50);
  }
  unpaced = false;
  console.log(JSON.stringify([latencies.map((ms) => ms / 1000), elapsed]));
}
process.exit();
