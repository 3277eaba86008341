import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openHost, ready } from "./support/embeds.js";
import { assertInView, button, shows } from "./support/hands.js";
import { assertAccessible, assertFitsPhone, eventually, openSite, scenarioRoute } from "./support/harness.js";
import { shareLink } from "./support/workbench.js";

const LESSONS = [...readFileSync("static/lessons/index.md", "utf8").matchAll(/\]\((.+)\.md\)/g)].map(([, id]) => id);

const EXERCISE = `texture a flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
execute direct {
  draw ps=a
}
exercise edit=barrier {
  goal barriers<=1
}
`;

async function woken(figure) {
  await figure.scrollIntoViewIfNeeded();
  await eventually(async () => assert.equal(await figure.getAttribute("ready"), ""));
  return figure;
}

async function figureAt(page, index) {
  return woken(page.locator("barrier-lab").nth(index));
}

function exerciseOf(page) {
  return woken(page.locator(".lesson-exercise barrier-lab"));
}

/** Clicks into the line that holds `anchor`, and types at its end as a reader would. */
async function typeAfter(scope, anchor, text) {
  const edit = scope.getByRole("button", { name: "Edit", exact: true });
  if (await edit.count()) await edit.click();
  await scope.locator(".cm-line", { hasText: anchor }).first().click();
  const { keyboard } = scope.page();
  await keyboard.press("End");
  await keyboard.insertText(text);
}

const solved = (scope) => scope.locator(".coach .badge", { hasText: "Solved" });
const totalsOf = (page, name) => page.getByRole("row", { name }).getByRole("cell").allTextContents();

test("a PC lesson: predict, take a hint, solve, come back, reset", async (t) => {
  const page = await openSite(t, "#/learn");
  await page.getByRole("link", { name: "Start lesson 1" }).click();

  const prediction = await figureAt(page, 1);
  assert.equal(await prediction.locator(".problem").count(), 0, "the hidden step's fault gives nothing away");
  await prediction.getByRole("button", { name: "RENDER_TARGET", exact: true }).click();
  await prediction.getByText("You chose RENDER_TARGET. Correct answer: PIXEL_SHADER_RESOURCE.").waitFor();
  await prediction.locator(".problem").waitFor();
  await prediction.getByRole("button", { name: "Ask again" }).click();
  await prediction.getByRole("button", { name: "PIXEL_SHADER_RESOURCE", exact: true }).click();
  await prediction.getByText("Correct: PIXEL_SHADER_RESOURCE.").waitFor();

  let exercise = await exerciseOf(page);
  await exercise.getByText("Not met: No errors. You have 1.").waitFor();
  assert.equal(await exercise.locator(".coach").getByText("first written and then read").count(), 0);
  await exercise.getByRole("button", { name: "Hint" }).click();
  await exercise.locator(".coach").getByText("first written and then read").waitFor();
  await typeAfter(exercise, "draw rtv=mirror", "\nbarrier mirror RENDER_TARGET -> PIXEL_SHADER_RESOURCE");
  await solved(exercise).waitFor();
  await eventually(async () => assert.deepEqual(await totalsOf(page, /^barriers/i), ["1", "1"]));
  await page.getByRole("link", { name: "Solved: Why barriers exist" }).waitFor();

  await page.reload();
  exercise = await exerciseOf(page);
  await solved(exercise).waitFor();
  await exercise.getByRole("button", { name: "Reset" }).click();
  await eventually(async () => assert.deepEqual(await totalsOf(page, /^barriers/i), ["0", "1"]));
  await page.reload();
  await (await exerciseOf(page)).getByText("You have 1.").waitFor();

  await page.getByRole("link", { name: "All lessons" }).click();
  await page.getByText("1 of 19 solved").waitFor();
  await page.getByRole("button", { name: "Start over" }).click();
  await page.getByRole("button", { name: "Delete them" }).click();
  await page.getByText("0 of 19 solved").waitFor();
});

test("a compression lesson takes both the bit and the shader's help", async (t) => {
  const page = await openSite(t, "#/learn/fast-clear");
  const prediction = await figureAt(page, 1);
  await prediction.getByRole("button", { name: "55", exact: true }).click();
  await prediction.getByText("Correct: 55.").waitFor();

  const exercise = await exerciseOf(page);
  await exercise.getByText("Not met: No decompression passes. You have 1.").waitFor();
  await typeAfter(exercise, "barrier sparks", "|PRESERVE_INDIRECT_COLOR_CLEAR");
  await exercise.getByText("Not met: No errors.").waitFor();
  await typeAfter(exercise, "draw rtv=screen", " cmask=sparks");
  await solved(exercise).waitFor();
  await eventually(async () => assert.deepEqual(await totalsOf(page, "passes"), ["0", "0"]));
});

