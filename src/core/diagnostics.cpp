#include "core/diagnostics.h"

#include <algorithm>

#include "core/limits.h"
#include "core/text.h"

namespace fragscope {

void Diagnostics::report(const DiagnosticKind& kind, const Location& location,
                         std::initializer_list<std::string_view> arguments) {
  if (isFull(kind.severity)) return;
  add({kind.severity, std::string(kind.id), location, formatMessage(kind.message, arguments),
       formatMessage(kind.hint, arguments)});
}

void Diagnostics::add(const Diagnostic& diagnostic) {
  if (!isFull(diagnostic.severity) && !std::ranges::contains(list_, diagnostic)) list_.push_back(diagnostic);
}

void Diagnostics::append(const Diagnostics& other) {
  for (const Diagnostic& diagnostic : other.list_) add(diagnostic);
}

bool Diagnostics::hasErrors() const { return std::ranges::contains(list_, Severity::Error, &Diagnostic::severity); }

bool Diagnostics::isFull(Severity severity) const {
  return std::ranges::count(list_, severity, &Diagnostic::severity) >= kMaxDiagnostics;
}

}  // namespace fragscope
