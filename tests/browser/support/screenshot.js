// node tests/browser/support/screenshot.js ROUTE NAME [SELECTOR...]
// Opens the route, clicks each selector, and saves a wide light picture and a narrow dark one.

import { launchChromium } from "./chromium.js";
import { PHONE, serveSite, watchErrors } from "./site.js";

const [route = "", name = "page", ...clicks] = process.argv.slice(2);
const [server, browser] = await Promise.all([serveSite(), launchChromium()]);
try {
  for (const [viewport, colorScheme] of [
    [{ width: 1440, height: 900 }, "light"],
    [PHONE, "dark"],
  ]) {
    const context = await browser.newContext({ viewport, colorScheme, reducedMotion: "reduce" });
    const errors = watchErrors(context);
    const page = await context.newPage();
    await page.goto(server.url + route, { waitUntil: "networkidle" });
    await page.getByRole("main").waitFor();
    for (const selector of clicks) await page.locator(selector).first().click();
    const path = `target/screenshots/${name}-${colorScheme}.png`;
    await page.screenshot({ path, fullPage: true });
    console.log([path, ...errors].join("\n"));
  }
} finally {
  await browser.close();
  server.close();
}
