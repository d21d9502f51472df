// The events that <frag-scope> dispatches.
import type { BackendName, Diagnostic, History } from "../engine/protocol.ts";

/** The event types by name. None of them bubbles. */
export interface FragScopeEventMap {
  /** A frame was displayed. */
  render: CustomEvent<{ backend: BackendName; milliseconds: number; time: number }>;
  /** The user changed a control. */
  setting: CustomEvent<{ address: string; value: unknown }>;
  /** A pixel history was displayed. */
  explain: CustomEvent<History>;
  /** The source failed to load or render, or has errors. */
  problem: CustomEvent<{ message: string; diagnostics: Diagnostic[] }>;
}
