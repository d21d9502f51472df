// The context of one request from JavaScript, and handler registration. web/engine/protocol.ts defines the requests.
#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bindings/session.h"
#include "core/diagnostics.h"
#include "inspect/buffer_views.h"
#include "raster/cpu_backend.h"

namespace fragscope::webgl {
class GpuBackend;
}

namespace fragscope::bindings {

using Json = nlohmann::json;

// Fails a request: the caller's promise rejects with `message`.
struct RequestError {
  std::string message;
  bool needsFullEngine = false;
};

// Aborts a request that looked up files which the host has not supplied. The host supplies them and retries.
struct MissingFilesError {};

class Call {
 public:
  Call(Session& session, const Json& request) : session(session), request(request) {}

  Session& session;
  const Json& request;
  // Diagnostics from planning and drawing. A handler whose result has a `diagnostics` field serializes them there.
  Diagnostics diagnostics;

  // Returns the frame for the request's size, time and camera, or the last planned frame if it specifies none of them.
  // Throws as `planFrame` does.
  const frame::Frame& getFrame();
  // Plans a new frame, defaulting the request's settings to the scene's. Throws RequestError if no scene is loaded or
  // the size is invalid, and MissingFilesError if files are missing.
  const frame::Frame& planFrame();
  // Returns the number of commands to execute: the request's `commands`, clamped to the frame's command count.
  size_t getCommandCount();
  // Returns the loaded scene. Throws RequestError if there is none.
  const scene::Scene& requireScene() const;
  // Throws MissingFilesError if the request has looked up a file that the host has not supplied.
  void throwIfFilesMissing() const;

  // Each returns a JSON placeholder that JavaScript replaces with a Uint8Array, a Float32Array or a DisplayImage.
  template <typename Element>
  Json attachBytes(std::vector<Element> values) {
    return attach(std::move(values), "Uint8Array");
  }
  Json attachFloats(std::vector<float> values) { return attach(std::move(values), "Float32Array"); }
  Json attachImage(inspect::RgbaImage image);

  // A byte buffer that is returned beside the JSON reply. `owner` keeps `bytes` alive.
  struct Attachment {
    const char* arrayType;
    std::span<const std::byte> bytes;
    std::shared_ptr<void> owner;
  };
  std::vector<Attachment> attachments;
  // Appends `attachment` to the reply and returns its JSON placeholder.
  Json attach(Attachment attachment);

 private:
  template <typename Element>
  Json attach(std::vector<Element> values, const char* arrayType) {
    const auto owner = std::make_shared<std::vector<Element>>(std::move(values));
    return attach({arrayType, std::as_bytes(std::span(*owner)), owner});
  }
};

// Executes a request. A string result must be JSON text, which the host parses.
using Handler = Json (*)(Call& call);

// Registers a handler: `const HandlerRegistration kExplain("explain", handleExplain);` at namespace scope.
// Files in src/bindings/ are linked into every engine variant; `figure` omits those in src/bindings/full/.
struct HandlerRegistration {
  HandlerRegistration(std::string_view name, Handler handler) noexcept;
};

// Returns the names of all registered handlers, sorted.
std::vector<std::string_view> getRequestNames();

// Returns the CPU back end, which all sessions share. Each request resets its options and sets `isCanceled`.
raster::CpuBackend& getCpuBackend();
// Returns the shared GPU back end, or null if WebGL2 is unavailable.
webgl::GpuBackend* findGpuBackend();
// Returns the shared GPU back end. Throws RequestError if WebGL2 is unavailable or the driver cannot draw `frame`.
webgl::GpuBackend& requireGpuBackend(const frame::Frame& frame);

// Returns the back end that the request's `backend` selects; the CPU by default. If the driver cannot draw
// `frame`, "auto" selects the CPU with a warning, and "gpu" throws as `requireGpuBackend` does.
frame::Backend& selectBackend(Call& call, const frame::Frame& frame);

// Returns whether the caller has canceled the current request.
bool isCanceled();

// Returns the index in `names` of the string `value`. Throws a RequestError that names `key` if there is none.
size_t parseEnumIndex(const Json& value, std::string_view key, std::span<const std::string_view> names);
// Returns the enumerator that the request's `key` names. `names` is indexed by `Enum`.
template <typename Enum>
Enum readEnum(const Call& call, const char* key, std::span<const std::string_view> names) {
  return static_cast<Enum>(parseEnumIndex(call.request.at(key), key, names));
}
// Returns the request's `key`. Throws RequestError unless it is less than `count`.
size_t readIndex(const Call& call, const char* key, size_t count);
// Throws a RequestError that names `subject` unless both dimensions are from 1 to kMaxRenderTargetSize.
void validateImageSize(std::string_view subject, int width, int height);

// Serializes `names` as an array of strings.
Json toJsonArray(std::span<const std::string_view> names);
// Each serializes its argument as the corresponding type in web/engine/protocol.ts.
Json toJson(const Location& location);
Json toJson(StateOrigin::Source source);
Json toJson(const Diagnostics& diagnostics);

}  // namespace fragscope::bindings
