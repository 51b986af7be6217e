// A table's chat and its log of events, which are kept apart, and the box that only chats.
/** @import { Chat, Side } from "../protocol" */
/** @import { Session } from "../net/session.js" */

import { h, submitted } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { changeSetting, settings } from "../shell/settings.js";

const KEPT_ENTRIES = 200;
const FEED_ENTRIES = 6;
const LINE_PIXELS = 16;

/** @typedef {{ key: number, text: string, from?: string, n?: number, side?: Side, banner?: string }} Entry */

/** @param {Entry} entry */
const drawEntry = ({ key, from, side, text, banner }) =>
  from === undefined
    ? h("p.event", { "data-key": key }, banner && h("b", {}, `${banner} `), text)
    : h("p.said", { "data-key": key, "data-side": side }, h("bdi.speaker", {}, from), h("span.unseen", {}, " says"), " ", h("bdi", {}, text));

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

export class Talk {
  /** Messages since the player was last at the chat. */
  unread = 0;
  #code = "";
  /** @type {Entry[]} */
  #entries = [];
  #count = 0;
  #toldSeq = -1;
  #draft = "";
  #underWay = ""; // the start of the draft, which has been sent and is not accepted yet
  #problem = "";
  #session;
  #redraw;

  /** @param {Session} session @param {() => void} redraw */
  constructor(session, redraw) {
    this.#session = session;
    this.#redraw = redraw;
  }

  /** @param {string} code */
  enter(code) {
    if (code !== this.#code) [this.#code, this.#entries, this.unread, this.#problem, this.#toldSeq] = [code, [], 0, "", -1];
  }

  /** Whether it is new. @param {Chat} chat @param {Side | undefined} side */
  addChat({ from, text, n }, side) {
    const isNew = !this.#entries.some((entry) => entry.from !== undefined && entry.n === n);
    if (isNew) this.#add({ from, text, n, side });
    return isNew;
  }

  /** Each view repeats the last move. @param {string} text @param {number} seq */
  addMove(text, seq) {
    if (seq !== this.#toldSeq) this.#add({ text });
    this.#toldSeq = seq;
  }

  /** @param {string} text @param {string} [banner] */
  addEvent(text, banner) {
    this.#add({ text, banner });
  }

  forgetEvents() {
    this.#entries = this.#entries.filter((entry) => entry.from !== undefined);
  }

  /** @param {Omit<Entry, "key">} entry */
  #add(entry) {
    const alike = this.#entries.filter(({ from }) => (from === undefined) === (entry.from === undefined));
    if (alike.length >= KEPT_ENTRIES) this.#entries.splice(this.#entries.indexOf(alike[0]), 1);
    this.#entries.push({ ...entry, key: ++this.#count });
  }

  /** The latest of both, for a screen on which the logs are out of sight. */
  drawFeed() {
    return h("div.feed", { "aria-hidden": "true" }, ...this.#entries.slice(-FEED_ENTRIES).reverse().map(drawEntry));
  }

  drawEvents() {
    const events = this.#entries.filter((entry) => entry.from === undefined);
    return h("section.events.box", {}, h("h2", {}, "Events"), drawLog("Events", events, "Nothing has happened yet."));
  }

  /** @param {boolean} seated */
  drawChat(seated) {
    const input = h("input", {
      id: "line",
      placeholder: seated ? "Say something" : "A /command",
      "aria-label": "A message",
      autocomplete: "off",
      enterkeyhint: "send",
      ".pending": this.#underWay,
      oninput: (/** @type {Event} */ event) => {
        this.#draft = /** @type {HTMLInputElement} */ (event.currentTarget).value;
      },
    });
    Object.assign(input, { value: this.#draft });
    return h(
      "section.chat.box",
      { id: "chat" },
      h("h2", {}, "Chat"),
      drawLog("Chat", this.#entries.filter((entry) => entry.from !== undefined), "No messages yet."),
      h("p.problem", { role: "alert" }, this.#problem),
      h("form.say", { onsubmit: submitted((box) => this.#say(box)) }, input, h("button.quiet.square", { "aria-label": "Send" }, icon("send"))),
    );
  }

  /** The text stays in the box until it is accepted, and what is typed meanwhile is the next message. @param {HTMLInputElement} box */
  async #say(box) {
    const typed = box.value.startsWith(this.#underWay) ? box.value.slice(this.#underWay.length) : box.value;
    const text = typed.trim();
    if (!text) return;
    [this.#draft, this.#underWay, this.#problem, this.unread] = [box.value, box.value, "", 0];
    this.#redraw();
    const error = (await this.#takeSetting(text)) ? undefined : await this.#session.send({ type: "line", text, chat: true, only_chat: true });
    const without = (/** @type {string} */ whole) => whole.replace(typed, "");
    if (!error) this.#draft = without(this.#draft);
    [this.#underWay, this.#problem] = [error ? "" : without(this.#underWay), error?.reason ?? ""];
    const shown = document.getElementById("line");
    if (shown instanceof HTMLInputElement && shown.value !== this.#draft) shown.value = this.#draft;
    this.#redraw();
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
