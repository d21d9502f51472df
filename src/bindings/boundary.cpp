// The engine's C interface. JavaScript writes a call's inputs, the first of which is JSON, and reads a JSON reply that
// holds the addresses of any byte buffers. web/engine/wasm.ts is the caller.
#include <emscripten.h>

#include <cassert>
#include <deque>
#include <map>

#include "bindings/call.h"

namespace fragscope::bindings {
namespace {

std::map<std::string_view, Handler>& getHandlerTable() {
  static std::map<std::string_view, Handler> table;
  return table;
}

struct BoundaryState {
  BuiltinFiles builtinFiles;
  std::map<int, Session> sessions;
  std::deque<std::string> inputs;
  // The reply and its attachments remain valid until the next call.
  std::string replyText;
  std::vector<Call::Attachment> attachments;
};

BoundaryState& getBoundaryState() {
  static BoundaryState state;
  return state;
}

std::string takeInput(const Json& index) {
  std::deque<std::string>& inputs = getBoundaryState().inputs;
  assert(index.get<size_t>() > 0 && index.get<size_t>() < inputs.size() && "input 0 is the message itself");
  return std::move(inputs.at(index.get<size_t>()));
}

void storeBuiltinBundles(const Json& bundles) {
  BuiltinFiles& builtinFiles = getBoundaryState().builtinFiles;
  for (const Json& bundle : bundles) {
    if (bundle.contains("index")) {
      for (const Json& entry : bundle.at("index")) {
        builtinFiles[entry.at("path").get<std::string>()].shaderName = entry.value("shaderName", "");
      }
    }
    for (const auto& [path, text] : bundle.at("texts").get_ref<const Json::object_t&>()) {
      builtinFiles[path].text = text.get<std::string>();
    }
  }
}

void storeFiles(Session& session, const Json& files) {
  for (const Json& file : files) {
    session.files.put(file.at("path").get<std::string>(),
                      file.contains("failure")
                          ? File{.failure = file.at("failure"), .isNotFound = file.at("isNotFound")}
                          : File{.bytes = takeInput(file.at("input"))});
  }
}

void storeListings(Session& session, const Json& listings) {
  for (const Json& listing : listings) {
    const Json& query = listing.at("query");
    std::vector<std::string> paths;
    for (const Json& path : listing.at("paths")) paths.push_back(path);
    session.files.putListing({query.at("directory"), query.at("extension"), query.at("isRecursive")}, std::move(paths));
  }
}

Json describeMissingFiles(const MissingFiles& missing) {
  Json description;
  description["paths"] = Json::array_t(missing.paths.begin(), missing.paths.end());
  description["builtinPaths"] = Json::array_t(missing.builtinPaths.begin(), missing.builtinPaths.end());
  Json& listings = description["listings"] = Json::array();
  for (const ListingQuery& query : missing.listings) {
    Json& entry = listings.emplace_back();
    entry["directory"] = query.directory;
    entry["extension"] = query.extension;
    entry["isRecursive"] = query.isRecursive;
  }
  return description;
}

void runHandler(Handler handler, Session& session, const Json& request, Json& reply) {
  Call call(session, request);
  getCpuBackend().options = {.isCanceled = isCanceled};
  reply["result"] = handler(call);
  call.throwIfFilesMissing();
  getBoundaryState().attachments = std::move(call.attachments);
  for (const Call::Attachment& attachment : getBoundaryState().attachments) {
    reply["attachments"].push_back(
        {attachment.arrayType, reinterpret_cast<uintptr_t>(attachment.bytes.data()), attachment.bytes.size()});
  }
}

Json handleRequest(Json message) {
  const int sessionId = message.at("session");
  const std::string name = message.at("name");
  BoundaryState& state = getBoundaryState();
  storeBuiltinBundles(message.at("bundles"));
  Session& session = state.sessions.try_emplace(sessionId, state.builtinFiles).first->second;
  assert(!session.files.hasMissingFiles() && "the previous call reported its missing files");
  storeFiles(session, message.at("files"));
  storeListings(session, message.at("listings"));
  Json& request = message.at("request");
  for (const auto& [key, index] : message.at("binaries").get_ref<const Json::object_t&>()) {
    const std::string bytes = takeInput(index);
    const auto* first = reinterpret_cast<const uint8_t*>(bytes.data());
    request[key] = Json::binary({first, first + bytes.size()});
  }
  Json reply;
  try {
    const auto handler = getHandlerTable().find(name);
    if (handler == getHandlerTable().end()) throw RequestError{"unknown request \"" + name + '"', true};
    runHandler(handler->second, session, request, reply);
  } catch (const MissingFilesError&) {
    assert(session.files.hasMissingFiles());
  } catch (const RequestError& error) {
    reply = {{"error", error.message}, {"needsFullEngine", error.needsFullEngine}};
  } catch (const Json::exception& error) {
    reply = {{"error", "malformed " + name + " request: " + error.what()}, {"needsFullEngine", false}};
  }
  // Any error of an attempt that lacked files is provisional.
  if (session.files.hasMissingFiles()) return {{"missing", describeMissingFiles(session.files.takeMissingFiles())}};
  if (session.isClosed) state.sessions.erase(sessionId);
  return reply;
}

Json handleClose(Call& call) {
  call.session.isClosed = true;
  return Json::object();
}

const HandlerRegistration kClose("close", handleClose);

}  // namespace

HandlerRegistration::HandlerRegistration(std::string_view name, Handler handler) noexcept {
  assert(!getHandlerTable().contains(name) && "request names are unique");
  getHandlerTable()[name] = handler;
}

std::vector<std::string_view> getRequestNames() {
  std::vector<std::string_view> names;
  for (const auto& [name, handler] : getHandlerTable()) names.push_back(name);
  return names;
}

// Allocates `length` bytes for the next input of `runCall`. Returns null when out of memory.
extern "C" EMSCRIPTEN_KEEPALIVE char* addInput(size_t length) {
  try {
    return getBoundaryState().inputs.emplace_back(length, '\0').data();
  } catch (const std::exception&) {
    return nullptr;
  }
}

// Executes the request in input 0 and returns its JSON reply. Returns null when out of memory, after which the host
// must discard the module instance.
extern "C" EMSCRIPTEN_KEEPALIVE const char* runCall() {
  BoundaryState& state = getBoundaryState();
  assert(!state.inputs.empty() && "the host adds the message before it runs the call");
  state.attachments.clear();
  try {
    // User-supplied text may be invalid UTF-8.
    state.replyText =
        handleRequest(Json::parse(state.inputs.front())).dump(-1, ' ', false, Json::error_handler_t::replace);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
  state.inputs.clear();
  return state.replyText.c_str();
}

}  // namespace fragscope::bindings
