// What is on the page now: a page, a table or the gate, under its address.
/** @import { Board, Frame } from "./protocol" */
/** @import { Showing } from "./table/table.js" */

import { pathOf } from "./net/conversation.js";
import { session } from "./net/session.js";
import { openAddress } from "./pages/choosing.js";
import { drawPage } from "./pages/page.js";
import { noteWayBack } from "./pages/sign_in.js";
import { revealCurrentMove } from "./scene/moves.js";
import { currentAddress, showAddress } from "./shell/address.js";
import { followFrame } from "./shell/attention.js";
import { closeDialogs } from "./shell/dialogs.js";
import { $, h, patch } from "./shell/dom.js";
import { drawGate } from "./shell/gate.js";
import { drawHeader } from "./shell/header.js";
import { announce, clearOldNotices } from "./shell/notices.js";
import { play } from "./table/play.js";
import { drawTable } from "./table/table.js";
import { talk } from "./table/talk.js";

/** @type {{ frame: Frame | null, showing: Showing | null }} */
export const screen = { frame: null, showing: null };
let travels = 0; // by Back or Forward, and not answered yet

/** It changes when something on the board does. @param {{ board?: Board } | null | undefined} position */
export const piecesOf = (position) => JSON.stringify([position?.board?.rows, position?.board?.stacks]);

/** @param {Frame | null} frame */
function decisionOf(frame) {
  if (frame?.type !== "page") return `${frame?.code} ${frame?.seq}`;
  return `${pathOf(frame.address)} ${frame.step} ${piecesOf(frame.parts.find((part) => part.kind === "diagram"))}`;
}

/** @param {Frame} frame */
export function showFrame(frame) {
  const before = screen.frame;
  const moved = pathOf(frame.address) !== pathOf(before?.address);
  if (decisionOf(frame) !== decisionOf(before)) play.reset();
  [screen.frame, screen.showing] = [frame, null];
  if (frame.address && !travels) showAddress(frame.address, !before || !moved);
  noteWayBack(frame.type === "page" ? frame.address : "");
  followFrame(before, frame);
  announce((frame.type === "view" && frame.status) || (frame.title ?? ""));
  draw();
  if (frame.address !== before?.address) focusBox();
  if (!moved || !before) return;
  scrollTo(0, 0);
  clearOldNotices();
}

/** The one that the page has been opened for, if any. */
function focusBox() {
  const box = $("main").querySelector("input[data-focus]");
  if (box instanceof HTMLElement) box.focus({ preventScroll: true });
}

/** @param {Showing | null} showing */
export function showCue(showing) {
  screen.showing = showing;
  draw();
}

/** The browser has changed the address already. If the server leads elsewhere, it is put right. */
export async function travel() {
  closeDialogs();
  if (session.obstacle) return;
  travels++;
  await openAddress(currentAddress());
  travels--;
  if (screen.frame?.address && !travels) showAddress(screen.frame.address, true);
}

export function draw() {
  const focused = $("main").contains(document.activeElement) ? document.activeElement : null;
  document.body.dataset.showing = session.obstacle ? "gate" : (screen.frame?.type ?? "gate");
  patch($("main"), drawContent());
  patch($("header"), ...drawHeader(session.obstacle ? null : screen.frame));
  patch($("trouble"), session.trouble && troubleInWords());
  revealCurrentMove();
  if (focused && !focused.isConnected) {
    const next = $("main").querySelector('.window button.item, .cell.open[tabindex="0"]') ?? $("main");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
}

function drawContent() {
  const { frame, showing } = screen;
  if (session.obstacle) return drawGate(session.obstacle);
  if (!frame) return h("div.beacon.loading", { role: "img", "aria-label": "Connecting" }, h("i"), h("i"), h("i"));
  if (frame.type === "view") return drawTable(frame, showing);
  return drawPage(frame, frame.table && talk.drawChat(true));
}

/** It says what the silence costs, as far as that is known. */
function troubleInWords() {
  const view = screen.frame?.type === "view" ? screen.frame : null;
  const clockRuns = view?.seats?.some((seat) => seat.side === view.you && seat.clock_ends !== undefined);
  const moved = session.underWay?.type === "act";
  const words = [session.trouble, moved && "Your move is not confirmed.", clockRuns && (moved ? "Your clock may be running." : "Your clock is running.")];
  return words.filter(Boolean).join(" ");
}
