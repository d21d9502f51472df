// The files that a scene may read. The engine does no I/O: it records what is missing, and the host supplies that and
// repeats the call. Paths use forward slashes.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/builtin_files.h"
#include "core/resource_id.h"

namespace fragscope {

struct File {
  uint32_t id = allocateResourceId();
  std::string bytes;
  // The host's error message if it could not read the file; otherwise empty.
  std::string failure;
  // Whether the failure is that the file does not exist.
  bool isNotFound = false;
};

// Selects the files in `directory` whose names end in `extension`, ignoring case.
struct ListingQuery {
  // Empty for the directory of a path that has no slash.
  std::string directory;
  // Includes the dot: ".shader".
  std::string extension;
  bool isRecursive = false;

  bool operator==(const ListingQuery&) const = default;
};

// What the host must supply before it repeats a call.
struct MissingFiles {
  std::set<std::string> paths;
  std::set<std::string> builtinPaths;
  std::vector<ListingQuery> listings;
};

// Each find function returns null, and records its argument as missing, if the host has not supplied the result. The
// caller should continue, so that one attempt finds all that is missing; its results and diagnostics are discarded.
class FileCache {
 public:
  // `builtinFiles` must outlive the cache.
  explicit FileCache(const BuiltinFiles& builtinFiles) : builtinFiles_(builtinFiles) {}

  // Stores the host's result for `path`. A file that equals the stored one keeps the stored one's id.
  void put(const std::string& path, File file);
  // Stores the host's result for `query`. `paths` is empty if the host cannot list the directory.
  void putListing(const ListingQuery& query, std::vector<std::string> paths);

  std::shared_ptr<const File> find(const std::string& path);
  // The result is valid until the next `putListing`.
  const std::vector<std::string>* findListing(const ListingQuery& query);
  // `path` must be a key of `builtinFiles()`.
  const std::string* findBuiltinText(const std::string& path);

  const BuiltinFiles& builtinFiles() const { return builtinFiles_; }

  bool hasMissingFiles() const;
  // Returns what was recorded as missing, and clears the record.
  MissingFiles takeMissingFiles();

 private:
  struct Listing {
    ListingQuery query;
    std::vector<std::string> paths;
  };

  const BuiltinFiles& builtinFiles_;
  std::map<std::string, std::shared_ptr<const File>> files_;
  std::vector<Listing> listings_;
  MissingFiles missing_;
};

// Resolves `relative` against the directory of `fromFile`, and normalizes backslashes, "." and "..".
std::string resolvePath(std::string_view fromFile, std::string_view relative);

}  // namespace fragscope
