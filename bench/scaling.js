// Each feature at ten times a usual size, against that usual size.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { medians, run } from "./measure.js";
import { openEditor, paste } from "./page.js";
import * as inputs from "./workloads.js";

const TARGET = 12;

/** What is checked, with its usual number of lines. */
const SCENARIOS = [
  ["many queues", inputs.queues, 5000],
  ["enhanced barriers", inputs.enhanced, 5000],
  ["aliasing", inputs.aliasing, 5000],
  ["subresources", inputs.subresources, 3000],
  ["compression", inputs.compression, 5000],
  ["GDS", inputs.gds, 150],
  ["errors", inputs.errors, 250],
];

const COMMANDS = [
  ...SCENARIOS.map(([name, ...input]) => [`\`check\`, ${name}`, ["check", "--format", "json"], ...input]),
  ["`fix`, no barriers", ["fix"], inputs.withoutBarriers, 2000],
  ["`fix`, errors", ["fix"], inputs.errors, 2000],
  ["`fix --enhanced`", ["fix", "--enhanced"], inputs.frame, 2000],
  ["`trace`", ["trace"], inputs.frame, 5000],
  ["`render`", ["render"], inputs.frame, 5000],
  ["`export`", ["export"], inputs.frame, 5000],
  ["`explain`", ["explain"], inputs.log, 1500],
  ["`import`", ["import"], inputs.code, 4000],
];

const title = (where, name, size) => `${where}: ${name}, ${(10 * size).toLocaleString("en")} lines`;

/** @param {{ binary: string, scratch: string, browser: import("playwright-core").Browser, server: any }} setup */
export async function* scaling({ binary, scratch, browser, server }) {
  for (const [name, args, input, size] of COMMANDS) {
    const measure = (lines) => {
      const file = join(scratch, `input-${lines}`);
      writeFileSync(file, input(lines));
      return () => run(binary, [...args, file]).ms;
    };
    const [ours, peer] = await medians(5, [10 * size, size].map(measure));
    yield { work: title("Command", name, size), ours, peer, target: TARGET };
  }

  const page = await openEditor(browser, server.playground);
  for (const [name, input, size] of SCENARIOS) {
    const [ours, peer] = await medians(
      5,
      [10 * size, size].map((lines) => () => paste(page, input(lines))),
    );
    yield { work: title("Page", name, size), ours, peer, target: TARGET };
  }

  await page.goto(`${server.playground}#/explain`);
  const explain = (text) => () =>
    page
      .getByRole("textbox")
      .first()
      .evaluate(async (box, text) => {
        const painted = () =>
          new Promise((resolve) => setTimeout(() => requestAnimationFrame(() => setTimeout(resolve))));
        const put = (value) => {
          box.value = value;
          box.dispatchEvent(new InputEvent("input", { bubbles: true, composed: true, inputType: "insertFromPaste" }));
        };
        const hasResults = () => box.getRootNode().querySelector(".explain-card, .explain-code") !== null;
        put("");
        while (hasResults()) await painted();
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        const start = performance.now();
        const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, composed: true, cancelable: true });
        if (box.dispatchEvent(paste)) put(text);
        do await painted();
        while (!hasResults());
        return performance.now() - start;
      }, text);
  for (const [name, , input, size] of COMMANDS.slice(-2)) {
    const [ours, peer] = await medians(
      5,
      [10 * size, size].map((lines) => explain(input(lines))),
    );
    yield { work: title("Page", name, size), ours, peer, target: TARGET };
  }
  await page.close();
}
