import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { button, clickOn, editor, example, openScenario, shows } from "./support/hands.js";
import { assertAccessible, assertFitsPhone, eventually, openSite } from "./support/harness.js";

const lanes = (page) => page.locator(".timeline-lanes text");

test("it opens on a real frame, and steps by mouse and by keys, forwards and backwards", async (t) => {
  const page = await openSite(t);
  await shows(page, ".story-headline", /moves shadow from DEPTH_WRITE to PIXEL_SHADER_RESOURCE/);
  await shows(page, ".barrier-card", /Earlier depth and stencil tests must finish/);
  await shows(page, ".cm-line.step-line", /barrier shadow DEPTH_WRITE/);
  await button(page, "Next step").click();
  await shows(page, ".cm-line.step-line", /clear_rtv back/);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await shows(page, ".transport-position", /^Step 5 of 14$/);
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await shows(page, ".story", /Promotion: this use moves mesh from COMMON to COPY_DEST/);
  await page.getByRole("slider", { name: "Step" }).fill("11");
  await shows(page, ".story", /Decay returns mesh to COMMON/);
  await shows(page, ".story [aria-live]", /^Step 11\. The submission on direct ends/);
  await button(page, "Play").click();
  await shows(page, ".transport-position", /^Step 14 of 14$/);
  await button(page, "Play").waitFor();
});

test("a deleted barrier shows its error at once, with the line that set the state, and undo fixes it", async (t) => {
  const page = await openScenario(t, example("shadow-map"));
  await shows(page, ".verdict", /no errors/);
  await page.locator(".cm-line", { hasText: "barrier back PRESENT" }).click();
  await shows(page, ".transport-position", /^Step 5 /);
  await page.keyboard.press("ControlOrMeta+Shift+K");
  await shows(page, ".verdict", /1 error/);
  await shows(page, ".problem.open", /Line 19, error.*back must be in RENDER_TARGET.*starts in that state \(line 3\)/);
  assert.equal(await page.locator(".squiggle.tone-fault").textContent(), "back");
  await page.locator(".problem.open .problem-head").click();
  await shows(page, ".cm-line.cause-line", /swapchain back/);
  await shows(page, ".idle-selection", /^back$/);
  await button(page, "Undo").click();
  await shows(page, ".verdict", /no errors/);
});

test("typing colours the text, and marks the right letters after characters outside the basic plane", async (t) => {
  const page = await openScenario(t, '# 😀\r\ntexture "😀" state=COPY_DEST\r\n');
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText('execute direct { barrier "😀" COPY_SOURCE -> COMMON }');
  await shows(page, ".squiggle.tone-fault", /^COPY_SOURCE$/);
  assert.equal(await page.locator(".cm-line .syntax-write").textContent(), "COPY_DEST");
  await page.locator(".squiggle.tone-fault").hover();
  await shows(page, ".hover-card", /starts from COPY_SOURCE, but "😀" is in COPY_DEST/);
});

test("garbage and a limit give a message, and the page lives on", async (t) => {
  const page = await openScenario(t, "buffer b");
  for (const [text, message] of [
    ['}}} <img src=x onerror="alert(1)"> \u202e [[[', /closes nothing/],
    ["repeat 999999999999 {\nexecute direct {\ndraw\n}\n}", /incomplete\. The limit is 250,000 steps/],
    ["", /Nothing to report/],
  ]) {
    await editor(page).press("ControlOrMeta+A");
    await (text ? page.keyboard.insertText(text) : page.keyboard.press("Delete"));
    await shows(page, ".problems", message);
  }
});

test("each of Microsoft's sample frames steps from start to end without error", async (t) => {
  for (const file of readdirSync("tests/cases/barriers").filter((name) => name.startsWith("sample-"))) {
    const page = await openScenario(t, readFileSync(`tests/cases/barriers/${file}`, "utf8"), 1);
    await shows(page, ".verdict", /no errors/);
    const steps = Number(await page.getByRole("slider", { name: "Step" }).getAttribute("max"));
    for (let step = 2; step <= steps; step++) await page.keyboard.press("ArrowRight");
    await shows(page, ".transport-position", new RegExp(`^Step ${steps} of ${steps}$`));
    await page.close();
  }
});

test("the examples menu opens an example on its fault", async (t) => {
  const page = await openSite(t);
  await button(page, "Examples").click();
  await page.getByRole("menuitem", { name: /A missing fence/ }).click();
  await shows(page, ".problem.open", /read of scene by compute against the transition by direct on line 7/);
  await shows(page, ".cm-line.step-line", /dispatch srv=scene/);
});

test("a state in the timeline tells which line set it; lanes open, passes fold, and the view zooms and pans", async (t) => {
  const page = await openScenario(t, example("deferred-frame"), 1);
  await clickOn(lanes(page).filter({ hasText: "DEPTH_READ" }).first());
  await shows(page, ".state-table [aria-current]", /^depth.*The barrier on line 28/);

  const header = page.locator(".timeline-header text");
  await clickOn(header.filter({ hasText: "prepass" }));
  await header.filter({ hasText: "3 steps" }).waitFor();

  const lastNumber = async () => Math.max(...(await header.allTextContents()).map(Number).filter(Boolean));
  const before = await lastNumber();
  await button(page, "Zoom out").click();
  await eventually(async () => assert.ok((await lastNumber()) > before));
  const zoomed = await lastNumber();
  await page.locator(".timeline-header").hover();
  await page.mouse.wheel(600, 0);
  await eventually(async () => assert.ok((await lastNumber()) > zoomed));

  const bloom = lanes(page).filter({ hasText: /^bloom$/ });
  await bloom.scrollIntoViewIfNeeded();
  await clickOn(bloom);
  await lanes(page).filter({ hasText: "mip 5" }).waitFor({ state: "attached" });
});

test("a long scenario draws no more than a short one", async (t) => {
  const frames = (count) =>
    example("deferred-frame")
      .replace(/mip=\d-frame/g, "mip=0")
      .replace("repeat 6", `repeat ${count}`);
  const counts = [];
  for (const count of [2, 2000]) {
    const page = await openScenario(t, frames(count), 100);
    await shows(page, ".transport-position", /^Step 100 /);
    counts.push(await page.locator(".timeline .picture > *").count());
  }
  assert.equal(counts[1], counts[0]);
});

test("it is accessible, has a table form, and fits a phone", async (t) => {
  const page = await openScenario(t, example("second-frame"));
  await shows(page, ".problem.open", /This first happens in frame 2/);
  await assertAccessible(page);
  await assertFitsPhone(page);
  await button(page, "Show as a table").click();
  await shows(page, ".timeline-table [aria-current]", /^Step 9.*A clear resets.*Error on line 7/);
  await button(page, "Step 4").press("Enter");
  await page.locator(".barrier-card").waitFor();
  await assertAccessible(page);
  await assertFitsPhone(page);
});

test("a finger steps through the timeline", async (t) => {
  const page = await openScenario(t, example("shadow-map"), 2, {
    hasTouch: true,
    viewport: { width: 360, height: 740 },
  });
  const copy = page.locator(".timeline-header text", { hasText: /^copy$/ });
  await copy.scrollIntoViewIfNeeded();
  const { x, y } = await copy.boundingBox();
  await page.touchscreen.tap(x + 4, y + 4);
  await shows(page, ".transport-position", /^Step 1 /);
});
