// How embeds behave as guests: what they fetch, what they leave alone, and how they fail.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { CLEAN, element, FAULTY, openHost, property, ready, typeAtEnd } from "./support/embeds.js";
import { eventually, newPage, serve, takeErrors, temporaryFolder } from "./support/harness.js";
import { SITE_FOLDER } from "./support/site.js";

const frameStyle = (figure, name) =>
  figure.locator("[part=frame]").evaluate((frame, key) => getComputedStyle(frame)[key], name);

async function failed(page, position = 0) {
  const figure = page.locator("barrier-lab").nth(position);
  await figure.and(page.locator("[failed]")).waitFor();
  assert.equal(await figure.getAttribute("ready"), null);
  return figure.locator("[part=frame]").textContent();
}

test("a page without a figure fetches no wasm", async (t) => {
  const { page, requests } = await openHost(t, "<p>Only text.</p>");
  await page.waitForLoadState("networkidle");
  assert.deepEqual(
    requests.filter((name) => name.startsWith("barrier-lab")),
    ["barrier-lab.js"],
  );
});

test("twenty figures share one instance and start as they come into view, with the script loaded twice", async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      const { instantiate } = WebAssembly;
      window.instances = 0;
      WebAssembly.instantiate = (...values) => ++window.instances && instantiate(...values);
    });
  const { page, requests } = await openHost(t, element(CLEAN).repeat(20), { scripts: 2, prepare });
  await ready(page);
  const last = page.locator("barrier-lab").last();
  assert.equal(await last.getAttribute("ready"), null);
  assert.equal(await last.locator("[part=source]").textContent(), CLEAN);
  for (let position = 0; position < 20; position++) await ready(page, position);
  assert.equal(await page.evaluate(() => window.instances), 1);
  const fetched = requests.filter((name) => !["", "host.css", "favicon.ico", "barrier-lab.js"].includes(name));
  assert.deepEqual(fetched, ["barrier-lab.wasm"]);
});

test("a single-page site can add, move, refill and remove figures", async (t) => {
  const { page } = await openHost(t, "");
  await page.evaluate(async (text) => {
    await customElements.whenDefined("barrier-lab");
    const make = () => Object.assign(document.createElement("barrier-lab"), { textContent: text });
    for (let count = 0; count < 5; count++) document.body.appendChild(make()).remove();
    document.body.append(make());
  }, CLEAN);
  const figure = await ready(page);
  await figure.evaluate((target, value) => Object.assign(target, { value, step: 2 }), FAULTY);
  await ready(page);
  await figure.evaluate((target) => document.querySelector("main").append(target));
  assert.equal(await property(await ready(page), "value"), FAULTY);
  assert.equal(await property(figure, "step"), 2);
  await figure.evaluate((target) => Object.assign(target, { textContent: "buffer other" }));
  await eventually(async () => assert.equal(await property(figure, "value"), "buffer other"));
});

test("the host's styles stay out, but its theme and the documented hooks get in", async (t) => {
  const css = `* { font: italic 40px serif !important; letter-spacing: 5px; text-transform: uppercase }
    .dark { background: #111; color: oklch(0.9 0 0) }
    .branded barrier-lab { --bl-surface: rgb(1, 2, 3) } .branded barrier-lab::part(frame) { border-radius: 0 }`;
  const { page } = await openHost(t, element(CLEAN), { files: { "host.css": css }, colorScheme: "dark" });
  const figure = await ready(page);
  const expected = { fontSize: "13px", fontStyle: "normal", letterSpacing: "normal", textTransform: "none" };
  for (const [name, value] of Object.entries(expected)) assert.equal(await frameStyle(figure, name), value);
  assert.equal(await frameStyle(figure, "colorScheme"), "light", "the page is light, whatever the system prefers");
  await page.evaluate(() => document.querySelector("main").classList.add("dark", "branded"));
  await eventually(async () => assert.equal(await frameStyle(figure, "colorScheme"), "dark"));
  assert.equal(await frameStyle(figure, "backgroundColor"), "rgb(1, 2, 3)");
  assert.equal(await frameStyle(figure, "borderRadius"), "0px");
  await figure.evaluate((target) => target.setAttribute("theme", "light"));
  assert.equal(await frameStyle(figure, "colorScheme"), "light");
});

