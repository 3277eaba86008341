import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFitsPhone, eventually, openSite, scenarioRoute } from "./support/harness.js";

const TARGET = "texture scene flags=ALLOW_RENDER_TARGET state=RENDER_TARGET\n";
const button = (page, name) => page.getByRole("button", { name, exact: true });
const dialog = (page) => page.getByRole("dialog");

async function open(t, text, step) {
  const page = await openSite(t, scenarioRoute(text, step));
  await page.getByRole("textbox", { name: "Scenario" }).waitFor();
  return page;
}

function hasText(page, expected) {
  return eventually(async () => assert.equal((await page.locator(".cm-line").allTextContents()).join("\n"), expected));
}

function shows(locator, pattern) {
  return eventually(async () => assert.match(await locator.first().textContent(), pattern));
}

async function choose(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item, exact: true }).click();
}

const chip = (page, name) => dialog(page).getByRole("button", { name: new RegExp(`^${name}\\b`) });

test("a fix is one click, and undo takes it back", async (t) => {
  const broken = `${TARGET}execute direct {\n  draw ps=scene\n}\n`;
  const page = await open(t, broken);
  await page
    .locator(".problem.open")
    .getByRole("button", { name: /^Insert barrier scene/ })
    .click();
  await hasText(page, broken.replace("  draw", "  barrier scene RENDER_TARGET -> PIXEL_SHADER_RESOURCE\n  draw"));
  await shows(page.locator(".verdict"), /no errors/);
  await button(page, "Undo").click();
  await hasText(page, broken);
});

test("completion offers the real before state first, and hover names its line", async (t) => {
  const page = await open(t, `${TARGET}execute direct {\n  clear_rtv scene\n}\n`);
  await page.locator(".cm-line", { hasText: "clear_rtv" }).click();
  await page.keyboard.press("End");
  await page.keyboard.type("\nbarrier scene ");
  await page.keyboard.press("Control+Space");
  const first = page.getByRole("option").first();
  await shows(first, /^RENDER_TARGETits state here/);
  await first.click();
  await page.keyboard.type(" -> 0x800");
  await shows(page.locator(".verdict"), /no errors/);
  await page.locator(".cm-line").getByText("0x800").hover();
  await shows(page.locator(".cm-tooltip-hover"), /0x800 = COPY_SOURCE/);
});

test("a scenario is built and changed by clicking alone", async (t) => {
  const page = await open(t, "# Mine\n");
  await choose(page, "Add", "texture");
  await dialog(page).getByRole("group", { name: "flags", exact: true }).locator("summary").click();
  await chip(page, "ALLOW_RENDER_TARGET").click();
  await assertAccessible(page);
  await assertFitsPhone(page);
  await button(dialog(page), "Add").click();
  await choose(page, "Add", "clear_rtv");
  await shows(dialog(page).locator(".notice"), /must be in RENDER_TARGET/);
  await button(dialog(page), "Add").click();
  await choose(page, "Add", "draw");
  await dialog(page).getByRole("combobox", { name: "ps 1" }).selectOption("image");
  await button(dialog(page), "Add").click();
  const start = "# Mine\ntexture image flags=ALLOW_RENDER_TARGET\nexecute direct {\n";
  await hasText(page, `${start}  clear_rtv image\n  draw ps=image\n}\n`);

  await choose(page, "Edit", "Move up");
  await hasText(page, `${start}  draw ps=image\n  clear_rtv image\n}\n`);
  await button(page, "Insert barriers").click();
  await shows(page.locator(".builder-outcome"), /Inserted 1 barrier\. Now no errors\./);
  const barrier = "  barrier image PIXEL_SHADER_RESOURCE -> RENDER_TARGET\n";
  await hasText(page, `${start}  draw ps=image\n${barrier}  clear_rtv image\n}\n`);
  await choose(page, "Edit", "Delete");
  await hasText(page, `${start}${barrier}  clear_rtv image\n}\n`);
  await button(page, "Undo").click();
  await hasText(page, `${start}  draw ps=image\n${barrier}  clear_rtv image\n}\n`);
});

/** Types over a field of the dialog, which must keep the focus and its place at each key. */
async function type(page, name, text) {
  const field = dialog(page).getByRole("combobox", { name, exact: true });
  await field.click();
  await page.keyboard.press("ControlOrMeta+A");
  const place = await field.boundingBox();
  for (const key of text) {
    await page.keyboard.type(key);
    assert.ok(await field.evaluate((input) => input.matches(":focus")), `after ${key}`);
    assert.deepEqual(await field.boundingBox(), place);
  }
  assert.equal(await field.inputValue(), text);
}