test("a GDS lesson keeps its answer hidden, and wants the wait in the right place", async (t) => {
  const page = await openSite(t, "#/learn/counter-consumers");
  const prediction = await figureAt(page, 0);
  assert.doesNotMatch(await prediction.locator(".figure-pane").textContent(), /0, ?100|timing.dependent/i);
  await prediction.getByRole("button", { name: "0 or 100" }).click();
  await prediction.getByText("Correct: 0 or 100.").waitFor();

  const exercise = await exerciseOf(page);
  await typeAfter(exercise, "read_gds", "\ninsert_fence counted");
  await typeAfter(exercise, "pass sky", "\nwait_fence counted");
  await exercise.getByText("Not met: No errors. You have 1.").waitFor();
  await typeAfter(exercise, "wait_fence", "\nflush_l2");
  await solved(exercise).waitFor();
});

test("deleting the work does not solve an exercise", async (t) => {
  const page = await openSite(t, "#/learn/why-barriers");
  const exercise = await exerciseOf(page);
  await exercise.evaluate((figure) => {
    figure.value = figure.value.replace("draw rtv=room ps=mirror", "");
  });
  await exercise.getByText("draw rtv=room ps=mirror is missing").waitFor();
  assert.equal(await solved(exercise).count(), 0);
});

test("an answer that fails is judged the same in the playground, through Share, and in another embed", async (t) => {
  const page = await openSite(t, "#/learn/why-barriers");
  const exercise = await exerciseOf(page);
  await button(exercise, "Edit").click();
  await exercise.locator(".cm-line", { hasText: "draw rtv=room" }).click();
  await page.keyboard.press("ControlOrMeta+Shift+K");
  const assertUnsolved = async (scope) => {
    await scope.getByText("draw rtv=room ps=mirror is missing").waitFor();
    assert.equal(await solved(scope).count(), 0);
  };
  await assertUnsolved(exercise);
  await exercise.getByRole("link", { name: "Open in playground" }).click();
  await page.locator(".playground").waitFor();
  await assertUnsolved(page);
  const link = await shareLink(page);
  await assertUnsolved(await openSite(t, new URL(link).hash));
  const host = await openHost(t, `<barrier-lab src="${link.replaceAll("&", "&amp;")}"></barrier-lab>`);
  await assertUnsolved(await ready(host.page));
});

test("every figure of every lesson starts, and fits a phone", async (t) => {
  const page = await openSite(t, "#/learn/no-such-lesson");
  await page.getByText("There is no lesson called").waitFor();
  await assertAccessible(page);
  await assertFitsPhone(page);
  for (const [index, id] of LESSONS.entries()) {
    await page.evaluate((id) => location.assign(`#/learn/${id}`), id);
    await page.getByText(`${index + 1} of 19`, { exact: true }).waitFor();
    await page.getByText("Model answer", { exact: true }).click();
    const figures = await page.locator("barrier-lab").all();
    const [lesson, count] = [
      readFileSync(`static/lessons/${id}.md`, "utf8"),
      (text) => text.split("```d3ds").length - 1,
    ];
    assert.equal(figures.length, count(lesson));
    for (const figure of figures) await woken(figure);
    await solved(figures[count(lesson.split("### Model answer")[0])]).waitFor();
    await assertFitsPhone(page);
    if (["why-barriers", "fast-clear", "counter-reads"].includes(id)) await assertAccessible(page);
  }
});

test("the illustration tells both stories", async (t) => {
  const page = await openSite(t, "#/learn/why-barriers");
  const picture = page.locator(".illustration");
  await picture.getByRole("slider", { name: "Time" }).press("End");
  await picture.getByRole("img", { name: /broken picture/ }).waitFor();
  await picture.getByRole("switch").click();
  await picture.getByRole("img", { name: /the whole picture/ }).waitFor();
});

test("a clicker steps through figures, reveals predictions and reaches the last slide", async (t) => {
  const page = await present(t, "uav-barriers");
  const stage = page.getByRole("dialog");
  const press = async (key, text) => {
    await page.keyboard.press(key);
    await stage.getByText(text).waitFor();
  };
  await stage.getByText("Step 0 of 3").waitFor();
  await assertAccessible(page);
  await press("PageDown", "Step 1 of 3");
  await press("ArrowRight", "Step 2 of 3");
  await press("PageUp", "Step 1 of 3");
  for (const text of [
    "Step 2 of 3",
    "Step 3 of 3",
    "Step 0 of 1",
    "Step 1 of 1",
    "Correct answer: UNORDERED_ACCESS.",
  ]) {
    await press("PageDown", text);
  }
  for (const landmark of ["The barrier does not have to be next to", "Summary"]) {
    await eventually(async () => {
      await page.keyboard.press("PageDown");
      assert.ok(await stage.getByText(landmark).isVisible());
    });
  }
  await page.keyboard.press("Escape");
  await stage.waitFor({ state: "detached" });
});

