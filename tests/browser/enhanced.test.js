import assert from "node:assert/strict";
import { test } from "node:test";
import { button, editor, openScenario, shows } from "./support/hands.js";
import { assertAccessible, assertFitsPhone, eventually } from "./support/harness.js";

const SCENE = "texture scene flags=ALLOW_RENDER_TARGET initial_layout=RENDER_TARGET\n";
const SAMPLE =
  "texture_barrier scene sync=RENDER_TARGET->PIXEL_SHADING access=RENDER_TARGET->SHADER_RESOURCE " +
  "layout=RENDER_TARGET->DIRECT_QUEUE_SHADER_RESOURCE";
const frame = (start, ...commands) => `${start}execute direct {\n${commands.map((line) => `  ${line}\n`).join("")}}\n`;
const LEGACY = frame(
  "texture scene flags=ALLOW_RENDER_TARGET state=RENDER_TARGET\n",
  "draw rtv=scene",
  "barrier scene RENDER_TARGET -> PIXEL_SHADER_RESOURCE",
  "draw ps=scene",
);

const textOf = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");
const hasText = (page, expected) => eventually(async () => assert.equal(await textOf(page), expected));
const offers = (page) => page.locator(".cm-completionLabel").allTextContents();

async function goToEndOf(page, words) {
  await page.locator(".cm-line", { hasText: words }).click();
  await page.keyboard.press("End");
}

/** Types some keys, waits until this is the first completion, and takes it with Tab. */
async function complete(page, keys, first) {
  await page.keyboard.type(keys);
  await eventually(async () => assert.equal((await offers(page))[0], first));
  // The editor ignores Tab on a list that has only just opened.
  await page.waitForTimeout(150);
  await page.keyboard.press("Tab");
  await page.locator(".cm-tooltip-autocomplete").waitFor({ state: "detached" });
}

test("an enhanced frame is typed key by key, with the real values first", async (t) => {
  const page = await openScenario(t, frame("texture scene flags=ALLOW_RENDER_TARGET\n", "draw rtv=scene"));
  await goToEndOf(page, "texture scene");
  await complete(page, " initial", "initial_layout=");
  await complete(page, "REN", "RENDER_TARGET");
  await goToEndOf(page, "draw rtv");
  await complete(page, "\ntexture_", "texture_barrier");
  await complete(page, " ", "scene");
  await complete(page, " sync=", "RENDER_TARGET");
  await complete(page, "->PIX", "PIXEL_SHADING");
  await complete(page, ",\naccess=", "RENDER_TARGET");
  await page.keyboard.type("->");
  await eventually(async () =>
    assert.deepEqual(await offers(page), ["COMMON", "SHADER_RESOURCE", "SHADING_RATE_SOURCE", "NO_ACCESS"]),
  );
  await complete(page, "SHADER", "SHADER_RESOURCE");
  await complete(page, " layout=", "RENDER_TARGET");
  await complete(page, "->DIRECT_QUEUE_S", "DIRECT_QUEUE_SHADER_RESOURCE");
  await page.keyboard.type("\ndraw ps=scene");
  assert.equal((await textOf(page)).replace(/,\s+/, " "), frame(SCENE, "draw rtv=scene", SAMPLE, "draw ps=scene"));
  await shows(page, ".verdict", /no errors/);
  await shows(page, ".state-table", /Layout after this step.*DIRECT_QUEUE_SHADER_RESOURCE.*set that layout/);
  await shows(page, ".timeline-legend", /read layout/);
  const key = await editor(page).getByText("ps", { exact: true }).boundingBox();
  await page.mouse.move(key.x + key.width + 25, key.y + key.height / 2);
  await shows(page, ".cm-tooltip-hover", /in the layout DIRECT_QUEUE_SHADER_RESOURCE\. The barrier on line 4/);
});

test("one Tab writes the whole barrier between two uses, and its card reads it back", async (t) => {
  const page = await openScenario(t, frame(SCENE, "draw rtv=scene", "draw ps=scene"));
  await goToEndOf(page, "draw rtv");
  await complete(page, "\ntexture_barrier scene ", SAMPLE.slice(SAMPLE.indexOf("sync")));
  await hasText(page, frame(SCENE, "draw rtv=scene", SAMPLE, "draw ps=scene"));
  await shows(page, ".story-headline", /changes the layout of scene from RENDER_TARGET/);
  await shows(page, ".barrier-card", /render target writes.*pixel shaders/);
  assert.doesNotMatch(await page.locator(".barrier-card").textContent(), /equivalent|\*/);
  await assertAccessible(page);
  await assertFitsPhone(page);
  await button(page, "Show as a table").click();
  await shows(page, ".timeline-table", /changes the layout of scene.*No layout changes/);
});

