// The `getProtocolTables` request, with which a test compares the engine to web/engine/protocol.ts.
#include "bindings/call.h"
#include "bindings/enumerations.h"
#include "inspect/history.h"
#include "inspect/overlays.h"
#include "inspect/perturbations.h"

namespace fragscope::bindings {
namespace {

Json handleGetProtocolTables(Call& /*call*/) {
  Json result;
  result["requestNames"] = toJsonArray(getRequestNames());
  Json& enumerations = result["enumerations"];
  enumerations["SEVERITIES"] = toJsonArray(kSeverityNames);
  enumerations["RENDER_STATE_COMMANDS"] = toJsonArray(kRenderStateCommandNames);
  enumerations["STATE_SOURCES"] = toJsonArray(kStateSourceNames);
  enumerations["PROPERTY_TYPES"] = toJsonArray(kPropertyKindNames);
  enumerations["BACKEND_CHOICES"] = toJsonArray(kBackendChoiceNames);
  enumerations["BUFFER_NAMES"] = toJsonArray(kRawBufferNames);
  enumerations["COMPARED_BUFFER_NAMES"] = toJsonArray(inspect::kBufferNames);
  enumerations["VIEW_NAMES"] = toJsonArray(kViewKindNames);
  enumerations["CAUSE_NAMES"] = toJsonArray(inspect::kCauseNames);
  enumerations["OUTCOMES"] = toJsonArray(inspect::kOutcomeNames);
  enumerations["OVERLAY_NAMES"] = toJsonArray(inspect::kOverlayNames);
  enumerations["GRIDS"] = toJsonArray(kGridNames);
  return result;
}

const HandlerRegistration kGetProtocolTables("getProtocolTables", handleGetProtocolTables);

}  // namespace
}  // namespace fragscope::bindings
