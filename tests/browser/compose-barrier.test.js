import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInView, button, goToView, hasFocus, tabTo } from "./support/hands.js";
import { assertAccessible, assertFitsPhone, clipboardText, eventually, openSite, PHONE } from "./support/harness.js";

const TAB = "#/compose?enum=barrier";
const LAPTOP = { viewport: { width: 1280, height: 720 } };

const verdict = (page) => page.getByRole("region", { name: "Verdict" });
const uses = (page) => page.getByRole("region", { name: "Fill from two uses" });
const member = (page, name) => page.getByRole("radio", { name: new RegExp(`^${name}:`) });
const chip = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}\\b`) }).first();
const choose = (page, name, label) => page.getByRole("combobox", { name, exact: true }).selectOption({ label });
const shows = (locator, pattern) => eventually(async () => assert.match(await locator.innerText(), pattern));

test("a chip warns, can be clicked anyway, and the fault can be fixed either way", async (t) => {
  const page = await openSite(t, "#/compose", LAPTOP);
  await page.getByRole("tab", { name: "Enhanced barrier" }).click();
  await shows(verdict(page), /^Valid\s*changes the layout/);
  await member(page, "LayoutAfter").click();
  await chip(page, "COPY_SOURCE").hover();
  await shows(page.locator(".compose-hint"), /If added: AccessAfter has SHADER_RESOURCE/);
  const place = await chip(page, "COPY_SOURCE").boundingBox();
  await chip(page, "COPY_SOURCE").click();
  await shows(verdict(page), /^Invalid[\s\S]*layout-access-mismatch\s*Documented/);
  assert.deepEqual(await chip(page, "COPY_SOURCE").boundingBox(), place);
  for (const part of [verdict(page), uses(page), member(page, "SyncBefore")]) await assertInView(part);
  await page
    .getByRole("button", { name: /^SHADER_RESOURCE.*would fix/ })
    .first()
    .waitFor();
  await assertAccessible(page);
  await assertFitsPhone(page);
  await button(page, "set SyncAfter to COPY and AccessAfter to COPY_SOURCE").click();
  await shows(verdict(page), /^Valid/);
  await shows(member(page, "SyncAfter"), /COPY$/);
  await chip(page, "VIDEO_ENCODE_WRITE").click();
  await assertInView(verdict(page));
});

test("the keyboard reaches every value, and the chips stay put", async (t) => {
  const page = await openSite(t, TAB, LAPTOP);
  await tabTo(member(page, "SyncAfter"));
  await page.keyboard.press("ArrowRight");
  await page.getByRole("group", { name: "AccessBefore" }).waitFor();
  await page.keyboard.press("ArrowLeft");
  const place = await chip(page, "RAYTRACING").boundingBox();
  for (const name of ["VERTEX_SHADING", "PIXEL_SHADING", "RAYTRACING"]) {
    await tabTo(chip(page, name));
    await page.keyboard.press("Space");
    await shows(member(page, "SyncAfter"), new RegExp(name));
    assert.ok(await hasFocus(chip(page, name)));
  }
  assert.deepEqual(await chip(page, "RAYTRACING").boundingBox(), place);
  await shows(verdict(page), /^Valid/);
});

test("two uses fill the barrier, and say when they need a fence or nothing", async (t) => {
  const page = await openSite(t, TAB);
  await choose(page, "Queue of the second use", "compute queue");
  await shows(uses(page), /need a fence too: record this barrier on the direct queue/);
  await shows(member(page, "SyncAfter"), /NONE/);
  await choose(page, "Then", "written as a render target");
  await shows(uses(page), /need no barrier/);
  await choose(page, "First", "written by a compute shader");
  await member(page, "LayoutAfter").click();
  await choose(page, "Then", "read as indirect arguments");
  await page.getByRole("radio", { name: "Buffer", exact: true, checked: true }).waitFor();
  await page.getByRole("group", { name: "AccessAfter" }).waitFor();
  await choose(page, "Queue of the barrier", "copy queue");
  await shows(verdict(page), /scope-not-on-queue/);
  await button(page, "Fill").click();
  await shows(verdict(page), /^Valid/);
  await assertAccessible(page);
});

test("a link, a reload, Back and undo keep the barrier", async (t) => {
  const page = await openSite(t, "#/compose?value=COPY_DEST");
  await page.getByRole("tab", { name: "Enhanced barrier" }).click();
  await chip(page, "PIXEL_SHADING").click();
  await page.getByRole("switch", { name: "Discard" }).click();
  await shows(verdict(page), /discard-needs-undefined/);
  await goToView(page, "Reference");
  await page.getByRole("searchbox").waitFor();
  await page.goBack();
  await shows(verdict(page), /discard-needs-undefined/);
  await page.keyboard.press("ControlOrMeta+Z");
  await shows(verdict(page), /^Valid/);
  await page.getByRole("tab", { name: "States" }).click();
  await eventually(async () => assert.equal(await page.getByRole("textbox").inputValue(), "COPY_DEST"));
  await page.keyboard.press("ControlOrMeta+Z");
  await shows(member(page, "SyncAfter"), /PIXEL_SHADING/);
  await button(page, "Copy link").click();
  await eventually(async () => assert.equal(await clipboardText(page), page.url()));
  await page.reload();
  await shows(member(page, "SyncAfter"), /PIXEL_SHADING\s+COMPUTE_SHADING/);
});

test("the barrier leaves as code or as a scenario", async (t) => {
  const page = await openSite(t, TAB);
  await choose(page, "Language", "C++ (d3dx12)");
  await button(page, "Copy").click();
  await eventually(async () => assert.match(await clipboardText(page), /^CD3DX12_TEXTURE_BARRIER barrier\(/));
  await page.getByRole("link", { name: "Open in playground" }).click();
  await shows(page.getByRole("main"), /draw rtv=subject[\s\S]*texture_barrier subject[\s\S]*dispatch srv=subject/);
});

test("a finger changes a value, and sees the verdict beside the chips", async (t) => {
  const page = await openSite(t, TAB, { viewport: PHONE, hasTouch: true, isMobile: true });
  await member(page, "AccessBefore").tap();
  await chip(page, "VIDEO_ENCODE_WRITE").tap();
  await assertInView(page.getByRole("group", { name: "AccessBefore" }).getByText("Invalid", { exact: true }));
  await button(page, "set AccessBefore to RENDER_TARGET").tap();
  await shows(verdict(page), /^Valid/);
});

test("a sync, an access and a layout share a tab, and each keeps its value", async (t) => {
  const page = await openSite(t, "#/compose?enum=sync&value=0x80000200");
  await shows(verdict(page), /SPLIT is joined with COPY/);
  await page.getByRole("radio", { name: "Layout" }).click();
  await page.getByRole("textbox").fill("SHADER_RESOURCE | COPY_SOURCE");
  await shows(verdict(page), /numbers, not bits/);
  await assertAccessible(page);
  await assertFitsPhone(page);
  await button(page, "write GENERIC_READ").click();
  for (const name of ["States", "Sync, access, layout"]) await page.getByRole("tab", { name }).click();
  await eventually(async () => assert.equal(await page.getByRole("textbox").inputValue(), "GENERIC_READ"));
  await page.getByRole("radio", { name: "Sync" }).click();
  await shows(verdict(page), /SPLIT is joined with COPY/);
});
