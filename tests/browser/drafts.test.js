import assert from "node:assert/strict";
import { test } from "node:test";
import { CLEAN, FAULTY, typeAtEnd } from "./support/embeds.js";
import {
  assertAccessible,
  assertFitsPhone,
  eventually,
  newPage,
  openSite,
  scenarioRoute,
  siteUrl,
  takeErrors,
} from "./support/harness.js";
import { fileMenu, saved, showsText } from "./support/workbench.js";

async function startDraft(t, options) {
  const page = await openSite(t, scenarioRoute("buffer a"), options);
  await typeAtEnd(page, "\nbuffer b");
  await page.waitForURL(/draft=/);
  return page;
}
const DRAFT = "buffer a\nbuffer b";

const goToView = (page, name) => page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();

async function pick(page, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), fileMenu(page, "Open")]);
  await chooser.setFiles({ name, buffer, mimeType: "text/plain" });
}

test("a draft survives a reload, another view and a new tab", async (t) => {
  const page = await startDraft(t);
  await page.reload();
  await showsText(page, DRAFT);
  await goToView(page, "Compose");
  await goToView(page, "Playground");
  await showsText(page, DRAFT);
  const next = await page.context().newPage();
  await page.close();
  await next.goto(await siteUrl());
  await showsText(next, DRAFT);
});

test("after a trap the page says so, and a reload brings the draft back", async (t) => {
  const page = await startDraft(t);
  await page.evaluate(() => {
    HTMLDialogElement.prototype.getRootNode = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await page.getByRole("heading", { name: "Barrier Lab stopped" }).waitFor();
  await page.getByRole("button", { name: "Reload" }).click();
  await showsText(page, DRAFT);
  assert.deepEqual(
    takeErrors(page).filter((error) => !error.includes("unreachable")),
    [],
  );
});

test("a link or an example leaves the draft alone, even when edited, and Back and Forward work", async (t) => {
  const page = await startDraft(t);
  await page.goto((await siteUrl()) + scenarioRoute("buffer linked"));
  await showsText(page, "buffer linked");
  await typeAtEnd(page, "_edited");
  await page.waitForURL(/draft=/);
  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("menuitem").first().click();
  await page.locator(".cm-content").getByText("execute").first().waitFor();
  await page.goBack();
  await showsText(page, "buffer linked_edited");
  await page.goBack();
  await showsText(page, DRAFT);
  await page.goForward();
  await showsText(page, "buffer linked_edited");
});

test("an answer is still judged against its exercise after a reload", async (t) => {
  const exercise = `exercise edit=barrier {\n  goal warnings=0\n}\n# 影\n`;
  const solved = (page) => page.locator("[part=exercise]").getByText("Solved", { exact: true });
  for (const [answer, count] of [
    [CLEAN, 1],
    [FAULTY.replace("    draw ps=scene\n", ""), 0],
  ]) {
    const page = await openSite(t, scenarioRoute(exercise + FAULTY));
    await typeAtEnd(page, " ");
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText(`${exercise}${answer}\n# answered`);
    await page.waitForFunction(() => Object.values(localStorage).join().includes("# answered"));
    await page.reload();
    await page.locator(".cm-content").getByText("# answered").waitFor();
    assert.equal(await solved(page).count(), count);
  }
});

test("two tabs on one draft each keep their own text", async (t) => {
  const first = await startDraft(t);
  const address = first.url();
  const second = await first.context().newPage();
  await second.goto(address);
  await typeAtEnd(second, "\n# second");
  await eventually(() => assert.notEqual(first.url().match(/draft=\w+/)[0], address.match(/draft=\w+/)[0]));
  await first.reload();
  await showsText(first, DRAFT);
  await typeAtEnd(first, "\n# first");
  await showsText(first, `${DRAFT}\n# first`);
  await Promise.all([first.reload(), second.reload()]);
  await showsText(first, `${DRAFT}\n# first`);
  await showsText(second, `${DRAFT}\n# second`);
});

test("the list of drafts opens, deletes and restores them", async (t) => {
  const page = await startDraft(t);
  await fileMenu(page, "New");
  await eventually(async () => assert.ok(!(await page.locator(".cm-content").textContent()).includes("buffer b")));
  await typeAtEnd(page, "# Second");
  await page.waitForURL(/draft=/);
  await fileMenu(page, "Drafts");
  await assertAccessible(page);
  await assertFitsPhone(page);
  const stored = () => page.evaluate(() => Object.values(localStorage).join());
  await page.getByRole("button", { name: "Delete buffer a" }).click();
  assert.ok(!(await stored()).includes(DRAFT));
  await page.getByRole("button", { name: "Restore buffer a" }).click();
  await page.getByRole("link", { name: "buffer a" }).click();
  await showsText(page, DRAFT);
});

for (const [message, breakStorage] of [
  [
    /blocks storage/,
    () =>
      Object.defineProperty(window, "localStorage", {
        get: () => {
          throw new DOMException("", "SecurityError");
        },
      }),
  ],
  [
    /storage is full/,
    () => {
      Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    },
  ],
]) {
  test(`when ${message.source}, the page says so and holds the text until it closes`, async (t) => {
    const page = await newPage(t);
    await page.addInitScript(breakStorage);
    await page.goto((await siteUrl()) + scenarioRoute("buffer a"));
    await typeAtEnd(page, "\nbuffer b");
    await page.getByRole("alert").filter({ hasText: message }).waitFor();
    await goToView(page, "Compose");
    await goToView(page, "Playground");
    await showsText(page, DRAFT);
    const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
    assert.equal(dialog.type(), "beforeunload");
    await dialog.accept();
  });
}

test("files are opened, dropped and saved, and the draft stays", async (t) => {
  const page = await startDraft(t);
  await pick(page, "windows.d3ds", Buffer.from(`\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`));
  await showsText(page, CLEAN);
  assert.equal(String(await saved(page, "Save as .d3ds")), CLEAN);

  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["buffer dropped"], "dropped.d3ds"));
    return data;
  });
  await page.locator(".cm-content").dispatchEvent("drop", { dataTransfer });
  await showsText(page, "buffer dropped");
  await page.goBack();
  await showsText(page, CLEAN);
  await page.goBack();
  await showsText(page, DRAFT);
});

