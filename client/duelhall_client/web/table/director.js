// Pacing: turns the server's updates into what is on the page when. Any key or touch skips ahead.
/** @import { Chat, Frame, News, Update } from "../protocol" */
/** @import { Screen } from "../screen.js" */

import { pathOf } from "../net/conversation.js";
import { VERDICTS } from "../net/fairness.js";
import { setServerTime } from "../scene/seats.js";
import { callPlayer } from "../shell/attention.js";
import { closeDialogs, showArticle } from "../shell/dialogs.js";
import { announce, clearNotices, download, showNotice } from "../shell/notices.js";
import { settings } from "../shell/settings.js";
import { playTones, tune } from "../shell/sound.js";
import { thisTab } from "../shell/storage.js";
import { verdictKey } from "./table.js";
import { isInSight } from "./talk.js";

const BEAT_MS = 350; // between two moves, so that an instant bot's is seen as a move of its own
const NOTICE_LETTERS = 70;
const KNOCK = [{ hz: 320, to_hz: 140, ms: 60 }];

/** @param {Frame | null} frame */
const asView = (frame) => (frame?.type === "view" ? frame : null);

/** The code of the table that it shows, or is shown over. @param {Frame | null} frame */
const tableOf = (frame) => (frame?.type === "view" ? frame.code : frame?.table);

export class Director {
  #screen;
  /** @type {(() => number | void)[]} each may give the milliseconds to wait after it */
  #steps = [];
  #timer = 0;
  #skipping = false;
  #movedAt = 0;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** @param {Update} update */
  add({ news, frame, verdict }) {
    if (verdict && frame?.type === "view") thisTab.set(verdictKey(frame), verdict);
    if (verdict === "unfair") showNotice(VERDICTS.unfair, { refusal: true });
    if (frame?.now !== undefined) setServerTime(frame.now, performance.now());
    if (frame) this.#steps.push(() => this.#prepare(frame));
    for (const item of news) this.#steps.push(() => this.#showNews(item, frame ?? this.#screen.frame));
    this.#steps.push(() => (frame ? this.#showFrame(frame) : this.#screen.showCue(null)));
    if (document.hidden || frame?.type === "page") this.skip();
    else if (!this.#timer) this.#run();
  }

  /** @param {() => void} then runs once all that has arrived is on the page */
  whenShown(then) {
    this.#steps.push(then);
    if (!this.#timer) this.#run();
  }

  skip() {
    clearTimeout(this.#timer);
    this.#skipping = true;
    this.#run();
    this.#skipping = false;
  }

  #run() {
    this.#timer = 0;
    while (this.#steps.length) {
      const wait = this.#steps.shift()?.() ?? 0;
      if (wait > 0 && !this.#skipping && settings.motion) {
        this.#timer = setTimeout(() => this.#run(), wait);
        return;
      }
    }
  }

  /** @param {Frame} coming */
  #prepare(coming) {
    const [shown, view] = [asView(this.#screen.frame), asView(coming)];
    const code = tableOf(coming);
    if (code) this.#screen.talk.enter(code);
    if (!code && tableOf(this.#screen.frame)) clearNotices(); // they may quote the table's chat
    if (view?.curtain && !shown?.curtain) {
      // What the last player was told goes. The server holds back what is for the next one.
      this.#screen.talk.forgetEvents();
      clearNotices();
    }
    // A question such as "Resign?" was about the place before.
    if (pathOf(coming.address) !== pathOf(this.#screen.frame?.address)) closeDialogs();
    if (view?.played && view.phase === "playing") this.#screen.talk.addMove(view.played, view.seq);
    const moved = view && shown?.phase === "playing" && !shown.awaiting && String(view.rows) !== String(shown.rows);
    return moved ? this.#movedAt + BEAT_MS - performance.now() : 0;
  }

  /** @param {Chat} chat @param {Frame | null} frame */
  #showChat(chat, frame) {
    const { talk, session } = this.#screen;
    const view = asView(frame);
    const speakers = view?.seats?.filter((seat) => seat.name === chat.from) ?? [];
    const own = chat.id !== undefined || (speakers.length < 2 && chat.from === session.player.name);
    const side = own ? view?.you : (speakers.find((seat) => seat.side !== view?.you) ?? speakers[0])?.side;
    const isNews = talk.addChat(chat, side ?? undefined) && !own && !chat.bot && tableOf(frame) === tableOf(this.#screen.frame);
    if (!isNews) return;
    const inSight = isInSight("chat");
    if (!inSight) talk.unread++;
    if (!tableOf(frame)) return; // this page is not the table's, and may be on a projector
    if (!inSight) showNotice(`${chat.from}: ${chat.text.slice(0, NOTICE_LETTERS)}${chat.text.length > NOTICE_LETTERS ? "…" : ""}`);
    callPlayer(`${chat.from}: ${chat.text}`);
  }

  /** @param {News} news @param {Frame | null} frame */
  #showNews(news, frame) {
    if ("from" in news) return this.#showChat(news, frame);
    const [screen, view] = [this.#screen, asView(frame)];
    const { text = "", cue, controls } = news;
    if (news.nickname) screen.session.renamed(news.nickname);
    if (news.page) showArticle(news.page);
    if (news.file) download(news.file.name, news.file.text);
    if (news.urgent || news.call) callPlayer(text);
    if (news.call) return void this.#steps.push(() => announce(text)); // the banner shows it
    const unseenEvent = cue?.banner && !settings.motion && !isInSight("events");
    if (text && (!view || controls || news.urgent || !news.n || unseenEvent)) {
      showNotice(text, { controls, use: (control) => screen.answer(control) });
    }
    if (view && (text || cue?.banner)) screen.talk.addEvent(text, cue?.banner);
    if (!cue || this.#skipping) return 0;
    playTones(cue.sound ?? []);
    if (!cue.ms || !view || !settings.motion) return 0;
    const shown = asView(screen.frame);
    if (!shown?.board || shown.code !== view.code) screen.show(view);
    screen.showCue({ cue, text, board: view.board });
    return cue.ms;
  }

  /** @param {Frame} frame */
  #showFrame(frame) {
    const [before, view] = [asView(this.#screen.frame), asView(frame)];
    const moved = String(view?.rows) !== String(before?.rows);
    if (moved) this.#movedAt = performance.now();
    if (view && before?.phase === "playing" && before.code === view.code) {
      if (view.result?.winner) playTones(view.you && view.you !== view.result.winner && !view.one_screen ? tune(392, 330, 262) : tune(523, 659, 784, 1047));
      else if (moved) playTones(KNOCK);
    }
    this.#screen.show(frame);
  }
}
