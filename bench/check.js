// The whole `check` process against wgpu's tracker, on the same 400,000 copies.

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { medians, run } from "./measure.js";

const COPIES = "400000";
const GNU_TIME = "/usr/bin/time";

/** @param {{ peer: string, binary: string, scratch: string }} setup */
export async function* check({ peer, binary, scratch }) {
  const seed = String(Date.now());
  const [file, text] = [join(scratch, "copies.d3ds"), run(peer, ["scenario", COPIES, seed]).stdout];
  writeFileSync(file, text);
  if (!run(binary, ["check", file]).stdout.includes("no errors")) throw new Error("The copies do not check cleanly.");
  const wgpu = () => 1000 * Number(run(peer, ["time", COPIES, seed]).stdout);
  const ours = (format) => () => run(binary, ["check", "--format", format, file]).ms;
  const [asText, asJson, theirs] = await medians(15, [ours("text"), ours("json"), wgpu]);
  yield { work: "`check` on 400,000 copies, against wgpu", ours: asText, peer: theirs, target: 1 };
  yield { work: "The same with `--format json`", ours: asJson, peer: theirs, target: 1 };
  if (process.platform === "linux" && existsSync(GNU_TIME)) {
    const peak = Number(run(GNU_TIME, ["-f", "%M", binary, "check", file]).stderr) / 1024;
    yield {
      work: "Its peak memory, against the file's size",
      ours: peak,
      peer: text.length / 2 ** 20,
      unit: "MiB",
      target: 4,
    };
  }
}
