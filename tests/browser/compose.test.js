import assert from "node:assert/strict";
import { test } from "node:test";
import { openHost, property, ready } from "./support/embeds.js";
import {
  assertAccessible,
  assertFitsPhone,
  clipboardText,
  eventually,
  openSite,
  screenshot,
} from "./support/harness.js";

const box = (page) => page.getByRole("textbox", { name: /^Value of/ });
const verdict = (page) => page.getByRole("region", { name: "Verdict" });
const chip = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}\\b`) });
const bit = (page, index) => page.getByRole("button", { name: new RegExp(`^Bit ${index} `) });
const shows = (locator, pattern) => eventually(async () => assert.match(await locator.innerText(), pattern));
const holds = (page, text) => eventually(async () => assert.equal(await box(page).inputValue(), text));
const hasFocus = async (locator) => assert.ok(await locator.evaluate((element) => element.matches(":focus")));

/** Types over the value. After each key the focus and the caret must be where the key left them. */
async function type(page, text) {
  await box(page).click();
  await page.keyboard.press("ControlOrMeta+A");
  for (const [index, key] of [...text].entries()) {
    await page.keyboard.type(key);
    const state = await box(page).evaluate((area) => [area.matches(":focus"), area.selectionStart, area.value]);
    assert.deepEqual(state, [true, index + 1, text.slice(0, index + 1)]);
  }
}

async function tabTo(page, locator) {
  const target = await locator.elementHandle();
  for (let presses = 0; !(await target.evaluate((element) => element.matches(":focus"))); presses++) {
    assert.ok(presses < 80, "the Tab key never reaches it");
    await page.keyboard.press("Tab");
  }
}

test("a value of each enum is typed key by key, also in the middle", async (t) => {
  const page = await openSite(t, "#/compose");
  const values = { "Resource flags": "0x3|4", "GDS operation": "0x109", "Heap flags": "0x44", States: "0x4000C0" };
  for (const [name, text] of Object.entries(values)) {
    await page.getByRole("tab", { name }).click();
    await type(page, text);
  }
  await shows(verdict(page), /acceleration structure/);
  await page.keyboard.press("Home");
  await page.keyboard.type("COPY_DEST | ");
  await holds(page, "COPY_DEST | 0x4000C0");
});

test("a value is typed into an embed and into a lesson", async (t) => {
  const { page } = await openHost(t, '<barrier-lab view="compose" enum="gds" value="1"></barrier-lab>');
  await ready(page);
  await type(page, "0x9");
  await shows(verdict(page), /a read at end of shader/);
  const lesson = await openSite(t, "#/learn/state-bits");
  await lesson.locator('barrier-lab[view="compose"]').first().scrollIntoViewIfNeeded();
  await type(lesson, "0x4000C0");
  await shows(verdict(lesson), /acceleration structure/);
});

test("chips, bits and switches keep the focus while the verdict changes", async (t) => {
  const page = await openSite(t, "#/compose?value=PIXEL_SHADER_RESOURCE");
  const embed = (await openHost(t, '<barrier-lab view="compose" value="0x80"></barrier-lab>')).page;
  await ready(embed);
  for (const each of [page, embed]) {
    await box(each).click();
    for (const control of [bit(each, 0), chip(each, "RENDER_TARGET")]) {
      await tabTo(each, control);
      await each.keyboard.press("Space");
      await hasFocus(control);
    }
    await shows(verdict(each), /^Invalid/);
    await each.keyboard.press("Space");
    await shows(verdict(each), /^Valid/);
    await hasFocus(chip(each, "RENDER_TARGET"));
  }
  await page.getByRole("radio", { name: "PC" }).click();
  await page.keyboard.press("ArrowRight");
  await chip(page, "PRESERVE_COMPRESSED_DEPTH").waitFor();
  await hasFocus(page.getByRole("radio", { name: "Xbox One" }));
});

test("a chip warns, can be clicked anyway, and the fault can be repaired", async (t) => {
  const page = await openSite(t, "#/compose?value=PIXEL_SHADER_RESOURCE");
  await shows(verdict(page), /^Valid\s*read-only/);
  await chip(page, "RENDER_TARGET").hover();
  await shows(page.locator(".compose-hint"), /If added: RENDER_TARGET is a write state/);
  await chip(page, "RENDER_TARGET").click();
  await shows(verdict(page), /^Invalid/);
  await shows(page.locator(".compose-number"), /0x00000084\s+132/);
  await assertAccessible(page);
  await assertFitsPhone(page);
  await page.getByRole("button", { name: "remove PIXEL_SHADER_RESOURCE" }).click();
  await holds(page, "RENDER_TARGET");
  await shows(verdict(page), /^Valid\s*write-only/);
});

test("a pasted number changes its meaning with the target and the resource", async (t) => {
  const page = await openSite(t, "#/compose");
  await type(page, "&H4000C0");
  await shows(verdict(page), /acceleration structure/);
  await page.getByRole("radio", { name: "Xbox One" }).click();
  await page.getByRole("radio", { name: "Depth" }).click();
  await shows(verdict(page), /read-only, stays compressed/);
  assert.equal(await chip(page, "PRESERVE_COMPRESSED_DEPTH").getAttribute("aria-pressed"), "true");
  assert.equal(await chip(page, "PRESERVE_COMPRESSED_COLOR").getAttribute("aria-pressed"), "false");
  await shows(page.locator(".compose-bit-story"), /RAYTRACING_ACCELERATION_STRUCTURE on PC/);
  await assertAccessible(page);
  await assertFitsPhone(page);
});

test("text that is no value gets a reason, and stays text", async (t) => {
  const page = await openSite(t, "#/compose");
  await type(page, "<img src=x onerror=alert(1)>");
  await shows(verdict(page), /^Not understood/);
  await type(page, "COPY_DST");
  await page.getByRole("button", { name: "write COPY_DEST" }).click();
  await holds(page, "COPY_DEST");
  await hasFocus(verdict(page));
});

test("the bits work by keyboard", async (t) => {
  const page = await openSite(t, "#/compose?value=0");
  await bit(page, 0).focus();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Space");
  await holds(page, "INDEX_BUFFER");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(".compose-bit:focus").count(), 0);
});

test("flags are judged on a description, which a link keeps", async (t) => {
  const page = await openSite(t, "#/compose/flags?value=ALLOW_DEPTH_STENCIL");
  await shows(verdict(page), /^Valid/);
  await page.getByRole("combobox", { name: "Format", exact: true }).selectOption("BC1_UNORM");
  await shows(verdict(page), /BC1_UNORM does not support ALLOW_DEPTH_STENCIL/);
  await page.getByText("Device capabilities").click();
  await assertAccessible(page);
  await assertFitsPhone(page);
  await page.getByRole("button", { name: "Copy link" }).click();
  const link = await eventually(async () => {
    assert.equal(await clipboardText(page), page.url());
    return page.url();
  });
  await page.goto("about:blank");
  await page.goto(link);
  await page.getByRole("button", { name: "set format=D32_FLOAT" }).click();
  await shows(verdict(page), /^Valid/);
});

test("a GDS operation replaces the one before, and each tab keeps its value", async (t) => {
  const page = await openSite(t, "#/compose?value=COPY_DEST");
  await page.getByRole("tab", { name: "GDS operation" }).click();
  await chip(page, "READ_AT_TOP").click();
  await holds(page, "READ_AT_TOP | COMPUTE");
  await shows(page.locator(".gds"), /timing.dependent/i);
  await assertAccessible(page);
  await assertFitsPhone(page);
  await page.getByRole("tab", { name: "States" }).click();
  await holds(page, "COPY_DEST");
});

test("the target and an Xbox flag outlast other tabs and the other target", async (t) => {
  const page = await openSite(t, "#/compose");
  await page.getByRole("radio", { name: "Xbox One" }).click();
  await page.getByRole("tab", { name: "GDS operation" }).click();
  await page.getByRole("tab", { name: "Resource flags" }).click();
  await type(page, "ALLOW_RENDER_TARGET | ALLOW_DCC");
  await shows(verdict(page), /^Valid[\s\S]*a device with console=one-x/);
  await page.getByRole("radio", { name: "PC" }).click();
  await shows(verdict(page), /ALLOW_DCC exists only on Xbox One/);
  await page.keyboard.press("ArrowRight");
  await shows(verdict(page), /^Valid/);
  await holds(page, "ALLOW_RENDER_TARGET | ALLOW_DCC");
});

test("one history holds typing, chips and fixes, and outlasts the view", async (t) => {
  const page = await openSite(t, "#/compose?value=COMMON");
  await type(page, "0x4000C0");
  await page.getByRole("button", { name: "read it as an Xbox One value" }).click();
  await chip(page, "COPY_SOURCE").click();
  const last = await box(page).inputValue();
  for (const name of ["Reference", "Compose"]) {
    await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();
    await page.getByRole("heading", { level: 1, name, exact: true }).waitFor();
  }
  await holds(page, last);
  await page.keyboard.press("ControlOrMeta+Z");
  await holds(page, "0x4000C0");
  await shows(verdict(page), /^Valid/);
  await box(page).click();
  await page.keyboard.press("ControlOrMeta+Z");
  await shows(verdict(page), /^Invalid/);
  await page.getByRole("button", { name: "Undo" }).click();
  await holds(page, "COMMON");
  for (const keys of ["ControlOrMeta+Shift+Z", "Control+Y", "Control+Y"]) await page.keyboard.press(keys);
  await holds(page, last);
});

test("Back and Forward keep the last key", async (t) => {
  const page = await openSite(t, "#/reference");
  await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: "Compose" }).click();
  await type(page, "0x800");
  await page.goBack();
  await page.getByRole("searchbox").waitFor();
  await page.goForward();
  await holds(page, "0x800");
  await box(page).click();
  await page.keyboard.type("|1");
  await page.goBack();
  await page.getByRole("searchbox").waitFor();
  await page.goForward();
  await holds(page, "0x800|1");
  await page.evaluate(() => location.assign("#/compose?value=COPY_DEST"));
  await holds(page, "COPY_DEST");
  await page.goBack();
  await holds(page, "0x800|1");
});

test("the value leaves as code or as a scenario", async (t) => {
  const page = await openSite(t, "#/compose?value=0x400");
  await page.getByRole("combobox", { name: "Language" }).selectOption("Rust");
  await page.getByRole("button", { name: "Copy", exact: true }).click();
  await eventually(async () =>
    assert.equal(await clipboardText(page), "let state: i32 = D3D12_RESOURCE_STATE_COPY_DEST;"),
  );
  await page.getByRole("radio", { name: "The whole enum" }).click();
  await page.getByRole("button", { name: /^Cop(y|ied)$/ }).click();
  await eventually(async () =>
    assert.match(await clipboardText(page), /^pub const D3D12_RESOURCE_STATE_GENERIC_READ: i32 = 0xAC3;$/m),
  );
  await assertFitsPhone(page);
  await page.getByRole("link", { name: "Open in playground" }).click();
  await shows(page.getByRole("main"), /barrier subject RENDER_TARGET -> COPY_DEST/);
});

test("an embed composes from its attributes and reports each edit", async (t) => {
  const attributes = 'view="compose" value="DEPTH_READ" target="xbox-one" on="depth"';
  const { page } = await openHost(t, `<barrier-lab ${attributes}></barrier-lab>`);
  const figure = await ready(page);
  await chip(page, "PRESERVE_COMPRESSED_DEPTH").click();
  await shows(verdict(page), /stays compressed/);
  assert.equal(await property(figure, "value"), "DEPTH_READ | PRESERVE_COMPRESSED_DEPTH");
  await page.keyboard.press("ControlOrMeta+Z");
  await holds(page, "DEPTH_READ");
  await page.keyboard.press("ControlOrMeta+Shift+Z");
  await shows(verdict(page), /stays compressed/);
  await assertAccessible(page);
  await assertFitsPhone(page);
  await page.setViewportSize({ width: 760, height: 900 });
  await screenshot(page, "compose-embed");
  await figure.getByRole("button", { name: "Reset" }).click();
  await holds(page, "DEPTH_READ");
});

test("a fix in an embed reaches its link and can be reset, and assist=off offers none", async (t) => {
  const element = (more) => `<barrier-lab view="compose" value="0x4000C0" ${more}></barrier-lab>`;
  const { page } = await openHost(t, element("") + element('assist="off"'));
  const [figure, plain] = [await ready(page), await ready(page, 1)];
  await shows(verdict(plain), /^Invalid/);
  assert.equal(await verdict(plain).getByRole("button").count(), 0);
  await figure.getByRole("button", { name: "read it as an Xbox One value" }).click();
  await shows(verdict(figure), /^Valid/);
  const link = await figure.getByRole("link", { name: "Open in Compose" }).getAttribute("href");
  assert.equal(await property(figure, "shareUrl"), link);
  const site = await openSite(t, new URL(link).hash);
  assert.equal(await verdict(site).innerText(), await verdict(figure).innerText());
  await figure.getByRole("button", { name: "Reset" }).press("Enter");
  await shows(verdict(figure), /^Invalid/);
  await page.keyboard.press("ControlOrMeta+Z");
  await shows(verdict(figure), /^Valid/);
});

test("a lesson's value is still there after Back", async (t) => {
  const page = await openSite(t, "#/learn/state-bits");
  await page.locator('barrier-lab[view="compose"]').first().scrollIntoViewIfNeeded();
  await type(page, "0x800");
  await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: "Reference" }).click();
  await page.getByRole("searchbox").waitFor();
  await page.goBack();
  await holds(page, "0x800");
});
