// The playground under a person's hands: nothing is lost, and nothing moves that they did not move.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CLEAN, element, FAULTY, openHost, property, ready } from "./support/embeds.js";
import {
  assertFocusWithin,
  assertInView,
  button,
  clickOn,
  editor,
  example,
  goToView,
  hasFocus,
  openScenario,
  shows,
  tabTo,
} from "./support/hands.js";
import { assertAccessible, eventually, openSite, PHONE, takeErrors } from "./support/harness.js";
import { fileMenu, showsText } from "./support/workbench.js";

const [UNDO, REDO] = ["ControlOrMeta+z", "ControlOrMeta+Shift+z"];
const line = (page, hasText) => page.locator(".cm-line", { hasText });
const position = (page, step) => shows(page, ".transport-position", new RegExp(`^Step ${step} of`));

test("a real frame is opened, stepped, broken, fixed and undone by keyboard alone", async (t) => {
  const page = await openSite(t);
  const { keyboard } = page;
  await tabTo(button(page, "Examples"));
  await keyboard.press("Enter");
  await tabTo(page.getByRole("menuitem", { name: /A deferred renderer/ }), "ArrowDown");
  await keyboard.press("Enter");
  await position(page, 13);
  assert.ok(await hasFocus(button(page, "Examples")));
  await keyboard.press("ArrowRight");
  await position(page, 14);

  await tabTo(editor(page));
  await keyboard.press("ControlOrMeta+f");
  await keyboard.type("barrier lit UNORDERED");
  await keyboard.press("Enter");
  await keyboard.press("Escape");
  await keyboard.press("ControlOrMeta+Shift+K");
  await shows(page, ".verdict", /\d errors?/);

  await tabTo(page.locator(".problem.open .fix").first());
  await keyboard.press("Enter");
  await shows(page, ".verdict", /no errors/);
  await assertFocusWithin(page.locator(".problems"));
  for (const [key, verdict] of [
    [UNDO, /\d errors?/],
    [UNDO, /no errors/],
    [REDO, /\d errors?/],
  ]) {
    await keyboard.press(key);
    await shows(page, ".verdict", verdict);
  }
});

test("one history holds typing, menus and fixes, wherever the focus is, and outlasts the view", async (t) => {
  const page = await openScenario(t, FAULTY);
  assert.equal(await button(page, "Undo").getAttribute("aria-disabled"), "true");
  await button(page, "Insert barriers").click();
  await shows(page, ".verdict", /no errors/);
  const fixed = (await page.locator(".cm-line").allTextContents()).join("\n");
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("\n# one\n# twp");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("o");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await goToView(page, "Reference");
  await page.getByRole("heading", { level: 1, name: "Reference" }).waitFor();
  await goToView(page, "Playground");
  await button(page, "Undo").click();
  await showsText(page, `${fixed}\n# one\n# two`);
  await page.getByRole("slider", { name: "Step" }).focus();
  for (const text of [`${fixed}\n# one`, fixed, FAULTY]) {
    await page.keyboard.press(UNDO);
    await showsText(page, text);
  }
  await editor(page).press("ControlOrMeta+y");
  await showsText(page, fixed);
});

test("in an embed, a fix and Reset can be undone without the editor", async (t) => {
  const { page } = await openHost(t, element(FAULTY));
  const figure = await ready(page);
  const isFaulty = (expected) =>
    eventually(async () => assert.equal((await property(figure, "value")) === FAULTY, expected));
  await figure.locator(".fix").first().press("Enter");
  await isFaulty(false);
  await button(figure, "Reset").press("Enter");
  await isFaulty(true);
  for (const expected of [false, true]) {
    await page.keyboard.press(UNDO);
    await isFaulty(expected);
  }
});

