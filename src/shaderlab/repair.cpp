#include "shaderlab/repair.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <optional>

#include "core/text.h"
#include "core/unicode.h"
#include "shaderlab/lexer.h"
#include "shaderlab/messages.h"

namespace fragscope::shaderlab {
namespace {

// The repaired text, or nullopt if the rule does not apply.
using RepairResult = std::optional<std::string>;

std::string joinLines(std::span<const std::string_view> lines) {
  std::string text;
  for (const std::string_view line : lines) text.append(line) += '\n';
  if (!text.empty()) text.pop_back();
  return text;
}

// Returns the first token, skipping comments.
Token readFirstToken(std::string_view text) {
  Diagnostics ignored;
  return Lexer(text, {}, ignored).consume();
}

bool startsWithShaderKeyword(std::string_view text) { return equalsIgnoringCase(readFirstToken(text).text, "Shader"); }

// Applies `rewrite` outside comments and strings. It appends the replacement for a prefix of its input and returns the
// prefix's length in bytes, or 0 if nothing matches.
RepairResult rewriteCode(std::string_view text, size_t (*rewrite)(std::string_view, std::string&)) {
  std::string repaired;
  bool changed = false;
  while (!text.empty()) {
    size_t length = rewrite(text, repaired);
    changed |= length > 0;
    if (length == 0) {
      length = std::max<size_t>(measureCommentOrString(text), 1);
      repaired += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return changed ? RepairResult(repaired) : std::nullopt;
}

RepairResult decodeUtf16(std::string_view text) {
  if (text.size() < 4) return std::nullopt;
  const bool isLittleEndian = text.starts_with("\xFF\xFE") || (text[0] != 0 && text[1] == 0 && text[3] == 0);
  const bool isBigEndian = text.starts_with("\xFE\xFF") || (text[0] == 0 && text[1] != 0 && text[2] == 0);
  if (!isLittleEndian && !isBigEndian) return std::nullopt;
  const auto readCodeUnit = [&](size_t i) -> char32_t {
    return static_cast<unsigned char>(text[i + isLittleEndian]) << 8 |
           static_cast<unsigned char>(text[i + !isLittleEndian]);
  };
  std::string repaired;
  for (size_t i = 0; i + 1 < text.size(); i += 2) {
    char32_t value = readCodeUnit(i);
    // High surrogates are 0xD800-0xDBFF (>> 10 gives 0x36) and low ones 0xDC00-0xDFFF (0x37). Both give 0x1B for >> 11.
    if (value >> 10 == 0x36 && i + 3 < text.size() && readCodeUnit(i + 2) >> 10 == 0x37) {
      value = 0x10000 + ((value & 0x3FF) << 10 | (readCodeUnit(i += 2) & 0x3FF));
    }
    if (value != 0xFEFF) appendUtf8(repaired, value >> 11 == 0x1B ? kReplacementCharacter : value);
  }
  return repaired;
}

// Keeps the text between the Markdown fences or, if there is only one fence, the side that contains the shader.
RepairResult removeFences(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  std::vector<size_t> fences;
  for (size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = trim(lines[i].starts_with("\xEF\xBB\xBF") ? lines[i].substr(3) : lines[i]);
    if (line.starts_with("```") || line.starts_with("~~~")) fences.push_back(i);
  }
  if (fences.empty()) return std::nullopt;
  const std::span allLines(lines);
  // Fences inside a block comment are part of the source.
  if (const std::string before = joinLines(allLines.first(fences[0]));
      before.rfind("/*") + 1 > before.rfind("*/") + 1) {
    return std::nullopt;
  } else if (startsWithShaderKeyword(before)) {
    return before;
  }
  fences.push_back(lines.size());
  return joinLines(allLines.subspan(fences[0] + 1, fences[1] - fences[0] - 1));
}

// Returns the leading number of `line` (-1 if there is none), and the text after it and its separator.
std::pair<int, std::string_view> splitLineNumber(std::string_view line) {
  const size_t start = std::min(line.find_first_not_of(" \t"), line.size());
  int number = -1;
  const char* end = std::from_chars(line.data() + start, line.data() + line.size(), number).ptr;
  std::string_view rest = line.substr(end - line.data());
  if (rest.starts_with('.') || rest.starts_with(':') || rest.starts_with('|')) rest.remove_prefix(1);
  if (rest.starts_with(' ') || rest.starts_with('\t')) rest.remove_prefix(1);
  return {number, rest};
}

// Removes consecutive line numbers, whether they prefix the lines or are on separate lines.
RepairResult removeLineNumbers(std::string_view text) {
  std::vector<std::string_view> outputLines;
  int numberedLineCount = 0;
  int expectedNumber = 0;
  bool startsAtOne = false;
  for (const std::string_view line : split(text, '\n')) {
    const auto [number, rest] = splitLineNumber(line);
    if (number < 0 || (numberedLineCount > 0 && number != expectedNumber)) {
      outputLines.push_back(line);
      continue;
    }
    if (numberedLineCount++ == 0) startsAtOne = number == 1;
    expectedNumber = number + 1;
    if (!trim(rest).empty()) outputLines.push_back(rest);
  }
  // Rows of an array initializer can start with consecutive numbers too, but do not make up half of the file.
  const auto codeLineCount =
      std::ranges::count_if(outputLines, [](std::string_view line) { return !trim(line).empty(); });
  const bool isUnambiguous =
      2 * numberedLineCount >= codeLineCount || (startsAtOne && readFirstToken(text).kind == Token::Kind::Number);
  return numberedLineCount >= 3 && isUnambiguous ? RepairResult(joinLines(outputLines)) : std::nullopt;
}

size_t decodeEntity(std::string_view text, std::string& out) {
  static constexpr auto kNames = std::to_array<std::string_view>({"lt", "gt", "amp", "quot", "apos", "nbsp"});
  const size_t end = text[0] == '&' ? text.substr(0, 10).find(';') : std::string_view::npos;
  if (end == std::string_view::npos) return 0;
  const std::string_view name = text.substr(1, end - 1);
  uint32_t value = 0;
  if (const auto index = findNameIndex(name, kNames)) {
    value = "<>&\"' "[*index];
  } else if (name.starts_with('#')) {
    const bool isHexadecimal = name.starts_with("#x");
    std::from_chars(name.data() + 1 + isHexadecimal, name.data() + name.size(), value, isHexadecimal ? 16 : 10);
  }
  if (value == 0 || value > 0xFFFF) return 0;
  appendUtf8(out, value);
  return end + 1;
}

RepairResult decodeEntities(std::string_view text) { return rewriteCode(text, decodeEntity); }

RepairResult replaceConfusables(std::string_view text) {
  return rewriteCode(text, [](std::string_view rest, std::string& out) -> size_t {
    const CodePoint first = decodeUtf8(rest);
    const char ascii = toAsciiEquivalent(first.value);
    if (ascii == 0) return 0;
    out += ascii;
    if (ascii != '"') return first.byteCount;
    // Inside the string, replace only the closing quote.
    size_t length = first.byteCount;
    while (length < rest.size() && rest[length] != '\n') {
      const CodePoint next = decodeUtf8(rest.substr(length));
      if (next.value == '"' || toAsciiEquivalent(next.value) == '"') return out += '"', length + next.byteCount;
      out += rest.substr(length, next.byteCount);
      length += next.byteCount;
    }
    return length;
  });
}

RepairResult addEnclosingBlocks(std::string_view text) {
  const Token first = readFirstToken(text);
  const std::string keyword = toLower(first.text);
  const bool isProgram = first.kind == Token::Kind::Code && keyword.ends_with("program");
  int depth = 0;
  if (keyword == "properties" || keyword == "subshader" || keyword == "category") {
    depth = 1;
  } else if (keyword == "pass" || keyword == "grabpass" || keyword == "tags" ||
             (isProgram && text.contains("#pragma surface"))) {
    depth = 2;
  } else if (isProgram) {
    depth = 3;
  } else {
    return std::nullopt;
  }
  constexpr std::array<std::string_view, 3> kOpeners{"Shader \"Pasted\" {\n", "SubShader {\n", "Pass {\n"};
  std::string repaired;
  for (int i = 0; i < depth; ++i) repaired += kOpeners[i];
  repaired.append(text) += '\n';
  for (int i = 0; i < depth; ++i) repaired += "}\n";
  return repaired;
}

struct RepairRule {
  RepairResult (*apply)(std::string_view);
  std::string_view description;
  // Null if the lexers report the problem themselves, once per occurrence.
  const DiagnosticKind* kind;
};
constexpr auto kRepairRules = std::to_array<RepairRule>({
    {decodeUtf16, "Converted from UTF-16", &messages::kUtf16},
    {removeFences, "Removed Markdown fences", &messages::kMarkdownFence},
    {removeLineNumbers, "Removed a column of line numbers", &messages::kLineNumbers},
    {decodeEntities, "Replaced HTML entities", &messages::kHtmlEntity},
    {replaceConfusables, "Replaced curly quotes and full-width punctuation", nullptr},
    {addEnclosingBlocks, "Added the enclosing Shader blocks", &messages::kMissingShaderBlock},
});

// Returns the location of the first character at which `text` differs from `repaired`.
Location findFirstDifference(std::string_view text, std::string_view repaired, const std::string& path) {
  const std::string_view commonPrefix(text.begin(), std::ranges::mismatch(text, repaired).in1);
  const std::string_view line = commonPrefix.substr(commonPrefix.rfind('\n') + 1);
  return {path, static_cast<uint32_t>(std::ranges::count(commonPrefix, '\n') + 1),
          static_cast<uint32_t>(std::ranges::count_if(line, [](char c) { return (c & 0xC0) != 0x80; }) + 1)};
}

bool containsAny(std::string_view text, std::initializer_list<std::string_view> substrings) {
  return std::ranges::any_of(substrings, [&](std::string_view substring) { return text.contains(substring); });
}

// Returns the diagnostic for a recognized non-ShaderLab file type, or null if `text` is not one.
const DiagnosticKind* detectNonShaderFile(std::string_view text) {
  if (isLfsPointer(text)) return &messages::kLfsPointer;
  if (trim(text).starts_with('<') && containsAny(text, {"<html", "<HTML"})) return &messages::kWebPage;
  if (containsAny(text, {"m_SGVersion", "m_SerializableNodes"})) return &messages::kShaderGraph;
  if (text.contains("#pragma kernel")) return &messages::kComputeShader;
  if (containsAny(text, {"SubShader", "Subshader", "CGPROGRAM", "HLSLPROGRAM"})) return nullptr;
  if (containsAny(text, {"#version", "gl_Frag", "gl_Position", "mainImage", "vec2 ", "vec3 ", "vec4 "})) {
    return &messages::kGlsl;
  }
  return containsAny(text, {"float", "fixed", "half", "void "}) ? &messages::kBareHlsl : nullptr;
}

}  // namespace

RepairedSource repairSource(std::string_view text) {
  RepairedSource result{std::string(text)};
  for (const RepairRule& rule : kRepairRules) {
    if (RepairResult repaired = rule.apply(result.text)) {
      result.text = std::move(*repaired);
      result.changes.emplace_back(rule.description);
    }
  }
  return result;
}

std::string_view describeInvalidSource(std::string_view text) {
  if (decodeUtf16(text.substr(0, 4))) return "it is encoded as UTF-16; save it as UTF-8";
  return isLfsPointer(text) ? "it is a Git LFS pointer; run \"git lfs pull\"" : "";
}

bool reportMalformedSource(std::string_view text, const std::string& path, Diagnostics& diagnostics) {
  if (const DiagnosticKind* kind =
          startsWithShaderKeyword(text) || decodeUtf16(text) ? nullptr : detectNonShaderFile(text);
      kind && !addEnclosingBlocks(text)) {
    diagnostics.report(*kind, {path, 1, 1});
    return true;
  }
  for (const RepairRule& rule : kRepairRules) {
    if (const RepairResult repaired = rule.kind ? rule.apply(text) : std::nullopt) {
      diagnostics.report(*rule.kind, findFirstDifference(text, *repaired, path));
      return true;
    }
  }
  return false;
}

}  // namespace fragscope::shaderlab
