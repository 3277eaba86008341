// Builds the sites in tests/recipes with the real generators, and uses their figures.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { property, ready, typeAtEnd } from "../browser/support/embeds.js";
import { eventually, newPage, screenshot, serve, temporaryFolder } from "../browser/support/harness.js";
import { run } from "./support.js";

/** A copy of a recipe with the built site among its sources, and the address that its output will have. */
async function prepare(t, recipe, sources, output) {
  const folder = temporaryFolder(t);
  cpSync(`tests/recipes/${recipe}`, folder, { recursive: true });
  cpSync("dist", join(folder, sources, "barrier-lab"), { recursive: true });
  return { folder, url: await serve(t, join(folder, output), { base: "/docs/" }) };
}

async function useFigures(t, url, name, goDark) {
  const page = await newPage(t);
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(url, { waitUntil: "networkidle" });
  assert.ok(fetched.some((address) => address.includes("barrier-lab.js")));
  assert.ok(!fetched.some((address) => address.includes(".wasm")), "a page without a figure fetches no wasm");

  await page.getByRole("link", { name: "The next" }).click();
  assert.equal(await property(await ready(page, 1), "value"), "COPY_DEST|COPY_SOURCE");
  const figure = await ready(page);
  assert.equal(await property(figure, "step"), 2);
  assert.equal(await figure.getAttribute("lanes"), "scene,counts");
  assert.deepEqual(await property(figure, "diagnostics"), []);

  // Each of these keys turns the page or opens the search in one of the generators.
  const address = page.url();
  await typeAtEnd(page, "\n#", figure);
  for (const key of ["s", "n", "p", "/", "?", "ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
  await eventually(async () => assert.match(await property(figure, "value"), /\n#snp\/\?$/));
  assert.equal(page.url(), address);

  const scheme = () => figure.locator("[part=frame]").evaluate((frame) => getComputedStyle(frame).colorScheme);
  assert.equal(await scheme(), "light");
  await goDark(page);
  await eventually(async () => assert.equal(await scheme(), "dark"));
  await screenshot(page, name);

  // The copied site is whole: its playground opens, and its lessons were not taken for pages.
  await page.goto(await property(figure, "shareUrl"));
  await page.locator(".cm-content").getByText("#snp/?").waitFor();
  await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: "Learn" }).click();
  await page.getByRole("main").locator('a[href*="#/learn/"]').first().click();
  await ready(page);
}

test("mdBook", async (t) => {
  const { folder, url } = await prepare(t, "mdbook", "src", "book");
  run(process.env.BARRIER_LAB_MDBOOK, ["build"], { cwd: folder });
  await useFigures(t, url, "mdbook", async (page) => {
    await page.getByRole("button", { name: "Change theme" }).click();
    await page.getByRole("menuitem", { name: "Navy" }).click();
  });
});

test("MkDocs with Material's instant navigation", async (t) => {
  const { folder, url } = await prepare(t, "mkdocs", "docs", "site");
  run(process.env.BARRIER_LAB_MKDOCS, ["build", "--strict"], { cwd: folder, env: { ...process.env, SITE_URL: url } });
  await useFigures(t, url, "mkdocs", (page) => page.getByTitle("Go dark").click());
});
