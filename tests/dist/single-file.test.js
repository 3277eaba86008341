import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { CLEAN, ready, typeAtEnd } from "../browser/support/embeds.js";
import { newPage, scenarioRoute, temporaryFolder } from "../browser/support/harness.js";

test("the single file edits, keeps a draft and shows a lesson from file:// with no request", async (t) => {
  const file = join(temporaryFolder(t), "a copy.html");
  copyFileSync("dist/barrier-lab.html", file);
  assert.match(readFileSync(file, "utf8"), /@codemirror\/view \d.*Permission is hereby granted/s);
  const address = pathToFileURL(file).href;
  const page = await newPage(t, { offline: true });
  const requests = new Set();
  page.on("request", (request) => requests.add(request.url().split("#")[0]));

  await page.goto(address + scenarioRoute(CLEAN));
  await typeAtEnd(page, "\npresent nowhere");
  await page.waitForURL(/draft=/);
  await page.reload();
  await page.locator(".cm-content").getByText("nowhere").waitFor();

  await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: "Learn" }).click();
  await page.getByRole("main").locator('a[href*="#/learn/"]').first().click();
  await ready(page);
  assert.deepEqual([...requests], [address]);
});
