// Cold loads over a 9 Mbit/s line with 60 ms of latency, from the start of navigation.

import { readFileSync } from "node:fs";
import { medians } from "./measure.js";

const NETWORK = { offline: false, latency: 60, downloadThroughput: 9e6 / 8, uploadThroughput: 9e6 / 8 };
const EMBED_BUDGET_KB = 200;
const HEAD = '<!doctype html><link rel="icon" href="data:,">';

const messages = Array.from({ length: 11 }, (_, index) => `${index % 2 ? "GPU->>CPU" : "CPU->>GPU"}: message ${index}`);
const MERMAID = `${HEAD}<pre class="mermaid">sequenceDiagram\n${messages.join("\n")}</pre>
<script type="module">
import mermaid from "/peers/mermaid/dist/mermaid.esm.min.mjs";
mermaid.initialize({ startOnLoad: false });
await mermaid.run();
document.body.id = "done";
</script>`;
const RUFF = `${HEAD}<body><script type="module">
import init from "/peers/@astral-sh/ruff-wasm-web/ruff_wasm.js";
await init();
document.body.id = "done";
</script>`;
const EMBED = `${HEAD}<script src="/site/barrier-lab.js" async></script>
<barrier-lab><pre>${readFileSync("static/examples/shadow-map.d3ds", "utf8")}</pre></barrier-lab>`;

/** Runs in the page: notes the first frame in which `selector` matches, in the document or a shadow root. */
function watchFor(selector) {
  window.finished = new Promise((resolve) => {
    const look = () => {
      const roots = [document, ...[...document.querySelectorAll("body > *")].map((element) => element.shadowRoot)];
      if (roots.some((root) => root?.querySelector(selector))) resolve(performance.now());
      else requestAnimationFrame(look);
    };
    look();
  });
}

/** @param {{ browser: import("playwright-core").Browser, server: any }} setup */
export async function* load({ browser, server }) {
  const cold = (url, selector) => async () => {
    const context = await browser.newContext();
    const page = await context.newPage();
    await (await context.newCDPSession(page)).send("Network.emulateNetworkConditions", NETWORK);
    await page.addInitScript(watchFor, selector);
    await page.goto(url, { waitUntil: "commit" });
    const ms = await page.evaluate(() => window.finished);
    await context.close();
    return ms;
  };
  const pages = [
    cold(server.add("embed.html", EMBED), "barrier-lab[ready]"),
    cold(server.add("mermaid.html", MERMAID), "#done"),
    cold(server.playground, ".cm-line.step-line"),
    cold(server.add("ruff.html", RUFF), "#done"),
  ];
  // The first visit has the server compress the files, and tells their weight.
  const weights = [];
  for (const visit of pages) {
    const before = server.bytesSent();
    await visit();
    weights.push((server.bytesSent() - before) / 1000);
  }
  const [embed, mermaid, playground, ruff] = await medians(9, pages);
  yield { work: "Cold load of one embed, against Mermaid", ours: embed, peer: mermaid, target: 0.75 };
  yield { work: "Its download, against the goal", ours: weights[0], peer: EMBED_BUDGET_KB, unit: "KB", target: 1 };
  yield { work: "Its download, against Mermaid's", ours: weights[0], peer: weights[1], unit: "KB", target: "none" };
  yield { work: "Cold load of the playground and editor, against Ruff", ours: playground, peer: ruff, target: 0.25 };
}
