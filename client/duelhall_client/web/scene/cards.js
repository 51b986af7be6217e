// Cards.
/** @import { Card } from "../protocol" */

import { h } from "../shell/dom.js";
import { memo } from "../shell/memo.js";
import { drawDrawing } from "./drawing.js";

const SIDES = ["top", "right", "bottom", "left"];
const drawnCards = new WeakMap();

/** @param {Card} card */
export function cardWords({ name, stars, kind, badge, values }) {
  if (!values) return "face down";
  const sides = values.map((value, index) => `${SIDES[index]} ${value}`);
  return [name, stars === 1 ? "1 star" : `${stars} stars`, kind, badge, ...sides].filter(Boolean).join(", ");
}

/** A card without art gets an emblem from its name, so that it is known at a glance. @param {string} name */
function emblem(name) {
  let seed = [...name].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 1_000_003, 7);
  const next = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  next();
  const [points, inner] = [3 + Math.floor(next() * 6), 18 + next() * 24];
  const corners = Array.from({ length: 2 * points }, (_, index) => {
    const [angle, reach] = [(index * Math.PI) / points, index % 2 ? inner : 50];
    return `${50 + reach * Math.sin(angle)}% ${50 - reach * Math.cos(angle)}%`;
  });
  return h("i.emblem", { "--shape": `polygon(${corners})`, "--hue": Math.floor(next() * 360) });
}

/** It fills the width that it is given. @param {Card} card */
export const drawCard = (card) => memo(drawnCards, card, [], () => sketchCard(card));

/** @param {Card} card */
function sketchCard(card) {
  const face = card.values
    ? h(
        "span.face",
        {},
        card.drawing ? drawDrawing(card.drawing) : emblem(card.name ?? ""),
        h("span.stars", {}, card.stars ? `${card.stars}★` : ""),
        h("span.owner", {}, card.owner),
        ...card.values.map((value, index) => h(`b.value.${SIDES[index]}`, {}, value)),
        card.badge && h("span.bonus", {}, card.badge),
        card.kind && h("span.kind", {}, card.kind),
        h("span.name", {}, card.name),
      )
    : h("span.face.down");
  return h("span.card", { "data-side": card.owner ?? "none", "aria-hidden": "true", title: card.name }, face);
}
