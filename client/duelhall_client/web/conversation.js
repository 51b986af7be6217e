// The client's side of the protocol, without the socket. One message is under way at a time, and it keeps
// its id until it is answered, so resending is safe.
/** @import { Chat, Error, News, Update, View } from "./protocol" */

import { followFairness } from "./fairness.js";

export const RETRIED = ["RateLimited", "Unavailable"];

export class Conversation {
  /** @type {View | null} */
  view = null;
  /** @type {{ code: string, n: number } | null} */
  cursor = null;
  /** @type {{ id?: number, [field: string]: unknown }[]} */
  outbox = [];
  sent = false;
  lastId = 0;
  entropySentFor = "";
  /** @type {object[]} */
  #unasked = [];
  /** @type {News[]} */
  #news = [];

  framesToSend() {
    const due = this.#unasked.splice(0);
    if (this.outbox.length && !this.sent) {
      this.outbox[0].id ??= ++this.lastId;
      this.sent = true;
      due.push(this.outbox[0]);
    }
    return due.map((message) => JSON.stringify(message));
  }

  /** Whether the message under way should be sent again after a wait. @param {Error} error */
  refused(error) {
    if (error.id && error.id === this.outbox[0]?.id && RETRIED.includes(error.code)) return true;
    this.#answered(error.code === "TooLong" ? this.outbox[0]?.id : error.id);
    return false;
  }

  /** @param {View | Chat} reply @returns {Update | null} */
  received(reply) {
    this.#answered(reply.id);
    if (reply.type === "chat") {
      this.#add(reply);
      return reply.more ? null : this.#flush(null);
    }
    if (reply.code && this.cursor?.code !== reply.code) this.cursor = { code: reply.code, n: 0 };
    for (const note of reply.notes ?? []) this.#add(note);
    const { message, verdict } = reply.fairness ? followFairness(reply, reply.fairness) : {};
    // Once on each connection: its answer is an open view again.
    if (message && this.entropySentFor !== reply.fairness?.commitment) {
      [this.#unasked, this.entropySentFor] = [[message], reply.fairness?.commitment ?? ""];
    }
    if (verdict) this.#add({ text: verdict });
    const aboutToStart = reply.fairness?.open && this.view;
    this.view = reply;
    return aboutToStart ? null : this.#flush(reply);
  }

  /** @param {number | undefined} id */
  #answered(id) {
    if (id && id === this.outbox[0]?.id) {
      this.outbox.shift();
      this.sent = false;
    }
  }

  /** @param {News} news */
  #add(news) {
    if (!news.n || !this.#news.some((known) => known.n === news.n)) this.#news.push(news);
  }

  /** @param {View | null} view */
  #flush(view) {
    const news = this.#news.splice(0).sort((a, b) => (a.n ?? 2 ** 53) - (b.n ?? 2 ** 53));
    if (this.cursor) this.cursor.n = Math.max(this.cursor.n, ...news.map((item) => item.n ?? 0));
    return { news, view };
  }
}
