import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  assertFitsPhone,
  eventually,
  newPage,
  openSite,
  siteUrl,
  takeErrors,
} from "./support/harness.js";

const heading = (page, name) => page.getByRole("heading", { level: 1, name, exact: true });
const searchBox = (page) => page.getByRole("searchbox", { name: "Search the reference" });

async function faultsOf(figure) {
  await figure.and(figure.page().locator("[ready]")).waitFor();
  const found = await figure.evaluate((element) => element.diagnostics);
  return found.filter(({ severity }) => severity !== "advice").map(({ rule }) => rule);
}

test("a message number leads by keyboard to its rule, and Back returns to the search", async (t) => {
  const page = await openSite(t, "#/reference");
  await heading(page, "Reference").waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type("527");
  await heading(page, /results/).waitFor();
  await page.keyboard.press("Enter");
  await heading(page, /BEFORE_\s*AFTER_\s*MISMATCH/).waitFor();
  assert.equal(await searchBox(page).inputValue(), "");
  await page.locator("h1:focus").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await heading(page, "The before state is not the actual state").waitFor();
  assert.match(page.url(), /#\/reference\/rules\/stale-before-state$/);
  await eventually(async () => assert.match(await page.title(), /^The before state/));
  await page.goBack();
  await page.goBack();
  await eventually(async () => assert.equal(await searchBox(page).inputValue(), "527"));
});

test("the box keeps the focus at each key, and Back returns to the query and the place", async (t) => {
  const page = await openSite(t, "#/reference/sheets/queues");
  await searchBox(page).click();
  for (const key of "barrier state") {
    await page.keyboard.type(key);
    assert.ok(await searchBox(page).evaluate((input) => input.matches(":focus")), `after ${key}`);
  }
  const link = page.locator(".reference-list a").nth(40);
  await link.scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  assert.ok(place > 500);
  await link.click();
  await page.locator("h1:focus").waitFor();
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.goBack();
  await heading(page, /results/).waitFor();
  assert.equal(await searchBox(page).inputValue(), "barrier state");
  await eventually(async () => assert.equal(await page.evaluate(() => scrollY), place));
});

test("a rule shows its source and runs both examples, and a list runs none", async (t) => {
  const page = await openSite(t, "#/reference/rules");
  const link = page.getByRole("link", { name: "Two queues use a resource with no fence in between" });
  await link.waitFor();
  assert.equal(await page.locator("barrier-lab").count(), 0);
  await link.click();
  const example = (name) => page.getByRole("region", { name }).locator("barrier-lab");
  assert.deepEqual(await faultsOf(example("Wrong example")), ["queue-race"]);
  assert.deepEqual(await faultsOf(example("Correct example")), []);
  const source = page.getByRole("link", { name: "Multi-engine synchronization" }).first();
  assert.match(await source.getAttribute("href"), /^https:\/\/learn\.microsoft\.com\//);
  await assertAccessible(page);
  await assertFitsPhone(page);
});

test("a search stays in the address, keeps markup as text, and sends a mask to Compose", async (t) => {
  const page = await openSite(t, "#/reference/glossary?q=%3Cimg%20zzz%3Dqqq%3E%26");
  await heading(page, "Nothing found").waitFor();
  assert.equal(await searchBox(page).inputValue(), "<img zzz=qqq>&");
  await searchBox(page).press("ControlOrMeta+A");
  await page.keyboard.press("Backspace");
  await heading(page, "Glossary").waitFor();
  await page.keyboard.type("0xC0");
  await eventually(() => assert.match(page.url(), /glossary\?q=0xC0$/));
  await page.reload();
  await page.getByRole("link", { name: /^ALL_\s*SHADER_\s*RESOURCE$/ }).waitFor();
  await assertAccessible(page);
  await page.getByRole("link", { name: "Decode it in Compose" }).click();
  await eventually(() => assert.match(page.url(), /#\/compose\?enum=states&value=0xC0/));
});

test("the depth chooser answers for each plane, and its example follows", async (t) => {
  const page = await openSite(t, "#/reference/sheets/depth-state");
  const depth = page.getByRole("group", { name: "Depth, plane 0" });
  const says = (pattern) =>
    eventually(async () => assert.match(await depth.getByRole("status").textContent(), pattern));
  await says(/^DEPTH_WRITE, because/);
  await depth.getByRole("switch", { name: "A pixel shader samples depth" }).click();
  await says(/^No state allows this/);
  assert.deepEqual(await faultsOf(page.locator("barrier-lab")), ["conflicting-uses"]);
  await depth.getByRole("switch", { name: "READ_ONLY_DEPTH" }).press("Space");
  await says(/^DEPTH_READ\|PIXEL_SHADER_RESOURCE, because/);
  assert.deepEqual(await faultsOf(page.locator("barrier-lab")), []);
  await assertAccessible(page);
  await assertFitsPhone(page);
});

test("every kind of page is accessible and fits a phone", async (t) => {
  const page = await openSite(t, "#/reference");
  const pages = {
    "": "Reference",
    "sheets/queues": "What each queue can do",
    "sheets/devices": "Device capabilities",
    "sheets/enhanced-barriers": "Enhanced barrier equivalents",
    "rules/waste": "Waste",
    "constants/D3D12_RESOURCE_STATES": "Resource states",
    "constants/d3d12_resource_state_generic_read": /GENERIC_\s*READ/,
    "messages/1422": /NOT_\s*INITIALIZED/,
    "messages/820": /MISMATCHINGCLEARVALUE/,
    "formats/BC1_UNORM": /BC1/,
    glossary: "Glossary",
    "guides/video": "Video reference frames",
  };
  for (const [address, title] of Object.entries(pages)) {
    await page.goto(`${await siteUrl()}#/reference/${address}`);
    await heading(page, title).waitFor();
    await assertAccessible(page);
    await assertFitsPhone(page);
  }
});

test("an unknown address suggests entries", async (t) => {
  const page = await openSite(t, "#/reference/rules/stale-before");
  await heading(page, "Not found").waitFor();
  await page.getByRole("link", { name: "The before state is not the actual state" }).click();
  await heading(page, "The before state is not the actual state").waitFor();
});

test("a file that cannot be fetched is named", async (t) => {
  const page = await newPage(t);
  await page.route(/glossary\.md/, (route) => route.fulfill({ status: 404 }));
  await page.goto(`${await siteUrl()}#/reference`);
  assert.match(await page.getByRole("alert").textContent(), /glossary\.md.*404/);
  takeErrors(page);
});
