// Turns the server's updates into steps: what is told, heard and drawn, and in which order.
/** @import { Chat, Frame, News, Update } from "../protocol" */

import { pathOf } from "../net/conversation.js";
import { VERDICTS } from "../net/fairness.js";
import { session } from "../net/session.js";
import { setServerTime } from "../scene/seats.js";
import { piecesOf, screen, showCue, showFrame } from "../screen.js";
import { callPlayer } from "../shell/attention.js";
import { closeDialogs, showArticle } from "../shell/dialogs.js";
import { announce, clearNotices, download, showNotice, showRefusal } from "../shell/notices.js";
import { settings } from "../shell/settings.js";
import { playTones, tune } from "../shell/sound.js";
import { thisTab } from "../shell/storage.js";
import { addSteps } from "./pacing.js";
import { answer } from "./play.js";
import { verdictKey } from "./table.js";
import { isInSight, talk } from "./talk.js";

const BEAT_MS = 350; // between two moves, so that an instant bot's is seen as a move of its own
const NOTICE_LETTERS = 70;
const KNOCK = [{ hz: 320, to_hz: 140, ms: 60 }];
let movedAt = 0;
/** @type {Frame | null} */
let newest = null;
/** @type {Promise<unknown>} once the last position with an engine is on the screen */
let painted = Promise.resolve();

/** @param {Frame | null} frame */
const asView = (frame) => (frame?.type === "view" ? frame : null);

/** The code of the table that it shows, or is shown over. @param {Frame | null} frame */
const tableOf = (frame) => (frame?.type === "view" ? frame.code : frame?.table);

/**
 * An engine's first lines come so soon after their position that drawing them would hold up its paint. So they wait for it.
 * @param {Update} update
 */
export function showUpdate(update) {
  const { news, frame } = update;
  newest = frame ?? newest;
  const isDeepening = frame?.type === "page" && !document.hidden && frame.parts.some((part) => part.kind === "lines" && part.busy);
  if (isDeepening && !frame.id && !news.length && frame.address === screen.frame?.address) {
    painted.then(() => frame === newest && present(update));
    return;
  }
  present(update);
  if (frame?.type === "page" && frame.parts.some((part) => part.kind === "lines")) painted = new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}

/** @param {Update} update */
function present({ news, frame, verdict }) {
  if (verdict && frame?.type === "view") thisTab.set(verdictKey(frame), verdict);
  if (verdict === "unfair") showRefusal(VERDICTS.unfair);
  if (frame?.now !== undefined) setServerTime(frame.now, performance.now());
  const told = news.map((item) => (/** @type {boolean} */ skipping) => showNews(item, frame ?? screen.frame, skipping));
  const steps = frame ? [() => prepare(frame), ...told, () => arrive(frame, news)] : [...told, () => showCue(null)];
  addSteps(steps, document.hidden || frame?.type === "page");
}

/** @param {Frame} coming */
function prepare(coming) {
  const [shown, view] = [asView(screen.frame), asView(coming)];
  const code = tableOf(coming);
  if (code) talk.enter(code);
  if (!code && tableOf(screen.frame)) clearNotices(); // they may quote the table's chat
  if (view?.curtain && !shown?.curtain) {
    // What the last player was told goes. The server holds back what is for the next one.
    talk.forgetEvents();
    clearNotices();
  }
  // A question such as "Resign?" was about the place before.
  if (pathOf(coming.address) !== pathOf(screen.frame?.address)) closeDialogs();
  if (view?.played && view.phase === "playing") talk.addMove(view.played, view.seq);
  const moved = view && shown?.phase === "playing" && !shown.awaiting && piecesOf(view) !== piecesOf(shown);
  return moved ? movedAt + BEAT_MS - performance.now() : 0;
}

/** @param {Chat} chat @param {Frame | null} frame */
function showChat(chat, frame) {
  const view = asView(frame);
  const speakers = view?.seats?.filter((seat) => seat.name === chat.from) ?? [];
  const own = chat.id !== undefined || (speakers.length < 2 && chat.from === session.player.name);
  const side = own ? view?.you : (speakers.find((seat) => seat.side !== view?.you) ?? speakers[0])?.side;
  const isNews = talk.addChat(chat, side ?? undefined) && !own && !chat.bot && tableOf(frame) === tableOf(screen.frame);
  if (!isNews) return;
  const inSight = isInSight("chat");
  if (!inSight) talk.unread++;
  if (!tableOf(frame)) return; // this page is not the table's, and may be on a projector
  if (!inSight) showNotice(`${chat.from}: ${chat.text.slice(0, NOTICE_LETTERS)}${chat.text.length > NOTICE_LETTERS ? "…" : ""}`);
  callPlayer(`${chat.from}: ${chat.text}`);
}

/** @param {News} news @param {Frame | null} frame @param {boolean} skipping */
function showNews(news, frame, skipping) {
  if ("from" in news) return showChat(news, frame);
  const view = asView(frame);
  const { text = "", cue, controls } = news;
  if (news.nickname) session.changePlayer({ name: news.nickname });
  if (news.account) session.changePlayer({ account: true });
  if (news.page) showArticle(news.page);
  if (news.file) download(news.file.name, news.file.text);
  if (news.urgent || news.call) callPlayer(text, frame?.calls?.find((call) => call.controls[0]?.command === controls?.[0]?.command));
  if (news.call) return 0; // the banner shows it
  const unseenEvent = cue?.banner && !settings.motion && !isInSight("events");
  if (text && (!view || controls || news.urgent || !news.n || unseenEvent)) {
    showNotice(text, { controls, use: answer });
  }
  if (view && (text || cue?.banner)) talk.addEvent(text, cue?.banner);
  if (!cue || skipping) return 0;
  playTones(cue.sound ?? []);
  if (!cue.ms || !view || !settings.motion) return 0;
  const shown = asView(screen.frame);
  if (!shown?.board || shown.code !== view.code) showFrame(view);
  showCue({ cue, text, board: view.board });
  return cue.ms;
}

/** @param {Frame} frame @param {News[]} news that came with it */
function arrive(frame, news) {
  const [before, view] = [asView(screen.frame), asView(frame)];
  const moved = piecesOf(view) !== piecesOf(before);
  if (moved) movedAt = performance.now();
  if (view && before?.phase === "playing" && before.code === view.code) {
    if (view.result?.winner) playTones(view.you && view.you !== view.result.winner && !view.one_screen ? tune(392, 330, 262) : tune(523, 659, 784, 1047));
    else if (moved) playTones(KNOCK);
  }
  showFrame(frame);
  for (const item of news) if ("call" in item && item.call) announce(item.text ?? ""); // over the frame's own status
}
