// The non-enumerable reference from a frame to the scene that rendered it.
import type { History } from "../engine/protocol.ts";

/** Uses the global symbol registry, because a test runner may load the package more than once. */
export const ORIGIN = Symbol.for("fragscope.origin");

export interface FrameOrigin {
  explain(x: number, y: number): Promise<History>;
  /** Resolves with whether no fragment of the scene's objects passed every test. */
  isBlank(): Promise<boolean>;
}
