// Forms with a password, as password managers know them, and the link on a pupil's card.
/** @import { Input, Page } from "../protocol" */
/** @import { Login } from "../net/players.js" */

import { pathOf } from "../net/conversation.js";
import { session } from "../net/session.js";
import { currentAddress } from "../shell/address.js";
import { build, h, redraw } from "../shell/dom.js";
import { setField } from "./choosing.js";

const AS_TYPED = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
const SHARED = { Yes: true, No: false };
const ON_THE_WAY = ["/login", "/me"];
/** @type {{ problem: string, busy: boolean, name: string, shared?: boolean }} */
let form = { problem: "", busy: false, name: "" };
let invitation = ""; // that the player was looking at, and returns to once signed in

/** @param {string} label @param {"new" | "current"} kind */
function drawPassword(label, kind) {
  const attributes = { id: "password", name: "password", type: "password", autocomplete: `${kind}-password`, required: true, maxlength: 400 };
  const field = /** @type {HTMLInputElement} */ (build(h("input", { ...attributes, ...AS_TYPED })));
  const reveal = build(h("button", { type: "button" }, "Show"));
  reveal.onclick = () => {
    [field.type, reveal.textContent] = field.type === "text" ? ["password", "Show"] : ["text", "Hide"];
  };
  const inside = [h("label.label", { for: "password" }, label), h("div.joined", {}, field, reveal)];
  return h("div.entry", { "data-key": `password ${kind}`, "data-self": true }, ...inside);
}

/** @param {SubmitEvent} event @returns {Record<"username" | "password", HTMLInputElement>} */
function fieldsOf(event) {
  event.preventDefault();
  const { username, password } = /** @type {HTMLFormElement} */ (event.currentTarget);
  if (password.type === "text") password.nextSibling.click(); // a browser remembers what is sent from a box of text
  return { username, password };
}

/** @param {Input} part @param {"new" | "current"} kind @param {Page} page */
export function drawPasswordInput({ id, label, submit }, kind, page) {
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    const { password } = fieldsOf(event);
    if (!(await setField(page, id, password.value))) password.value = "";
  };
  const owner = h("input", { name: "username", autocomplete: "username", value: session.player.name, readonly: true });
  return h(
    "form.part.credentials",
    { "data-key": `${id} ${kind}`, method: "post", onsubmit },
    h("label.entry", {}, h("span.label", {}, "Name"), owner),
    drawPassword(label, kind),
    h("button.primary", {}, submit),
  );
}

/** @param {string} address of a page that is shown */
export function noteWayBack(address) {
  if (!ON_THE_WAY.includes(pathOf(address))) invitation = address.startsWith("/t/") ? address : "";
  if (pathOf(address) !== "/login" && !form.busy && !session.obstacle) form = { problem: "", busy: false, name: "" };
}

/** Gives the reason if it is refused. @param {Login} login */
async function logIn(login) {
  const here = currentAddress();
  const isAskedFor = session.obstacle && here !== "/" && !ON_THE_WAY.includes(pathOf(here));
  form = { problem: "", busy: true, name: login.name, shared: login.shared };
  redraw();
  const problem = await session.signIn({ name: null, token: null, login }, isAskedFor ? here : invitation || null);
  form = problem ? { ...form, problem, busy: false } : { problem: "", busy: false, name: "" };
  redraw();
  return problem;
}

function drawSharedChoice() {
  const answers = Object.entries(SHARED).map(([label, shared]) => {
    const onclick = () => {
      form.shared = form.shared === shared ? undefined : shared;
      redraw();
    };
    return h("button.preset", { type: "button", "aria-pressed": String(form.shared === shared), onclick }, label);
  });
  const effect = form.shared === false ? "You stay signed in here." : `${form.shared ? "The" : "If so, and for a class's card, the"} sign-in ends with this tab.`;
  const question = "Is this a shared computer?";
  return h("div.shared", { role: "group", "aria-label": question }, h("span.words", {}, h("b", {}, question), h("small", {}, effect)), ...answers);
}

export function drawSignIn() {
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    const { username, password } = fieldsOf(event);
    if (!form.busy && (await logIn({ name: username.value, password: password.value, shared: form.shared }))) password.select();
  };
  const name = { name: "username", autocomplete: "username", value: form.name, required: true, maxlength: 200, ...AS_TYPED };
  return h(
    "form.part.credentials",
    { method: "post", onsubmit },
    h("label.entry", {}, h("span.label", {}, "Name"), h("input", name)),
    drawPassword("Password", "current"),
    h("p.problem", { role: "alert" }, form.problem),
    drawSharedChoice(),
    h("button.primary", { ".pending": form.busy }, "Sign in"),
    h("small", {}, "Forgotten your password? Type your recovery code in its place, or ask the host for a new one."),
  );
}

/** Whether the address was a card's: #login=NAME&password=PASSWORD. That leaves it before anything else happens. */
export function takeCard() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [name, password] = [fields.get("login"), fields.get("password")];
  if (name === null) return false;
  history.replaceState(null, "", location.pathname + location.search);
  invitation = "";
  session.askToSignIn();
  if (password) logIn({ name, password });
  else form.name = name;
  redraw();
  return true;
}
