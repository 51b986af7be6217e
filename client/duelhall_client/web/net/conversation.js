// The client's side of the protocol, without the socket. One message is under way at a time, and it keeps
// its id until it is answered, so resending is safe.
/** @import { Chat, Error, Frame, Message, News, Update, Welcome } from "../protocol" */
/** @import { Memory } from "./fairness.js" */

import { followFairness, VERDICTS } from "./fairness.js";

export const RETRIED = ["RateLimited", "Unavailable"];

export class Conversation {
  /** @type {Frame | null} */
  view = null;
  /** @type {{ code: string, n: number } | null} */
  cursor = null;
  /** @type {Message[]} */
  #outbox = [];
  /** @type {Message[]} */
  #unasked = [];
  /** @type {News[]} */
  #news = [];
  #sent = false;
  #lastId = 0;
  #entropySent = "";
  #memory;

  /** @param {Memory} memory */
  constructor(memory) {
    this.#memory = memory;
  }

  /** @returns {Message | undefined} */
  get underWay() {
    return this.#outbox[0];
  }

  /** @param {Message} message */
  queue(message) {
    this.#outbox.push(message);
  }

  /** @param {Welcome} welcome */
  welcomed(welcome) {
    this.#lastId = Math.max(this.#lastId, welcome.last_id);
    this.#entropySent = "";
    this.sendAgain();
  }

  sendAgain() {
    this.#sent = false;
  }

  framesToSend() {
    const due = this.#unasked.splice(0);
    if (this.underWay && !this.#sent) {
      this.underWay.id ??= ++this.#lastId;
      this.#sent = true;
      due.push(this.underWay);
    }
    return due.map((message) => JSON.stringify(message));
  }

  /** Whether the message under way should be sent again after a wait. @param {Error} error */
  refused(error) {
    if (error.id && error.id === this.underWay?.id && RETRIED.includes(error.code)) return true;
    this.#answered(error.code === "TooLong" ? this.underWay?.id : error.id);
    return false;
  }

  /** @param {Frame | Chat} reply @returns {Update | null} */
  received(reply) {
    this.#answered(reply.id);
    if (reply.type === "chat") {
      this.#add(reply);
      return reply.more ? null : this.#flush(null);
    }
    const code = reply.type === "view" ? reply.code : reply.table;
    if (code && this.cursor?.code !== code) this.cursor = { code, n: 0 };
    for (const note of reply.notes ?? []) this.#add(note);
    const before = this.view;
    this.view = reply;
    if (reply.type === "view" && reply.fairness) {
      const { message, verdict } = followFairness(reply, reply.fairness, this.#memory);
      // Once on each connection: its answer is an open view again.
      if (message && this.#entropySent !== message.value) [this.#unasked, this.#entropySent] = [[message], message.value];
      if (verdict) this.#add({ text: VERDICTS[verdict], verdict });
      if (reply.fairness.open && before) return null; // the game is about to start: nothing to draw yet
    }
    return this.#flush(reply);
  }

  /** @param {number | undefined} id */
  #answered(id) {
    if (id && id === this.underWay?.id) {
      this.#outbox.shift();
      this.#sent = false;
    }
  }

  /** A connection may break in the middle of an update, whose start then comes twice. @param {News} news */
  #add(news) {
    if (!news.n || !this.#news.some((known) => known.n === news.n)) this.#news.push(news);
  }

  /** @param {Frame | null} view */
  #flush(view) {
    const news = this.#news.splice(0).sort((a, b) => (a.n || 2 ** 53) - (b.n || 2 ** 53));
    if (this.cursor) this.cursor.n = Math.max(this.cursor.n, ...news.map((item) => item.n ?? 0));
    return { news, view };
  }
}
