// Icons: strokes on a square of 24.

import { h } from "./dom.js";

const SPEAKER = "M4 9.5v5h3.5l5 4v-13l-5 4z";
const PATHS = {
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  home: "M18 5l-7 7 7 7M6 5v14",
  end: "M6 5l7 7-7 7M18 5v14",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4.5 4.5L19 7",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  send: "M4 12h15M13 6l6 6-6 6",
  sound: `${SPEAKER}M16 9q2.5 3 0 6M19 6.5q4.5 5.5 0 11`,
  silent: `${SPEAKER}M16.5 9.5l5 5M21.5 9.5l-5 5`,
  person: "M12 4a4 4 0 100 8 4 4 0 000-8M4.5 20q1-5 7.5-5t7.5 5",
  shield: "M12 3l7.5 3v6q0 6-7.5 9-7.5-3-7.5-9V6zM8.5 12l2.5 2.5 4.5-5",
  bell: "M5 17h14l-2-3v-4a5 5 0 00-10 0v4zM10.5 20.5h3",
  search: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13M15.5 15.5L20 20",
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) => h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: PATHS[name] }));
