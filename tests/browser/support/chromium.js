// Finds the system's Chromium. Playwright's own download is not needed.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "microsoft-edge", "chrome.exe", "msedge.exe"];

/** @param {string[]} names */
export function onPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function findChromium() {
  const setting = process.env.BARRIER_LAB_CHROMIUM;
  if (setting && !existsSync(setting)) throw new Error(`BARRIER_LAB_CHROMIUM names ${setting}, which does not exist.`);
  // The installers for Windows and macOS leave PATH alone.
  const installed = [
    `${process.env.ProgramFiles}\\Google\\Chrome\\Application\\chrome.exe`,
    `${process.env["ProgramFiles(x86)"]}\\Microsoft\\Edge\\Application\\msedge.exe`,
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  ];
  const found = setting || onPath(NAMES) || installed.find(existsSync);
  if (found) return found;
  throw new Error(
    "The browser tests need Chromium, Chrome or Edge. Install one (winget install Google.Chrome, " +
      "or apt install chromium), or set BARRIER_LAB_CHROMIUM to its program file.",
  );
}

export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
}
