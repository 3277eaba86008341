// Keystrokes against bare CodeMirror with the same text, and steps in a long scenario against a short one.

import { buildSync } from "esbuild";
import { medians } from "./measure.js";
import { keyToPaint, openEditor, paste } from "./page.js";
import { frame } from "./workloads.js";

const ROUNDS = 61;
const BARE = `import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { defaultKeymap, history } from "@codemirror/commands";
const size = EditorView.theme({ "&": { height: "660px", width: "580px" } });
new EditorView({ parent: document.body, extensions: [size, lineNumbers(), history(), keymap.of(defaultKeymap)] });`;

/** Breaks the last line and fixes it again, by turns, so that every keystroke changes the verdict. */
function keystrokes(page, selector) {
  let presses = 0;
  return () => keyToPaint(page, presses++ % 2 ? "Backspace" : ";", selector);
}

/** @param {{ browser: import("playwright-core").Browser, server: any }} setup */
export async function* typing({ browser, server }) {
  const script = buildSync({ stdin: { contents: BARE, resolveDir: "." }, bundle: true, minify: true, write: false });
  server.add("bare.js", script.outputFiles[0].text);
  const bare = server.add("bare.html", '<!doctype html><body><script src="bare.js"></script>');
  const open = async (url, lines) => {
    const page = await openEditor(browser, url);
    await paste(page, frame(lines).trimEnd());
    await page.locator(".cm-content").press("ControlOrMeta+End");
    return page;
  };

  for (const [lines, result, selector, target] of [
    [1000, "painted verdict", ".verdict", 1.5],
    [100_000, "paint", ".cm-content", 2],
  ]) {
    const pages = [await open(server.playground, lines), await open(bare, lines)];
    const [ours, peer] = await medians(ROUNDS, [keystrokes(pages[0], selector), keystrokes(pages[1], ".cm-content")]);
    yield {
      work: `Keystroke to ${result}, ${lines.toLocaleString("en")} lines, against bare CodeMirror`,
      ours,
      peer,
      target,
    };
    await Promise.all(pages.map((page) => page.close()));
  }

  const pages = [await open(server.playground, 100_000), await open(server.playground, 100)];
  // On the slider, Page Up and Page Down jump by a tenth of the scenario.
  for (const [work, keys] of [
    ["One step", ["ArrowRight", "ArrowRight", "ArrowLeft"]],
    ["A jump", ["PageUp", "PageUp", "PageUp", "PageDown", "End", "Home"]],
  ]) {
    for (const page of pages) await page.getByRole("slider", { name: "Step" }).press("Home");
    const stepper = (page) => {
      let presses = 0;
      return () => keyToPaint(page, keys[presses++ % keys.length], ".transport-position");
    };
    const [ours, peer] = await medians(ROUNDS, pages.map(stepper));
    yield { work: `${work} in 100,000 lines, against 100 lines`, ours, peer, target: 2 };
  }
  await Promise.all(pages.map((page) => page.close()));
}
