// Back and Forward bring back the place and the edits, in every view.

import assert from "node:assert/strict";
import { test } from "node:test";
import { property, ready } from "./support/embeds.js";
import { button, editor, example, goToView, openScenario, shows } from "./support/hands.js";
import { eventually, openSite } from "./support/harness.js";

const scrolled = (page) => page.evaluate(() => Math.round(scrollY));
const assertScrolled = (page, expected) => eventually(async () => assert.equal(await scrolled(page), expected));
const heading = (page, name) => page.getByRole("heading", { level: 1, name }).waitFor();

/** Follows a link as a click would, without the scrolling that Playwright does first. */
const follow = (link) => link.first().evaluate((target) => target.click());

test("a lesson keeps its place, its edited figures with their history, its answers and its folds", async (t) => {
  const page = await openSite(t, "#/learn/queues-and-fences");
  const [first, second] = [await ready(page, 0), await ready(page, 1)];
  const original = await property(first, "value");
  await button(first, "Edit").click();
  await editor(first).waitFor();
  await page.keyboard.type(" # mine");
  await second.locator(".timeline-lanes text", { hasText: /^depth$/ }).waitFor();
  await button(second, "Just tell me").click();
  await page.getByText("Why? Open this").click();
  await page.getByText("States follow the order").scrollIntoViewIfNeeded();
  const place = await scrolled(page);
  assert.ok(place > 500);

  await follow(page.getByRole("link", { name: "hang", exact: true }));
  await page.locator(".reference-article").waitFor();
  await assertScrolled(page, 0);
  await page.goBack();
  await page.locator("barrier-lab[ready]").nth(3).waitFor();
  await assertScrolled(page, place);
  assert.match(await property(first, "value"), /# mine/);
  await second.getByText("Correct answer:").waitFor();
  assert.ok(await page.getByText("States follow the order").isVisible());
  await button(first, "Next step").press("ControlOrMeta+z");
  await eventually(async () => assert.equal(await property(first, "value"), original));
});

test("the Reference returns to the place in the entry", async (t) => {
  const page = await openSite(t, "#/reference/glossary", { viewport: { width: 1280, height: 500 } });
  await heading(page, "Glossary");
  await page.mouse.wheel(0, 700);
  await assertScrolled(page, 700);
  await follow(page.locator(".reference-article a[href*='glossary/']"));
  await assertScrolled(page, 0);
  await page.goBack();
  await assertScrolled(page, 700);
});

test("Explain keeps its paste, its queue, its place and its history, also when a link opened it", async (t) => {
  const page = await openSite(t, "#/explain/527", { viewport: { width: 1280, height: 500 } });
  const box = page.getByRole("textbox", { name: "Log, code or number" });
  const holds = (text) => eventually(async () => assert.equal(await box.inputValue(), text));
  await holds("527");
  await button(page, "C++").click();
  const pasted = await box.inputValue();
  await button(page, "Apply to the paste").first().click();
  await eventually(async () => assert.notEqual(await box.inputValue(), pasted));
  const fixed = await box.inputValue();
  await page.getByRole("radio", { name: "Compute" }).click();
  const place = await scrolled(page);
  assert.ok(place > 0);

  await follow(button(page, "Open in playground"));
  await editor(page).waitFor();
  await page.goBack();
  await holds(fixed);
  await page.getByRole("radio", { name: "Compute", checked: true }).waitFor();
  await assertScrolled(page, place);
  await page.keyboard.press("ControlOrMeta+z");
  await holds(pasted);
  await box.press("ControlOrMeta+z");
  await holds("527");
  await page.keyboard.press("ControlOrMeta+y");
  await holds(pasted);

  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("// typed");
  await goToView(page, "Learn");
  await goToView(page, "Explain");
  await holds(`${pasted}// typed`);
});

test("Compose keeps the last key, however quickly the view is left and however many came before", async (t) => {
  const page = await openSite(t, "#/learn");
  await goToView(page, "Compose");
  const [box, typed] = [page.locator(".compose-page textarea").first(), `${"COPY_SOURCE | ".repeat(6)}INDEX_BUFFER`];
  await box.press("ControlOrMeta+a");
  await page.keyboard.type(typed);
  await page.goBack();
  await heading(page, "Learn");
  await page.goForward();
  await eventually(async () => assert.equal(await box.inputValue(), typed));
  await page.waitForURL(/INDEX_BUFFER/);
});

test("the playground keeps the step, the folded passes and the cursor of each scenario", async (t) => {
  const page = await openScenario(t, example("shadow-map"), 3);
  await button(page, "Pass shadows").press("Enter");
  await page.locator(".cm-line", { hasText: "clear_rtv back" }).click();
  await page.keyboard.press("End");
  await button(page, "Examples").click();
  await page.getByRole("menuitem", { name: /Mip chain/ }).click();
  await shows(page, ".transport-position", /^Step 5 /);
  await page.goBack();
  await shows(page, ".transport-position", /^Step 7 of 14/);
  await page.locator(".timeline-header text", { hasText: "2 steps" }).waitFor();
  await editor(page).focus();
  await page.keyboard.type(" # here");
  await shows(page, ".cm-line.step-line", /clear_rtv back # here$/);
});

test("Back leads to the opening example, even once there is a draft", async (t) => {
  const page = await openSite(t);
  await button(page, "Examples").click();
  await page.getByRole("menuitem", { name: /Mip chain/ }).click();
  await shows(page, ".transport-position", /^Step 5 /);
  await editor(page).pressSequentially("# mine ");
  await page.waitForURL(/draft=/);
  await page.goBack();
  await shows(page, ".cm-line", /^# A shadow map/);
});
