import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  assertFitsPhone,
  clipboardText,
  eventually,
  openSite,
  scenarioRoute,
} from "./support/harness.js";

const box = (page) => page.getByRole("textbox", { name: "Log, code or number" });
const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const titles = (page) => page.getByRole("main").getByRole("heading", { level: 2 }).allTextContents();
const message = (name) =>
  `D3D12 ERROR: ID3D12CommandList::ResourceBarrier: Before state (0x4) of resource (0x0000020000002000:'${name}') ` +
  "(subresource: 0) specified by transition barrier does not match with the state (0x80)\n";

test("a log is explained, its fault opens in the playground, and the paste is still there afterwards", async (t) => {
  const page = await openSite(t, "#/explain");
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await press(page, "A debug-layer log");
  await eventually(async () =>
    assert.deepEqual(await titles(page), [
      "1. A resource is used in the wrong state",
      "2. The before state is not the actual state",
      "3. The initial state of a buffer is ignored",
    ]),
  );
  assert.deepEqual(requests, []);
  assert.match(page.url(), /#\/explain$/);
  await assertAccessible(page);
  await assertFitsPhone(page);

  await page.getByRole("link", { name: "Step through the bug" }).first().click();
  await page.getByText("dispatch srv=SceneColor").first().waitFor();
  await page.goBack();
  await eventually(async () => assert.match(await box(page).inputValue(), /SceneColor/));
});

test("a fault in code is shown on its line, and its fix is code that fixes the paste", async (t) => {
  const page = await openSite(t, "#/explain");
  await press(page, "C++");
  await eventually(async () => assert.deepEqual(await titles(page), ["Line 7", "Your C++ as a scenario"]));
  await assertAccessible(page);
  await assertFitsPhone(page);
  await press(page, "Copy the new code");
  await eventually(async () =>
    assert.match(await clipboardText(page), /STATE_PIXEL_SHADER_RESOURCE, D3D12_RESOURCE_STATE_COPY_SOURCE\);/),
  );
  await press(page, "Apply to the paste");
  await page.getByText("No problems were found in this code.").waitFor();
  await page.getByRole("radio", { name: "Compute" }).click();
  await page.getByRole("link", { name: "state-not-on-queue" }).first().waitFor();
});

test("numbers, other text and markup in names each get their answer", async (t) => {
  const page = await openSite(t, "#/explain/525");
  await eventually(async () => assert.equal((await titles(page))[0], "A barrier that changes nothing"));
  await box(page).fill("0x4000C0");
  await page.getByText("PRESERVE_COMPRESSED_COLOR").waitFor();
  await assertAccessible(page);
  await box(page).fill("Good morning");
  await page.locator(".notice", { hasText: "neither a debug-layer message nor barrier code" }).waitFor();
  await box(page).fill(message("<img src=x>"));
  await page.getByText("<img src=x>").first().waitFor();
  assert.equal(await page.locator("img").count(), 0);
});

test("megabytes are read without being laid out, and listed a page at a time", async (t) => {
  const page = await openSite(t, "#/explain");
  const log = Array.from({ length: 30_000 }, (_, index) => message(`t${index % 70}`)).join("");
  await box(page).evaluate((input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, log);
  await page.getByText("30000 if repeats are counted").waitFor({ timeout: 120_000 });
  assert.equal((await titles(page)).length, 10);
  await press(page, "Show more (60 left)");
  await eventually(async () => assert.equal((await titles(page)).length, 60));
});

test("the playground exports legacy and enhanced barriers side by side", async (t) => {
  const page = await openSite(
    t,
    scenarioRoute("texture sky\nexecute direct {\n  barrier sky COMMON -> RESOLVE_DEST\n}\n"),
  );
  await press(page, "Export");
  const version = (name) => page.getByRole("region", { name });
  assert.match(await version("Legacy barriers").textContent(), /Transition\(m_sky,\s+D3D12_RESOURCE_STATE_COMMON/);
  await version("Enhanced barriers").getByRole("button", { name: "Copy" }).click();
  await eventually(async () =>
    assert.match(await clipboardText(page), /TEXTURE_BARRIER.*D3D12_BARRIER_LAYOUT_RESOLVE_DEST/s),
  );
  await assertAccessible(page);
  await assertFitsPhone(page);
});
