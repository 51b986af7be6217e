// Signing in, sending in order, and coming back after every break: a reload, a sleeping phone, a restart.
/** @import { Error, Frame, Link as SiteLink, Message, Reply, Update, Welcome } from "../protocol" */
/** @import { Player } from "./players.js" */

import { currentAddress, ROOT } from "../shell/address.js";
import { closeDialogs } from "../shell/dialogs.js";
import { redraw } from "../shell/dom.js";
import { clearNotices, showBusy, showRefusal } from "../shell/notices.js";
import { lasting, thisTab } from "../shell/storage.js";
import { Conversation, RETRIED } from "./conversation.js";
import { deviceLabel } from "./device.js";
import { freshEntropy } from "./fairness.js";
import { Link } from "./link.js";
import { forgetPlayer, rememberPlayer, restorePlayers, usualPlayer } from "./players.js";
import { followOtherTabs, signOut, tellOtherTabs } from "./sign_out.js";

const TAKEN_OVER = 4001;
const DISMISSED = 4003;
const SIGNED_OUT = 4004;
const VOID_TOKEN = ["BadName", "MembersOnly"]; // the answers to an account's token that no longer counts
const WORTH_WAITING_SECONDS = 5; // a message that is put off for longer is given back to the player

/** @typedef {{ why: "password" | "elsewhere" | "refused" | "login" | "members", reason: string }} Obstacle */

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
  membersOnly = false;
  #conversation = new Conversation(thisTab);
  /** @type {Map<Message, (error?: Error) => void>} who waits for each message's answer */
  #senders = new Map();
  /** @type {((frame: Frame | null) => void)[]} */
  #whenIdle = [];
  /** @type {{ player: Player, address?: string | null, done: (reason?: string) => void } | null} */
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

  constructor() {
    followOtherTabs(() => this.player, (gate) => this.#signOut(gate));
  }

  /** As this browser's usual player, unless somebody else has begun to sign in. */
  async start() {
    await restorePlayers();
    if (this.#attempts || this.#newcomer || this.obstacle) return;
    this.player = usualPlayer(currentAddress());
    const why = thisTab.get("signed out");
    if (why === "login" || why === "members") this.rest({ why, reason: "You are signed out." });
    else this.signIn();
  }

  /** @param {Obstacle} obstacle */
  rest(obstacle) {
    this.#link.hangUp();
    this.#welcomed = false;
    this.#show("", obstacle);
  }

  askToSignIn() {
    this.rest({ why: this.membersOnly ? "members" : "login", reason: "" });
  }

  /** As whoever tried last. */
  tryAgain() {
    this.#link.connect();
  }

  get underWay() {
    return this.#conversation.underWay;
  }

  /**
   * @param {Player} [player] @param {string | null} [address] in place of this page's; with null, wherever they were
   * @returns {Promise<string | undefined>} the reason if another `player` is refused, and then the present one stays
   */
  signIn(player, address) {
    return new Promise((done) => {
      this.#newcomer?.done();
      this.#newcomer = player ? { player, address, done } : null;
      this.#welcomed = false;
      this.#link.connect();
    });
  }

  /** @param {Partial<Player>} change */
  changePlayer(change) {
    rememberPlayer(Object.assign(this.player, change));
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
    showBusy(Boolean(this.underWay || aboutToStart));
    if (!this.#welcomed) return;
    for (const frame of this.#conversation.framesToSend()) this.#link.send(frame, this.underWay?.type !== "act");
  }

  /** @param {string} trouble @param {Obstacle | null} [obstacle] */
  #show(trouble, obstacle = this.obstacle) {
    [this.trouble, this.obstacle] = [trouble, obstacle];
    redraw();
  }

  #hello() {
    const { name, token, account, login } = this.#newcomer?.player ?? this.player;
    const { address = currentAddress() } = this.#newcomer ?? {};
    const known = !this.#newcomer && this.#conversation.frame;
    return {
      type: "hello",
      protocol: 1,
      name: account ? null : name, // or a token that is void would make a guest of that name
      token,
      login,
      device: deviceLabel(),
      password: lasting.get("password") || null,
      entropy: true,
      features: ["pages", "taps", "once"],
      base: ROOT.href,
      // A message under way may have moved the player already, and then only the server knows where.
      address: !known ? address : this.underWay ? null : known.address,
      after: known ? this.#conversation.cursor : null,
      whole_chat: !known,
      attempt: { client: this.#client, n: ++this.#attempts },
    };
  }

  /** @param {number} code @param {string} reason */
  #lost(code, reason) {
    this.#welcomed = false;
    // Whoever has moved on from a shared computer must not leave a way in for the next one.
    if (code === SIGNED_OUT || (code === TAKEN_OVER && this.player.shared)) {
      this.#signOut(undefined, code === SIGNED_OUT);
      return false;
    }
    const final = code === TAKEN_OVER || code === DISMISSED;
    if (final) this.#show("", { why: code === TAKEN_OVER ? "elsewhere" : "refused", reason });
    else this.#show(`No connection${this.#embedded ? ": the host may have closed Duel" : ""}. Trying again…`);
    return !final;
  }

  /** @param {"login" | "members"} [gate] */
  #signOut(gate = this.membersOnly ? "members" : "login", everyTab = false) {
    const { token } = this.player;
    if (token && everyTab) tellOtherTabs(token, gate);
    this.#link.hangUp();
    this.player = { name: null, token: null };
    if (token) signOut(token, gate, !this.#conversation.frame);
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
      closeDialogs();
      clearNotices();
    }
    this.player = { name: welcome.name, token: welcome.token, account: welcome.account, shared: welcome.shared };
    this.membersOnly = Boolean(welcome.members_only);
    thisTab.set("signed out", "");
    this.sections = welcome.sections ?? [];
    this.#embedded = Boolean(welcome.embedded);
    rememberPlayer(this.player);
    this.#conversation.welcomed(welcome);
    this.#newcomer?.done();
    [this.#welcomed, this.#newcomer] = [true, null];
    this.#show("", null);
    dispatchEvent(new Event("welcome"));
  }

  /** @param {Error} error */
  #turnedAway({ code, reason, retry_after: wait }) {
    const newcomer = this.#newcomer;
    const { account, token } = newcomer?.player ?? this.player;
    const isVoid = account && token && VOID_TOKEN.includes(code);
    const gate = code === "MembersOnly" ? "members" : "login";
    if (code === "BadPassword") {
      this.rest({ why: "password", reason });
    } else if (newcomer) {
      if (isVoid) forgetPlayer(token);
      this.#newcomer = null;
      const stays = gate === "login" && this.obstacle?.why !== "password" && this.obstacle;
      if (this.#conversation.frame && !this.obstacle) this.signIn();
      else this.rest(stays || { why: gate, reason: "" });
      newcomer.done(isVoid ? "That player has been signed out on this device." : reason);
    } else if (isVoid) {
      this.#signOut(gate, true);
    } else if (RETRIED.includes(code)) {
      this.#show(`${reason} Trying again…`);
      this.#link.connectAfter(1000 * Math.max(1, wait ?? 0));
    } else {
      this.rest({ why: code === "MembersOnly" ? "members" : "refused", reason });
    }
  }
}

export const session = new Session();
