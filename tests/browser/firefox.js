// Starts the system's Firefox. Playwright drives a stock build through WebDriver BiDi, on its channel `moz-firefox`.
// package.json holds Playwright at 1.64, since later ones send a BiDi command that Firefox ESR 153 does not know.

import { firefox } from "playwright-core";
import { findProgram } from "./programs.js";

const executablePath = process.env.FIREFOX ?? findProgram(["firefox-esr", "firefox"]);

/** BiDi cannot yet ask for reduced motion, so a preference does. */
const firefoxUserPrefs = { "ui.prefersReducedMotion": 1 };

export const launch = () => firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