test("File > New and Show me leave the focus where it was, and the placeholder is whole", async (t) => {
  const page = await openScenario(t, example("gds-queues"), 8);
  await button(page, "Show me").press("Enter");
  await page.getByRole("radio", { name: /Run A/ }).waitFor();
  await assertFocusWithin(page.locator(".gds-all"));
  await fileMenu(page, "New");
  const placeholder = page.locator(".cm-placeholder");
  await placeholder.waitFor();
  assert.ok(await hasFocus(button(page, "File")));
  const firstLetter = await placeholder.evaluate((span) => {
    const range = new Range();
    range.selectNodeContents(span);
    return range.getBoundingClientRect().left - span.closest(".cm-content").getBoundingClientRect().left;
  });
  assert.ok(firstLetter >= 0, `${firstLetter}`);
});

test("Enter starts a new line unless a completion is selected", async (t) => {
  const start = "texture scene flags=ALLOW_RENDER_TARGET state=RENDER_TARGET\nexecute direct {";
  const page = await openScenario(t, start);
  const list = page.locator(".cm-tooltip-autocomplete");
  const typeUntilListed = async (text) => {
    await page.keyboard.type(text);
    await list.waitFor();
    // The list ignores keys in its first moments, so that a quick typist does not accept it unseen.
    await page.waitForTimeout(300);
  };
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.press("Enter");
  await typeUntilListed("draw rtv=scene ");
  assert.equal(await list.locator("[aria-selected]").count(), 0);
  await page.keyboard.press("Enter");
  await typeUntilListed("clear_rtv sc");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await typeUntilListed("discard ");
  await page.keyboard.press("Tab");
  await showsText(page, `${start}\n  draw rtv=scene \n  clear_rtv scene\n  discard scene`);
});

test("the cursor's line stays in view while Problems grows, and while barriers are inserted round it", async (t) => {
  const page = await openSite(t, "", { viewport: { width: 1280, height: 800 } });
  await line(page, "barrier shadow DEPTH_WRITE").click();
  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  await page.locator(".problem.open .fix").first().waitFor();
  await assertInView(line(page, "barrier shadow DEPTH_WRITE"));

  const bare = await openScenario(t, example("deferred-frame").replace(/^ *barrier .*\n/gm, ""), 1);
  await editor(bare).press("ControlOrMeta+End");
  for (let up = 0; up < 14; up++) await bare.keyboard.press("ArrowUp");
  await bare.keyboard.press("End");
  await bare.keyboard.type(" # here");
  await button(bare, "Insert barriers").click();
  await shows(bare, ".verdict", /no errors/);
  await assertInView(line(bare, "# here"));
  await shows(bare, ".story-headline", /reads bloom\[mip=1\]\. It writes bloom\[mip=0\]/);
  await editor(bare).focus();
  await bare.keyboard.type("!");
  await line(bare, "# here!").waitFor();
});

test("lanes open, passes fold and bands are picked by keyboard, and an edit changes none of that", async (t) => {
  const page = await openScenario(t, example("deferred-frame"), 8);
  const { keyboard } = page;
  await page.getByRole("group", { name: "Timeline" }).focus();
  await tabTo(button(page, "Pass prepass"));
  await keyboard.press("Enter");
  await page.getByRole("button", { name: "Pass prepass", expanded: false }).waitFor();
  await keyboard.press("Tab");
  await tabTo(button(page, "Lane bloom"), "ArrowDown");
  await assertInView(button(page, "Lane bloom"));
  await keyboard.press("Space");
  await keyboard.press("ArrowDown");
  await keyboard.press("Tab");
  assert.ok(await hasFocus(button(page, "State of bloom[mip=0] at step 8")));
  await keyboard.press("Enter");
  await shows(page, ".state-table [aria-current]", /^bloom\[mip=0\]/);
  await assertAccessible(page);

  await editor(page).press("ControlOrMeta+Home");
  await keyboard.insertText("buffer extra\nsignal direct early 1\n");
  await page.locator(".timeline-lanes text", { hasText: "extra" }).waitFor({ state: "attached" });
  await shows(page, ".state-table [aria-current]", /^bloom\[mip=0\]/);
  await page.locator(".timeline-lanes text", { hasText: "mip 5" }).waitFor({ state: "attached" });
  await page.getByRole("button", { name: "Pass prepass", expanded: false }).waitFor();
});

