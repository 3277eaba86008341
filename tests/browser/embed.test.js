// The element's own interface: sources, attributes, properties and events.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CLEAN, element, FAULTY, openHost, property, ready, typeAtEnd } from "./support/embeds.js";
import { assertAccessible, assertFitsPhone, eventually, screenshot, siteUrl } from "./support/harness.js";

const XBOX = `target xbox-one
texture scene size=64x64 flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
buffer result
execute direct {
  clear_rtv scene color=blue
  draw rtv=scene rect=8,8,24,24 color=orange
  barrier scene RENDER_TARGET -> PIXEL_SHADER_RESOURCE
  write_gds 0 -> gds[0]
  dispatch gds[0]+=100
  read_gds gds[0] -> result op=READ_AT_EOS|COMPUTE
}`;

const indented = (text) => `\n${text.replace(/^/gm, "      ")}\n    `;
const becomes = (figure, name, value) => eventually(async () => assert.deepEqual(await property(figure, name), value));

function recordEvents(page) {
  return page.evaluate(() => {
    window.seen = [];
    for (const type of ["change", "step", "solved"]) document.addEventListener(type, () => window.seen.push(type));
  });
}

test("the scenario is the element's text, a pre, a script or a file", async (t) => {
  const body = `<barrier-lab>${indented(CLEAN)}</barrier-lab>
    <barrier-lab><pre>${indented(CLEAN)}</pre></barrier-lab>
    <barrier-lab><script type="text/d3ds">${indented(CLEAN)}</script></barrier-lab>
    <barrier-lab src="frame.d3ds"></barrier-lab>`;
  const { page } = await openHost(t, body, { files: { "frame.d3ds": `\uFEFF${CLEAN}` } });
  for (const position of [0, 1, 2, 3]) {
    const figure = await ready(page, position);
    assert.equal(await property(figure, "value"), CLEAN);
    assert.deepEqual(await property(figure, "diagnostics"), []);
  }
});

test("properties set the text and the step, and reset returns to the page's own", async (t) => {
  const { page } = await openHost(t, element(CLEAN, 'step="2"'));
  const figure = await ready(page);
  await recordEvents(page);
  const steps = await property(figure, "steps");
  assert.equal(await property(figure, "step"), 2);
  await figure.evaluate((target) => Object.assign(target, { step: 999 }));
  await becomes(figure, "step", steps);

  const found = await figure.evaluate((target, value) => Object.assign(target, { value }).diagnostics, FAULTY);
  assert.deepEqual(
    found.map(({ severity, line }) => [severity, line]),
    [["error", 7]],
  );
  assert.deepEqual(found, await page.evaluate((text) => BarrierLab.check(text), FAULTY));
  assert.equal(await property(await ready(page), "steps"), steps - 1);

  await figure.evaluate((target) => target.reset());
  assert.equal(await property(await ready(page), "value"), CLEAN);
  assert.equal(await property(figure, "step"), 2);
  assert.deepEqual(new Set(await page.evaluate(() => window.seen)), new Set(["step"]), "scripts cause no change event");
});

