// Driving the playground's File menu and dialogs.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { eventually } from "./harness.js";

export async function fileMenu(page, item) {
  await page.getByRole("button", { name: "File", exact: true }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

/** The bytes that an item of the File menu saves. */
export async function saved(page, item) {
  const [download] = await Promise.all([page.waitForEvent("download"), fileMenu(page, item)]);
  return readFile(await download.path());
}

/** Waits until the editor shows exactly this short text. */
export function showsText(page, text) {
  return eventually(async () => assert.equal((await page.locator(".cm-line").allTextContents()).join("\n"), text));
}

/** Opens the Share dialog, and returns its compressed link. */
export async function shareLink(page) {
  await page.getByRole("button", { name: "Share", exact: true }).click();
  return eventually(async () => {
    const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
    assert.match(link, /&z=/);
    return link;
  });
}
