// Starts the system's Chromium.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

// The shell opens no window for each profile, so the tests take a third less time in it.
const NAMES = ["chromium-headless-shell", "chromium"];

const onPath = NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);

export const launch = () => chromium.launch({ executablePath, args: ["--disable-gpu"] });