test("a hazard is fixed with the offered fix", async (t) => {
  const text = (sync) =>
    frame(
      "buffer data flags=ALLOW_UNORDERED_ACCESS\n",
      "dispatch uav=data",
      `buffer_barrier data sync=COMPUTE_SHADING->${sync} access=UNORDERED_ACCESS->SHADER_RESOURCE`,
      "draw vs=data",
    );
  const page = await openScenario(t, text("PIXEL_SHADING"));
  await shows(page, ".verdict", /1 error/);
  await page.locator(".problem.open .fix").first().click();
  await shows(page, ".verdict", /no errors/);
  assert.match(await textOf(page), /sync=COMPUTE_SHADING->.*VERTEX_SHADING/);
});

test("a legacy frame is converted by the button, and Ctrl+Z brings it back", async (t) => {
  const page = await openScenario(t, LEGACY);
  await button(page, "Convert to enhanced").click();
  await hasText(page, frame(SCENE, "draw rtv=scene", SAMPLE, "draw ps=scene"));
  await shows(page, ".builder-outcome", /no errors/);
  await shows(page, ".timeline-legend", /read layout/);
  await page.keyboard.press("ControlOrMeta+Z");
  await hasText(page, LEGACY);
  await shows(page, ".timeline-legend", /read state/);

  await button(page, "PC").click();
  await page.getByRole("menuitemradio", { name: /^Xbox One X/ }).click();
  await button(page, "Convert to enhanced").waitFor({ state: "detached" });
});

test("an enhanced barrier is added and changed by clicking alone", async (t) => {
  const page = await openScenario(t, frame(SCENE, "draw rtv=scene", "draw ps=scene"));
  const dialog = page.getByRole("dialog");
  const choose = (name, option) => dialog.getByRole("combobox", { name, exact: true }).selectOption(option);
  await editor(page).getByText("rtv").click();
  await button(page, "Add").click();
  const first = page.getByRole("menuitem", { name: /barrier$/ }).first();
  assert.equal(await first.textContent(), "texture_barrier");
  await first.click();
  await shows(dialog, "output", new RegExp(`^${SAMPLE}$`));
  await assertAccessible(page);
  await assertFitsPhone(page);
  await button(dialog, "Add").click();
  await hasText(page, frame(SCENE, "draw rtv=scene", SAMPLE, "draw ps=scene"));

  await page.locator(".state-table").getByRole("button", { name: "DIRECT_QUEUE_SHADER_RESOURCE" }).click();
  await choose("Access after 1", "COPY_SOURCE");
  await shows(dialog, "output", /sync=RENDER_TARGET->COPY .* layout=RENDER_TARGET->COPY_SOURCE$/);
  await shows(dialog, ".notice", /^Error on line 5/);
  await choose("Access after 2", "SHADER_RESOURCE");
  await choose("Sync after 1", "ALL");
  await button(dialog, "Save").click();
  await shows(page, ".state-table", /GENERIC_READ/);
  await shows(page, ".verdict", /no errors/);

  await button(page, "Add").click();
  await page.getByRole("menuitem", { name: "texture", exact: true }).click();
  await choose("initial_layout", "COPY_DEST");
  await button(dialog, "Add").click();
  await shows(page, ".cm-content", /texture image initial_layout=COPY_DEST/);
});

test("a long barrier wraps between its names, and to the right of its first word", async (t) => {
  const layouts = "layout=COMPUTE_QUEUE_UNORDERED_ACCESS->COMPUTE_QUEUE_SHADER_RESOURCE";
  const barrier = `        texture_barrier t sync=COMPUTE_SHADING access=UNORDERED_ACCESS->SHADER_RESOURCE ${layouts}`;
  const page = await openScenario(t, `resource t\nexecute compute {\n${barrier}\n}\n`);
  const boxes = (words) =>
    editor(page)
      .getByText(words, { exact: true })
      .evaluate((word) => [...word.getClientRects()].map((box) => box.toJSON()));
  const [[first], last] = [await boxes("texture_barrier"), await boxes("COMPUTE_QUEUE_SHADER_RESOURCE")];
  assert.equal(last.length, 1);
  assert.ok(last[0].top > first.top && last[0].left > first.left, JSON.stringify([first, last]));
});
