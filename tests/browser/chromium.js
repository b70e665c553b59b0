// Starts the system's Chromium.

import { chromium } from "playwright-core";
import { findProgram } from "./programs.js";

// The shell opens no window for each profile, so the tests take a third less time in it.
const NAMES = ["chromium-headless-shell", "chromium"];

const executablePath = process.env.CHROMIUM ?? findProgram(NAMES);

export const launch = () => chromium.launch({ executablePath, args: ["--disable-gpu"] });
