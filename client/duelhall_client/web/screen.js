// What is on the page now: a page, a table or the gate, under its address.
/** @import { Control, Frame } from "./protocol" */
/** @import { Obstacle, Session } from "./net/session.js" */
/** @import { Showing } from "./table/table.js" */

import { pathOf } from "./net/conversation.js";
import { Chooser, report } from "./pages/choosing.js";
import { drawPage } from "./pages/page.js";
import { revealCurrentMove } from "./scene/moves.js";
import { showAddress } from "./shell/address.js";
import { followFrame } from "./shell/attention.js";
import { closeDialogs } from "./shell/dialogs.js";
import { $, h, patch } from "./shell/dom.js";
import { drawGate } from "./shell/gate.js";
import { drawHeader } from "./shell/header.js";
import { announce, clearOldNotices, clearRefusals, showNotice } from "./shell/notices.js";
import { Play } from "./table/play.js";
import { drawTable } from "./table/table.js";
import { Talk } from "./table/talk.js";

/** @param {Frame | null} frame */
const decisionOf = (frame) => frame?.type === "view" && `${frame.code} ${frame.seq}`;

export class Screen {
  /** @type {Frame | null} */
  frame = null;
  /** @type {Showing | null} */
  showing = null;
  /** @type {Obstacle | null} */
  #obstacle = null;
  #trouble = "";
  #travels = 0; // by Back or Forward, and not answered yet

  /** @param {Session} session @param {(then: () => void) => void} whenShown */
  constructor(session, whenShown) {
    const redraw = () => this.draw();
    this.session = session;
    this.chooser = new Chooser(session, redraw);
    this.play = new Play(session, redraw, whenShown);
    this.talk = new Talk(session, redraw);
  }

  /** @param {Frame} frame */
  show(frame) {
    const before = this.frame;
    const moved = pathOf(frame.address) !== pathOf(before?.address);
    if (decisionOf(frame) !== decisionOf(before)) this.play.reset();
    [this.frame, this.showing] = [frame, null];
    if (frame.address && !this.#travels) showAddress(frame.address, !before || !moved);
    followFrame(before, frame);
    announce((frame.type === "view" && frame.status) || (frame.title ?? ""));
    this.draw();
    if (!moved || !before) return;
    scrollTo(0, 0);
    clearOldNotices();
  }

  /** @param {Showing | null} showing */
  showCue(showing) {
    this.showing = showing;
    this.draw();
  }

  /** @param {Obstacle | null} obstacle */
  showObstacle(obstacle) {
    [this.#obstacle, this.#trouble] = [obstacle, ""];
    this.draw();
  }

  /** @param {string} trouble */
  showTrouble(trouble) {
    this.#trouble = trouble;
    this.#drawTrouble();
  }

  /** @param {string} address */
  async open(address) {
    clearRefusals();
    report(await this.session.send({ type: "open", address }));
  }

  /** The browser has changed the address already. If the server leads elsewhere, it is put right. @param {string} address */
  async travel(address) {
    closeDialogs();
    this.#travels++;
    await this.open(address);
    this.#travels--;
    if (this.frame?.address && !this.#travels) showAddress(this.frame.address, true);
  }

  /** A note or a call. @param {Control} control */
  async answer(control) {
    const reason = await this.play.use(control);
    if (reason) showNotice(reason, { refusal: true });
  }

  draw() {
    const focused = $("main").contains(document.activeElement) ? document.activeElement : null;
    document.body.dataset.showing = this.#obstacle ? "gate" : (this.frame?.type ?? "gate");
    patch($("header"), ...drawHeader(this));
    patch($("main"), this.#content());
    this.#drawTrouble();
    revealCurrentMove();
    if (focused && !focused.isConnected) {
      const next = $("main").querySelector('.window button.item, .cell.open[tabindex="0"]') ?? $("main");
      if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    }
  }

  #content() {
    const { frame } = this;
    if (this.#obstacle) return drawGate(this.#obstacle, (player) => this.session.signIn(player));
    if (!frame) return h("div.beacon.loading", { role: "img", "aria-label": "Connecting" }, h("i"), h("i"), h("i"));
    if (frame.type === "view") return drawTable(frame, this.play, this.talk, this.showing);
    return drawPage(frame, this.chooser, frame.table && this.talk.drawChat(true));
  }

  /** It says what the silence costs, as far as that is known. */
  #drawTrouble() {
    const view = this.frame?.type === "view" ? this.frame : null;
    const clockRuns = view?.seats?.some((seat) => seat.side === view.you && seat.clock_ends !== undefined);
    const moved = this.session.underWay?.type === "act";
    const words = [this.#trouble, moved && "Your move is not confirmed.", clockRuns && (moved ? "Your clock may be running." : "Your clock is running.")];
    patch($("trouble"), this.#trouble && words.filter(Boolean).join(" "));
  }
}
