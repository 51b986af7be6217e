// The players who use this browser. Each is kept under their key, so that namesakes never overwrite each other.

import { lasting, thisTab } from "../shell/storage.js";

/** @typedef {{ name: string | null, token: string | null }} Player */

const MOODS = "Amber Bold Brisk Calm Clever Cosmic Daring Eager Gentle Golden Jolly Keen Lucky Merry Misty Nimble Plucky Quiet Rapid Silver Sly Sunny Swift Witty";
const ANIMALS = "Badger Bison Crane Falcon Ferret Finch Fox Gecko Hare Heron Ibis Koala Lemur Lynx Marten Moose Newt Otter Owl Panda Puffin Raven Seal Wren";

/** @param {string} words */
const oneOf = (words) => words.split(" ")[Math.floor(Math.random() * words.split(" ").length)];

/** @returns {Player} */
export const newPlayer = () => ({ name: `${oneOf(MOODS)} ${oneOf(ANIMALS)}`, token: null });

/** The first release kept each key under its folded nickname. Those entries are still read. @param {string} name */
const releasedKey = (name) => `token:${name.toLowerCase().split(/\s+/).join(" ")}`;

export function storedPlayers() {
  const names = new Map(lasting.keysAfter("token:").map((name) => [lasting.get(`token:${name}`), name]));
  for (const token of lasting.keysAfter("player:")) names.set(token, lasting.get(`player:${token}`));
  return [...names].map(([token, name]) => ({ token, name })).sort((a, b) => a.name.localeCompare(b.name));
}

/** This tab's player, or else the last one in this browser, or else a new one. @param {string} address @returns {Player} */
export function usualPlayer(address) {
  const code = address.match(/^\/t\/(\w+)/)?.[1].toUpperCase();
  const released = (/** @type {string} */ name) => name && lasting.get(releasedKey(name));
  const tokens = [
    thisTab.get("player"),
    released(thisTab.get("name")),
    released(lasting.get(`seat:${code}`)),
    lasting.get("player"),
    released(lasting.get("name")),
  ];
  const stored = storedPlayers();
  return tokens.flatMap((token) => stored.filter((player) => player.token === token))[0] ?? newPlayer();
}

/** @param {string} token @param {string} name */
export function rememberPlayer(token, name) {
  lasting.set(`player:${token}`, name);
  for (const shelf of [lasting, thisTab]) shelf.set("player", token);
}

/** @param {string} token */
export function forgetPlayer(token) {
  dispatchEvent(new CustomEvent("forget", { detail: token }));
  lasting.set(`player:${token}`, "");
  for (const name of lasting.keysAfter("token:")) if (lasting.get(`token:${name}`) === token) lasting.set(`token:${name}`, "");
}

/** The key in a pasted text, without the quotes or the sentence around it. @param {string} text */
export const keyIn = (text) => text.match(/duel-key-[\w-]+/)?.[0];
