// Putting a view on the page.
/** @import { Board, Controls, Cue, Item, View } from "./protocol" */
/** @import { Session } from "./session.js" */

import { drawBoard } from "./board.js";
import { $, fill, h } from "./dom.js";
import { drawChoice, drawInvitation, drawPanel, drawSeats, drawWindow } from "./parts.js";

const REFUSAL_MS = 6000;
const LOW_SECONDS = 20;

/** @implements {Controls} */
export class Screen {
  prefix = "";
  motion = true;
  /** @type {View | null} */
  view = null;
  #viewAt = 0;
  #stageAt = 0;
  /** @type {string[]} */
  #rows = [];
  #refusalTimer = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    setInterval(() => this.#tick(), 100);
  }

  /** @param {View} view @param {number} arrivedAt */
  show(view, arrivedAt) {
    const before = this.view;
    if (JSON.stringify(view.window?.stage) !== JSON.stringify(before?.window?.stage)) this.#stageAt = performance.now();
    if (view.seq !== before?.seq || view.code !== before.code) this.prefix = "";
    if (view.status !== before?.status || view.title !== before?.title) $("announcer").textContent = view.status ?? view.title ?? "";
    [this.view, this.#viewAt] = [view, arrivedAt];
    const called = view.phase === "playing" && view.legal.length > 0;
    document.title = `${called ? "● Your turn · " : ""}${view.code ? `${view.title} · ` : ""}Duel`;
    this.draw();
  }

  /** @param {{ cue: Cue, text: string, board?: Board }} [playing] */
  draw(playing) {
    const view = this.view;
    if (!view) return;
    const focused = document.activeElement instanceof HTMLElement ? document.activeElement.dataset.key : undefined;
    const inMenu = view.phase === "menu";
    const board = playing?.cue.board ?? playing?.board ?? view.board;
    Object.assign($("main").dataset, { phase: view.phase, layout: board?.style ?? (board ? "marks" : inMenu ? "menu" : "room") });
    $("main").toggleAttribute("data-awaiting", view.awaiting && !playing);
    $("main").setAttribute("aria-busy", String(Boolean(playing)));
    $("title").textContent = inMenu ? "" : [view.title, view.turn && `turn ${view.turn}`].filter(Boolean).join(" · ");
    fill($("seats"), ...drawSeats(view));
    const status = playing?.text || (this.prefix ? "Now choose a marked cell." : (view.status ?? ""));
    fill($("status"), status, !playing && view.deadline !== undefined && h("time.countdown", { role: "timer", "data-ends": view.deadline }));
    fill($("arena"), ...this.#arena(view, board, playing?.cue));
    fill($("panels"), ...(view.panels ?? []).map((panel, group) => drawPanel(panel, group, view, this)));
    const choices = view.goodbye ? [{ key: "/menu", label: "Play again" }] : (view.choices ?? []);
    fill($("choices"), ...choices.map((choice) => drawChoice(choice, (key) => this.#session.typeLine(key))));
    this.#labelLine(view);
    this.#tick();
    this.#restoreFocus(focused);
    $("log").scrollTop = $("log").scrollHeight;
  }

  /** @param {View} view @param {Board | undefined} board @param {Cue | undefined} cue */
  #arena(view, board, cue) {
    if (cue?.stage) return [drawWindow({ title: cue.banner ?? "", stage: cue.stage }, this, performance.now(), true)];
    const window = !cue?.effect && view.window && drawWindow(view.window, this, this.#stageAt, this.motion);
    const drawn = !window && board && drawBoard(board, view, this, this.#rows, cue);
    if (drawn) this.#rows = board.rows;
    const lines = view.invitation ? [] : (view.lines ?? []).map((line) => h("p.line", {}, line));
    return [
      view.phase === "menu" && h("h1", {}, view.title),
      view.invitation && drawInvitation(view.invitation, view.lines ?? []),
      ...lines,
      window,
      drawn,
      cue?.banner && h("p.banner", {}, cue.banner),
      view.info && h("p.info", {}, view.info),
    ];
  }

  /** At a table the line is for chat, since moves are made by pointing. @param {View} view */
  #labelLine(view) {
    const seated = Boolean(view.you);
    $("line").placeholder = seated ? "Chat, or /help" : (view.prompt ?? "/command");
    $("send").textContent = seated ? "Say" : "OK";
    $("actions").hidden = !(seated && view.phase === "playing");
  }

  /** @param {string | undefined} key */
  #restoreFocus(key) {
    if (!key) return;
    const same = $("main").querySelector(`[data-key="${CSS.escape(key)}"]`);
    const next = same ?? $("main").querySelector('.choice, .window .item, .cell[tabindex="0"]');
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }

  #tick() {
    const now = (this.view?.now ?? 0) + (performance.now() - this.#viewAt) / 1000;
    for (const clock of document.querySelectorAll("time")) {
      const { ends, left } = clock.dataset;
      const seconds = Math.ceil(Math.max(0, ends ? Number(ends) - now : Number(left)));
      const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      if (clock.textContent !== text) clock.textContent = text;
      clock.classList.toggle("low", seconds < LOW_SECONDS);
    }
  }

  /** @param {string} reason */
  showRefusal(reason) {
    $("refusal").textContent = reason;
    clearTimeout(this.#refusalTimer);
    this.#refusalTimer = setTimeout(() => ($("refusal").textContent = ""), REFUSAL_MS);
  }

  /** @param {string} text */
  hint(text) {
    $("status").textContent = text;
  }

  /** An action that leads nowhere is sent too: the server knows why it is wrong. @param {string} name */
  chooseCell(name) {
    const leadsTo = this.view?.taps?.[this.prefix]?.[name];
    this.showRefusal("");
    if (leadsTo && !this.view?.legal.includes(leadsTo)) this.choosePrefix(leadsTo);
    else this.#session.act(leadsTo ?? this.prefix + name);
  }

  /** @param {Item} item */
  chooseItem(item) {
    this.showRefusal(item.why ?? "");
    if (item.action) this.#session.act(item.action);
    else if (item.prefix) this.choosePrefix(this.prefix === item.prefix ? "" : item.prefix);
  }

  /** @param {string} prefix */
  choosePrefix(prefix) {
    this.prefix = prefix;
    this.draw();
    const target = $("arena").querySelector(".target");
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  }
}
