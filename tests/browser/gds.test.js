import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, assertFitsPhone, eventually, openSite, PHONE, scenarioRoute } from "./support/harness.js";

async function openExample(t, name, step, options) {
  const page = await openSite(
    t,
    scenarioRoute(readFileSync(`static/examples/gds-${name}.d3ds`, "utf8"), step),
    options,
  );
  await page.locator(".gds-picture").waitFor();
  return page;
}

/** The counter at the playhead, the result in this run, and the results in all of them. */
function assertValues(page, ...expected) {
  return eventually(async () => assert.deepEqual(await page.locator(".gds-value").allTextContents(), expected));
}

function assertVerdict(page, verdict) {
  return eventually(async () => assert.equal(await page.locator(".gds-verdict").textContent(), verdict));
}

async function middle(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

const grip = (page, name) => page.locator(".gds").getByRole("slider", { name });

test("the counter climbs under the scrubber, and the set of values stays beside it", async (t) => {
  const page = await openExample(t, "counter", 3);
  await assertValues(page, "0", "0", "0..100");
  await assertVerdict(page, "timing-dependent");
  const playhead = grip(page, /^Tick$/);
  await playhead.press("PageUp");
  await assertValues(page, "45", "0", "0..100");
  await playhead.press("ArrowRight");
  await assertValues(page, "50", "0", "0..100");
  await playhead.press("Home");
  await page.getByRole("button", { name: "Play the schedule" }).click();
  await assertValues(page, "100", "0", "0..100");
  await page.getByRole("button", { name: "Play the schedule" }).waitFor();
});

test("dragging the sample or stretching the shader changes the value, by pointer and by keyboard", async (t) => {
  const page = await openExample(t, "counter", 3);
  const [sample, shaderEnd] = [grip(page, /samples/), grip(page, /ends/)];
  const [from, to] = [await middle(sample), await middle(shaderEnd)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  // From tick 2, eleven of the 21 ticks to the end of the shader.
  await page.mouse.move(from.x + ((to.x - from.x) * 11) / 21, from.y, { steps: 4 });
  await page.mouse.up();
  await assertValues(page, "50", "50", "0..100");
  assert.ok((await middle(sample)).y < from.y - 10, "the sample rides up the curve");
  await page.locator(".gds .picture").getByText("reads 50").waitFor();
  for (let tick = 0; tick < 5; tick++) await shaderEnd.press("ArrowRight");
  await assertValues(page, "40", "40", "0..100");
  await sample.press("End");
  await assertValues(page, "100", "100", "0..100");
  await page.getByRole("button", { name: "Usual schedule" }).click();
  await assertValues(page, "0", "0", "0..100");
});

test("a grip follows a finger", async (t) => {
  const page = await openExample(t, "counter", 3, { hasTouch: true, isMobile: true, viewport: PHONE });
  const sample = grip(page, /samples/);
  await sample.scrollIntoViewIfNeeded();
  const [from, to] = [await middle(sample), await middle(grip(page, /ends/))];
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  for (let part = 1; part <= 10; part++) {
    await touch("touchMove", { x: from.x + ((to.x + 12 - from.x) * part) / 10, y: from.y - part });
  }
  await touch("touchEnd");
  await assertValues(page, "100", "100", "0..100");
});

test("the hatched window starts where the read may first sample", async (t) => {
  const page = await openExample(t, "counter", 3);
  const hatch = page.locator('.gds .picture path[opacity=".45"]');
  const shaderEnd = async () => (await middle(grip(page, /ends/))).x;
  const racing = await hatch.boundingBox();
  assert.ok(racing.x < (await shaderEnd()) - 200 && racing.x + racing.width > (await shaderEnd()));
  await page.getByRole("radio", { name: "READ_AT_EOS" }).click();
  await assertVerdict(page, "timing-dependent");
  await page.getByRole("switch", { name: "COMPUTE" }).click();
  await assertValues(page, "100", "100", "100");
  await assertVerdict(page, "guaranteed");
  assert.ok((await hatch.boundingBox()).x > (await shaderEnd()));
  assert.match(await page.locator(".cm-content").textContent(), /op=READ_AT_EOS\|COMPUTE/);
});

test("show me gives two legal schedules with different results", async (t) => {
  const page = await openExample(t, "queues", 8);
  await page.getByRole("button", { name: "Show me" }).click();
  await assertValues(page, "150", "150", "100..150");
  await page.getByRole("radio", { name: "Run A: 130" }).click();
  await assertValues(page, "130", "130", "100..150");
});

test("a shader sees the stale line until the fix flushes L2", async (t) => {
  const page = await openExample(t, "consumers", 7);
  await assertValues(page, "640", "0", "0 or 640");
  await assertVerdict(page, "wrong");
  await page.locator(".gds .picture").getByText("0 (stale)").waitFor();
  await page.getByRole("button", { name: "Insert flush_l2" }).click();
  await assertValues(page, "640", "640", "640");
});

test("by-distance is shown as our assumption, which can be changed in the text", async (t) => {
  const page = await openExample(t, "distance", 5);
  await assertVerdict(page, "by-distance");
  await page.getByText(/This is not guaranteed.*1000 ticks/).waitFor();
  await page.getByText("Assumptions").click();
  await page.getByLabel("Far enough, in ticks").fill("2000");
  await page.keyboard.press("Enter");
  await assertVerdict(page, "timing-dependent");
  assert.match(await page.locator(".cm-content").textContent(), /timing distance=2000/);
});

test("the picture has a table form, and suits a screen reader and a phone", async (t) => {
  const page = await openExample(t, "consumers", 7);
  await page.getByText("This schedule as a table").click();
  await page.getByText("Assumptions").click();
  await page.getByRole("row", { name: /^24 The read on line 10 samples\. It finds 640/ }).waitFor();
  await assertAccessible(page);
  await assertFitsPhone(page, 320);
});

test("Compose shows the picture for the operation in hand", async (t) => {
  const page = await openSite(t, "#/compose");
  await page.getByRole("tab", { name: /GDS/ }).click();
  await assertValues(page, "100", "100", "100");
  await page.getByRole("button", { name: /^READ_AT_TOP/ }).click();
  await assertValues(page, "0", "0", "0..100");
  await page.getByRole("button", { name: /^WRITE_USE_DATA_BY_POINTER/ }).click();
  await assertValues(page, "9", "9", "9");
});
