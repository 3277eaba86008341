// What earlier releases stored must open whole. Each file of tests/fixtures/released/ was written by that release.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { property, ready } from "./support/embeds.js";
import { eventually, newPage, siteUrl } from "./support/harness.js";
import { fileMenu, saved } from "./support/workbench.js";

const FOLDER = "tests/fixtures/released";

async function openWith(t, storage, fragment) {
  const url = await siteUrl();
  const localStorage = Object.entries(storage).map(([name, value]) => ({ name, value }));
  const page = await newPage(t, {
    storageState: { cookies: [], origins: [{ origin: new URL(url).origin, localStorage }] },
  });
  await page.goto(url + fragment);
  return page;
}

const solvedBadges = (scope) => scope.locator("[part=exercise]").getByText("Solved", { exact: true }).count();

for (const file of readdirSync(FOLDER)) {
  const { storage, link, draft, answers, lessons } = JSON.parse(readFileSync(`${FOLDER}/${file}`, "utf8"));

  test(`${file}: a share link and a draft open with their text, step and picture`, async (t) => {
    for (const [stored, { fragment, text, step }] of [
      [{}, link],
      [storage, draft],
    ]) {
      const page = await openWith(t, stored, fragment);
      await page.getByRole("tab", { name: "Compression", selected: true }).waitFor();
      assert.equal(await page.getByRole("slider", { name: "Step" }).inputValue(), String(step));
      assert.equal(String(await saved(page, "Save as .d3ds")), text);
    }
  });

  test(`${file}: every draft is listed, and an answer is judged against its exercise`, async (t) => {
    for (const { fragment, text, solved } of answers) {
      const page = await openWith(t, storage, fragment);
      assert.equal(String(await saved(page, "Save as .d3ds")), text);
      assert.equal(await solvedBadges(page), Number(solved));
      await fileMenu(page, "Drafts");
      await eventually(async () => assert.equal(await page.locator(".draft-list li").count(), answers.length + 1));
    }
  });

  test(`${file}: lessons keep their answers and their ticks`, async (t) => {
    const page = await openWith(t, storage, "#/learn");
    await page.getByText(/^1 of \d+ solved$/).waitFor();
    for (const [id, { text, solved }] of Object.entries(lessons)) {
      const lesson = await openWith(t, storage, `#/learn/${id}`);
      const figure = await ready(lesson.locator(".lesson-exercise"));
      assert.equal(await property(figure, "value"), text);
      await eventually(async () => assert.equal(await solvedBadges(figure), Number(solved)));
    }
  });
}
