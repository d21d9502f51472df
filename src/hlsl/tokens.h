// Tokens, the string interner for their spellings, and the table of source files.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.h"

namespace fragscope::hlsl {

// An interned spelling. The symbol of a single ASCII character is its character code.
using Symbol = uint32_t;

// The order matters, because groups are tested as ranges: punctuators (longest first), reserved keywords, modifiers,
// contextual keywords, directive names.
// clang-format off
#define FRAGSCOPE_HLSL_SYMBOLS(X)                                                                                      \
  X(kShiftLeftAssign, "<<=") X(kShiftRightAssign, ">>=") X(kEllipsis, "...") X(kShiftLeft, "<<") X(kShiftRight, ">>")  \
  X(kLessEqual, "<=") X(kGreaterEqual, ">=") X(kEqual, "==") X(kNotEqual, "!=") X(kLogicalAnd, "&&")                   \
  X(kLogicalOr, "||") X(kIncrement, "++") X(kDecrement, "--") X(kAddAssign, "+=") X(kSubtractAssign, "-=")             \
  X(kMultiplyAssign, "*=") X(kDivideAssign, "/=") X(kRemainderAssign, "%=") X(kAndAssign, "&=") X(kOrAssign, "|=")     \
  X(kXorAssign, "^=") X(kScope, "::") X(kPaste, "##")                                                                  \
  X(kIf, "if") X(kElse, "else") X(kFor, "for") X(kWhile, "while") X(kDo, "do") X(kSwitch, "switch") X(kCase, "case")   \
  X(kDefault, "default") X(kBreak, "break") X(kContinue, "continue") X(kReturn, "return") X(kDiscard, "discard")       \
  X(kTrue, "true") X(kFalse, "false") X(kStruct, "struct") X(kClass, "class") X(kInterface, "interface")               \
  X(kCbuffer, "cbuffer") X(kTbuffer, "tbuffer") X(kNamespace, "namespace")                                             \
  X(kTypedef, "typedef") X(kStatic, "static") X(kConst, "const") X(kUniform, "uniform") X(kIn, "in") X(kOut, "out")    \
  X(kInout, "inout") X(kNointerpolation, "nointerpolation") X(kNoperspective, "noperspective") X(kInline, "inline")    \
  X(kExtern, "extern") X(kPrecise, "precise") X(kVolatile, "volatile") X(kShared, "shared")                            \
  X(kGroupshared, "groupshared") X(kRowMajor, "row_major") X(kColumnMajor, "column_major") X(kLinear, "linear")        \
  X(kCentroid, "centroid") X(kSample, "sample") X(kSnorm, "snorm") X(kUnorm, "unorm") X(kPoint, "point")               \
  X(kLine, "line") X(kTriangle, "triangle") X(kLineadj, "lineadj") X(kTriangleadj, "triangleadj")                      \
  X(kUnsigned, "unsigned") X(kVector, "vector") X(kMatrix, "matrix") X(kThis, "this") X(kRegister, "register")         \
  X(kPackoffset, "packoffset") X(kSamplerState, "sampler_state")                                                       \
  X(kIfdef, "ifdef") X(kIfndef, "ifndef") X(kElif, "elif") X(kEndif, "endif") X(kDefine, "define") X(kUndef, "undef")  \
  X(kInclude, "include") X(kIncludeWithPragmas, "include_with_pragmas") X(kPragma, "pragma") X(kError, "error")        \
  X(kWarning, "warning") X(kDefined, "defined") X(kVariadicArguments, "__VA_ARGS__") X(kCurrentLine, "__LINE__")
// clang-format on

enum : Symbol {
  kNoSymbol = 0,
  kLastCharacter = 127,
#define FRAGSCOPE_HLSL_ENUMERATOR(name, spelling) name,
  FRAGSCOPE_HLSL_SYMBOLS(FRAGSCOPE_HLSL_ENUMERATOR)
#undef FRAGSCOPE_HLSL_ENUMERATOR
};

// Stray is a character outside the language's character set. MacroEnd marks the end of a macro's replacement list.
enum class TokenKind : uint8_t { End, Identifier, Number, String, Punctuation, Stray, MacroEnd };

struct Token {
  Symbol symbol = kNoSymbol;
  TokenKind kind = TokenKind::End;
  bool startsLine : 1 = false;
  bool hasLeadingSpace : 1 = false;
  // Set on a macro name found within its own expansion, which is never expanded again.
  bool isExpansionDisabled : 1 = false;
  uint16_t file = 0;
  uint32_t line = 0;
  uint32_t column = 0;
};

// Returns the precedence of a binary operator, from 1 for || to 10 for *, or 0 for any other symbol.
int getPrecedence(Symbol symbol);

class TokenTables {
 public:
  explicit TokenTables(Diagnostics& diagnostics);

  // Returns the symbol of `spelling`, adding it on first use.
  Symbol intern(std::string_view spelling);
  std::string_view getSpelling(Symbol symbol) const { return spellings_[symbol]; }
  size_t getSymbolCount() const { return spellings_.size(); }

  // Returns the index of the file `name`, adding it on first use. Throws ir::LimitExceeded beyond kMaxSourceFiles.
  uint16_t addFile(const std::string& name, bool isLibrary);
  const std::string& getFileName(uint16_t file) const { return files_[file].name; }
  bool isLibrary(uint16_t file) const { return files_[file].isLibrary; }
  Location getLocation(const Token& token) const { return {getFileName(token.file), token.line, token.column}; }

  // Reports a diagnostic at `token`. Throws FatalError when the error count reaches kMaxDiagnostics.
  void report(const DiagnosticKind& kind, const Token& token, std::initializer_list<std::string_view> arguments = {});
  int errorCount() const { return errorCount_; }

 private:
  struct File {
    std::string name;
    bool isLibrary;
  };

  Symbol& findBucket(std::string_view spelling);

  Diagnostics& diagnostics_;
  int errorCount_ = 0;
  std::deque<std::string> storage_;
  std::vector<std::string_view> spellings_;
  // An open-addressing hash set of the symbols above kLastCharacter. Its size is a power of two.
  std::vector<Symbol> buckets_ = std::vector<Symbol>(8192);
  std::vector<File> files_;
};

// Aborts compilation after an unrecoverable error, or after kMaxDiagnostics errors, has been reported.
struct FatalError {};

}  // namespace fragscope::hlsl
