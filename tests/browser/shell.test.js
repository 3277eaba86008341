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

const currentView = (page) => page.getByRole("navigation", { name: "Views" }).locator("[aria-current]").textContent();
const scheme = (page) => page.getByRole("main").evaluate((main) => getComputedStyle(main).colorScheme);

test("the five views are in the address, and Back and Forward move between them", async (t) => {
  const page = await openSite(t);
  assert.equal(await currentView(page), "Playground");
  for (const name of ["Compose", "Explain", "Learn", "Reference"]) {
    await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();
    await eventually(async () => assert.equal(await currentView(page), name));
    assert.match(page.url(), new RegExp(`#/${name.toLowerCase()}`));
  }
  await page.goBack();
  await eventually(async () => assert.equal(await currentView(page), "Learn"));
  await page.goForward();
  await eventually(async () => assert.match(await page.title(), /Reference/));
});

test("the theme is chosen by keyboard and survives a reload", async (t) => {
  const page = await openSite(t);
  const button = page.getByRole("button", { name: "Theme" });
  await button.press("Enter");
  await assertAccessible(page);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await eventually(async () => assert.equal(await scheme(page), "dark"));
  assert.ok(await button.evaluate((element) => element.matches(":focus")));
  await page.reload();
  await eventually(async () => assert.equal(await scheme(page), "dark"));
  await assertFitsPhone(page);
});

test("a site whose wasm is missing says so", async (t) => {
  const page = await newPage(t);
  await page.route(/site\.wasm/, (route) => route.fulfill({ status: 404 }));
  await page.goto(await siteUrl());
  await page.getByRole("heading", { name: "Barrier Lab could not start" }).waitFor();
  assert.match(await page.getByRole("main").textContent(), /site\.wasm.*404/);
  takeErrors(page);
});
