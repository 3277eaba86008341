// Exits with advice when the browser tests could not run.

import { findChromium } from "./chromium.js";

try {
  findChromium();
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
