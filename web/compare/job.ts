// The protocol between `fragscope compare` and its page. The page is opened at compare.html#TOKEN, and uses
//   GET  TOKEN/job           a Job
//   GET  TOKEN/file/PATH     a file's bytes; 404 if it does not exist, or 403 with the reason that it is unreadable
//   POST TOKEN/listing       a ListingQuery; the response is an array of paths
//   POST TOKEN/report        a Report
import type { Comparison, Diagnostic, FrameSelection } from "../engine/protocol.ts";

export interface Job {
  entry: string;
  settings: FrameSelection;
}

/** `comparison` is absent when the scene has errors. */
export type Report = { diagnostics: Diagnostic[]; comparison?: Comparison & { driver: string } } | { failure: string };
