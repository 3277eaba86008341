import { spawnSync } from "node:child_process";

/**
 * Runs the measurements in turn, so that a busy moment hits them all alike, and returns the median of each.
 * @param {number} rounds
 * @param {(() => number | Promise<number>)[]} measurements
 */
export async function medians(rounds, measurements) {
  const samples = measurements.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measurements.entries()) samples[index].push(await measure());
  }
  return samples.map((values) => values.sort((a, b) => a - b)[Math.floor(rounds / 2)]);
}

/**
 * Runs a program to its end. Exit status 1 only means that it found errors.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { maxBuffer: 2 ** 30 });
  const ms = performance.now() - start;
  if (status !== 0 && status !== 1) throw new Error(`${program} ${args.join(" ")} failed: ${stderr}`);
  return { ms, stdout, stderr };
}
