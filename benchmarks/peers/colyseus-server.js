import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { EMPTY, isOver, withMark } from "./rules.js";

const State = schema({ cells: t.string(), mover: t.uint8(), step: t.uint32() }, "State");

class Table extends Room {
  maxClients = 2;
  patchRate = null; // patches are sent at once, as ours are
  state = new State({ cells: EMPTY, mover: 0, step: 0 });
  votes = new Set();

  onCreate() {
    const { state } = this;
    this.onMessage("mark", (client, index) => {
      if (this.clients[state.mover] !== client || isOver(state.cells) || state.cells[index] !== ".") return;
      this.advance(withMark(state.cells, index, state.mover));
    });
    this.onMessage("replay", (client) => {
      if (!isOver(state.cells) || this.votes.add(client).size < 2) return;
      this.votes.clear();
      this.advance(EMPTY);
    });
  }

  advance(cells) {
    Object.assign(this.state, { cells, mover: 1 - this.state.mover, step: this.state.step + 1 });
    this.broadcastPatch();
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("ttt", Table);
await server.listen(0, "127.0.0.1");
console.log(transport.server.address().port);
