// What every browser test needs. Playwright's locators see through the open shadow roots.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { serveFolder } from "../../../npm/static-server.js";
import { launchChromium } from "./chromium.js";
import { PHONE, serveSite, watchErrors } from "./site.js";

export { PHONE };

const TIMEOUT_MS = Number(process.env.BARRIER_LAB_TIMEOUT_MS ?? 60_000);
const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

let browser;
let server;
const errorsByPage = new WeakMap();

after(async () => {
  await (await browser)?.close();
  (await server)?.close();
});

/** The address of the built site: below a subpath, under the strict content security policy. */
export async function siteUrl() {
  server ??= serveSite();
  return (await server).url;
}

/**
 * A blank page with storage of its own. The test fails if any page of its context logs an error.
 * `options` are those of Playwright's `newContext`.
 */
export async function newPage(t, options = {}) {
  browser ??= launchChromium();
  const context = await (await browser).newContext({
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(TIMEOUT_MS);
  const errors = watchErrors(context);
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, [], "the console must stay clean");
  });
  const page = await context.newPage();
  errorsByPage.set(page, errors);
  return page;
}

/** Opens the site at a route such as `#/compose`. */
export async function openSite(t, route = "", options = {}) {
  const page = await newPage(t, options);
  await page.goto((await siteUrl()) + route);
  await page.getByRole("main").waitFor();
  return page;
}

/** The route that opens `text` in the playground. */
export function scenarioRoute(text, step) {
  return `#/playground?${step ? `step=${step}&` : ""}text=${encodeURIComponent(text)}`;
}

/** Serves a folder until the test ends. */
export async function serve(t, folder, options) {
  const { url, close } = await serveFolder(folder, options);
  t.after(close);
  return url;
}

/** A new folder outside the checkout, removed when the test ends. */
export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "barrier-lab-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Returns the errors logged so far and forgives them, for tests that cause a failure on purpose. */
export function takeErrors(page) {
  return errorsByPage.get(page).splice(0);
}

/** Retries `check` until it stops throwing, and returns its result. */
export async function eventually(check) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}

export function clipboardText(page) {
  return page.evaluate(() => navigator.clipboard.readText());
}

/** No axe-core violation of WCAG 2.2 AA, in light and in dark. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await nextPaint(page);
    const { violations } = await page.evaluate(
      (runOnly) => window.axe.run({ runOnly, resultTypes: ["violations"], preload: false }),
      WCAG_22_AA,
    );
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    assert.deepEqual(found, [], `accessibility in ${colorScheme}`);
  }
}

/** The page does not scroll sideways on a phone. */
export async function assertFitsPhone(page, width = PHONE.width) {
  const before = page.viewportSize();
  await page.setViewportSize({ ...PHONE, width });
  await nextPaint(page);
  const needed = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(needed <= width, `the page is ${needed} px wide in a ${width} px window`);
  await page.setViewportSize(before);
}

/** Saves target/screenshots/NAME.png. */
export function screenshot(page, name) {
  return page.screenshot({ path: join("target", "screenshots", `${name}.png`), fullPage: true });
}

/** Two frames: one for observers to report, one to draw what they caused. */
export function nextPaint(page) {
  return page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}
