// Serves a folder on the loopback address.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve, sep } from "node:path";

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * @param {string} folder
 * @param {{ port?: number, base?: string, headers?: Record<string, string> }} options
 *   Port 0 takes any free one. `base` is the path that the folder appears below.
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export async function serveFolder(folder, { port = 0, base = "/", headers = {} } = {}) {
  const top = resolve(folder);

  /** @param {string} address */
  async function find(address) {
    const path = decodeURIComponent(new URL(address, "http://localhost").pathname);
    const file = join(top, path.slice(base.length), path.endsWith("/") ? "index.html" : "");
    if (!path.startsWith(base) || !file.startsWith(top + sep)) throw new Error("outside the folder");
    return { body: await readFile(file), type: MEDIA_TYPES[extname(file)] ?? "text/plain; charset=utf-8" };
  }

  const server = createServer((request, response) =>
    find(request.url ?? "/").then(
      ({ body, type }) => response.writeHead(200, { ...headers, "Content-Type": type }).end(body),
      () => response.writeHead(404, headers).end("Not found"),
    ),
  );
  await new Promise((listening, failed) => server.once("error", failed).listen(port, "127.0.0.1", () => listening(0)));
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}${base}`, close: () => server.close().closeAllConnections() };
}