test("attributes are live", async (t) => {
  const { page } = await openHost(t, element(CLEAN, 'step="paint"'), { files: { "other.d3ds": FAULTY } });
  const figure = await ready(page);
  const set = (name, value) => figure.evaluate((target, pair) => target.setAttribute(...pair), [name, value]);
  const paint = await property(figure, "step");
  await set("step", "sample");
  await becomes(figure, "step", paint + 2);
  await set("editable", "");
  await typeAtEnd(page, " ", figure);
  await set("src", "other.d3ds");
  await becomes(figure, "value", FAULTY);
  await set("value", "COPY_DEST");
  await set("view", "compose");
  await becomes(figure, "value", "COPY_DEST");
  await set("value", "0x80");
  await eventually(async () => assert.match(await property(figure, "shareUrl"), /#\/compose.*(0x80|PIXEL)/));
});

test("an edit fires change, loads the editor only then, and opens in the playground", async (t) => {
  const { page, requests } = await openHost(t, element(CLEAN, 'editable step="1"'));
  const figure = await ready(page);
  await recordEvents(page);
  await figure.getByRole("button", { name: /^Next/ }).click();
  await becomes(figure, "step", 2);
  assert.ok(!requests.includes("barrier-lab-editor.js"));
  await typeAtEnd(page, "\n# mine", figure);
  await becomes(figure, "value", `${CLEAN}\n# mine`);
  assert.deepEqual([...new Set(await page.evaluate(() => window.seen))], ["step", "change"]);

  const opening = page.context().waitForEvent("page");
  await figure.getByRole("link", { name: "Open in playground" }).click();
  await (await opening).locator(".cm-content").getByText("# mine").waitFor();
  await figure.getByRole("button", { name: "Reset" }).press("Enter");
  await becomes(figure, "value", CLEAN);
  assert.ok(await (await ready(page)).evaluate((target) => target === document.activeElement), "the focus stays");
});

test("an element that a script fills before it is defined resets to that text", async (t) => {
  const { page } = await openHost(t, "<barrier-lab editable></barrier-lab>", { scripts: 0 });
  await page.locator("barrier-lab").evaluate((target, value) => Object.assign(target, { value, step: 1 }), CLEAN);
  await page.addScriptTag({ url: `${await siteUrl()}barrier-lab.js`, type: "module" });
  const figure = await ready(page);
  assert.equal(await property(figure, "step"), 1);
  await typeAtEnd(page, " # mine", figure);
  await figure.getByRole("button", { name: "Reset" }).click();
  await becomes(figure, "value", CLEAN);
});

test("solving an exercise fires solved once", async (t) => {
  const exercise = "exercise edit=barrier {\n  goal warnings=0\n}\n";
  const { page } = await openHost(t, element(exercise + FAULTY, "editable"));
  const figure = await ready(page);
  await recordEvents(page);
  await typeAtEnd(page, " ", figure);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(exercise + CLEAN);
  await page.waitForFunction(() => window.seen.includes("solved"));
  await page.keyboard.insertText(" ");
  await becomes(figure, "value", `${exercise}${CLEAN} `);
  assert.equal(await page.evaluate(() => window.seen.filter((type) => type === "solved").length), 1);
});

test("fenced blocks become elements with their options, however often upgrade runs", async (t) => {
  const body = `<pre><code class="language-d3ds step=2 editable onclick=x src=y hljs">${CLEAN}</code></pre>
    <pre data-meta='lanes="scene" assist=off'><code class="lang-d3ds">${CLEAN.replaceAll("\n", "<br>")}</code></pre>
    <pre><code class="language-rust">fn main() {}</code></pre>`;
  const { page } = await openHost(t, body);
  const figures = [await ready(page), await ready(page, 1)];
  await page.evaluate(() => BarrierLab.upgrade(document.body));
  assert.equal(await page.locator("barrier-lab").count(), 2);
  const names = (figure) => figure.evaluate((target) => target.getAttributeNames().sort());
  assert.deepEqual(await names(figures[0]), ["editable", "ready", "step"]);
  assert.deepEqual(await names(figures[1]), ["assist", "lanes", "ready"]);
  assert.equal(await property(figures[1], "value"), CLEAN);
});

test("all four views are accessible, and fit from 320 px up", async (t) => {
  const body = [
    element(FAULTY, "editable"),
    element(XBOX, 'view="compression" step="3"'),
    element(XBOX, 'view="gds"'),
    '<barrier-lab view="compose" value="COPY_DEST | COPY_SOURCE"></barrier-lab>',
  ];
  const files = { "host.css": "html { color-scheme: light dark } main { max-width: 760px; margin: auto }" };
  const { page } = await openHost(t, body.join(""), { files });
  for (const position of body.keys()) await ready(page, position);
  await assertAccessible(page);
  await screenshot(page, "embeds-light");
  await assertFitsPhone(page, 320);
  await page.setViewportSize({ width: 320, height: 640 });
  await page.emulateMedia({ colorScheme: "dark" });
  await screenshot(page, "embeds-dark");
});

test("the iframe form shows the figure in its address on a host that allows no script", async (t) => {
  const address = `${await siteUrl()}embed.html#?step=2&src=elsewhere&text=${encodeURIComponent(CLEAN)}`;
  const { page } = await openHost(t, `<iframe title="Figure" width="700" height="500" src="${address}"></iframe>`, {
    scripts: 0,
  });
  const figure = await ready(page.frameLocator("iframe"));
  assert.equal(await property(figure, "value"), CLEAN);
  assert.equal(await property(figure, "step"), 2);
});
