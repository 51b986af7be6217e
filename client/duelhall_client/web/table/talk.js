// A table's chat and its log of events, which are kept apart, and the box that only chats.
/** @import { Chat, Side } from "../protocol" */

import { session } from "../net/session.js";
import { h, redraw, submitted } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { memo } from "../shell/memo.js";
import { changeSetting, settings } from "../shell/settings.js";

const KEPT_ENTRIES = 200;
const FEED_ENTRIES = 6;
const LINE_PIXELS = 16;

/** @typedef {{ key: number, text: string, from?: string, n?: number, side?: Side, banner?: string }} Entry */

/** @param {Entry} entry */
const sketchEntry = ({ key, from, side, text, banner }) =>
  from === undefined
    ? h("p.event", { "data-key": key }, banner && h("b", {}, `${banner} `), text)
    : h("p.said", { "data-key": key, "data-side": side }, h("bdi.speaker", {}, from), h("span.unseen", {}, " says"), " ", h("bdi", {}, text));

const drawnEntries = new WeakMap();

/** @param {Entry} entry */
const drawEntry = (entry) => memo(drawnEntries, entry, [], () => sketchEntry(entry));

/** The scroller runs backwards, which keeps its end in view. @param {string} label @param {Entry[]} entries @param {string} empty */
const drawLog = (label, entries, empty) =>
  h(
    "div.scroller.backwards",
    { role: "log", tabindex: 0, "aria-label": label },
    h("div.entries", {}, ...entries.map(drawEntry), !entries.length && h("p.nothing", {}, empty)),
  );

/** Whether a new entry would be seen, in its log or in the feed. @param {"chat" | "events"} log */
export function isInSight(log) {
  return [...document.querySelectorAll(`.${log} .scroller, .feed`)].some((element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height >= LINE_PIXELS && top >= 0 && bottom <= innerHeight;
  });
}

class Talk {
  /** Messages since the player was last at the chat. */
  unread = 0;
  #place = "";
  /** @type {Entry[]} */
  #chat = [];
  /** @type {Entry[]} */
  #events = [];
  #count = 0;
  #toldSeq = -1;
  #draft = "";
  #underWay = ""; // the start of the draft, which has been sent and is not accepted yet
  #problem = "";

  /** Another table, or another player at it, starts afresh. @param {string} code */
  enter(code) {
    const place = `${code} ${session.player.token}`;
    if (place !== this.#place) [this.#place, this.#chat, this.#events, this.unread, this.#problem, this.#toldSeq] = [place, [], [], 0, "", -1];
  }

  /** Whether it is new. @param {Chat} chat @param {Side | undefined} side */
  addChat({ from, text, n }, side) {
    const isNew = !this.#chat.some((entry) => entry.n === n);
    if (isNew) this.#add(this.#chat, { from, text, n, side });
    return isNew;
  }

  /** Each view repeats the last move. @param {string} text @param {number} seq */
  addMove(text, seq) {
    if (seq !== this.#toldSeq) this.addEvent(text);
    this.#toldSeq = seq;
  }

  /** @param {string} text @param {string} [banner] */
  addEvent(text, banner) {
    this.#add(this.#events, { text, banner });
  }

  forgetEvents() {
    this.#events = [];
  }

  /** @param {Entry[]} log @param {Omit<Entry, "key">} entry */
  #add(log, entry) {
    log.push({ ...entry, key: ++this.#count });
    if (log.length > KEPT_ENTRIES) log.shift();
  }

  /** The latest of both, for a screen on which the logs are out of sight. */
  drawFeed() {
    const newestFirst = [...this.#chat, ...this.#events].sort((a, b) => b.key - a.key);
    return h("div.feed", { "aria-hidden": "true" }, ...newestFirst.slice(0, FEED_ENTRIES).map(drawEntry));
  }

  drawEvents() {
    return h("section.events.box", {}, h("h2", {}, "Events"), drawLog("Events", this.#events, "Nothing has happened yet."));
  }

  /** @param {boolean} seated @param {boolean} [isOff] */
  drawChat(seated, isOff) {
    const input = h("input", {
      id: "line",
      placeholder: isOff ? "Chat is off. A /command" : seated ? "Say something" : "A /command",
      "aria-label": "A message",
      autocomplete: "off",
      enterkeyhint: "send",
      ".pending": this.#underWay,
      onbuilt: (/** @type {HTMLInputElement} */ box) => (box.value = this.#draft),
      oninput: (/** @type {Event} */ event) => {
        this.#draft = /** @type {HTMLInputElement} */ (event.currentTarget).value;
      },
    });
    return h(
      "section.chat.box",
      { id: "chat" },
      h("h2", {}, "Chat"),
      drawLog("Chat", this.#chat, isOff ? "The host has switched chat off." : "No messages yet."),
      h("p.problem", { role: "alert" }, this.#problem),
      h("form.say", { onsubmit: submitted((box) => this.#say(box)) }, input, h("button.quiet.square", { "aria-label": "Send" }, icon("send"))),
    );
  }

  /** The text stays in the box until it is accepted, and what is typed meanwhile is the next message. @param {HTMLInputElement} box */
  async #say(box) {
    box.value = box.value.replace(/^(\s*\/\s*(?:password|register|login|signin))\s.*/i, "$1"); // their pages ask for it
    const typed = box.value.startsWith(this.#underWay) ? box.value.slice(this.#underWay.length) : box.value;
    const text = typed.trim();
    if (!text) return;
    [this.#draft, this.#underWay, this.#problem, this.unread] = [box.value, box.value, "", 0];
    redraw();
    const error = (await this.#takeSetting(text)) ? undefined : await session.send({ type: "line", text, chat: true, only_chat: true });
    const without = (/** @type {string} */ whole) => whole.replace(typed, "");
    if (!error) this.#draft = without(this.#draft);
    [this.#underWay, this.#problem] = [error ? "" : without(this.#underWay), error?.reason ?? ""];
    const shown = document.getElementById("line");
    if (shown instanceof HTMLInputElement && shown.value !== this.#draft) shown.value = this.#draft;
    redraw();
  }

  /** Whether it was one of the two commands that are this device's own. @param {string} text */
  async #takeSetting(text) {
    const [, name, wanted] = text.toLowerCase().match(/^\/(sound|motion) *(on|off)?$/) ?? [];
    if (name !== "sound" && name !== "motion") return false;
    const value = wanted ?? (settings[name] ? "off" : "on");
    this.addEvent(`${name === "sound" ? "Sound" : "Motion"} is ${value}.`);
    await changeSetting(name, value);
    return true;
  }
}

export const talk = new Talk();
