// Puppeteer drives an ordinary Firefox, where Playwright needs a patched one. `>>>` reaches into shadow roots.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { onPath } from "../browser/support/chromium.js";
import { element, FAULTY } from "../browser/support/embeds.js";
import { eventually, serve, siteUrl, temporaryFolder } from "../browser/support/harness.js";

const executablePath = process.env.BARRIER_LAB_FIREFOX ?? onPath(["firefox", "firefox-esr", "firefox.exe"]);
const skip = !executablePath && !process.env.CI && "Firefox is not on PATH, and BARRIER_LAB_FIREFOX is not set";

test("in Firefox, an embed steps and follows a dark host, and the editor and Compose take typing", {
  skip,
}, async (t) => {
  const folder = temporaryFolder(t);
  const head = `<meta charset="utf-8"><link rel="icon" href="data:,"><script src="${await siteUrl()}barrier-lab.js" async></script>`;
  writeFileSync(
    join(folder, "index.html"),
    `<!doctype html>${head}<body style="color: #eee">${element(FAULTY, "step=1")}`,
  );
  const browser = await launch({ browser: "firefox", executablePath, defaultViewport: { width: 1280, height: 800 } });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const click = async (selector) => (await page.waitForSelector(selector, { visible: true })).click();
  const withControl = async (key) => {
    const modifier = process.platform === "darwin" ? "Meta" : "Control";
    await page.keyboard.down(modifier);
    await page.keyboard.press(key);
    await page.keyboard.up(modifier);
  };

  await page.goto(await serve(t, folder));
  const figure = await page.waitForSelector("barrier-lab[ready]");
  assert.equal(await figure.evaluate((target) => target.diagnostics[0].line), 7);
  assert.equal(await page.$eval("barrier-lab >>> [part=frame]", (frame) => frame.style.colorScheme), "dark");
  await click('barrier-lab >>> [aria-label^="Next"]');
  const link = () => figure.evaluate((target) => target.shareUrl);
  await eventually(async () => assert.match(await link(), /step=2&z=/));

  await page.goto(await link());
  await click("#app >>> .cm-line");
  await page.keyboard.press("End");
  await page.keyboard.type(" # typed in Firefox");
  const text = () => page.$eval("#app >>> .cm-content", (editor) => editor.textContent);
  await eventually(async () => assert.match(await text(), /# typed in Firefox/));
  await page.waitForFunction(() => Object.values(localStorage).join().includes("in Firefox"));
  await withControl("z");
  await eventually(async () => assert.doesNotMatch(await text(), /typed/));
  await withControl("y");
  await page.waitForFunction(() => Object.values(localStorage).join().includes("in Firefox"));
  await page.reload();
  await eventually(async () => assert.match(await text(), /# typed in Firefox/));

  await click('#app >>> [aria-label="Theme"]');
  await click("#app >>> :popover-open button:last-child");
  await page.waitForSelector("html[data-theme=dark]");
  await click('#app >>> .shell-nav a[href="#/compose"]');
  await click("#app >>> .compose-page textarea");
  await withControl("a");
  await page.keyboard.type("0xC0", { delay: 30 });
  const box = await page.$eval("#app >>> .compose-page textarea", (input) => [input.value, input.matches(":focus")]);
  assert.deepEqual(box, ["0xC0", true]);
  await page.waitForSelector("#app >>> a[href$=STATE_NON_PIXEL_SHADER_RESOURCE]");

  for (const name of ["Explain", "Learn", "Reference"]) {
    await click(`#app >>> .shell-nav a[href="#/${name.toLowerCase()}"]`);
    await eventually(async () => assert.match(await page.title(), new RegExp(name)));
  }
  assert.deepEqual(errors, []);
});
