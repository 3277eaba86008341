// Serves the built site the way a strict host would.

import { existsSync } from "node:fs";
import { serveFolder } from "../../../npm/static-server.js";

export const SITE_FOLDER = process.env.BARRIER_LAB_SITE ?? "target/web";
export const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
export const PHONE = { width: 360, height: 740 };

export function serveSite() {
  if (!existsSync(SITE_FOLDER)) throw new Error(`${SITE_FOLDER} is missing: run \`cargo xtask build\` first.`);
  const headers = { "Content-Security-Policy": STRICT_POLICY, "Access-Control-Allow-Origin": "*" };
  return serveFolder(SITE_FOLDER, { base: "/some/subpath/", headers });
}

/** A list that grows with every console error and uncaught exception in a browser context. */
export function watchErrors(context) {
  const errors = [];
  context.on(
    "console",
    (message) => message.type() === "error" && errors.push(`${message.text()} ${message.location().url}`),
  );
  context.on("weberror", (error) => errors.push(String(error.error().stack)));
  return errors;
}
