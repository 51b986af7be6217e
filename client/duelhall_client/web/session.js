// Signing in, connecting, and coming back after every break: a reload, a sleeping phone, a restart.
/** @import { Error, Frontend, Reply, Welcome } from "./protocol" */

import { Conversation, RETRIED } from "./conversation.js";
import { lasting, ROOT, thisTab } from "./storage.js";

const TOKEN_PREFIX = "duel-key-";
const FINAL_CLOSES = [4001, 4003];
const QUIET_MS = 25_000; // a page cannot send pings, so it asks for the view instead
const PATIENCE_MS = 6000;

/** @param {string} name */
const tokenKey = (name) => `token:${name.toLowerCase().split(/\s+/).join(" ")}`;

export class Session {
  conversation = new Conversation();
  #frontend;
  #name = "";
  /** @type {Record<string, unknown> | null} */
  #start = null;
  /** @type {WebSocket | null} */
  #socket = null;
  #welcomed = false;
  #failures = 0;
  #timer = 0;
  #retryNow = () => {};

  /** @param {Frontend} frontend */
  constructor(frontend) {
    this.#frontend = frontend;
    for (const event of ["visibilitychange", "online", "pageshow"]) {
      addEventListener(event, () => (this.#socket ? this.#probe() : this.#retryNow()), true);
    }
  }

  async begin() {
    const code = location.pathname.slice(ROOT.pathname.length).match(/^t\/([^/]+)/)?.[1].toUpperCase();
    const beenHere = thisTab.get("name") && (!code || thisTab.get("table") === code);
    const seatedAs = code && lasting.get(`seat:${code}`);
    this.#start = code ? { mode: "join", code } : {};
    if (beenHere) {
      [this.#name, this.#start] = [thisTab.get("name"), null];
    } else if (seatedAs) {
      this.#name = seatedAs;
    } else {
      const title = code ? "You are invited to a duel" : "Five games. Five bots. One friend at a time.";
      await this.#askName(title, "", code ? "Take the seat" : "Play");
    }
    this.#connect();
  }

  /** @param {string} title @param {string} context @param {string} button */
  async #askName(title, context, button) {
    const value = context ? "" : lasting.get("name");
    this.#name = (await this.#frontend.ask({ title, context, button, value, label: "Your nickname" })).trim();
  }

  /** @param {string} text @param {boolean} [chat] whether the server may take mere words for a message */
  typeLine(text, chat) {
    const view = this.conversation.view;
    this.#queue({ type: "line", text, chat, seq: view?.code ? view.seq : undefined });
  }

  /** @param {string} action */
  act(action) {
    const view = this.conversation.view;
    if (view?.phase === "menu") this.typeLine(action);
    else this.#queue({ type: "act", seq: view?.seq ?? 0, action });
  }

  /** @param {Record<string, unknown>} message */
  #queue(message) {
    this.conversation.outbox.push(message);
    this.#flush();
  }

  #flush() {
    if (!this.#welcomed || this.#socket?.readyState !== WebSocket.OPEN) return;
    for (const frame of this.conversation.framesToSend()) this.#socket.send(frame);
  }

  #connect() {
    const socket = new WebSocket(new URL("ws", ROOT).href.replace(/^http/, "ws"));
    [this.#socket, this.#welcomed, this.#retryNow] = [socket, false, () => {}];
    socket.onopen = () => socket.send(JSON.stringify(this.#hello()));
    socket.onmessage = (event) => this.#received(JSON.parse(event.data));
    socket.onclose = (event) => this.#lost(event.code, event.reason);
    this.#after(2 * PATIENCE_MS, () => this.#lost());
  }

  #hello() {
    const isKey = this.#name.startsWith(TOKEN_PREFIX);
    return {
      type: "hello",
      protocol: 1,
      name: isKey ? null : this.#name,
      token: isKey ? this.#name : lasting.get(tokenKey(this.#name)) || null,
      password: lasting.get("password") || null,
      entropy: true,
      features: ["taps"],
      base: ROOT.href,
      start: this.#start,
      after: this.conversation.cursor,
      whole_chat: !this.conversation.view,
    };
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  #probe() {
    if (!this.#welcomed || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send('{"type":"look"}');
    // A long request, such as a review, is answered first.
    this.#after(PATIENCE_MS * (this.conversation.sent ? 4 : 1), () => this.#lost());
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  async #lost(code = 0, reason = "") {
    this.#hangUp();
    if (FINAL_CLOSES.includes(code)) {
      await this.#frontend.ask({ title: "Disconnected", context: reason, label: "", button: "Play here" });
      this.#connect();
      return;
    }
    this.#frontend.showLink("The connection is lost: reconnecting. Nothing is lost.");
    this.#retryNow = () => this.#connect();
    this.#after(Math.min(4000, 200 * 1.6 ** this.#failures++) * (0.7 + 0.3 * Math.random()), this.#retryNow);
  }

  /** @param {Reply} reply */
  #received(reply) {
    this.#after(QUIET_MS, () => this.#probe());
    if (reply.type === "welcome") {
      this.#signedIn(reply);
    } else if (reply.type === "error" && (!this.#welcomed || (this.#start && reply.code === "TableFull"))) {
      this.#overcome(reply);
    } else if (reply.type === "error") {
      if (this.conversation.refused(reply)) setTimeout(() => this.#resend(), 1000 * (reply.retry_after ?? 1));
      this.#frontend.showRefusal(reply.reason);
    } else if (reply.type === "view" || reply.type === "chat") {
      this.#start = null;
      if (reply.type === "view") this.#remember(reply.code, Boolean(reply.you), Boolean(reply.home));
      const update = this.conversation.received(reply);
      if (update) this.#frontend.show(update);
    }
    this.#flush();
  }

  #resend() {
    this.conversation.sent = false;
    this.#flush();
  }

  /** @param {Welcome} welcome */
  #signedIn(welcome) {
    if (this.#name.startsWith(TOKEN_PREFIX)) this.#name = welcome.name;
    lasting.set(tokenKey(this.#name), welcome.token);
    lasting.set("name", this.#name);
    thisTab.set("name", this.#name);
    this.conversation.lastId = Math.max(this.conversation.lastId, welcome.last_id);
    [this.#welcomed, this.#failures, this.conversation.sent] = [true, 0, false];
    this.conversation.entropySentFor = "";
    this.#frontend.showLink("");
  }

  /** @param {string | null} code @param {boolean} seated @param {boolean} home */
  #remember(code, seated, home) {
    if (code) thisTab.set("table", code);
    // Only a guest: the host who opens their own link again is likelier to want the free seat.
    if (code && seated && location.pathname.toUpperCase().includes(`/T/${code}`)) lasting.set(`seat:${code}`, this.#name);
    if (home && location.pathname !== ROOT.pathname) history.replaceState(null, "", ROOT);
  }

  /** @param {Error} error */
  async #overcome(error) {
    this.#hangUp();
    const context = error.reason;
    if (RETRIED.includes(error.code)) {
      this.#frontend.showLink(context);
      await new Promise((resolve) => setTimeout(resolve, 1000 * Math.max(1, error.retry_after ?? 0)));
    } else if (error.code === "BadPassword") {
      const question = { title: "A private server", context, label: "Password", button: "Enter", secret: true };
      lasting.set("password", await this.#frontend.ask(question));
    } else if (error.code === "TableFull") {
      await this.#frontend.ask({ title: "The seat is taken", context, label: "", button: "Watch" });
      this.#start = { ...this.#start, mode: "watch" };
    } else if (error.code === "OwnTable") {
      const host = this.#name;
      await this.#askName("That is your own table", `${context} Give another nickname to take the free seat, or none to go on here.`, "Go on");
      this.#start = this.#name ? { mode: "join", code: error.table } : { take_over: true };
      this.#name ||= host;
    } else {
      await this.#askName(error.code === "BadName" ? "Another nickname, please" : "No way in", context, "Try again");
    }
    this.#connect();
  }
}
