// Errors and warnings about users' input. Each layer defines its diagnostics once, in its own messages.h.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace fragscope {

// Lines and columns are 1-based, and columns count code points. Line 0 refers to the entire file.
struct Location {
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
  bool operator==(const Location&) const = default;
};

enum class Severity : uint8_t { Warning, Error };

// `message` and `hint` are format strings for formatMessage, and share one argument list.
struct DiagnosticKind {
  Severity severity;
  std::string_view id;
  std::string_view message;
  std::string_view hint;
};

constexpr DiagnosticKind defineError(std::string_view id, std::string_view message, std::string_view hint) {
  return {Severity::Error, id, message, hint};
}
constexpr DiagnosticKind defineWarning(std::string_view id, std::string_view message, std::string_view hint) {
  return {Severity::Warning, id, message, hint};
}

struct Diagnostic {
  Severity severity = Severity::Error;
  std::string id;
  Location location;
  std::string message;
  std::string hint;
  bool operator==(const Diagnostic&) const = default;
};

// An ordered list without duplicates, capped at kMaxDiagnostics for each severity.
class Diagnostics {
 public:
  // Formats the message and hint of `kind` with `arguments`, and adds the result.
  void report(const DiagnosticKind& kind, const Location& location,
              std::initializer_list<std::string_view> arguments = {});
  // Appends `diagnostic`, unless it is a duplicate or its severity is full.
  void add(const Diagnostic& diagnostic);
  // Adds each diagnostic of `other`, in order.
  void append(const Diagnostics& other);

  bool hasErrors() const;
  // Whether further diagnostics of `severity` are dropped, so that a caller can skip computing an expensive one.
  bool isFull(Severity severity) const;
  const std::vector<Diagnostic>& list() const { return list_; }

 private:
  std::vector<Diagnostic> list_;
};

}  // namespace fragscope
