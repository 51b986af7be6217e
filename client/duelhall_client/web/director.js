// Pacing: turns the server's updates into what is on the page when. Any key or touch skips ahead.
/** @import { News, Article, Tone, Update, View } from "./protocol" */
/** @import { Screen } from "./screen.js" */

import { $, fill, h } from "./dom.js";
import { playTones } from "./sound.js";

const BEAT_MS = 350; // between two moves, so that an instant bot's is seen as a move of its own
const KEPT_LOG = 300;
const TOAST_MS = 5000;
/** @param {number[]} pitches @returns {Tone[]} */
const tune = (...pitches) => pitches.map((hz, index) => ({ hz, ms: index === pitches.length - 1 ? 350 : 130 }));

export class Director {
  sound = false;
  #screen;
  /** @type {(() => number)[]} each gives the milliseconds to wait after it */
  #steps = [];
  #timer = 0;
  #skipping = false;
  #movedAt = 0;
  #told = "";
  #table = "";

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** @param {Update} update */
  add({ news, view }) {
    const arrivedAt = performance.now();
    const told = `${view?.code} ${view?.seq}`;
    const played = view?.played && told !== this.#told ? [{ text: view.played }] : [];
    if (played.length) this.#told = told;
    if (view) this.#steps.push(() => this.#prepare(view));
    for (const item of [...played, ...news]) this.#steps.push(() => this.#showNews(item, view));
    this.#steps.push(() => (view ? this.#showView(view, arrivedAt) : news.some((item) => "cue" in item) && this.#screen.draw()) || 0);
    if (document.hidden) this.skip();
    else if (!this.#timer) this.#run();
  }

  /** Whether there was something to skip. */
  skip() {
    const wasShowing = $("main").getAttribute("aria-busy") === "true";
    clearTimeout(this.#timer);
    this.#skipping = true;
    this.#run();
    this.#skipping = false;
    return wasShowing;
  }

  #run() {
    this.#timer = 0;
    while (this.#steps.length) {
      const wait = this.#steps.shift()?.() ?? 0;
      if (wait > 0 && !this.#skipping && this.#screen.motion) {
        this.#timer = setTimeout(() => this.#run(), wait);
        return;
      }
    }
  }

  /** @param {View} coming */
  #prepare(coming) {
    const shown = this.#screen.view;
    if (this.#table && (coming.home || (coming.code && coming.code !== this.#table))) $("log").replaceChildren();
    this.#table = coming.home ? "" : (coming.code ?? this.#table);
    const moved = shown?.phase === "playing" && !shown.awaiting && String(coming.rows) !== String(shown.rows);
    return moved ? this.#movedAt + BEAT_MS - performance.now() : 0;
  }

  /** @param {News} news @param {View | null} coming */
  #showNews(news, coming) {
    if ("from" in news) {
      const side = (coming ?? this.#screen.view)?.seats?.find((seat) => seat.name === news.from)?.side;
      log(h("p.chat", { "data-side": side }, h("bdi", {}, news.from), h("span.unseen", {}, " says "), h("bdi", {}, news.text)));
      requestAnimationFrame(() => toast(`${news.from}: ${news.text}`)); // once its view is laid out
      return 0;
    }
    if (news.text) log(h("p", {}, news.text));
    if (news.page) showPage(news.page);
    if (news.file) download(news.file.name, news.file.text);
    const { cue } = news;
    if (!cue || this.#skipping) return 0;
    if (this.sound) playTones(cue.sound ?? []);
    if (!cue.ms || !this.#screen.motion) return 0;
    if (coming && !this.#screen.view?.board) this.#screen.view = coming;
    this.#screen.draw({ cue, text: news.text ?? "", board: coming?.board });
    return cue.ms;
  }

  /** @param {View} view @param {number} arrivedAt */
  #showView(view, arrivedAt) {
    const before = this.#screen.view;
    if (String(view.rows) !== String(before?.rows)) this.#movedAt = performance.now();
    if (this.sound && before?.phase === "playing" && view.result?.winner) {
      playTones(view.you && view.you !== view.result.winner ? tune(392, 330, 262) : tune(523, 659, 784, 1047));
    }
    this.#screen.show(view, arrivedAt);
    return 0;
  }
}

/** @param {HTMLElement} entry */
export function log(entry) {
  const list = $("log");
  list.append(entry);
  if (list.childElementCount > KEPT_LOG) list.firstElementChild?.remove();
  list.scrollTop = list.scrollHeight;
}

/** On a phone the log may be out of sight. @param {string} text */
function toast(text) {
  if ($("log").getBoundingClientRect().bottom < innerHeight) return;
  const note = h("span", {}, text);
  fill($("toast"), note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** Lines that were broken for a terminal flow again: those that run on from a long one. @param {string[]} lines */
function paragraphs(lines) {
  /** @type {string[]} */
  const joined = [];
  for (const [index, line] of lines.entries()) {
    const runsOn = index > 0 && lines[index - 1].length > 55 && (/^\s*[a-z]/.test(line) || !/[.:!?]$/.test(lines[index - 1]));
    if (runsOn) joined[joined.length - 1] += ` ${line.trim()}`;
    else if (line) joined.push(line);
  }
  return joined.map((text) => h("p", {}, text));
}

/** @param {Article} page */
function showPage({ title, table, lines }) {
  const rows = (table ?? []).map((row) => h("tr", {}, ...row.map((cell) => h("td", {}, cell))));
  $("page-title").textContent = title;
  fill($("page-text"), table && h("table", {}, ...rows), ...paragraphs(lines ?? []));
  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
  if (!dialog.open) dialog.showModal();
}

/** @param {string} name @param {string} text */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const link = h("a", { href, download: name }, name);
  log(h("p", {}, "Saved ", link));
  link.click();
}
