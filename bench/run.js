// Measures Barrier Lab beside its peers in one run. `cargo xtask bench [check] [load] [typing] [scaling]` calls it.

import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launchChromium } from "../tests/browser/support/chromium.js";
import { check } from "./check.js";
import { load } from "./load.js";
import { scaling } from "./scaling.js";
import { serveCompressed } from "./server.js";
import { typing } from "./typing.js";

const SUITES = { check, load, typing, scaling };

const { values, positionals } = parseArgs({
  options: { peer: { type: "string" }, binary: { type: "string" } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !(name in SUITES));
if (unknown) throw new Error(`There is no suite "${unknown}". The suites are ${Object.keys(SUITES).join(", ")}.`);

const scratch = mkdtempSync(join(tmpdir(), "barrier-lab-bench-"));
const [browser, server] = await Promise.all([launchChromium(), serveCompressed()]);
try {
  console.log(`${cpus().length} x ${cpus()[0].model}, Chromium ${browser.version()}\n`);
  console.log("| Work | Ours | Peer | Ratio | Target |\n|---|---|---|---|---|");
  for (const name of positionals.length > 0 ? positionals : Object.keys(SUITES)) {
    for await (const { work, ours, peer, unit = "ms", target } of SUITES[name]({
      ...values,
      scratch,
      browser,
      server,
    })) {
      const figure = (value) => `${value < 100 ? value.toFixed(1) : Math.round(value)} ${unit}`;
      const verdict = `${target}${ours / peer > target ? ", missed" : ""}`;
      console.log(`| ${work} | ${figure(ours)} | ${figure(peer)} | ${(ours / peer).toFixed(2)} | ${verdict} |`);
    }
  }
} finally {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
}
