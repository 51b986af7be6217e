// The server's copy of this browser's keys, in a cookie that outlasts Safari's clearing of storage.

import { urlOf } from "../shell/address.js";

const PATIENCE_MS = 3000;
/** @typedef {Promise<{ token: string, name: string, account: boolean }[]>} Answer */
/** @type {Answer} each request builds on the cookie that the last one set */
let latest = Promise.resolve([]);

/** Gives the players who are in it afterwards, or none if that fails. @param {"GET" | "PUT" | "DELETE"} method @returns {Answer} */
export function askCookie(method, token = "") {
  const ask = async () => {
    const headers = { "Duel-Scheme": location.protocol, "Duel-Token": token };
    const answer = await fetch(urlOf(`api/keys/${location.port || 0}/cookie`), { method, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    return answer.ok ? answer.json() : [];
  };
  return (latest = latest.then(ask).catch(() => []));
}
