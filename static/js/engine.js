// The one wasm instance that all elements of a page share, replaced when it traps.

import { instantiate } from "./runtime.js";

/** @typedef {import("./wasm.js").Exports} Exports */

export class Engine {
  /**
   * The running instance, if there is one.
   * @type {Exports | undefined}
   */
  wasm;
  /**
   * Whoever last handed the instance work, and so is blamed for a trap.
   * @type {object | undefined}
   */
  user;
  /** @type {Set<(reason: string, culprit: object | undefined) => void>} */
  trapListeners = new Set();
  #assets;
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #module;
  /** @type {Promise<Exports> | undefined} */
  #started;
  /** @type {Promise<unknown>} */
  #turns = Promise.resolve();

  /** @param {import("./assets.js").Assets} assets */
  constructor(assets) {
    this.#assets = assets;
  }

  /** Fetches and starts the wasm on the first call, and again after a failure. */
  start() {
    this.#started ??= this.#instantiate().catch((error) => {
      this.#module = this.#started = undefined;
      throw error;
    });
    return this.#started;
  }

  /**
   * Runs `work` in a task of its own. Yew renders right after it, so a trap is blamed on the right user,
   * and a page of many figures stays responsive while they start.
   * @param {object} user
   * @param {(wasm: Exports) => void} work Dropped if the instance has trapped by then.
   */
  takeTurn(user, work) {
    const turn = this.#turns.then(() => {
      this.user = user;
      if (this.wasm) work(this.wasm);
    });
    this.#turns = turn.catch(reportError).then(nextTask);
  }

  async #instantiate() {
    this.#module ??= this.#assets.compile();
    this.wasm = await instantiate(await this.#module, this.#assets, (reason) => {
      const culprit = this.user;
      this.wasm = this.#started = this.user = undefined;
      for (const listener of [...this.trapListeners]) listener(reason, culprit);
    });
    return this.wasm;
  }
}

/** Unlike a timer, a message is not delayed in a background tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}
