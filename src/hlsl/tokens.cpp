#include "hlsl/tokens.h"

#include <bit>
#include <cassert>

#include "core/limits.h"
#include "ir/builder.h"

namespace fragscope::hlsl {

int getPrecedence(Symbol symbol) {
  switch (symbol) {
    case kLogicalOr: return 1;
    case kLogicalAnd: return 2;
    case '|': return 3;
    case '^': return 4;
    case '&': return 5;
    case kEqual:
    case kNotEqual: return 6;
    case '<':
    case '>':
    case kLessEqual:
    case kGreaterEqual: return 7;
    case kShiftLeft:
    case kShiftRight: return 8;
    case '+':
    case '-': return 9;
    case '*':
    case '/':
    case '%': return 10;
    default: return 0;
  }
}

TokenTables::TokenTables(Diagnostics& diagnostics) : diagnostics_(diagnostics) {
  std::string& characters = storage_.emplace_back(kLastCharacter + 1, '\0');
  for (Symbol code = 0; code <= kLastCharacter; ++code) {
    characters[code] = static_cast<char>(code);
    spellings_.emplace_back(&characters[code], code == kNoSymbol ? 0 : 1);
  }
#define FRAGSCOPE_HLSL_SPELLING(name, spelling) spelling,
  for (const char* spelling : {FRAGSCOPE_HLSL_SYMBOLS(FRAGSCOPE_HLSL_SPELLING)}) intern(spelling);
#undef FRAGSCOPE_HLSL_SPELLING
}

Symbol& TokenTables::findBucket(std::string_view spelling) {
  assert(std::has_single_bit(buckets_.size()) && spellings_.size() < buckets_.size() &&
         "linear probing needs a power-of-two table with an empty bucket");
  uint32_t hash = 2166136261U;  // FNV-1a
  for (const char c : spelling) hash = (hash ^ static_cast<uint8_t>(c)) * 16777619U;
  for (;; ++hash) {
    Symbol& bucket = buckets_[hash & (buckets_.size() - 1)];
    if (bucket == kNoSymbol || spellings_[bucket] == spelling) return bucket;
  }
}

Symbol TokenTables::intern(std::string_view spelling) {
  if (spelling.size() == 1 && static_cast<uint8_t>(spelling[0]) <= kLastCharacter) return spelling[0];
  Symbol& bucket = findBucket(spelling);
  if (bucket != kNoSymbol) return bucket;
  const auto symbol = bucket = static_cast<Symbol>(spellings_.size());
  spellings_.emplace_back(storage_.emplace_back(spelling));
  if (2 * spellings_.size() > buckets_.size()) {
    buckets_.assign(4 * buckets_.size(), kNoSymbol);
    for (Symbol other = kLastCharacter + 1; other <= symbol; ++other) findBucket(spellings_[other]) = other;
  }
  return symbol;
}

uint16_t TokenTables::addFile(const std::string& name, bool isLibrary) {
  static_assert(kMaxSourceFiles <= UINT16_MAX, "Token::file is 16 bits wide");
  size_t index = 0;
  while (index < files_.size() && (files_[index].name != name || files_[index].isLibrary != isLibrary)) ++index;
  if (index == kMaxSourceFiles) throw ir::LimitExceeded{"source files", kMaxSourceFiles};
  if (index == files_.size()) files_.push_back({name, isLibrary});
  return static_cast<uint16_t>(index);
}

void TokenTables::report(const DiagnosticKind& kind, const Token& token,
                         std::initializer_list<std::string_view> arguments) {
  diagnostics_.report(kind, getLocation(token), arguments);
  if (kind.severity == Severity::Error && ++errorCount_ == kMaxDiagnostics) throw FatalError{};
}

}  // namespace fragscope::hlsl
