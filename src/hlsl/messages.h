// The diagnostics of the HLSL front end.
#pragma once

#include "core/diagnostics.h"

namespace fragscope::hlsl::messages {

inline constexpr auto kLimitExceeded =
    defineError("hlsl.limit", "too many {0}: at least {2} (maximum {1})", "simplify the shader");
inline constexpr auto kUnsupported = defineError("hlsl.unsupported", "{0} is not supported", "{1}");

// Lexing and preprocessing.
inline constexpr auto kHomoglyph =
    defineError("hlsl.look-alike", "'{0}' (U+{2}) is not the ASCII character '{1}'", "replace it with '{1}'");
inline constexpr auto kStrayCharacter =
    defineError("hlsl.stray-character", "stray {0} in program", "remove it, or put it in a comment");
inline constexpr auto kUnterminatedComment =
    defineError("hlsl.open-comment", "unterminated /* comment", "end it with */");
inline constexpr auto kInvalidNumber =
    defineError("hlsl.bad-number", "invalid numeric literal '{0}'", "valid forms include 2, 0.5, 1e-3 and 0xFF");
inline constexpr auto kUnknownDirective = defineError("hlsl.unknown-directive", "unknown directive #{0}", "{1}");
inline constexpr auto kMalformedDirective =
    defineError("hlsl.bad-directive", "malformed directive '#{0}'", "expected {1}");
inline constexpr auto kUnbalancedDirective = defineError("hlsl.unbalanced-directive", "#{0} has no matching #{1}",
                                                         "every #if needs one #endif, and at most one #else");
inline constexpr auto kMissingInclude =
    defineError("hlsl.missing-include", "cannot find the included file \"{0}\"",
                "put it in the directory of the including file, or correct its path");
inline constexpr auto kUnreadableInclude =
    defineError("hlsl.unreadable-include", "cannot read the included file \"{0}\": {1}", "");
inline constexpr auto kIncludeCycle =
    defineError("hlsl.include-cycle", "#include \"{0}\" exceeds the maximum include depth of {1}",
                "if the includes form a cycle, add an include guard or #pragma once");
inline constexpr auto kErrorDirective =
    defineError("hlsl.error-directive", "#error {0}", "check the #if conditions that enclose this directive");
inline constexpr auto kWarningDirective =
    defineWarning("hlsl.warning-directive", "#warning {0}", "check the #if conditions that enclose this directive");
inline constexpr auto kMacroArgumentCount = defineError(
    "hlsl.macro-arguments", "macro '{0}' expects {1} argument(s), got {2}", "check the commas and parentheses");
inline constexpr auto kUnterminatedMacroCall =
    defineError("hlsl.open-macro", "unterminated argument list of macro '{0}'", "add a ')'");

// Syntax.
inline constexpr auto kUnexpectedToken = defineError("hlsl.expected", "expected {0}, but found {1}", "{2}");

// Names and types.
inline constexpr auto kUndeclared = defineError("hlsl.undeclared", "'{0}' is not declared", "{1}");
inline constexpr auto kUnknownType = defineError("hlsl.unknown-type", "unknown type name '{0}'", "{1}");
inline constexpr auto kUnknownMember = defineError("hlsl.unknown-member", "{0} has no member '{1}'", "{2}");
inline constexpr auto kRedefinition = defineError(
    "hlsl.redefinition", "redefinition of '{0}', first defined on line {1}", "remove or rename one definition");
inline constexpr auto kRedeclaredUniform =
    defineWarning("hlsl.redeclared-uniform", "redeclaration of uniform '{0}', first declared on line {1}",
                  "remove one declaration; Unity may reject this");
inline constexpr auto kRedefinedBuiltin =
    defineWarning("hlsl.redefined-builtin", "redefinition of '{0}', which a built-in header defines",
                  "remove or rename it; Fragscope uses your definition in your code, but Unity reports an error");
inline constexpr auto kUniformInitializer =
    defineWarning("hlsl.uniform-initializer", "the initializer of uniform '{0}' is ignored",
                  "write 'static const' for a constant; a uniform is 0 unless a property or a global sets it");
inline constexpr auto kNotConstant = defineError("hlsl.not-constant", "{0} must be a compile-time constant",
                                                 "use a literal, a #define or a 'static const'");
inline constexpr auto kInvalidArraySize = defineError(
    "hlsl.bad-array-size", "the size of array '{0}' must be at least 1, got {1}", "specify a positive size");
inline constexpr auto kVoidValue =
    defineError("hlsl.void-value", "'{0}' cannot have type void", "void is valid only as a return type");

// Expressions and statements.
inline constexpr auto kInvalidConversion = defineError("hlsl.conversion", "cannot convert {0} to {1}", "{2}");
inline constexpr auto kInvalidOperands = defineError("hlsl.operands", "'{0}' cannot be applied to {1}", "{2}");
inline constexpr auto kComponentCount = defineError("hlsl.component-count", "{0} requires {1} component(s), got {2}",
                                                    "check the component count of each argument");
inline constexpr auto kSplatConstructor =
    defineWarning("hlsl.spread-constructor",
                  "{0} constructor has one scalar argument, which Cg allows and Unity rejects", "use a cast: ({0})x");
inline constexpr auto kNotAssignable =
    defineError("hlsl.not-assignable", "expression of type {0} is not a modifiable l-value",
                "assign to a non-const variable, with no repeated swizzle component");
inline constexpr auto kIndexOutOfRange =
    defineError("hlsl.index-range", "index {0} is out of range for {1} (maximum {2})", "indices start at 0");
inline constexpr auto kNoOverload = defineError("hlsl.no-overload", "no matching overload for '{0}({1})'", "{2}");
inline constexpr auto kUndefinedFunction = defineError("hlsl.no-body", "function '{0}' is declared but not defined",
                                                       "add a definition with the same parameter types");
inline constexpr auto kRecursion =
    defineError("hlsl.recursion", "recursive call of '{0}'; HLSL does not allow recursion", "use a loop instead");
inline constexpr auto kMissingReturn = defineError(
    "hlsl.missing-return", "function '{0}' must return a value of type {1}", "add a return statement with a value");
inline constexpr auto kInvalidContext =
    defineError("hlsl.misplaced", "'{0}' is valid only {1}", "remove it, or move it there");
inline constexpr auto kVertexDerivative = defineWarning(
    "hlsl.vertex-derivative", "'{0}' requires screen-space derivatives, which are unavailable in a vertex shader",
    "Unity rejects this; use tex2Dlod or SampleLevel. Here derivatives are 0 and mip level 0 is sampled");

// Entry points.
inline constexpr auto kMissingEntryPoint =
    defineError("hlsl.missing-entry", "the {0} entry point '{1}' is not defined", "{2}");
inline constexpr auto kMissingSemantic =
    defineError("hlsl.missing-semantic", "'{0}' requires a semantic", "add one after the name, such as ': {1}'");
inline constexpr auto kAssumedSemantic =
    defineWarning("hlsl.assumed-semantic", "'{0}' has no semantic, which Cg allows and Unity rejects",
                  "add one after the name, such as ': {1}'");
inline constexpr auto kInvalidOutputSemantic =
    defineError("hlsl.bad-semantic", "{0} is not a valid fragment shader output semantic",
                "use SV_Target, SV_Target0 to SV_Target{1}, or SV_Depth");
inline constexpr auto kDuplicateSemantic =
    defineError("hlsl.repeated-semantic", "duplicate output semantic {0}",
                "give each output a unique semantic, including those that macros declare");
inline constexpr auto kDuplicateVaryingSemantic = defineWarning(
    "hlsl.shared-semantic", "duplicate output semantic {0}, which Unity rejects", kDuplicateSemantic.hint);
inline constexpr auto kUnlinkedInput = defineWarning(
    "hlsl.unfed-input", "input '{1}' has no source for the semantic {0}; it reads 0", "check the semantic against {2}");
inline constexpr auto kMissingPosition =
    defineError("hlsl.missing-position", "the vertex shader '{0}' has no float4 position output",
                "give one float4 output the semantic SV_POSITION");

}  // namespace fragscope::hlsl::messages
