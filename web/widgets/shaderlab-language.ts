// Highlighting and completion for ShaderLab and embedded HLSL. The tokenizer also handles GLSL and scene files.
import type { Completion, CompletionSource } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { type HeaderSymbols, type LanguageKeywords, RENDER_STATE_COMMANDS } from "../engine/protocol.ts";

export type EditorKeywords = LanguageKeywords & HeaderSymbols;

const BLOCK_KEYWORDS =
  "Shader Properties Category SubShader Pass Tags Name LOD Fallback UsePass GrabPass CGPROGRAM CGINCLUDE ENDCG HLSLPROGRAM HLSLINCLUDE ENDHLSL";
const STENCIL_KEYS = "Ref ReadMask WriteMask Comp Fail ZFail";
const HLSL_KEYWORDS =
  "if else for while do switch case default break continue return discard struct static const uniform in out inout inline true false null precision layout";
const TYPE_PATTERN =
  /^((float|half|fixed|u?int|bool)([1-4](x[1-4])?)?|[ibu]?vec[2-4]|mat[2-4]|void|sampler\w*|Texture\w+|Color|Vector|Range|Float|Int|Cube)$/;

/** Creates the CodeMirror language that highlights `keywords`. */
export function createShaderLanguage(keywords: EditorKeywords): StreamLanguage<{ inComment: boolean }> {
  const commands = new Set([...BLOCK_KEYWORDS.split(" "), ...STENCIL_KEYS.split(" "), ...RENDER_STATE_COMMANDS]);
  const values = new Set([
    "On",
    ...keywords.compare,
    ...keywords.cull,
    ...keywords.blendFactor,
    ...keywords.blendOp,
    ...keywords.stencilOp,
  ]);
  const hlslKeywords = new Set(HLSL_KEYWORDS.split(" "));
  const builtins = new Set([...keywords.intrinsics, ...keywords.symbols]);
  const classifyToken = (token: string) => {
    if (commands.has(token) || hlslKeywords.has(token)) return "keyword";
    if (values.has(token)) return "atom";
    if (TYPE_PATTERN.test(token)) return "typeName";
    return builtins.has(token) ? "macroName" : null;
  };
  return StreamLanguage.define<{ inComment: boolean }>({
    startState: () => ({ inComment: false }),
    token(stream, state) {
      if (state.inComment || stream.match("/*")) {
        state.inComment = !stream.match(/^.*?\*\//);
        if (state.inComment) stream.skipToEnd();
        return "comment";
      }
      if (stream.match(/^\/\/.*/)) return "comment";
      if (stream.match(/^"([^"\\]|\\.)*"?/)) return "string";
      if (stream.match(/^#\s*\w+/)) return "meta";
      if (stream.match("2D") || stream.match("3D")) return "typeName";
      if (stream.match(/^\.?\d[\w.]*/)) return "number";
      if (stream.match(/^\w+/)) return classifyToken(stream.current());
      stream.next();
      return null;
    },
    languageData: { commentTokens: { line: "//", block: { open: "/*", close: "*/" } } },
  });
}

/** Creates a source that completes state command arguments, HLSL built-ins in a program, and ShaderLab commands. */
export function createShaderCompletions(keywords: EditorKeywords): CompletionSource {
  const toCompletions = (labels: string[], type: string): Completion[] => labels.map((label) => ({ label, type }));
  const valuesByPrefix: [RegExp, string[]][] = [
    [/\b(ZTest|Comp\w*)\s+$/i, keywords.compare],
    [/\b(ZWrite|AlphaToMask)\s+$/i, ["On", "Off"]],
    [/\bCull\s+$/i, keywords.cull],
    [/\bBlendOp\s+$/i, keywords.blendOp],
    [/\bBlend\s[\w\s,]*$/i, ["Off", ...keywords.blendFactor]],
    [/\b(Pass|Z?Fail)(Front|Back)?\s+$/i, keywords.stencilOp],
    [/"Queue"\s*=\s*"$/i, Object.keys(keywords.queues)],
    [/#include\s*"$/, keywords.headers],
  ];
  const programCompletions = [
    ...toCompletions(keywords.intrinsics, "function"),
    ...toCompletions(keywords.symbols, "variable"),
    ...toCompletions(HLSL_KEYWORDS.split(" "), "keyword"),
  ];
  const shaderLabCompletions = toCompletions(
    [...BLOCK_KEYWORDS.split(" "), ...STENCIL_KEYS.split(" "), ...RENDER_STATE_COMMANDS],
    "keyword",
  );
  return (context) => {
    const from = context.matchBefore(/\w*/)?.from ?? context.pos;
    const linePrefix = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
    if (linePrefix.includes("//")) return null;
    const values = valuesByPrefix.find(([pattern]) => pattern.test(linePrefix))?.[1];
    if (from === context.pos && !context.explicit) return null;
    const lastMarker = context.state
      .sliceDoc(0, from)
      .match(/\b(Shader\s*"|END(CG|HLSL)|(CG|HLSL)(PROGRAM|INCLUDE))/g)
      ?.at(-1);
    const defaultCompletions = /^(END|Shader)/.test(lastMarker ?? "") ? shaderLabCompletions : programCompletions;
    return { from, options: values ? toCompletions(values, "enum") : defaultCompletions, validFor: /^\w*$/ };
  };
}
