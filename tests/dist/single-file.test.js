import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { CLEAN, ready, typeAtEnd } from "../browser/support/embeds.js";
import { goToView, hasFocus } from "../browser/support/hands.js";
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
  await page.getByRole("button", { name: "Embed", exact: true }).click();
  await page.getByText("This single file has no barrier-lab.js beside it").waitFor();
  assert.match(await page.getByRole("textbox", { name: "Snippet" }).inputValue(), /src="barrier-lab\/barrier-lab\.js"/);
  await page.keyboard.press("Escape");

  await goToView(page, "Compose");
  const box = page.locator(".compose-page textarea").first();
  await box.press("ControlOrMeta+a");
  await page.keyboard.type("0x4000C0");
  assert.ok((await box.inputValue()) === "0x4000C0" && (await hasFocus(box)));

  await goToView(page, "Learn");
  await page.getByRole("main").locator('a[href*="#/learn/"]').first().click();
  await ready(page);
  assert.deepEqual([...requests], [address]);
});
