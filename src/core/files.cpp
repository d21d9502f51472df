#include "core/files.h"

#include <algorithm>
#include <cassert>
#include <ranges>
#include <utility>

namespace fragscope {

void FileCache::put(const std::string& path, File file) {
  assert((!file.isNotFound || !file.failure.empty()) && "a file that is not found has an error message");
  std::shared_ptr<const File>& cached = files_[path];
  // Equal contents keep their id, so that cache entries derived from them stay valid.
  if (!cached || cached->bytes != file.bytes || cached->failure != file.failure ||
      cached->isNotFound != file.isNotFound) {
    cached = std::make_shared<const File>(std::move(file));
  }
}

void FileCache::putListing(const ListingQuery& query, std::vector<std::string> paths) {
  auto found = std::ranges::find(listings_, query, &Listing::query);
  (found == listings_.end() ? listings_.emplace_back(query) : *found).paths = std::move(paths);
}

std::shared_ptr<const File> FileCache::find(const std::string& path) {
  if (const auto found = files_.find(path); found != files_.end()) return found->second;
  missing_.paths.insert(path);
  return nullptr;
}

const std::vector<std::string>* FileCache::findListing(const ListingQuery& query) {
  if (const auto found = std::ranges::find(listings_, query, &Listing::query); found != listings_.end()) {
    return &found->paths;
  }
  if (!std::ranges::contains(missing_.listings, query)) missing_.listings.push_back(query);
  return nullptr;
}

const std::string* FileCache::findBuiltinText(const std::string& path) {
  const auto found = builtinFiles_.find(path);
  assert(found != builtinFiles_.end() && "the path is in the index");
  if (found->second.text) return &*found->second.text;
  missing_.builtinPaths.insert(path);
  return nullptr;
}

bool FileCache::hasMissingFiles() const {
  return !missing_.paths.empty() || !missing_.builtinPaths.empty() || !missing_.listings.empty();
}

MissingFiles FileCache::takeMissingFiles() { return std::exchange(missing_, {}); }

std::string resolvePath(std::string_view fromFile, std::string_view relative) {
  std::string path(relative);
  std::ranges::replace(path, '\\', '/');
  if (path.contains("://")) return path;
  if (!path.starts_with('/')) path.insert(0, fromFile.substr(0, fromFile.rfind('/') + 1));

  // The root is "scheme://host/", "/" or empty; ".." cannot go above the first two.
  const size_t scheme = path.find("://");
  const size_t rootSize = scheme != std::string::npos ? path.find('/', scheme + 3) + 1 : size_t{path.starts_with('/')};
  std::vector<std::string_view> components;
  for (const auto segment : std::views::split(std::string_view(path).substr(rootSize), '/')) {
    const std::string_view component(segment);
    if (component == ".." && !components.empty() && components.back() != "..") {
      components.pop_back();
    } else if (!component.empty() && component != "." && (component != ".." || rootSize == 0)) {
      components.push_back(component);
    }
  }
  std::string resolved = path.substr(0, rootSize);
  for (const std::string_view component : components) {
    if (resolved.size() > rootSize) resolved += '/';
    resolved += component;
  }
  return resolved;
}

}  // namespace fragscope
