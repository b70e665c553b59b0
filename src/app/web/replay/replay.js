// The page that `--html` writes: a solution and its search, from data in the page itself.

import { showAbout } from "../draw/about.js";
import { answerView } from "../draw/answer.js";
import { byId, levelName } from "../draw/dom.js";
import { Lane } from "../draw/lane.js";
import { Look } from "../draw/look.js";
import { searchView } from "../draw/search.js";
import { Tabs } from "../draw/tabs.js";

/** @import { Answer, Scene, SearchEvent } from "../draw/types.js" */

/** @type {{scene: Scene, events: SearchEvent[], answer: Answer}} */
const replay = JSON.parse(byId("replay").textContent ?? "");
const replayLook = new Look(replay.scene);

const replayLevel = replay.scene.level ? ` · ${levelName(replay.scene.level)}` : "";
document.title = byId("title").textContent = replay.scene.title + replayLevel;
showAbout(byId("about"), replay.scene);
new Tabs(byId("tabs"), byId("view"), {
  Answer: (signal) => answerView(replayLook, replay.answer, signal),
  Search: (signal) => {
    const lane = new Lane(replayLook);
    for (const event of replay.events) lane.log.receive(event);
    lane.log.answer = replay.answer;
    return searchView([lane], { puzzle: replayLook, run: "" }, signal).element;
  },
}).open();
