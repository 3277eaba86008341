import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { firefox } from "playwright-core";
import { onPath } from "../browser/support/chromium.js";
import { element, FAULTY, property, ready, typeAtEnd } from "../browser/support/embeds.js";
import { eventually, serve, siteUrl, temporaryFolder } from "../browser/support/harness.js";
import { watchErrors } from "../browser/support/site.js";

const executablePath = process.env.BARRIER_LAB_FIREFOX ?? onPath(["firefox", "firefox-esr", "firefox.exe"]);
const skip = !executablePath && !process.env.CI && "Firefox is not on PATH, and BARRIER_LAB_FIREFOX is not set";

test("in Firefox, an embed steps, follows a dark host and opens in the playground", { skip }, async (t) => {
  const folder = temporaryFolder(t);
  const head = `<meta charset="utf-8"><link rel="icon" href="data:,"><script src="${await siteUrl()}barrier-lab.js" async></script>`;
  writeFileSync(
    join(folder, "index.html"),
    `<!doctype html>${head}<body style="color: #eee">${element(FAULTY, "step=1")}`,
  );
  // This channel drives an ordinary Firefox, over WebDriver BiDi.
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  t.after(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  const errors = watchErrors(context);
  const page = await context.newPage();

  await page.goto(await serve(t, folder));
  const figure = await ready(page);
  assert.equal((await property(figure, "diagnostics"))[0].line, 7);
  assert.equal(await figure.locator("[part=frame]").evaluate((frame) => frame.style.colorScheme), "dark");
  await figure.getByRole("button", { name: /^Next/ }).click();
  await eventually(async () => assert.match(await property(figure, "shareUrl"), /step=2.*&z=/));

  await page.goto(await property(figure, "shareUrl"));
  await typeAtEnd(page, "\n# typed in Firefox");
  await eventually(() => assert.match(page.url(), /draft=/));
  await page.reload();
  await page.locator(".cm-content").getByText("typed in Firefox").waitFor();
  for (const name of ["Compose", "Explain", "Learn", "Reference"]) {
    await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();
    await eventually(async () => assert.match(await page.title(), new RegExp(name)));
  }
  assert.deepEqual(errors, []);
});