test("a click on a band goes to the step under the pointer, and nothing scrolls", async (t) => {
  const page = await openScenario(t, example("deferred-frame"), 85, { viewport: { width: 1366, height: 700 } });
  const [scroller, lane] = [
    page.locator(".timeline-scroller"),
    page.locator(".timeline-lanes text", { hasText: /^terrain$/ }),
  ];
  await lane.evaluate((name) => name.scrollIntoView({ block: "end" }));
  const number = page.locator(".timeline-header text", { hasText: /^87$/ });
  const places = async () => [
    await scroller.evaluate((box) => box.scrollTop),
    Math.round((await number.boundingBox()).x / 4),
  ];
  const [before, column, row] = [await places(), await number.boundingBox(), await lane.boundingBox()];
  await page.mouse.click(column.x + column.width / 2, row.y + 2);
  await position(page, 87);
  await shows(page, ".state-table tbody th", /^terrain/);
  assert.deepEqual(await places(), before);

  await button(page, "Show as a table").click();
  await assertInView(page.locator(".timeline-table [aria-current] th"));
});

test("on a phone, a line number leads to its line, the slider can be used, and the toolbar is short", async (t) => {
  const page = await openScenario(t, example("deferred-frame"), 9, { hasTouch: true, viewport: PHONE });
  assert.ok((await page.getByRole("slider", { name: "Step" }).boundingBox()).width > 250);
  assert.ok((await page.locator(".playground-toolbar").boundingBox()).height < 100);
  await page.locator(".state-table").getByRole("button", { name: "line 28" }).first().tap();
  await assertInView(line(page, "barrier depth DEPTH_WRITE ->"));
});

test("on a laptop, each picture is on screen with its controls", async (t) => {
  for (const [name, step, [width, height], ...selectors] of [
    ["gds-consumers", 7, [1440, 900], ".gds-picture", ".gds-operation"],
    ["compression-stale-clear", 12, [1280, 800], ".compression-pictures", ".compression-bit"],
    ["deferred-frame", 13, [1366, 625], ".timeline-lanes text:text-is('albedo')", ".story-headline"],
  ]) {
    const page = await openScenario(t, example(name), step, { viewport: { width, height } });
    for (const selector of selectors) await assertInView(page.locator(selector));
  }
});

test("Play stops behind a dialog", async (t) => {
  const page = await openScenario(t, example("deferred-frame"), 1);
  await button(page, "Play").click();
  await button(page, "Share").click();
  const link = page.getByRole("textbox", { name: "Link" });
  const [step] = (await link.inputValue()).match(/step=\d+/);
  await page.locator(".transport [aria-label=Play]").waitFor({ state: "attached" });
  assert.ok((await link.inputValue()).includes(`${step}&`));
});

test("the verdict shows a tick only when every step was checked", async (t) => {
  const page = await openScenario(t, `buffer a\nexecute direct {\n${"  draw rtv=a\n".repeat(600)}}`);
  await shows(page, ".verdict", /analysis stopped early, with 500 errors/);
  await shows(page, ".problem", /incomplete\. The limit is 500/);
  const asking = await openScenario(t, FAULTY.replace("draw ps=scene", "draw ps=scene\nexpect scene state=?"));
  await shows(asking, ".verdict", /no errors so far/);
});

test("an editor that failed to load can be tried again", async (t) => {
  const prepare = (tab) => tab.route(/barrier-lab-editor/, (route) => route.abort(), { times: 1 });
  const { page } = await openHost(t, element(CLEAN, "editable"), { prepare });
  const figure = await ready(page);
  await button(figure, "Edit").click();
  await button(figure, "Try again").click();
  await editor(figure).waitFor();
  assert.ok(await hasFocus(editor(figure)));
  assert.equal(takeErrors(page).length, 1);
});

test("a pointer's pick in the timeline is the keyboard's too", async (t) => {
  const page = await openScenario(t, example("shadow-map"), 2);
  await clickOn(page.locator(".timeline-header text", { hasText: "lighting" }));
  await button(page, "Last step").click();
  await page.getByRole("button", { name: "Pass lighting", expanded: false }).waitFor();
});
