import type { Diagnostic } from "../../npm/barrier-lab.js";

/** What an element asks the Rust side to show: see src/web/embed/request.rs. */
export interface Request {
  /** The value that a new mount starts with. */
  value: string;
  /** The value that Reset returns to. */
  source: string;
  /** A number or the name of a pass. */
  step: string | null;
  /** Changes whenever `step` is to be applied again. */
  stepSerial: number;
  /** The `lang` that applies to the element. */
  language: string;
  /** Where the site keeps one of its own figures while the reader is elsewhere. */
  keptAs: string | undefined;
  /** Whether the element has yet to show anything. */
  isFirst: boolean;
  attribute(name: string): string | null;
  report(value: string, step: number, solved: boolean, shareUrl: string): void;
}

/** What the Rust side shows now. */
export interface Report {
  value: string;
  step: number;
  solved: boolean;
  shareUrl: string;
}

export interface Mounted {
  update(request: Request): void;
  destroy(): void;
}

/** What the Rust side exports. */
export interface Exports {
  /** Only in the site's binary. */
  mountSite(root: Element): void;
  mountEmbed(root: Element, request: Request): Mounted;
  check(text: string): Diagnostic[];
  countSteps(text: string): number;
  /** The scenario in the query of a link, and the exercise that it answers. Rejects with a message. */
  readLink(query: string): Promise<[text: string, starter?: string]>;
}