test("Edit takes the declaration under the cursor, and a new name is checked and followed", async (t) => {
  const text = (heap, queue) =>
    `heap ${heap}\nheap spare\nqueue ${queue} compute\nbuffer data heap=${heap}\nexecute ${queue} {\n  dispatch srv=data\n}\n`;
  const page = await open(t, text("pool", "async"));
  await page.locator(".cm-line", { hasText: "queue async" }).click();
  await button(page, "Edit").click();
  await shows(page.getByRole("menuitem"), /Change queue async…/);
  await page.getByRole("menuitem").first().click();
  await type(page, "Name", "second");
  await page.keyboard.press("Enter");
  await hasText(page, text("pool", "second"));

  await choose(page, "Edit", "Change heap pool…");
  await type(page, "Name", "spare");
  await shows(dialog(page).locator(".notice"), /spare is already the name of a heap/);
  await page.keyboard.press("Enter");
  await page.keyboard.type("s");
  await shows(dialog(page).locator(".builder-result"), /also changes in 1 other place/);
  await type(page, "flags", "ALLOW_ONLY_RT_DS_TEXTURES");
  await shows(dialog(page).locator(".notice"), /^Error on line 4/);
  await assertAccessible(page);
  await type(page, "flags", "NONE");
  await page.keyboard.press("Enter");
  await hasText(page, text("spares", "second").replace("spares", "spares flags=NONE"));
});

test("a fence is renamed everywhere, or in one statement", async (t) => {
  const page = await open(t, "signal direct done 1\nwait cpu done 1\n");
  await page.locator(".cm-line", { hasText: "wait" }).click();
  await choose(page, "Edit", "Change wait cpu…");
  await type(page, "Fence", "ready");
  await dialog(page).getByRole("switch", { name: "Also rename the fence in 1 other place" }).click();
  await dialog(page).locator(".notice").waitFor();
  await page.keyboard.press("Space");
  await button(dialog(page), "Save").click();
  await hasText(page, "signal direct ready 1\nwait cpu ready 1\n");
});

test("a draw goes into the pass just added, and its list keeps the focus as it grows", async (t) => {
  const page = await open(t, "texture a\ntexture b\nexecute direct {\n}\n");
  await choose(page, "Add", "pass");
  await button(dialog(page), "Add").click();
  await choose(page, "Add", "draw");
  await dialog(page).getByRole("combobox", { name: "ps 1" }).focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await shows(dialog(page).getByRole("status"), /^draw ps=b$/);
  await button(dialog(page), "Add").click();
  await hasText(page, "texture a\ntexture b\nexecute direct {\n  pass main {\n    draw ps=b\n  }\n}\n");
});

test("a state in the inspector is changed with chips, and its waste removed again", async (t) => {
  const text = (state) =>
    `${TARGET}execute direct {\n  barrier scene RENDER_TARGET -> ${state}  # mine\n  draw ps=scene\n  barrier scene -> RENDER_TARGET\n}\n`;
  const page = await open(t, text("PIXEL_SHADER_RESOURCE"), 1);
  await page
    .locator(".state-table")
    .getByRole("button", { name: /PIXEL_SHADER_RESOURCE/ })
    .click();
  await chip(page, "COPY_SOURCE").click();
  await assertAccessible(page);
  await button(dialog(page), "Save").click();
  await hasText(page, text("PIXEL_SHADER_RESOURCE|COPY_SOURCE"));
  await button(page, "Remove waste").click();
  await hasText(page, text("PIXEL_SHADER_RESOURCE"));
});

test("a device switch says what it would break before it is chosen", async (t) => {
  const page = await open(t, "heap pool\n");
  await button(page, "Heap tier 2").click();
  const tierOne = page.getByRole("menuitemradio", { name: /^Heap tier 1/ });
  await shows(tierOne, /1 error/);
  await assertAccessible(page);
  await tierOne.click();
  await hasText(page, "feature ResourceHeapTier=1\nheap pool\n");
  await shows(page.locator(".verdict"), /1 error/);
  await button(page, "PC").click();
  await page.getByRole("menuitemradio", { name: /^Xbox One X/ }).click();
  await button(page, "Xbox One X").waitFor();
});
