// Driving an editor in the page, and timing an input until its result is painted.

/**
 * Replaces the editor's text as a paste does, and resolves when the frame after it is painted.
 * @param {import("playwright-core").Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  const content = page.locator(".cm-content");
  await content.press("ControlOrMeta+A");
  return content.evaluate(async (element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const start = performance.now();
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    // Leaving the editor hands a long text to the checker at once.
    element.blur();
    await new Promise((resolve) => setTimeout(() => requestAnimationFrame(() => setTimeout(resolve))));
    return performance.now() - start;
  }, text);
}

/**
 * The time from a key going down until a frame is painted in which the text of `selector` has changed.
 * @param {import("playwright-core").Page} page
 * @param {string} key
 * @param {string} selector
 */
export async function keyToPaint(page, key, selector) {
  await page.bringToFront();
  await page.locator(selector).evaluate((element) => {
    const before = element.textContent;
    window.painted = new Promise((resolve) => {
      const onKey = () => {
        const start = performance.now();
        const look = () => {
          if (element.textContent === before) return requestAnimationFrame(look);
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => resolve(performance.now() - start);
          port2.postMessage(null);
        };
        requestAnimationFrame(look);
      };
      addEventListener("keydown", onKey, { capture: true, once: true });
    });
  });
  // People do not type in time with the display.
  await page.waitForTimeout(20 + 17 * Math.random());
  await page.keyboard.press(key);
  return page.evaluate(() => window.painted);
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 */
export async function openEditor(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(url);
  await page.locator(".cm-content").waitFor();
  return page;
}
