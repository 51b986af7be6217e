// The page's entry: joins the session to the screen, and takes what is typed.
/** @import { Question } from "./protocol" */

import { Director, log } from "./director.js";
import { $, fill, h, onClick } from "./dom.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { lasting } from "./storage.js";

const BACK_KEY = "b";

/** @param {Question} question @returns {Promise<string>} */
function ask({ title, context, label, button, value, secret }) {
  [$("gate").hidden, $("main").hidden] = [false, true];
  $("gate-title").textContent = title;
  $("gate-context").textContent = context;
  $("gate-label").textContent = label;
  $("enter").textContent = button;
  Object.assign($("answer"), { hidden: !label, value: value ?? "", type: secret ? "password" : "text" });
  $(label ? "answer" : "enter").focus();
  return new Promise((resolve) => {
    $("gate").onsubmit = (event) => {
      event.preventDefault();
      $("gate").hidden = true;
      resolve($("answer").value);
    };
  });
}

const session = new Session({
  ask,
  show(update) {
    $("main").hidden = false;
    director.add(update);
  },
  showRefusal: (reason) => screen.showRefusal(reason),
  showLink: (trouble) => Object.assign($("trouble"), { hidden: !trouble, textContent: trouble }),
});
const screen = new Screen(session);
const director = new Director(screen);
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

function applySettings() {
  director.sound = lasting.get("sound") === "on";
  screen.motion = lasting.get("motion") ? lasting.get("motion") === "on" : !prefersStillness.matches;
  $("sound").setAttribute("aria-pressed", String(director.sound));
  document.body.classList.toggle("still", !screen.motion);
}

/** @param {"sound" | "motion"} setting @param {string} [wanted] */
function switchSetting(setting, wanted) {
  const value = wanted ?? ((setting === "sound" ? director.sound : screen.motion) ? "off" : "on");
  lasting.set(setting, value);
  applySettings();
  log(h("p", {}, `${setting === "sound" ? "Sound" : "Motion"} is ${value}.`));
}

function submitLine() {
  const text = $("line").value.trim();
  $("line").value = "";
  screen.showRefusal("");
  const [, setting, wanted] = text.toLowerCase().match(/^\/(sound|motion) *(on|off)?$/) ?? [];
  if (setting === "sound" || setting === "motion") switchSetting(setting, wanted);
  else if (text.toLowerCase() !== "/msg") session.typeLine(text, true);
}

function goBack() {
  if (screen.prefix) screen.choosePrefix("");
  else if (screen.view?.choices?.some((choice) => choice.key === BACK_KEY)) session.typeLine(BACK_KEY);
}

/** @param {string} label @param {string} command */
function quickAction(label, command) {
  const button = h("button.quiet", { type: "button" }, label);
  // Twice, since none of these can be taken back.
  button.addEventListener("blur", () => (button.textContent = label));
  return onClick(button, () => {
    const sure = button.textContent !== label;
    button.textContent = sure ? label : `${label}?`;
    if (sure) session.typeLine(command);
  });
}

$("say").addEventListener("submit", (event) => {
  event.preventDefault();
  submitLine();
});
onClick($("sound"), () => switchSetting("sound"));
for (const command of ["rules", "help"]) onClick($(command), () => session.conversation.view && session.typeLine(`/${command}`));
const stepAway = onClick(h("button.quiet", { type: "button" }, "Step away"), () => session.typeLine("/home"));
fill($("actions"), stepAway, quickAction("Offer a draw", "/draw"), quickAction("Resign", "/resign"));
addEventListener("keydown", (event) => {
  if (director.skip() && event.target !== $("line")) event.preventDefault();
  else if (event.key === "Escape" && !document.querySelector("dialog[open]")) goBack();
});
$("arena").addEventListener("click", (event) => $("main").getAttribute("aria-busy") === "true" && director.skip() && event.stopPropagation(), true);
prefersStillness.addEventListener("change", applySettings);
applySettings();
session.begin();
