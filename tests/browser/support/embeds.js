// Host pages with embeds, and scenarios to put in them.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { newPage, serve, siteUrl, temporaryFolder } from "./harness.js";

export const CLEAN = `texture scene flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
execute direct {
  pass paint {
    draw rtv=scene
  }
  barrier scene RENDER_TARGET -> PIXEL_SHADER_RESOURCE
  pass sample {
    draw ps=scene
  }
}`;

/** Its one error is on line 7. */
export const FAULTY = CLEAN.replace(/ {2}barrier.*\n/, "");

export function element(text, attributes = "") {
  return `<barrier-lab ${attributes}><pre>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre></barrier-lab>`;
}

/**
 * Opens a page on an origin of its own, whose policy allows nothing but itself and the site's origin.
 * `files` are served beside it, and `host.css` among them styles it. `prepare` gets the page before it loads.
 */
export async function openHost(t, body, { files = {}, scripts = 1, prepare, ...options } = {}) {
  const site = await siteUrl();
  const folder = temporaryFolder(t);
  const page = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>
    <meta name="viewport" content="width=device-width"><link rel="stylesheet" href="host.css">
    ${`<script src="${site}barrier-lab.js" async></script>`.repeat(scripts)}<body><main>${body}</main>`;
  for (const [name, content] of Object.entries({ "index.html": page, "host.css": "", "favicon.ico": "", ...files })) {
    writeFileSync(join(folder, name), content);
  }
  const allowed = `'self' ${new URL(site).origin}`;
  const policy = `default-src ${allowed}; script-src ${allowed} 'wasm-unsafe-eval'`;
  const url = await serve(t, folder, { headers: { "Content-Security-Policy": policy } });
  const tab = await newPage(t, options);
  const requests = [];
  tab.on("request", (request) => requests.push(new URL(request.url()).pathname.split("/").at(-1)));
  await prepare?.(tab);
  await tab.goto(url);
  return { page: tab, requests };
}

/** The element at a position on the page, brought into view and ready. */
export async function ready(page, position = 0) {
  const figure = page.locator("barrier-lab").nth(position);
  await figure.scrollIntoViewIfNeeded();
  await figure.and(page.locator("[ready]")).waitFor();
  return figure;
}

export function property(figure, name) {
  return figure.evaluate((target, key) => target[key], name);
}

/** Types at the end of the scenario in an editor. */
export async function typeAtEnd(page, text, within = page) {
  const [editor, edit] = [within.locator(".cm-content"), within.locator("button.figure-edit")];
  await editor.or(edit).waitFor();
  // An embed shows a listing until the reader asks for the editor.
  if (await edit.isVisible()) await edit.click();
  await editor.click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
}
