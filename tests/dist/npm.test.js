import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { CLEAN, element, FAULTY, property, ready } from "../browser/support/embeds.js";
import { newPage, scenarioRoute, serve, temporaryFolder } from "../browser/support/harness.js";
import { GIT_URL, INSTALL_TARGET, run } from "./support.js";

const CONSUMER = `import type { Diagnostic } from "barrier-lab";
const figure = document.createElement("barrier-lab");
figure.step = "lighting";
figure.addEventListener("step", (event) => event.detail.step.toFixed());
export const found: Diagnostic[] = await BarrierLab.check(figure.value);
// @ts-expect-error: it is read-only.
figure.steps = 1;`;

async function installAndUse(t, folder, source) {
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  const env = { ...process.env, CARGO_TARGET_DIR: INSTALL_TARGET };
  run("npm", ["install", "--no-audit", "--no-fund", source], { cwd: folder, env });
  assert.match(run("npm", ["exec", "--no", "--", "barrier-lab", "--help"], { cwd: folder }), /Usage: npx barrier-lab/);

  writeFileSync(join(folder, "consumer.ts"), CONSUMER);
  const options = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext"];
  run("node", [resolve("node_modules/typescript/bin/tsc"), ...options, "consumer.ts"], { cwd: folder });

  const installed = join(folder, "node_modules", "barrier-lab");
  const { bin } = JSON.parse(readFileSync(join(installed, "package.json")));
  const server = spawn("node", [join(installed, bin["barrier-lab"]), "--port", "0"]);
  t.after(() => server.kill());
  const [address] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//);
  const page = await newPage(t);
  await page.goto(address + scenarioRoute(FAULTY));
  await page.getByText("PIXEL_SHADER_RESOURCE").first().waitFor();

  const script = '<link rel="icon" href="data:,"><script src="node_modules/barrier-lab/dist/barrier-lab.js"></script>';
  writeFileSync(join(folder, "index.html"), `<!doctype html>${script}${element(FAULTY)}`);
  await page.goto(await serve(t, folder));
  assert.equal((await property(await ready(page), "diagnostics"))[0].line, 7);

  // As the Embed dialog writes it, for a page on another port.
  const snippet = `<link rel="icon" href="data:,"><script src="${address}barrier-lab.js" async></script>`;
  writeFileSync(join(folder, "index.html"), `<!doctype html>${snippet}${element(CLEAN)}`);
  await page.reload();
  assert.equal(await property(await ready(page), "value"), CLEAN);
}

test("the package from npm pack serves the playground, embeds and type-checks", async (t) => {
  const folder = temporaryFolder(t);
  const tarball = run("npm", ["pack", "--pack-destination", folder]).trim().split("\n").at(-1);
  await installAndUse(t, folder, `./${tarball}`);
});

test("so does the package from a git URL, which builds itself", async (t) => {
  await installAndUse(t, temporaryFolder(t), `git+${GIT_URL}`);
});
