// The "States" tab: every reachable state, counted by its distance from the start.

import { counted, figures, fill, grouped, html, splitView, svg } from "../draw/dom.js";
import { drawState } from "../draw/picture.js";
import { whileWaiting } from "./waiting.js";

/** @import { Census, Source } from "../draw/types.js" */
/** @import { Look } from "../draw/look.js" */

/** The chart's margins, and its size if there is the room. It is then scaled to fit. */
const PLOT = { width: 760, height: 400, left: 56, top: 40, bottom: 54, right: 16 };

/** It is never scaled down further, since its smallest type is 14 high. */
const LEAST_SCALE = 0.88;

const brief = new Intl.NumberFormat("en", { notation: "compact" }).format;

/**
 * A round step that divides a range into about so many parts.
 * @param {number} range
 * @param {number} parts
 */
function roundStep(range, parts) {
  const power = 10 ** Math.floor(Math.log10(Math.max(range / parts, 1)));
  return power * ([1, 2, 5].find((times) => times * power * parts >= range) ?? 10);
}

/**
 * @param {Census} census
 * @param {{width: number, height: number}} room In pixels.
 */
function drawLayers({ layers, fewest_moves }, room) {
  const { left, top, bottom, right } = PLOT;
  const scale = Math.max(Math.min(room.width / PLOT.width, room.height / PLOT.height), LEAST_SCALE);
  const [width, height] = [room.width / scale, Math.min(room.height / scale, 1.2 * PLOT.height)];
  const most = layers.reduce((a, b) => Math.max(a, b), 1);
  const rise = roundStep(most, 5);
  const ceiling = Math.ceil(most / rise) * rise;
  const pitch = Math.min((width - left - right) / layers.length, 90);
  const x = (/** @type {number} */ depth) => left + (depth + 0.5) * pitch;
  const y = (/** @type {number} */ count) => height - bottom - ((height - top - bottom) * count) / ceiling;
  const chart = svg("svg", { class: "layers", viewBox: `0 0 ${width} ${height}`, role: "img" });
  chart.setAttribute("aria-label", `States at each depth: ${layers.slice(0, 200).join(", ")}`);
  for (let count = 0; count <= ceiling; count += rise) {
    chart.append(
      svg("path", { class: "rule", d: `M${left} ${y(count)}H${width - right}` }),
      svg("text", { class: "count", x: left - 8, y: y(count) }, brief(count)),
    );
  }
  const labelEvery = roundStep(
    layers.length,
    (layers.length * pitch) / (14 + 10 * `${layers.length}`.length),
  );
  // Bars narrower than this cannot be seen, so only a sample of them is drawn.
  const drawEvery = Math.ceil(0.5 / pitch);
  layers.forEach((count, depth) => {
    if (depth % labelEvery === 0) chart.append(svg("text", { x: x(depth), y: y(0) + 16 }, `${depth}`));
    if (depth % drawEvery !== 0) return;
    const [wide, tall] = [pitch * drawEvery * 0.84, Math.max(y(0) - y(count), 1.5)];
    const bar = { x: x(depth) - wide / 2, y: y(0) - tall, width: wide, height: tall };
    const title = svg("title", {}, `${counted(count, "state")} at depth ${depth}`);
    chart.append(svg("rect", { ...bar, class: depth === fewest_moves ? "nearest" : "" }, title));
    if (pitch >= 12 + 9 * brief(most).length)
      chart.append(svg("text", { class: "value", x: x(depth), y: y(count) - 10 }, brief(count)));
  });
  if (fewest_moves !== null) {
    const at = x(fewest_moves);
    chart.append(
      svg("path", { class: "pointer", d: `M${at} 24V${y(layers[fewest_moves] ?? 0) - 20}` }),
      svg("text", { class: "nearest", x: Math.max(60, Math.min(at, width - 60)), y: 12 }, "nearest goal"),
    );
  }
  chart.append(svg("text", { x: (left + width) / 2, y: height - 10 }, "moves from the start"));
  return chart;
}

/**
 * @param {Look} look
 * @param {Census} census
 * @param {AbortSignal} signal
 */
function censusView(look, census, signal) {
  const { layers, stopped } = census;
  const states = counted(
    layers.reduce((a, b) => a + b, 0),
    "state",
  );
  const depth = Math.max(layers.length - 1, 0);
  const verdict = stopped
    ? `${states} within ${grouped(depth)} moves, and maybe more. ${stopped}`
    : `${states} can be reached.`;
  const farthest = census.farthest.slice(0, 4).map((state) => drawState(look, state));
  const plot = html("div", { class: "centred" });
  const observer = new ResizeObserver(([{ contentRect }]) => fill(plot, drawLayers(census, contentRect)));
  observer.observe(plot);
  signal.addEventListener("abort", () => observer.disconnect());
  return splitView(
    [html("h2", {}, "States by depth"), html("div", { class: "table" }, plot)],
    [
      html("p", { class: `verdict ${stopped ? "stopped" : "neutral"}`, role: "status" }, verdict),
      figures({ depth, goals: census.goal_states, "dead ends": census.dead_ends }),
      farthest.length > 0 &&
        html("div", { class: "goals" }, html("h3", {}, "Farthest from the start"), ...farthest),
    ],
  );
}

/**
 * @param {Source} source
 * @param {Look} look
 * @param {AbortSignal} signal
 */
export function statesView(source, look, signal) {
  return whileWaiting("explore", source, signal, (census) => censusView(look, census, signal));
}