test("a file that cannot be read names the cause", async (t) => {
  const page = await startDraft(t);
  for (const [name, buffer, cause] of [
    ["huge.d3ds", Buffer.alloc(9 << 20, "#"), /huge\.d3ds.*8 MiB/],
    ["latin.d3ds", Buffer.from("buffer caf\u00e9", "latin1"), /latin\.d3ds.*UTF-8/],
  ]) {
    await pick(page, name, buffer);
    await page.getByRole("alert").filter({ hasText: cause }).waitFor();
  }
  await showsText(page, DRAFT);
});

test("the picture is saved as SVG, in which markup stays text, and as PNG", async (t) => {
  // Drawing the PNG loads the SVG from a data address, which the strict policy forbids.
  const page = await openSite(t, scenarioRoute(CLEAN.replaceAll("scene", '"<b>&"')), { bypassCSP: true });
  const svg = String(await saved(page, "as SVG"));
  const parsed = await page.evaluate((text) => {
    const picture = new DOMParser().parseFromString(text, "image/svg+xml");
    return { stray: picture.querySelectorAll("parsererror, b").length, text: picture.documentElement.textContent };
  }, svg);
  assert.equal(parsed.stray, 0);
  assert.ok(parsed.text.includes("<b>&"));
  const png = await saved(page, "as PNG");
  assert.equal(png.toString("latin1", 1, 4), "PNG");
  assert.equal(png.readUInt32BE(16), 2 * Number(svg.match(/<svg[^>]* width="(\d+)"/)[1]));
});
