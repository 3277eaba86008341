/** Lines and columns count from 1, columns in Unicode scalars. The end is just past the last character. */
export interface Range {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/** One problem in a scenario, as `barrier-lab check --format json` prints it. */
export interface Diagnostic extends Range {
  rule: string;
  severity: "error" | "warning" | "advice";
  message: string;
  help: string | null;
  /** The lines that caused it. */
  related: number[];
  fixes: { title: string; automatic: boolean; edits: { range: Range; text: string }[] }[];
  /** The `D3D12_MESSAGE_ID` numbers under which the debug layer reports this fault. */
  d3d12_ids: number[];
  basis: "documented" | "observed" | "assumed";
  /** Where the rule comes from. */
  source: string | null;
  /** The title of that page. A page whose address we do not know has only this. */
  source_title: string | null;
  step: number | null;
}

export interface BarrierLabEventMap extends Omit<HTMLElementEventMap, "change" | "error"> {
  /** The user edited the text. Setting `value` does not fire it. */
  change: CustomEvent<{ value: string }>;
  step: CustomEvent<{ step: number }>;
  /** The user's edit or answer has solved the exercise. */
  solved: CustomEvent<{ value: string }>;
  /** The element could not load or stopped. Unlike the others, it does not bubble. */
  error: CustomEvent<{ message: string }>;
}

export interface BarrierLabMembers {
  /** The scenario, or with `view="compose"` the composed value. */
  value: string;
  /** The current step. It can also be set to the name of a pass. */
  get step(): number;
  set step(step: number | string);
  /** The number of steps; 0 until the wasm has loaded. */
  readonly steps: number;
  /** Empty until the wasm has loaded; `BarrierLab.check` waits for it. */
  readonly diagnostics: Diagnostic[];
  /** Opens what the element shows now in the full site. Empty until the element is ready. */
  readonly shareUrl: string;
  /** Returns to the page's own text and step. */
  reset(): void;
}

export type BarrierLabElement = BarrierLabMembers & {
  addEventListener<Name extends keyof BarrierLabEventMap>(
    type: Name,
    listener: (event: BarrierLabEventMap[Name]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
} & HTMLElement;

export interface BarrierLabApi {
  /** Turns the `d3ds` fenced blocks below `root` into elements. Safe to repeat. */
  upgrade(root?: ParentNode): void;
  check(text: string): Promise<Diagnostic[]>;
}

declare global {
  var BarrierLab: BarrierLabApi;
  interface HTMLElementTagNameMap {
    "barrier-lab": BarrierLabElement;
  }
}
