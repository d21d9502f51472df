// The code editor. CodeMirror is large, so load this module with a dynamic import.
import { autocompletion, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Diagnostic } from "../engine/protocol.ts";
import { createShaderCompletions, createShaderLanguage, type EditorKeywords } from "./shaderlab-language.ts";

export interface EditorOptions {
  /** Must already be attached to its document or shadow root. */
  parent: HTMLElement;
  text: string;
  /** The accessible name. */
  label: string;
  keywords: EditorKeywords;
  /** If omitted, the editor is read-only. */
  onChange?: (text: string) => void;
  /** Enables ShaderLab and HLSL autocompletion. Default: true. */
  enableCompletion?: boolean;
}

/** Marks transactions made by `setText`, which must not trigger `onChange`. */
const externalChange = Annotation.define<true>();

/** Colors are custom properties from widgets.css, so that they follow the page's theme. */
const theme = EditorView.theme({
  "&": { height: "100%", color: "var(--fs-text)", fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--fs-mono)", lineHeight: "1.6" },
  ".cm-content": { caretColor: "var(--fs-text)" },
  ".cm-gutters": { background: "var(--fs-surface)", color: "var(--fs-muted)", border: "none" },
  ".cm-activeLine": { background: "color-mix(in srgb, var(--fs-accent) 8%, transparent)" },
  ".cm-tooltip, .cm-panels": {
    background: "var(--fs-surface)",
    color: "var(--fs-text)",
    borderColor: "var(--fs-border)",
  },
  ".cm-diagnostic": { whiteSpace: "pre-wrap", maxWidth: "60ch" },
});

export class Editor {
  #view: EditorView;
  /** The text with its original line endings. CodeMirror normalizes them in its own copy. */
  #text: string;

  constructor({ parent, text, label, keywords, onChange, enableCompletion = true }: EditorOptions) {
    this.#text = text;
    const changeListener = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (!docChanged || transactions.some((transaction) => transaction.annotation(externalChange))) return;
      this.#text = state.doc.toString();
      onChange?.(this.#text);
    });
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        [lineNumbers(), lintGutter(), highlightActiveLine(), highlightSpecialChars(), bracketMatching(), theme],
        [createShaderLanguage(keywords), syntaxHighlighting(classHighlighter), indentUnit.of("    ")],
        [
          history(),
          closeBrackets(),
          enableCompletion ? autocompletion({ override: [createShaderCompletions(keywords)] }) : [],
        ],
        // Tab indents; Escape followed by Tab moves the focus out of the editor.
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap, indentWithTab]),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorState.readOnly.of(!onChange),
        EditorView.lineWrapping,
        changeListener,
      ],
    });
  }

  /** Sets the text. Replaces only the range that differs, which preserves the cursor and the scroll position. */
  setText(text: string): void {
    if (text === this.#text) return;
    this.#text = text;
    const [before, after] = [this.#view.state.doc.toString(), text.replace(/\r\n?/g, "\n")];
    const minLength = Math.min(before.length, after.length);
    let prefixLength = 0;
    while (prefixLength < minLength && before[prefixLength] === after[prefixLength]) prefixLength++;
    let suffixLength = 0;
    while (suffixLength < minLength - prefixLength && before.at(-1 - suffixLength) === after.at(-1 - suffixLength))
      suffixLength++;
    const changes = {
      from: prefixLength,
      to: before.length - suffixLength,
      insert: after.slice(prefixLength, after.length - suffixLength),
    };
    this.#view.dispatch({ changes, annotations: externalChange.of(true) });
  }

  /** Converts a 1-based line and column to a document offset, clamped to the document. */
  #getOffset(line: number, column: number): number {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    return Math.min(from + Math.max(column - 1, 0), to);
  }

  /** Marks `diagnostics` in the text. The caller must filter them to this editor's file. */
  setDiagnostics(diagnostics: Diagnostic[]): void {
    const { state } = this.#view;
    const marks = diagnostics.map(({ line, column, severity, message, hint }) => {
      const from = this.#getOffset(line, column);
      const to = state.wordAt(from)?.to ?? Math.min(from + 1, state.doc.lineAt(from).to);
      return { from, to, severity, message: hint ? `${message}\n${hint}` : message };
    });
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  /** Moves the cursor to a 1-based line and column, scrolls it into view and focuses the editor. */
  moveCursorTo(line: number, column = 1): void {
    const anchor = this.#getOffset(line, column);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }
}