test("the host's keys, address, storage and styles are left alone", async (t) => {
  const { page } = await openHost(t, element(CLEAN, "editable"));
  const figure = await ready(page);
  const state = () =>
    page.evaluate(() => [
      location.href,
      history.length,
      localStorage.length + sessionStorage.length + document.cookie.length,
      document.styleSheets.length + document.adoptedStyleSheets.length,
      window.keys ?? 0,
    ]);
  await page.evaluate(() => {
    for (const type of ["keydown", "keyup", "keypress"])
      addEventListener(type, () => Object.assign(window, { keys: 1 }));
  });
  const before = await state();
  await figure.getByRole("button", { name: /^Previous/ }).press("ArrowLeft");
  await typeAtEnd(page, "\n#", figure);
  await page.keyboard.type(" s/?");
  await eventually(async () => assert.match(await property(figure, "value"), /# s\/\?$/));
  assert.deepEqual(await state(), before);
});

test("without its wasm, a figure shows its source and the cause", async (t) => {
  const prepare = async (page) => {
    await page.route(/barrier-lab\.wasm/, (route) => route.fulfill({ status: 404 }));
    await page.addInitScript(() => addEventListener("error", (event) => Object.assign(window, event.detail), true));
  };
  const { page } = await openHost(t, element(CLEAN), { prepare });
  const shown = await failed(page);
  assert.match(shown, /could not load.*barrier-lab\.wasm.*404/);
  assert.ok(shown.includes(CLEAN));
  assert.match(await page.evaluate(() => window.message), /404/);
  takeErrors(page);
});

test("a missing file, one with bad bytes and a damaged link each name their cause, and UTF-16 is read", async (t) => {
  const sources = ["gone.d3ds", "latin.d3ds", "#?v=1&z=eJw", "wide.d3ds"];
  const { page } = await openHost(t, sources.map((src) => `<barrier-lab src="${src}"></barrier-lab>`).join(""), {
    files: { "wide.d3ds": Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), "latin.d3ds": Buffer.from("# é", "latin1") },
  });
  assert.equal(await property(await ready(page, 3), "value"), CLEAN);
  assert.match(await failed(page, 0), /gone\.d3ds.*404/);
  assert.match(await failed(page, 1), /latin\.d3ds is not UTF-8/);
  assert.match(await failed(page, 2), /cut off or damaged/);
  takeErrors(page);
});

test("when the wasm traps in one figure, the others carry on with their edits", async (t) => {
  // No input is known to trap, so a call that the wasm makes for one figure is made to throw.
  const prepare = (page) =>
    page.addInitScript(() => {
      const { getAttribute } = Element.prototype;
      Element.prototype.getAttribute = function (name) {
        if (name === "lanes" && this.id === "doomed") throw new WebAssembly.RuntimeError("unreachable");
        return getAttribute.call(this, name);
      };
    });
  const { page } = await openHost(t, element(CLEAN, "editable"), { prepare });
  const survivor = await ready(page);
  await typeAtEnd(page, "\n# kept", survivor);
  await eventually(async () => assert.match(await property(survivor, "value"), /# kept$/));
  const more = element(FAULTY, 'id="doomed"') + element(CLEAN);
  await page.evaluate((html) => document.querySelector("main").insertAdjacentHTML("beforeend", html), more);
  await page.locator("#doomed").scrollIntoViewIfNeeded();

  const shown = await failed(page, 1);
  assert.match(shown, /stopped.*unreachable/);
  assert.ok(shown.includes(FAULTY));
  await ready(page, 2);
  await typeAtEnd(page, " too", await ready(page));
  await eventually(async () => assert.match(await property(survivor, "value"), /# kept too$/));
  assert.deepEqual(
    takeErrors(page).filter((error) => !error.includes("unreachable")),
    [],
  );
});

test("markup in names, comments and hints stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)></svg><b>";
  const exercise = `exercise edit=barrier {\n  hint "${markup}"\n}\n# ${markup}\n`;
  const { page } = await openHost(t, element(exercise + FAULTY.replaceAll(/scene|paint/g, `"${markup}"`), "editable"));
  const figure = await ready(page);
  assert.ok((await figure.locator("[part=frame]").textContent()).includes(markup));
  assert.equal(await figure.locator("img, b").count(), 0);
});

test("a figure says when it needs a web server, or CORS", async (t) => {
  const [folder, page] = [temporaryFolder(t), await newPage(t)];
  const file = join(folder, "index.html");
  for (const [site, address, cause] of [
    [`${pathToFileURL(resolve(SITE_FOLDER))}/`, pathToFileURL(file).href, /need a web server/],
    [await serve(t, SITE_FOLDER), await serve(t, folder), /CORS header/],
  ]) {
    writeFileSync(file, `<!doctype html><script src="${site}barrier-lab.js" async></script>${element(CLEAN)}`);
    await page.goto(address);
    await page.locator("barrier-lab[failed]").getByText(cause).waitFor();
  }
  takeErrors(page);
});
