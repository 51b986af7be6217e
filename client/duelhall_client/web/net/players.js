// The players who use this browser. Each is kept under their key, so that namesakes never overwrite each other.

import { lasting, thisTab } from "../shell/storage.js";
import { askCookie } from "./cookie.js";

/** @typedef {{ name: string, password: string, shared?: boolean }} Login */
/** @typedef {{ name: string | null, token: string | null, account?: boolean, shared?: boolean, login?: Login }} Player */

const MOODS = "Amber Bold Brisk Calm Clever Cosmic Daring Eager Gentle Golden Jolly Keen Lucky Merry Misty Nimble Plucky Quiet Rapid Silver Sly Sunny Swift Witty";
const ANIMALS = "Badger Bison Crane Falcon Ferret Finch Fox Gecko Hare Heron Ibis Koala Lemur Lynx Marten Moose Newt Otter Owl Panda Puffin Raven Seal Wren";

/** @param {string} words */
const oneOf = (words) => words.split(" ")[Math.floor(Math.random() * words.split(" ").length)];

/** @returns {Player} */
export const newPlayer = () => ({ name: `${oneOf(MOODS)} ${oneOf(ANIMALS)}`, token: null });

/** The first release kept each key under its folded nickname. Those entries are still read. @param {string} name */
const releasedKey = (name) => `token:${name.toLowerCase().split(/\s+/).join(" ")}`;

/** @returns {(Player & { token: string, name: string })[]} */
export function storedPlayers() {
  const names = new Map(lasting.keysAfter("token:").map((name) => [lasting.get(`token:${name}`), name]));
  for (const token of lasting.keysAfter("player:")) names.set(token, lasting.get(`player:${token}`));
  return [...names].map(([token, name]) => ({ token, name, account: Boolean(lasting.get(`account:${token}`)) })).sort((a, b) => a.name.localeCompare(b.name));
}

/** This tab's player, or else the last one in this browser, or else a new one. @param {string} address @returns {Player} */
export function usualPlayer(address) {
  if (thisTab.get("shared")) return { name: thisTab.get("shared"), token: thisTab.get("player"), account: true, shared: true };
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

/** @param {Player} player */
function store({ token, name, account }) {
  lasting.set(`player:${token}`, name ?? "");
  lasting.set(`account:${token}`, account ? "yes" : "");
}

/** Those whom the browser has cleared from its storage come back. @param {Player[]} players from the cookie */
function restore(players) {
  for (const player of players) if (!lasting.get(`player:${player.token}`)) store(player);
}

export async function restorePlayers() {
  if (storedPlayers().length || thisTab.get("shared")) return;
  const players = await askCookie("GET");
  restore(players);
  if (players.length && !lasting.get("player")) lasting.set("player", players[0].token);
}

let inCookie = ""; // the token that this page has put there last

/** It goes first in the cookie, which is renewed. @param {string} token @param {string} today */
async function putInCookie(token, today) {
  inCookie = token;
  const players = (await askCookie("PUT", token)).filter((one) => !forgotten.has(one.token));
  restore(players);
  if (players[0]?.token === token) lasting.set(`cookie:${token}`, today);
}

/** On a shared computer, only in this tab. @param {Player} player */
export function rememberPlayer(player) {
  const token = player.token ?? "";
  const earlier = storedPlayers().filter((one) => player.account && one.account && one.name === player.name && one.token !== token);
  for (const one of earlier) forgetPlayer(one.token);
  thisTab.set("player", token);
  thisTab.set("shared", player.shared ? (player.name ?? "") : "");
  if (player.shared) return;
  store(player);
  const today = new Date().toDateString();
  const isFresh = lasting.get("player") === token && lasting.get(`cookie:${token}`) === today; // it spares a visit one request
  lasting.set("player", token);
  if (token !== inCookie && !isFresh) putInCookie(token, today);
}

/** @type {Set<string>} an answer that was on its way must not bring them back */
const forgotten = new Set();

/** @param {string} token @returns {Promise<unknown>} once nothing is left */
export function forgetPlayer(token) {
  const isTheirs = (/** @type {string} */ value) => value === token || lasting.get(releasedKey(value)) === token;
  const keys = lasting.keysAfter("").filter((key) => key.endsWith(`:${token}`) || (/^(player$|name$|seat:|token:)/.test(key) && isTheirs(lasting.get(key))));
  for (const key of keys) lasting.set(key, "");
  forgotten.add(token);
  const chores = [askCookie("DELETE", token)];
  dispatchEvent(new CustomEvent("forget", { detail: { token, chores } })); // a listener adds its own
  return Promise.all(chores);
}

/** The key in a pasted text, without the quotes or the sentence around it. @param {string} text */
export const keyIn = (text) => text.match(/duel-key-[\w-]+/)?.[0];
