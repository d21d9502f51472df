#include "shaderlab/tracked_files.h"

#include <algorithm>

namespace fragscope::shaderlab {

std::shared_ptr<const File> TrackedFiles::find(const std::string& path) {
  std::shared_ptr<const File> file = files_.find(path);
  if (file) fileIds_.emplace(path, file->id);
  missingFileCount_ += int{!file};
  return file;
}

const std::vector<std::string>* TrackedFiles::findListing(const ListingQuery& query) {
  const std::vector<std::string>* paths = files_.findListing(query);
  if (paths != nullptr && !std::ranges::contains(listings_, query, &Listing::query))
    listings_.push_back({query, *paths});
  missingFileCount_ += int{paths == nullptr};
  return paths;
}

const std::string* TrackedFiles::findBuiltinText(const std::string& path) {
  const std::string* text = files_.findBuiltinText(path);
  missingFileCount_ += int{text == nullptr};
  return text;
}

bool TrackedFiles::isStale() {
  // No early exit: looking up every file lets the host supply all the missing ones in one round trip.
  bool stale = false;
  for (const auto& [path, id] : fileIds_) {
    const std::shared_ptr<const File> file = files_.find(path);
    stale |= file && file->id != id;
  }
  for (const Listing& listing : listings_) {
    const std::vector<std::string>* paths = files_.findListing(listing.query);
    stale |= paths != nullptr && *paths != listing.paths;
  }
  return stale;
}

}  // namespace fragscope::shaderlab
