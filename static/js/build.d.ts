/** Written by xtask/bundle.js for each wasm binary. */
declare module "barrier-lab:build" {
  /** Changes whenever the wasm, the styles or the editor does. */
  export const version: string;
  export const css: string;
  export const notices: Record<string, string>;
  /** A fresh copy of wasm-bindgen's glue: call the result to start it, then use its members. */
  export function createGlue(
    host: object,
    webAssembly: object,
  ): ((options: { module_or_path: WebAssembly.Module }) => Promise<unknown>) & import("./wasm.js").Exports;
}
