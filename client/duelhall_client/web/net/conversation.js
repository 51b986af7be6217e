// The client's side of the protocol, without the socket. One message is under way at a time, and it keeps
// its id until it is answered, so resending is safe.
/** @import { Chat, Error, Frame, Message, News, Update, Welcome } from "../protocol" */
/** @import { Memory } from "./fairness.js" */

import { followFairness } from "./fairness.js";

export const RETRIED = ["RateLimited", "Unavailable"];

/** What stays the same while a page's fields, search or move change. @param {unknown} address */
export const pathOf = (address) => String(address ?? "").split("?")[0];

/** @param {Message | undefined} message */
const withoutId = (message) => JSON.stringify({ ...message, id: undefined });

export class Conversation {
  /** @type {Frame | null} */
  frame = null;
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

  /** A tap that repeats the last one before that is answered is dropped. Lines may repeat. @param {Message} message */
  queue(message) {
    const isNew = message.type === "line" || withoutId(message) !== withoutId(this.#outbox.at(-1));
    if (isNew) this.#outbox.push(message);
    return isNew;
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
      if (!this.underWay.id) this.#followPage(this.underWay);
      this.underWay.id ??= ++this.#lastId;
      this.#sent = true;
      due.push(this.underWay);
    }
    return due.map((message) => JSON.stringify(message));
  }

  /** A value means the same after the choice before it, so two fields set in haste both count. @param {Message} message */
  #followPage(message) {
    const page = this.frame;
    if (page?.type !== "page" || message.value === undefined || pathOf(message.address) !== pathOf(page.address)) return;
    Object.assign(message, { address: page.address, step: page.step });
  }

  /** A choice that came too late is not worth a word. Ask before `refused`. @param {Error} error */
  isSilent(error) {
    return error.code === "Stale" && this.underWay?.type === "choose" && error.id === this.underWay.id;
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
    const isFirst = !this.frame;
    this.frame = reply;
    if (reply.type === "page" || !reply.fairness) return this.#flush(reply);
    const { message, verdict } = followFairness(reply, reply.fairness, this.#memory);
    // Once on each connection: its answer is an open view again.
    if (message && this.#entropySent !== message.value) [this.#unasked, this.#entropySent] = [[message], message.value];
    if (reply.fairness.open && !isFirst) return null; // the game is about to start: nothing to draw yet
    return { ...this.#flush(reply), verdict };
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

  /** @param {Frame | null} frame */
  #flush(frame) {
    const news = this.#news.splice(0).sort((a, b) => (a.n || 2 ** 53) - (b.n || 2 ** 53));
    if (this.cursor) this.cursor.n = Math.max(this.cursor.n, ...news.map((item) => item.n ?? 0));
    return { news, frame };
  }
}
