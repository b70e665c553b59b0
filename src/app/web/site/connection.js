// Carries questions to the engine in Web Workers. Each job has a worker to itself, and ending that stops the job.

import { Outage, Refusal } from "../playground/refusal.js";
import { loadEngine } from "./module.js";

const SECONDS = 60;
/** Work that does not look at the clock is ended this much later. */
const GRACE_SECONDS = 3;
const TICK_MILLISECONDS = 250;
const MEBIBYTE = 2 ** 20;

/** An eighth of the device's memory, where the browser tells that. */
const BYTES =
  Math.min(/** @type {{deviceMemory?: number}} */ (navigator).deviceMemory ?? 4, 4) * 128 * MEBIBYTE;

/** A worker gives no memory back until it ends, so one that has grown beyond this is not used again. */
const MOST_IDLE_BYTES = 96 * MEBIBYTE;
const MOST_IDLE = 3;

/** The last of them has the latest puzzle compiled. @type {Worker[]} */
const idle = [];

/** @typedef {Awaited<ReturnType<typeof loadEngine>>} Engine */

/** @type {Promise<Engine> | undefined} */
let loaded;

const notLoaded = () => new Outage("The engine could not be loaded. Is the network there?");

async function load() {
  if (!globalThis.WebAssembly) throw new Outage("This browser has WebAssembly turned off.", false);
  try {
    return await loadEngine();
  } catch {
    loaded = undefined;
    throw notLoaded();
  }
}

/** @param {Engine} engine */
function hire({ module, script }) {
  const worker = new Worker(script);
  worker.onerror = () => dismiss(worker);
  worker.postMessage({ module });
  return worker;
}

/** @param {Worker} worker */
function dismiss(worker) {
  worker.terminate();
  if (idle.includes(worker)) idle.splice(idle.indexOf(worker), 1);
}

/** @type {(message: string) => Refusal} */
const stopped = (message) => new Refusal([{ message, hint: null, warning: false, place: null }]);

/**
 * Gives a worker a job, and passes on what it says. The clock is kept here, since the worker may be silent for long.
 * @param {Worker} worker
 * @param {ReadableStreamDefaultController} said
 * @param {AbortSignal} [signal]
 */
function attend(worker, said, signal) {
  const began = performance.now();
  let stats = { generated: 0, visited: 0, expanded: 0, max_depth: 0 };
  /** @param {unknown} reason */
  const abandon = (reason) => {
    release();
    dismiss(worker);
    said.error(reason);
  };
  const cancel = () => abandon(signal?.reason);
  const clock = setInterval(() => {
    const seconds = (performance.now() - began) / 1000;
    if (seconds < SECONDS + GRACE_SECONDS) said.enqueue({ event: "progress", stats: { ...stats, seconds } });
    else abandon(stopped("Stopped: the time limit was reached."));
  }, TICK_MILLISECONDS);
  const release = () => {
    clearInterval(clock);
    signal?.removeEventListener("abort", cancel);
    worker.onmessage = null;
    worker.onerror = () => dismiss(worker);
  };
  /** It is held back until the worker is free, so that the next question finds it so. */
  let last = {};
  signal?.addEventListener("abort", cancel);
  worker.onerror = () => abandon(notLoaded());
  worker.onmessage = ({ data }) => {
    if (typeof data === "string") {
      const message = JSON.parse(data);
      if (message.event === "progress") stats = message.stats;
      else if (message.event === "done" || message.event === "refused") last = message;
      else said.enqueue(message);
      return;
    }
    // A panic has said why. The engine ends without a word only when it is refused memory.
    if (data.crash && !("event" in last))
      return abandon(
        stopped(
          data.isOfStack
            ? "The rules nest too deeply for this browser."
            : "Stopped: the memory limit was reached.",
        ),
      );
    release();
    if (data.crash || data.bytes > MOST_IDLE_BYTES) dismiss(worker);
    else if (idle.push(worker) > MOST_IDLE) dismiss(idle[0]);
    said.enqueue(last);
  };
}

/** @type {import("../playground/engine.js").Connection} */
export async function* converse(route, question, signal) {
  const engine = await (loaded ??= load());
  signal?.throwIfAborted();
  const worker = idle.pop() ?? hire(engine);
  // The next job should not wait for a worker to start.
  if (idle.length === 0) idle.push(hire(engine));
  const reader = new ReadableStream({ start: (said) => attend(worker, said, signal) }).getReader();
  worker.postMessage({ route, question, seconds: SECONDS, bytes: BYTES });
  for (;;) yield (await reader.read()).value;
}
