// The bar at the top of every page. A call's banner stands inside it, so that nothing below ever moves.
/** @import { Call, Frame, Link } from "../protocol" */

import { pathOf } from "../net/conversation.js";
import { session } from "../net/session.js";
import { openAddress } from "../pages/choosing.js";
import { drawClock, spectatorsInWords } from "../scene/seats.js";
import { answer } from "../table/play.js";
import { linkTo } from "./address.js";
import { pickFrom } from "./dialogs.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { changeSetting, settings } from "./settings.js";

const AGENDA = "/agenda";

/** @param {string} address */
const link = (address) => linkTo(address, () => openAddress(address));

/** The names stand apart, since they give way first. @param {string} title @param {string} [names] */
function drawTitle(title, names = "") {
  const at = names ? title.indexOf(names) : -1;
  const [before, middle, after] = at < 0 ? ["", title, ""] : [title.slice(0, at), names, title.slice(at + names.length)];
  return h("b", {}, h("span", {}, before), h("bdi", {}, middle), h("span", {}, after));
}

/** @param {Call} call @param {number} others */
function drawCall({ id, title, names, detail, address, controls, deadline }, others) {
  const answers = controls.map((control, index) => h("button.small", { ".primary": index === 0, onclick: () => answer(control) }, control.label));
  return h(
    "div.call",
    { "data-key": `call ${id}`, role: "group", "aria-label": "Waiting for you" },
    h("a.about-call", link(address), drawTitle(title, names), deadline !== undefined && drawClock("countdown", deadline), h("span.detail", {}, detail)),
    ...answers,
    others > 0 && h("a.others", link(AGENDA), `+${others} more`),
  );
}

/** The player's page leads back to where they were, which may be an invitation. @param {string} here */
const ownPage = (here) => (pathOf(here) === "/me" ? here : `/me?back=${encodeURIComponent(here)}`);

/** @param {Link[]} links */
async function openMenu(links) {
  const chosen = await pickFrom("Go to", links);
  if (chosen) openAddress(chosen.address);
}

/** @param {Frame | null} frame */
export function drawHeader(frame) {
  const { player, sections } = session;
  const onclick = () => changeSetting("sound", settings.sound ? "off" : "on");
  const soundState = { id: "sound", "aria-label": "Sound", title: "Sound", "aria-pressed": String(settings.sound), onclick };
  const sound = h("button.sound.quiet.square", soundState, icon(settings.sound ? "sound" : "silent"));
  const logo = h("a.logo", { ...link("/"), "aria-label": "Duel: home" }, "DU", h("b", {}, "EL"));
  if (!frame) return [logo, h("p.place"), sound];

  const [here, count, view] = [frame.address ?? "/", frame.call_count ?? 0, frame.type === "view" && frame];
  const call = !(frame.type === "page" && frame.lists_calls) && frame.calls?.[0];
  const parts = sections.map(({ label, address }) => h("a.button.quiet", { ...link(address), "aria-current": address === pathOf(here) && "page" }, label));
  const inMenu = [...sections, { label: "Your settings", address: ownPage(here) }];
  const about = view && [view.terms, spectatorsInWords(view)].filter(Boolean).join(" · ");
  return [
    logo,
    parts.length > 0 && h("nav.sections", { "aria-label": "Main" }, ...parts),
    call ? drawCall(call, count - 1) : h("p.place", {}, view && h("b", {}, view.title), view && h("small", {}, about)),
    count > 0 && h("a.calls.button.quiet.square", { ...link(AGENDA), "aria-label": `${count} waiting for you` }, icon("bell"), h("span.count", {}, String(count))),
    sound,
    h("a.me.button.quiet", { ...link(ownPage(here)), "aria-label": `${player.name}: your settings` }, icon("person"), h("bdi", {}, player.name)),
    parts.length > 0 && h("button.site-menu.quiet.square", { "aria-label": "Go to", "aria-haspopup": "dialog", onclick: () => openMenu(inMenu) }, icon("menu")),
  ];
}
