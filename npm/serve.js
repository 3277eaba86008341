#!/usr/bin/env node
// `npx barrier-lab`: serves the built site to this machine only.

import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { serveFolder } from "./static-server.js";

// Drafts belong to an origin, so a fixed port finds them again.
const DEFAULT_PORT = 8312;
const USAGE = `Usage: npx barrier-lab [--port NUMBER]

Serves the Barrier Lab playground on this machine, by default on port ${DEFAULT_PORT}. Port 0 takes any free one.
The command line checker (check, fix, trace and so on) is the Rust program of the same name.`;

try {
  const { values } = parseArgs({ options: { port: { type: "string" }, help: { type: "boolean", short: "h" } } });
  if (values.help) {
    console.log(USAGE);
  } else {
    const site = fileURLToPath(new URL("../dist", import.meta.url));
    // The site's files are public, and a documentation page on another port must be able to fetch them.
    const headers = { "Access-Control-Allow-Origin": "*" };
    const { url } = await serveFolder(site, { port: Number(values.port ?? DEFAULT_PORT), headers });
    console.log(`Barrier Lab is at ${url} (Ctrl+C stops it)`);
  }
} catch (error) {
  console.error(`error: ${/** @type {Error} */ (error).message}\n\n${USAGE}`);
  process.exitCode = 2;
}
