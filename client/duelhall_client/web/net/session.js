// Signing in, sending in order, and coming back after every break: a reload, a sleeping phone, a restart.
/** @import { Error, Frame, Link as SiteLink, Message, Reply, Update, Welcome } from "../protocol" */
/** @import { Player } from "./players.js" */

import { currentAddress, ROOT } from "../shell/address.js";
import { redraw } from "../shell/dom.js";
import { showRefusal } from "../shell/notices.js";
import { lasting, thisTab } from "../shell/storage.js";
import { Conversation, RETRIED } from "./conversation.js";
import { freshEntropy } from "./fairness.js";
import { Link } from "./link.js";
import { rememberPlayer, usualPlayer } from "./players.js";

const TAKEN_OVER = 4001;
const DISMISSED = 4003;
const WORTH_WAITING_SECONDS = 5; // a message that is put off for longer is given back to the player

/** @typedef {{ why: "password" | "elsewhere" | "refused", reason: string }} Obstacle */

class Session {
  /** @type {(update: Update) => void} */
  onUpdate = () => {};
  /** @type {Obstacle | null} while there is one, the session rests until `signIn` */
  obstacle = null;
  /** What is wrong with the connection. */
  trouble = "";
  player = usualPlayer(currentAddress());
  /** @type {SiteLink[]} the main parts of the site */
  sections = [];
  /** Whether the player signed in as on a shared computer. */
  isShared = false;
  #conversation = new Conversation(thisTab);
  /** @type {Map<Message, (error?: Error) => void>} who waits for each message's answer */
  #senders = new Map();
  /** @type {((frame: Frame | null) => void)[]} */
  #whenIdle = [];
  /** @type {{ player: Player, done: (reason?: string) => void } | null} */
  #newcomer = null;
  #welcomed = false;
  #client = freshEntropy();
  #attempts = 0;
  #embedded = false;
  #link = new Link({
    hello: () => this.#hello(),
    received: (reply) => this.#received(reply),
    slow: () => this.#show("The server has not answered yet."),
    lost: (code, reason) => this.#lost(code, reason),
  });

  get underWay() {
    return this.#conversation.underWay;
  }

  /** @param {Player} [player] @returns {Promise<string | undefined>} the reason if another `player` is refused, and then the present one stays */
  signIn(player) {
    return new Promise((done) => {
      this.#newcomer = player ? { player, done } : null;
      this.#welcomed = false;
      this.#link.connect();
    });
  }

  /** @param {string} name */
  renamed(name) {
    this.player.name = name;
    if (this.player.token) rememberPlayer(this.player.token, name);
  }

  /** @param {Message} message @returns {Promise<Error | undefined>} once it is answered, with an error that is worth showing */
  send(message) {
    return new Promise((done) => {
      if (this.#conversation.queue(message)) this.#senders.set(message, done);
      else done(undefined);
      this.#flush();
    });
  }

  /**
   * For a message that depends on the answers to all before it.
   * @param {(frame: Frame | null) => Message | undefined} make
   * @returns {Promise<Error | undefined>}
   */
  sendInTurn(make) {
    return new Promise((done) => {
      this.#whenIdle.push((frame) => {
        const message = make(frame);
        done(message && this.send(message));
      });
      this.#flush();
    });
  }

  /** Past any that wait, and not again after a break. @param {Message} message */
  sendAtOnce(message) {
    if (this.#welcomed) this.#link.send(JSON.stringify(message), false);
  }

  #flush() {
    while (!this.underWay && this.#whenIdle.length) this.#whenIdle.shift()?.(this.#conversation.frame);
    const { frame } = this.#conversation;
    const aboutToStart = frame?.type === "view" && frame.fairness?.open; // the page before it is still shown
    document.body.classList.toggle("busy", Boolean(this.underWay || aboutToStart));
    if (!this.#welcomed) return;
    for (const frame of this.#conversation.framesToSend()) this.#link.send(frame, this.underWay?.type !== "act");
  }

  /** @param {string} trouble @param {Obstacle | null} [obstacle] */
  #show(trouble, obstacle = this.obstacle) {
    [this.trouble, this.obstacle] = [trouble, obstacle];
    redraw();
  }

  #hello() {
    const { name, token } = this.#newcomer?.player ?? this.player;
    const known = !this.#newcomer && this.#conversation.frame;
    return {
      type: "hello",
      protocol: 1,
      name,
      token,
      password: lasting.get("password") || null,
      entropy: true,
      features: ["pages", "taps"],
      base: ROOT.href,
      // A message under way may have moved the player already, and then only the server knows where.
      address: !known ? currentAddress() : this.underWay ? null : known.address,
      after: known ? this.#conversation.cursor : null,
      whole_chat: !known,
      attempt: { client: this.#client, n: ++this.#attempts },
    };
  }

  /** @param {number} code @param {string} reason */
  #lost(code, reason) {
    this.#welcomed = false;
    const final = code === TAKEN_OVER || code === DISMISSED;
    if (final) this.#show("", { why: code === TAKEN_OVER ? "elsewhere" : "refused", reason });
    else this.#show(`No connection${this.#embedded ? ": the host may have closed Duel" : ""}. Trying again…`);
    return !final;
  }

  /** @param {Reply} reply */
  #received(reply) {
    if (reply.type === "error" && !this.#welcomed) return this.#turnedAway(reply);
    const asked = this.underWay;
    const error = reply.type === "error" && !this.#conversation.isSilent(reply) ? reply : undefined;
    if (this.trouble) this.#show("");
    if (reply.type === "welcome") {
      this.#welcome(reply);
    } else if (reply.type === "error") {
      this.#refused(reply);
    } else if (reply.type === "view" || reply.type === "page" || reply.type === "chat") {
      const update = this.#conversation.received(reply);
      if (update) this.onUpdate(update);
    }
    if (asked && asked !== this.underWay) {
      this.#senders.get(asked)?.(error);
      this.#senders.delete(asked);
    }
    this.#flush();
  }

  /** @param {Error} error */
  #refused(error) {
    const [asked, wait] = [this.underWay, error.retry_after ?? 1];
    const givenBack = error.code === "RateLimited" && wait > WORTH_WAITING_SECONDS;
    if (this.#conversation.refused(givenBack ? { ...error, code: "NotAllowed" } : error)) {
      this.#show(`${error.reason} Trying again…`);
      setTimeout(() => {
        if (this.underWay === asked) this.#conversation.sendAgain();
        this.#flush();
      }, 1000 * wait);
    } else if (asked === this.underWay) {
      showRefusal(error.reason);
    }
  }

  /** @param {Welcome} welcome */
  #welcome(welcome) {
    if (this.#newcomer || welcome.token !== this.player.token) {
      // What the last player had under way is not this one's to send.
      for (const done of this.#senders.values()) done();
      this.#senders.clear();
      this.#conversation = new Conversation(thisTab);
    }
    this.player = { name: welcome.name, token: welcome.token };
    this.sections = welcome.sections ?? [];
    this.isShared = Boolean(welcome.shared);
    this.#embedded = Boolean(welcome.embedded);
    rememberPlayer(welcome.token, welcome.name);
    this.#conversation.welcomed(welcome);
    this.#newcomer?.done();
    [this.#welcomed, this.#newcomer] = [true, null];
    this.#show("", null);
    dispatchEvent(new Event("welcome"));
  }

  /** @param {Error} error */
  #turnedAway({ code, reason, retry_after: wait }) {
    if (this.#newcomer) {
      this.#newcomer.done(reason);
      this.signIn();
    } else if (RETRIED.includes(code)) {
      this.#show(`${reason} Trying again…`);
      this.#link.connectAfter(1000 * Math.max(1, wait ?? 0));
    } else {
      this.#link.hangUp();
      this.#show("", { why: code === "BadPassword" ? "password" : "refused", reason });
    }
  }
}

export const session = new Session();
