// One WebSocket at a time: noticing its silence, and opening the next after a break.
/** @import { Reply } from "../protocol" */

import { urlOf } from "../shell/address.js";
import { Rebuilder } from "./once.js";

const QUIET_MS = 9000; // a page cannot send pings, so it asks for the view instead
const PATIENCE_MS = 4000;
const SLOW_REQUEST_MS = 20_000;
const CONNECT_MS = 10_000;
const LONGEST_PAUSE_MS = 4000;

/**
 * @typedef {object} Listener
 * @property {() => object} hello
 * @property {(reply: Reply) => void} received
 * @property {() => void} slow
 * @property {(code: number, reason: string) => boolean} lost whether to connect again
 */

export class Link {
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #expecting = false;
  #retrying = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    const check = () => (this.#retrying ? this.connect() : this.#probe());
    for (const event of ["visibilitychange", "online", "offline", "pageshow"]) addEventListener(event, check, true);
  }

  connect() {
    this.hangUp();
    const socket = (this.#socket = new WebSocket(urlOf("ws").replace(/^http/, "ws")));
    socket.onopen = () => socket.send(JSON.stringify(this.#listener.hello()));
    const rebuilder = new Rebuilder();
    socket.onmessage = (event) => this.#received(rebuilder.whole(event.data));
    socket.onclose = (event) => this.#lost(event.code, event.reason);
    this.#expecting = true;
    this.#after(CONNECT_MS, () => this.#lost());
  }

  /** @param {number} ms */
  connectAfter(ms) {
    this.hangUp();
    this.#retrying = true;
    this.#after(ms, () => this.connect());
  }

  hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    [this.#socket, this.#retrying] = [null, false];
  }

  /** @param {string} frame @param {boolean} mayBeSlow whether the server may need a while, and is given it */
  send(frame, mayBeSlow) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(frame);
    if (this.#expecting) return;
    this.#expecting = true;
    this.#after(PATIENCE_MS, () => {
      if (!mayBeSlow) return this.#lost();
      this.#listener.slow();
      this.#after(SLOW_REQUEST_MS, () => this.#lost());
    });
  }

  #probe() {
    if (!this.#expecting) this.send('{"type":"look"}', false);
  }

  /** @param {Reply} reply */
  #received(reply) {
    if (reply.type !== "error") this.#failures = 0;
    this.#expecting = false;
    this.#after(QUIET_MS, () => this.#probe());
    this.#listener.received(reply);
  }

  #lost(code = 0, reason = "") {
    this.hangUp();
    const pause = Math.min(LONGEST_PAUSE_MS, 200 * 1.6 ** this.#failures++) * (0.7 + 0.3 * Math.random());
    if (this.#listener.lost(code, reason)) this.connectAfter(pause);
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
