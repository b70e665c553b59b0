// A plain static host for a built site, and links that are made without the engine.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { deflateSync } from "node:zlib";

const PLACE = "/some/course/";

/** Not every host knows the type of WebAssembly. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves a folder until the signal fires, and returns its address. */
export async function host(folder, signal) {
  const server = createServer(async ({ url }, response) => {
    const path = url.slice(PLACE.length) || "index.html";
    const body = url.startsWith(PLACE) && (await readFile(join(folder, path)).catch(() => undefined));
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
    });
    response.end(body || "");
  });
  await once(server.listen({ host: "127.0.0.1", port: 0, signal }), "listening");
  return `http://127.0.0.1:${server.address().port}${PLACE}`;
}

export const fragmentOf = (link) =>
  `v1.${Buffer.concat([deflateSync(JSON.stringify(link)), Buffer.of(0)]).toString("base64url")}`;
