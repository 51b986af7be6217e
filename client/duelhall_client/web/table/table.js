// Laying out a table. The board's box depends on nothing that changes during a game.
/** @import { Board, Choice, Control, Cue, Verdict, View } from "../protocol" */

import { VERDICTS } from "../net/fairness.js";
import { buttonWords, isShown } from "../pages/buttons.js";
import { drawBoard } from "../scene/board.js";
import { drawMoves } from "../scene/moves.js";
import { drawPanels, drawWindow } from "../scene/panels.js";
import { cellLabel } from "../scene/places.js";
import { drawClock, drawSeat, spectatorsInWords } from "../scene/seats.js";
import { pickFrom, showArticle } from "../shell/dialogs.js";
import { $, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { notificationsAreOn, setNotifications, whyNoNotifications } from "../shell/notifications.js";
import { changeSetting, settings } from "../shell/settings.js";
import { drawShare } from "../shell/share.js";
import { thisTab } from "../shell/storage.js";
import { atTable, play } from "./play.js";
import { talk } from "./talk.js";

const LARGE_BOARD = 12;
const MOST_IN_BAR = 2;
/** @type {string | null | undefined} Its board stays smaller when the goal goes, at the result. */
let tableWithGoal;

/** @typedef {{ cue: Cue, text: string, board?: Board }} Showing a cue, with the board that it leads to */

/** @param {View} view */
export const verdictKey = (view) => `verdict:${view.code}:${view.round ?? 0}`;

/** @param {View} view */
function drawSeats({ seats = [], board, you, to_move: toMove, result, draws, exercise, one_screen: oneScreen }) {
  const near = seats.find((seat) => seat.side === you) ?? seats[0];
  const far = seats.find((seat) => seat !== near);
  const drawn = [near, far].map(
    (seat, index) => seat && drawSeat(seat, index ? "far" : "near", { moving: toMove.includes(seat.side), you: seat.side === you && !oneScreen, won: result?.winner === seat.side, layout: board?.layout }),
  );
  const score = far && !exercise && h("p.score", {}, h("small", {}, "Games"), h("b", {}, `${near.wins}–${far.wins}`), draws ? h("small", {}, `${draws} drawn`) : "");
  return [drawn[0], score, drawn[1]];
}

/** @param {View} view */
function drawVerdict(view) {
  const verdict = /** @type {Verdict | ""} */ (view.result ? thisTab.get(verdictKey(view)) : "");
  if (!verdict) return false;
  const how = "Before the game the server sealed the seed of every shuffle and roll. This browser has compared the seal with the seed that was shown at the end.";
  const onclick = () => showArticle({ title: "Fair dice", passages: [{ text: VERDICTS[verdict] }, { text: how }] });
  const label = verdict === "unfair" ? "Unfair dice" : "Dice checked";
  return h(`button.verdict.${verdict}`, { title: VERDICTS[verdict], "aria-label": label, onclick }, icon("shield"), h("span", {}, label));
}

/** @param {View} view */
function drawResult(view) {
  const winner = view.result?.winner;
  const you = view.one_screen ? null : view.you;
  const named = `${view.seats?.find((seat) => seat.side === winner)?.name} wins`;
  const headline = !winner ? "No winner" : !you ? named : winner === you ? "Victory!" : "Defeat";
  const words = view.exercise ? [h("h2", { id: "status" }, view.status)] : [h("h2", {}, headline), h("p", { id: "status" }, view.status)];
  return h("div.result", { "data-side": winner, ".won": winner && winner === you }, ...words, drawVerdict(view));
}

/** @param {View} view @param {Showing | null} showing */
function drawPrompt(view, showing) {
  if (showing) return h("div.prompt.event", {}, h("p", { id: "status" }, showing.cue.banner || view.status), h("p.advice", {}, showing.text));
  const item = play.pickedItem(view);
  const picked = item && [item.card?.name ?? item.label, !item.card && item.detail].filter(Boolean).join(": ").replace(/\.$/, "");
  const hasCells = Object.keys(view.taps?.[play.prefix] ?? {}).some((key) => /^\d+,\d+$/.test(key));
  const advice =
    play.problem ||
    (play.aimed && `Touch ${cellLabel(view.board, play.aimed)} again to confirm.`) ||
    (play.prefix && `${picked ? `${picked}. ` : ""}${hasCells ? "Choose a marked cell." : "Choose which."}`) ||
    view.tap_prompt;
  const said = h("p.advice", { ".problem": play.problem, "aria-live": "polite" }, advice);
  if (view.result) return h("div.ending", {}, drawResult(view), play.problem && said);
  const clock = view.deadline !== undefined && drawClock("countdown", view.deadline);
  const due = clock && h("span.due", {}, view.deadline_for && ` ${view.deadline_for}:`, clock);
  return h("div.prompt", { ".yours": view.phase === "playing" && view.awaiting }, h("p", { id: "status" }, view.status, due), said);
}

/** @param {View} view @param {Choice[]} choices */
function drawChoices(view, choices) {
  const primaryFirst = [...choices].sort((a, b) => Number(b.role === "primary") - Number(a.role === "primary"));
  const drawn = primaryFirst.map((choice) => {
    const attributes = { "data-key": choice.id, "aria-pressed": choice.chosen && "true", ".chosen": choice.chosen, ".pending": play.pending?.action === choice.id };
    return h(`button.choice.${choice.role ?? "plain"}`, { ...attributes, onclick: () => play.choose(view, choice) }, ...buttonWords(choice));
  });
  return drawn.length > 0 && h("div.choices", { role: "group", "aria-label": "Choices" }, ...drawn);
}

/** @param {View} view @param {Choice[]} choices that take the place of the main controls */
function drawBar(view, choices) {
  const controls = view.controls ?? [];
  const main = choices.length ? [] : controls.filter((control) => control.main);
  const others = controls.filter((control) => !main.includes(control));
  const use = async (/** @type {Control | undefined} */ control) => control && play.showProblem((await play.use(control)) ?? "");
  const toChat = () => {
    talk.unread = 0;
    play.showProblem("");
    $("chat").scrollIntoView({ block: "end", behavior: settings.motion ? "smooth" : "auto" });
  };
  return h(
    "div.bar",
    { role: "group", "aria-label": "Commands" },
    drawChoices(view, choices),
    ...main.map((control) => h("button.control", { "data-key": control.command, ".pending": play.commands.has(control.command), onclick: () => use(control) }, control.label)),
    h("button.to-chat.square", { "aria-label": "Go to the chat", onclick: toChat }, icon("chat"), talk.unread > 0 && h("span.count", {}, String(talk.unread))),
    others.length > 0 &&
      h("button.more.square", { "aria-label": "More", title: "More", ".pending": others.some((control) => play.commands.has(control.command)), "aria-haspopup": "dialog", onclick: async () => use(await pickFrom("At this table", others)) }, icon("menu")),
  );
}

/** @param {View} view */
function drawWaiting(view) {
  const callMe = () => Promise.all([changeSetting("sound", "on"), setNotifications(true)]);
  const willCall = settings.sound && (notificationsAreOn() || Boolean(whyNoNotifications()));
  const waits = view.phase === "waiting" && view.you;
  return h(
    "section.waiting.box",
    {},
    view.phase === "waiting" && h("div.beacon", {}, h("i"), h("i"), h("i")),
    view.invitation && h("h2", {}, "Send this link to your friend"),
    view.invitation && drawShare({ label: "The invitation", text: view.invitation }, true),
    ...(view.lines ?? []).map((line) => h("p", {}, line)),
    waits && h("button.quiet.small", { onclick: callMe, ".unusable": willCall, "aria-disabled": String(willCall) }, icon("bell"), willCall ? "You will be called when the game starts" : "Call me when the game starts"),
  );
}

/** @param {View} view @param {Showing | null} showing @param {Board | undefined} board */
function drawArena(view, showing, board) {
  const cue = showing?.cue;
  if (cue?.stage) return drawWindow({ title: cue.banner ?? "", stage: cue.stage });
  if (view.window && !cue?.effect) return drawWindow(view.window, board?.layout, play.picker(atTable(view)));
  return board && drawBoard(board, { main: true, hands: play.hands(atTable(view), cue) });
}

/** @param {View} view @param {Showing | null} showing */
export function drawTable(view, showing) {
  const board = showing?.cue.board ?? showing?.board ?? view.board;
  const choices = (view.choices ?? []).filter(isShown);
  const panels = drawPanels(view.panels ?? [], view.you, board?.layout, play.picker(atTable(view)));
  // An offer must be in sight, and must not push the hand from under the finger.
  const inBar = view.phase === "playing" && panels && choices.length <= MOST_IN_BAR;
  if (board && view.lines && view.panels) tableWithGoal = view.code;
  const attributes = {
    ".with-goal": tableWithGoal === view.code,
    "data-key": `table ${view.code}`,
    "data-phase": view.phase,
    "data-layout": !board ? "room" : board.rows.length >= LARGE_BOARD || (board.layout && !view.panels?.some((panel) => panel.board)) ? "large" : (board.style ?? "marks"),
    "data-awaiting": view.awaiting && !showing && !play.pending,
    "aria-busy": String(Boolean(showing)),
  };
  const facts = [view.terms, view.turn > 0 && `Turn ${view.turn}`, spectatorsInWords(view)].filter(Boolean).join(" · ");
  const arena = drawArena(view, showing, board);
  return h(
    "div.table",
    attributes,
    h(
      "div.first-screen",
      {},
      h("div.about", {}, h("h1", {}, view.title), h("p", {}, facts)),
      ...drawSeats(view),
      h("div.arena", {}, !board && drawWaiting(view), arena),
      board && h("p.info", {}, view.info),
      h(
        "div.tray",
        { tabindex: 0, role: "group", "aria-label": "This turn" },
        drawPrompt(view, showing),
        board && view.lines && h("div.goal", {}, ...view.lines.map((line) => h("p", {}, line))),
        !inBar && drawChoices(view, choices),
        panels,
        talk.drawFeed(),
      ),
      drawBar(view, inBar ? choices : []),
    ),
    h("div.talk", {}, talk.drawChat(Boolean(view.you), view.chat_off), talk.drawEvents()),
    board && drawMoves(view.moves ?? [], view.seats ?? [], view.moves?.length ?? 0),
  );
}
