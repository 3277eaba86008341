import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { CLEAN, openHost, property, ready, typeAtEnd } from "./support/embeds.js";
import {
  assertAccessible,
  assertFitsPhone,
  clipboardText,
  eventually,
  newPage,
  openSite,
  scenarioRoute,
  siteUrl,
} from "./support/harness.js";
import { fileMenu, shareLink, showsText } from "./support/workbench.js";

// Links that have been published. Add to them; never change one.
const LINKS = JSON.parse(readFileSync("tests/fixtures/links.json", "utf8"));
const AWKWARD = `# </pre></barrier-lab><script>alert(1)</script> &amp; "影"\n\n${CLEAN}`;

test("published links still open their text, step and view", async (t) => {
  const page = await openSite(t);
  for (const { fragment, text, step, view } of LINKS) {
    await page.goto((await siteUrl()) + fragment);
    await showsText(page, text);
    const fields = new URLSearchParams((await shareLink(page)).split("?")[1]);
    if (step) assert.equal(fields.get("step"), String(step));
    if (view) assert.equal(fields.get("view"), view);
  }
});

test("a shared link opens the same moment in another browser", async (t) => {
  const page = await openSite(t, scenarioRoute(AWKWARD, 1));
  await page.getByRole("button", { name: /^Next/ }).click();
  const link = await shareLink(page);
  assert.match(link, /#\/playground\?v=1&step=2&/);
  await page.getByRole("button", { name: "Copy link" }).click();
  await eventually(async () => assert.equal(await clipboardText(page), link));
  await assertAccessible(page);
  await assertFitsPhone(page);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Share", exact: true }).and(page.locator(":focus")).waitFor();

  const other = await newPage(t);
  await other.goto(link);
  await showsText(other, AWKWARD);
  assert.equal(await shareLink(other), link);
});

test("a cut, altered, endless or newer link gets a message, and the draft stays", async (t) => {
  const page = await openSite(t, scenarioRoute("buffer mine"));
  await typeAtEnd(page, "_too");
  await page.waitForURL(/draft=/);
  const { fragment } = LINKS[0];
  const endless = deflateSync(Buffer.alloc(1 << 29, "a")).toString("base64url");
  const cuts = [1, 2, 3, 4, 8, 60].map((length) => [fragment.slice(0, -length), /cut off/]);
  for (const [broken, message] of [
    ...cuts,
    [fragment.slice(0, fragment.indexOf("&z=")), /cut off/],
    [`${fragment.slice(0, 70)}AAAA${fragment.slice(74)}`, /damaged/],
    [`#/playground?v=1&z=${endless}`, /at most 1 MiB/],
    [fragment.replace("v=1", "v=2"), /newer Barrier Lab/],
    ["#/playground?draft=elsewhere", /not in this browser/],
  ]) {
    await page.goto((await siteUrl()) + broken);
    const alert = page.getByRole("alert").filter({ hasText: message });
    await alert.waitFor();
    await showsText(page, "buffer mine_too");
    await alert.getByRole("button", { name: "Dismiss" }).click();
  }
});

test("the snippets of the Embed dialog work when pasted", async (t) => {
  const page = await openSite(t, scenarioRoute(AWKWARD, 2));
  await page.getByRole("button", { name: "Embed", exact: true }).click();
  await page.getByRole("switch", { name: "Readers can edit" }).click();
  assert.equal(await property(await ready(page), "value"), AWKWARD, "the preview");
  await assertAccessible(page);
  await assertFitsPhone(page);

  const snippet = page.getByRole("textbox", { name: "Snippet" });
  const html = await snippet.inputValue();
  await page.getByRole("tab", { name: "Iframe" }).click();
  await eventually(async () => assert.match(await snippet.inputValue(), /^<iframe.*;z=/));
  const host = (await openHost(t, html + (await snippet.inputValue()), { scripts: 0 })).page;
  await host.locator("iframe").scrollIntoViewIfNeeded();
  for (const figure of [await ready(host), await ready(host.frameLocator("iframe"))]) {
    assert.equal(await property(figure, "value"), AWKWARD);
    assert.equal(await property(figure, "step"), 2);
    assert.equal(await figure.getAttribute("editable"), "");
  }
});

test("the scenario is copied as a Markdown block", async (t) => {
  const page = await openSite(t, scenarioRoute(CLEAN, 2));
  await fileMenu(page, "Copy as Markdown block");
  await eventually(async () => assert.equal(await clipboardText(page), `\`\`\`d3ds step=2\n${CLEAN}\n\`\`\`\n`));
});
