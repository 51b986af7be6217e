// The parts around a board: seats, panels, windows, menus and the invitation.
/** @import { Choice, Controls, Item, Panel, SeatView, View, Window } from "./protocol" */

import { cardWords, drawCard } from "./cards.js";
import { h, onClick } from "./dom.js";
import { drawStage } from "./stage.js";

/** @param {View} view */
export function drawSeats(view) {
  /** @param {SeatView} seat */
  const drawSeat = (seat) =>
    h(
      `div.seat${view.to_move.includes(seat.side) ? ".moving" : ""}`,
      { "data-side": seat.side },
      h("span.token", { "data-holder": seat.side, role: "img", "aria-label": seat.side }, h("i.piece")),
      h(
        "span.who",
        {},
        h("bdi", {}, seat.name),
        h("small", {}, seat.away ? "away" : seat.bot ? `${seat.bot} bot` : seat.side === view.you ? "you" : ""),
      ),
      seat.clock !== undefined && h("time.clock", { role: "timer", "data-left": seat.clock, "data-ends": seat.clock_ends }),
    );
  const [first, second] = view.seats ?? [];
  if (!second) return [];
  const draws = view.draws ? h("small", {}, `${view.draws} drawn`) : null;
  return [drawSeat(first), h("div.score", {}, `${first.wins} – ${second.wins}`, draws), drawSeat(second)];
}

/** @param {Item} item @param {string} key @param {Controls} controls */
function drawItem(item, key, controls) {
  const usable = Boolean(item.action || item.prefix);
  const button = h(
    `button.item${item.card ? ".holds-card" : ""}${item.art ? ".pictured" : ""}`,
    {
      "data-key": key,
      "aria-pressed": String(Boolean(item.chosen || (item.prefix && controls.prefix.startsWith(item.prefix)))),
      "aria-disabled": String(!usable),
      "aria-label": item.card && `${item.label}: ${cardWords(item.card)}`,
      tabindex: usable || item.why || item.card?.values ? undefined : -1,
      title: item.why,
    },
    item.card && drawCard(item.card),
    item.art && h("pre", { "aria-hidden": "true", "--ink": `var(--${item.ink ?? "plain"})` }, item.art.join("\n")),
    !item.card && h("b", {}, item.label),
    !item.card && item.detail && h("small", {}, item.detail),
  );
  return onClick(button, () => controls.chooseItem(item));
}

/** @param {Panel} panel @param {number} group @param {View} view @param {Controls} controls */
export function drawPanel(panel, group, view, controls) {
  const items = panel.items ?? [];
  const isHand = items.length > 0 && items.every((item) => item.card);
  return h(
    `section.panel${isHand ? ".hand" : ""}${panel.side && panel.side === view.you ? ".mine" : ""}`,
    { "data-side": panel.side },
    h("h2", {}, panel.title),
    ...(panel.meters ?? []).map(({ label, value, most }) =>
      h(
        "p.meter",
        {},
        `${label} ${value}/${most}`,
        h("span", { "aria-hidden": "true" }, ...Array.from({ length: most }, (_, pip) => h(pip < value ? "i.full" : "i"))),
      ),
    ),
    ...(panel.lines ?? []).map((line) => h("p", {}, line)),
    h("div.items", {}, ...items.map((item, index) => drawItem(item, `item ${group}.${index}`, controls))),
  );
}

/** @param {Window} window @param {Controls} controls @param {number} since @param {boolean} motion */
export function drawWindow({ title, lines, items, stage }, controls, since, motion) {
  return h(
    `section.window${items ? ".with-items" : ""}`,
    {},
    title && h("h2", {}, title),
    ...(lines ?? []).map((line) => h("p", {}, line)),
    h(
      "div.scene",
      {},
      stage && drawStage(stage, since, motion),
      items && h("div.items", {}, ...items.map((item, index) => drawItem(item, `item ${index}`, controls))),
    ),
  );
}

/** @param {Choice} choice @param {(text: string) => void} typeLine */
export function drawChoice(choice, typeLine) {
  const attributes = { "data-key": `choice ${choice.key}`, "aria-pressed": choice.chosen && "true" };
  const detail = choice.detail && h("small", {}, choice.detail);
  const button = h("button.choice", attributes, h("kbd", { "aria-hidden": "true" }, choice.key), h("b", {}, choice.label), detail);
  return onClick(button, () => typeLine(choice.key));
}

/** @param {string} link @param {string[]} advice */
export function drawInvitation(link, advice) {
  const field = /** @type {HTMLInputElement} */ (h("input", { readonly: true, value: link, "aria-label": "The invitation" }));
  const button = h("button.primary", { "data-key": "copy", "aria-live": "polite" }, "Copy the invitation");
  onClick(button, async () => {
    field.select();
    // Plain http:// has no navigator.clipboard, and the old way still works there.
    const copied = await (navigator.clipboard?.writeText(link) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    button.textContent = copied ? "Copied" : "Selected: now copy it";
  });
  return h("section.invitation", {}, h("h1", {}, "Send this to your friend"), field, button, ...advice.map((line) => h("p", {}, line)));
}
