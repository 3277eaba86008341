// Serves the built site and the peers on loopback, compressed with Brotli as a good host would.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { brotliCompressSync } from "node:zlib";

const FOLDERS = { site: "dist", peers: "bench/node_modules" };
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export async function serveCompressed() {
  const bodies = new Map();
  const read = (path) => {
    const [, root, ...rest] = path.split("/");
    const file = root in FOLDERS && join(FOLDERS[root], ...rest);
    return file && existsSync(file) ? brotliCompressSync(readFileSync(file)) : undefined;
  };
  let sent = 0;
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    if (!bodies.has(pathname)) bodies.set(pathname, read(pathname));
    const body = bodies.get(pathname);
    if (!body) return response.writeHead(404).end();
    sent += body.length;
    response
      .writeHead(200, { "Content-Type": TYPES[extname(pathname)] ?? "text/plain", "Content-Encoding": "br" })
      .end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    playground: `${origin}/site/index.html`,
    /** Adds a file at the top, and returns its address. */
    add(name, content) {
      bodies.set(`/${name}`, brotliCompressSync(content));
      return `${origin}/${name}`;
    },
    bytesSent: () => sent,
    close: () => server.close(),
  };
}
