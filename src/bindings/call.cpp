// Code shared by the request handlers: frame planning and result serialization.
#include "bindings/call.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "bindings/enumerations.h"
#include "core/limits.h"
#include "core/text.h"

namespace fragscope::bindings {
namespace {

// Returns the request's size, time and camera as a cache key; empty if the request specifies none of them.
std::string serializeFrameSettings(const Json& request) {
  std::string text;
  for (const char* key : {"size", "time", "camera"}) {
    if (request.contains(key)) text += key + request.at(key).dump();
  }
  return text;
}

void readVector(const Json& object, const char* key, glm::vec3& vector) {
  for (int axis = 0; axis < 3 && object.contains(key); ++axis) vector[axis] = object.at(key).at(axis);
}

// `camera` keeps a field of view or clip planes that differ from those of `mainCamera`.
void applyCameraPose(scene::Camera& camera, const scene::Camera& mainCamera, const Json& pose) {
  readVector(pose, "position", camera.transform.position);
  readVector(pose, "rotation", camera.transform.rotation);
  if (pose.contains("rotation")) camera.transform.lookAt.reset();
  if (pose.contains("orthographicSize")) camera.orthographicSize = pose.at("orthographicSize").get<float>();
  if (camera.fov == mainCamera.fov) camera.fov = pose.value("fov", camera.fov);
  if (camera.nearPlane == mainCamera.nearPlane && camera.farPlane == mainCamera.farPlane) {
    camera.nearPlane = pose.value("near", camera.nearPlane);
    camera.farPlane = pose.value("far", camera.farPlane);
  }
  std::erase_if(camera.animation.tracks, [&](const scene::Track& track) { return pose.contains(track.name); });
}

// Returns a copy of `original` with `pose` applied to the main camera and to every camera with the same transform,
// such as a mirror's.
std::shared_ptr<const scene::Scene> copyWithCameraPose(const scene::Scene& original, const Json& pose) {
  auto copy = std::make_shared<scene::Scene>(original);
  const scene::Camera& mainCamera = original.camera;
  for (scene::Camera& camera : copy->cameras) {
    if (camera.parent == mainCamera.parent && camera.transform.position == mainCamera.transform.position &&
        camera.transform.rotation == mainCamera.transform.rotation) {
      applyCameraPose(camera, mainCamera, pose);
    }
  }
  applyCameraPose(copy->camera, mainCamera, pose);
  return copy;
}

}  // namespace

const scene::Scene& Call::requireScene() const {
  if (!session.scene) throw RequestError{"no scene has been loaded"};
  return *session.scene;
}

void Call::throwIfFilesMissing() const {
  if (session.files.hasMissingFiles()) throw MissingFilesError{};
}

const frame::Frame& Call::planFrame() {
  auto planned = std::make_shared<PlannedFrame>();
  planned->serializedSettings = serializeFrameSettings(request);
  planned->request = {requireScene().size.x, requireScene().size.y, request.value("time", requireScene().time)};
  if (request.contains("size")) {
    planned->request.width = request.at("size").at(0);
    planned->request.height = request.at("size").at(1);
  }
  planned->scene =
      request.contains("camera") ? copyWithCameraPose(requireScene(), request.at("camera")) : session.scene;
  planned->frame = session.planner.planFrame(*planned->scene, planned->request, planned->diagnostics);
  throwIfFilesMissing();
  if (planned->frame.surfaces.empty()) {
    assert(planned->diagnostics.hasErrors() && "the planner reports why it returned an empty frame");
    throw RequestError{planned->diagnostics.list().back().message};
  }
  diagnostics.append(planned->diagnostics);
  session.plannedFrame = std::move(planned);
  return session.plannedFrame->frame;
}

const frame::Frame& Call::getFrame() {
  const std::string settings = serializeFrameSettings(request);
  if (!session.plannedFrame || (!settings.empty() && settings != session.plannedFrame->serializedSettings))
    return planFrame();
  diagnostics.append(session.plannedFrame->diagnostics);
  return session.plannedFrame->frame;
}

size_t Call::getCommandCount() {
  const size_t totalCount = getFrame().commands.size();
  return std::min(request.value("commands", totalCount), totalCount);
}

Json Call::attach(Attachment attachment) {
  assert(attachment.owner && "the bytes outlive the handler");
  attachments.push_back(std::move(attachment));
  return {{"$attachment", attachments.size() - 1}};
}

Json Call::attachImage(inspect::RgbaImage image) {
  assert(std::ssize(image.pixels) == image.width * image.height && "the image has one Rgba for each pixel");
  return {{"width", image.width},
          {"height", image.height},
          {"pixels", attach(std::move(image.pixels), "Uint8ClampedArray")}};
}

size_t parseEnumIndex(const Json& value, std::string_view key, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, value.get_ref<const std::string&>());
  if (found != names.end()) return found - names.begin();
  throw RequestError{formatMessage("{} must be one of {}, got {}", {key, toJsonArray(names).dump(), value.dump()})};
}

size_t readIndex(const Call& call, const char* key, size_t count) {
  const Json& value = call.request.at(key);
  if (value.is_number_unsigned() && value.get<uint64_t>() < count) return value.get<size_t>();
  throw RequestError{
      formatMessage("{} must be an index less than {}, got {}", {key, std::to_string(count), value.dump()})};
}

void validateImageSize(std::string_view subject, int width, int height) {
  if (std::min(width, height) >= 1 && std::max(width, height) <= kMaxRenderTargetSize) return;
  throw RequestError{
      formatMessage("the width and height of {} must be from 1 to {} pixels, got {}x{}",
                    {subject, std::to_string(kMaxRenderTargetSize), std::to_string(width), std::to_string(height)})};
}

Json toJsonArray(std::span<const std::string_view> names) { return Json::array_t(names.begin(), names.end()); }

Json toJson(const Location& location) {
  return {{"file", location.file}, {"line", location.line}, {"column", location.column}};
}

Json toJson(StateOrigin::Source source) { return kStateSourceNames[std::to_underlying(source)]; }

Json toJson(const Diagnostics& diagnostics) {
  Json list = Json::array();
  for (const Diagnostic& diagnostic : diagnostics.list()) {
    Json& entry = list.emplace_back(toJson(diagnostic.location));
    entry["severity"] = kSeverityNames[std::to_underlying(diagnostic.severity)];
    entry["id"] = diagnostic.id;
    entry["message"] = diagnostic.message;
    entry["hint"] = diagnostic.hint;
  }
  return list;
}

}  // namespace fragscope::bindings
