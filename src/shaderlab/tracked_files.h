// Reads files on behalf of one shader, and records them as its dependencies.
#pragma once

#include <map>

#include "core/files.h"

namespace fragscope::shaderlab {

class TrackedFiles {
 public:
  explicit TrackedFiles(FileCache& files) : files_(files) {}

  // As the functions of FileCache. Each returns null if the host has not supplied the result yet.
  std::shared_ptr<const File> find(const std::string& path);
  const std::vector<std::string>* findListing(const ListingQuery& query);
  const std::string* findBuiltinText(const std::string& path);
  const BuiltinFiles& builtinFiles() const { return files_.builtinFiles(); }

  // Returns whether any dependency has changed since it was read.
  bool isStale();
  // Returns how many lookups hit a file that the host had not supplied. A result must not be cached if this count
  // increased while it was computed.
  int getMissingFileCount() const { return missingFileCount_; }

 private:
  struct Listing {
    ListingQuery query;
    std::vector<std::string> paths;
  };

  FileCache& files_;
  // Maps paths to file ids. A nonexistent file has an id too.
  std::map<std::string, uint32_t> fileIds_;
  std::vector<Listing> listings_;
  int missingFileCount_ = 0;
};

}  // namespace fragscope::shaderlab
