// What src/web/editor/services.rs hands to the editor. Every offset is in UTF-16 units.

export type Mark = [from: number, to: number, className: string];
export type Option = { label: string; apply: string; detail: string; type: string };
export type Paragraph = { className: string; pieces: [className: string, text: string][]; fix?: number };

export interface Services {
  /** An entry of the catalogue, in the language of the scenario. */
  say(key: string): string;
  highlight(text: string): Mark[];
  changed(text: string, cursor: number, isTyping: boolean): void;
  /** Saves a text that is too long to check at every key. */
  keep(text: string): void;
  undo(isRedo: boolean): void;
  moved(offset: number): void;
  complete(text: string, offset: number): [from: number, to: number, Option[]] | undefined;
  hover(offset: number): [from: number, to: number, Paragraph[]] | undefined;
  applyFix(index: number): void;
}