async function present(t, id, options) {
  const page = await openSite(t, `#/learn/${id}`, options);
  await button(page, "Teach").click();
  await page.getByRole("menuitem", { name: "Present" }).click();
  return page;
}

test("Space alone reaches the end of lesson 1, and Page Up takes back one thing at a time", async (t) => {
  const page = await present(t, "why-barriers");
  const stage = page.getByRole("dialog");
  const shown = async () => {
    await stage.locator("barrier-lab:not([ready])").waitFor({ state: "detached" });
    const parts = stage.locator(".row > [aria-live], .transport-position, figcaption p, details[open] summary");
    const scrolled = await stage.locator(".slide > *").evaluateAll((all) => all.some((column) => column.scrollTop > 0));
    // An answered prediction stays answered, and so do the steps that it uncovered.
    return [...(await parts.allTextContents()), scrolled].join().replace(/(Step \d+) of \d+/, "$1");
  };
  const seen = [await shown()];
  while (!/Slide (\d+) of \1/.test(seen.at(-1))) {
    await page.keyboard.press("Space");
    // Scrolling further down a column is not told apart.
    const isScrolled = seen.at(-1).endsWith("true");
    await eventually(async () => assert.ok(isScrolled || (await shown()) !== seen.at(-1)));
    if ((await shown()) !== seen.at(-1)) seen.push(await shown());
    assert.ok(seen.length < 100);
  }
  const unscrolled = seen.filter((state) => state.endsWith("false")).reverse();
  for (const state of unscrolled.slice(1)) {
    await page.keyboard.press("PageUp");
    await eventually(async () => assert.equal(await shown(), state));
  }
});

test("a slide opens on the step that its words are about", async (t) => {
  const page = await present(t, "fast-clear");
  await shows(page.getByRole("dialog"), ".transport-position", /^Step 1 of/);
});

test("a slide shows a GDS picture whole, beside the line that it asks about", async (t) => {
  const stage = (await present(t, "counter-reads", { viewport: { width: 1280, height: 720 } })).getByRole("dialog");
  await button(stage, "Just tell me").click();
  await assertInView(stage.locator(".gds-picture"));
  await assertInView(stage.locator(".listing-line", { hasText: "read_gds" }));
});

test("a downloaded lesson links back to this site", async (t) => {
  const page = await openSite(t, "#/learn/flags");
  await page.getByRole("button", { name: "Teach" }).click();
  const saving = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Download the lesson" }).click();
  const text = readFileSync(await (await saving).path(), "utf8");
  assert.ok(text.includes(`](${page.url().split("#")[0]}#/reference/rules/state-needs-flag)`));
});

test("an exercise in a link is judged against the link's text", async (t) => {
  const page = await openSite(t, scenarioRoute(EXERCISE));
  const main = page.getByRole("main");
  await typeAfter(main, "execute direct", "\nbarrier a RENDER_TARGET -> PIXEL_SHADER_RESOURCE");
  await solved(main).waitFor();
  await main.getByText("In total: 1 barrier and 1 barrier call.").waitFor();
  await assertAccessible(page);
  await main.getByRole("button", { name: "Reset" }).click();
  await main.getByText("Not met: No errors.").waitFor();
});

test("a teacher turns a scenario into an exercise, and presents it", async (t) => {
  const page = await openSite(t, scenarioRoute(EXERCISE.split("exercise")[0] + "#\n".repeat(80)));
  const choose = async (name) => {
    await page.getByRole("button", { name: "Teach" }).click();
    await page.getByRole("menuitem", { name }).click();
  };
  await choose("Make this an exercise");
  await page.getByText("Your exercise, as it will open").waitFor();
  await assertInView(page.locator(".cm-line", { hasText: "exercise edit=" }));
  await choose("Start the exercise from this text");
  await page.getByText("Goals", { exact: true }).waitFor();
  await choose("Present");
  await page.getByRole("dialog").getByText("Step 0 of 2").waitFor();
  await page.keyboard.press("PageDown");
  await page.getByRole("dialog").getByText("Step 1 of 2").waitFor();
});

test("the playground offers the course until it is dismissed", async (t) => {
  const page = await openSite(t);
  const offer = page.locator(".course-offer");
  assert.equal(await offer.getByRole("link").getAttribute("href"), "#/learn/why-barriers");
  await offer.getByRole("button", { name: "Dismiss" }).click();
  await offer.waitFor({ state: "detached" });
  await page.reload();
  await page.getByRole("button", { name: "Share" }).waitFor();
  assert.equal(await offer.count(), 0);
});
