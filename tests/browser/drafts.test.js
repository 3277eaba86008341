import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { CLEAN, FAULTY, typeAtEnd } from "./support/embeds.js";
import { button, editor, example, goToView, openScenario, shows, tabTo } from "./support/hands.js";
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

const storedDrafts = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft.")).length);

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

async function anotherTab(page, address) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  await editor(tab).waitFor();
  return tab;
}

test("two tabs on one draft show each other's edits, and a third opens the edited text", async (t) => {
  const first = await startDraft(t);
  const second = await anotherTab(first, first.url());
  await typeAtEnd(second, "\n# second");
  await showsText(first, `${DRAFT}\n# second`);
  await showsText(await anotherTab(first, await siteUrl()), `${DRAFT}\n# second`);
  await typeAtEnd(first, "\n# first");
  await showsText(second, `${DRAFT}\n# second\n# first`);
  assert.equal(await storedDrafts(first), 1);
});

test("a tab that missed another's edit writes a draft of its own", async (t) => {
  const first = await startDraft(t);
  await first.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  const second = await anotherTab(first, first.url());
  await typeAtEnd(second, "\n# second");
  await first.waitForFunction(() => Object.values(localStorage).join().includes("# second"));
  await typeAtEnd(first, "\n# first");
  await eventually(async () => assert.equal(await storedDrafts(first), 2));
  await Promise.all([first.reload(), second.reload()]);
  await showsText(first, `${DRAFT}\n# first`);
  await showsText(second, `${DRAFT}\n# second`);
});

test("a draft that is deleted in one tab is not brought back by another", async (t) => {
  const first = await startDraft(t);
  const second = await anotherTab(first, (await siteUrl()) + scenarioRoute("buffer other"));
  await fileMenu(second, "Drafts");
  await button(second, "Delete buffer a").click();
  await button(second, "Restore buffer a").waitFor();
  await button(first, "Last step").click({ force: true });
  await goToView(first, "Learn");
  await first.close({ runBeforeUnload: true });
  assert.equal(await storedDrafts(second), 0);
});

for (const [size, lines] of [
  ["a long draft", 2000],
  ["a draft too large for local storage", 60_000],
]) {
  test(`${size} is stored while typing never pauses, and Back loses no key`, async (t) => {
    const page = await startDraft(t);
    await pick(page, "long.d3ds", Buffer.from(`# start\n${`# ${"-".repeat(97)}\n`.repeat(lines)}`));
    await shows(page, ".cm-line", /^# start/);
    await editor(page).press("ControlOrMeta+Home");
    await page.keyboard.press("End");
    // With the clock held, a key comes every 100 ms however slow this machine is.
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    for (const key of "-steady-typing-") {
      await page.keyboard.press(key);
      await page.clock.runFor(100);
    }
    await page.waitForFunction(
      () => Object.values(localStorage).some((draft) => draft.includes("start-steady")),
      null,
      { polling: 50 },
    );
    await page.keyboard.type("end");
    await page.goBack();
    await page.clock.resume();
    await showsText(page, DRAFT);
    await page.waitForFunction(() => Object.values(localStorage).some((draft) => draft.includes("typing-end")));
    await page.reload();
    await page.goForward();
    await shows(page, ".cm-line", /^# start-steady-typing-end$/);
    assert.equal(String(await saved(page, "Save as .d3ds")).split("\n").length, lines + 2);
    assert.equal(await page.getByRole("alert").count(), 0);
  });
}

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
  await eventually(async () => assert.ok(!(await stored()).includes(DRAFT)));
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

test("files are opened and dropped, and the draft stays", async (t) => {
  const page = await startDraft(t);
  await pick(page, "clean.d3ds", Buffer.from(CLEAN));
  await showsText(page, CLEAN);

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

test("a file is saved as it was opened, also after a reload, and opening it again adds no draft", async (t) => {
  const page = await startDraft(t);
  const text = `# 影\n${CLEAN}\n`;
  const windows = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const files = {
    "windows.d3ds": Buffer.from(windows),
    "powershell frame.txt": Buffer.from(windows, "utf16le"),
    "mixed.d3ds": Buffer.from(text.replace("\n", "\r\n").replace("{\n", "{\r")),
  };
  for (const [name, bytes] of Object.entries(files)) {
    const before = page.url();
    await pick(page, name, bytes);
    await page.waitForURL((address) => address.href.split("&")[0] !== before.split("&")[0]);
    await pick(page, name, bytes);
    await page.reload();
    await showsText(page, text);
    const [download] = await Promise.all([page.waitForEvent("download"), fileMenu(page, "Save as .d3ds")]);
    assert.deepEqual([download.suggestedFilename(), await readFile(await download.path())], [name, bytes]);
  }
  assert.equal(await storedDrafts(page), 1 + Object.keys(files).length);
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

test("the saved picture is the one on screen", async (t) => {
  const page = await openScenario(t, example("deferred-frame"), 8);
  assert.doesNotMatch(String(await saved(page, "as SVG")), />mip 5</);
  await button(page, "Pass prepass").press("Enter");
  await page.keyboard.press("Tab");
  await tabTo(button(page, "Lane bloom"), "ArrowDown");
  await page.keyboard.press("Enter");
  assert.match(String(await saved(page, "as SVG")), />3 steps<.*>mip 5</s);

  const compression = await openScenario(t, example("compression-depth-stencil"), 6);
  await compression.getByRole("combobox", { name: "Plane" }).selectOption("Stencil");
  assert.match(String(await saved(compression, "as SVG")), /Would read garbage/);

  const gds = await openScenario(t, example("gds-queues"), 8);
  await button(gds, "Show me").click();
  await gds.getByRole("radio", { name: /Run B/ }).waitFor();
  assert.match(String(await saved(gds, "as SVG")), /reads 150/);
});
