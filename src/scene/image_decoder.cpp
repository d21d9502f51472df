// Decodes image files with stb_image.
#include <algorithm>
#include <climits>
#include <cstring>

#include "core/limits.h"
#include "core/text.h"
#include "scene/images.h"
#include "scene/messages.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_GIF
#define STBI_NO_PIC
#define STBI_NO_PNM
#define STBI_NO_THREAD_LOCALS
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition)
#include <stb_image.h>

namespace fragscope::scene {
namespace {

using namespace std::string_view_literals;

struct FileSignature {
  size_t offset;
  std::string_view bytes;
  std::string_view format;
};

constexpr FileSignature kUnsupportedFormats[] = {
    {0, "GIF8", "a GIF image"},         {8, "WEBP", "a WebP image"},     {0, "II*\0"sv, "a TIFF image"},
    {0, "MM\0*"sv, "a TIFF image"},     {0, "DDS ", "a DDS texture"},    {1, "KTX", "a KTX texture"},
    {0, "v/1\x01", "an OpenEXR image"}, {4, "ftypavi", "an AVIF image"}, {4, "ftyp", "a HEIF image or a video"},
    {0, "<svg", "an SVG drawing"},      {0, "<", "an HTML or XML page"}, {0, "%YAML", "a Unity asset"},
    {0, "%PDF", "a PDF document"}};

void reportDecodeFailure(std::string_view bytes, const std::string& path, const Location& referenceLocation,
                         Diagnostics& diagnostics) {
  for (const FileSignature& signature : kUnsupportedFormats) {
    if (bytes.size() > signature.offset && bytes.substr(signature.offset).starts_with(signature.bytes)) {
      diagnostics.report(kUnsupportedFormat, referenceLocation,
                         {path, signature.format, "PNG, JPEG, TGA, BMP, PSD or Radiance HDR"});
      return;
    }
  }
  const char* reason =
      bytes.empty()                   ? "the file is empty"
      : bytes.starts_with("8BPS")     ? "the PSD file is truncated, or is not RGB with 8 or 16 bits per channel"
      : bytes.starts_with("BM")       ? "the BMP file is truncated or compressed"
      : bytes.starts_with("\xFF\xD8") ? "the JPEG file is truncated, or is not 8-bit baseline or progressive"
                                      : stbi_failure_reason();
  diagnostics.report(kCorruptFile, referenceLocation,
                     {path, "an image", reason != nullptr ? reason : "the file is corrupt"});
}

}  // namespace

bool checkImageSize(glm::ivec3 size, PixelFormat format, const Location& referenceLocation, Diagnostics& diagnostics) {
  const std::string dimensions = formatMessage(
      size.z > 1 ? "{}x{}x{}" : "{}x{}", {std::to_string(size.x), std::to_string(size.y), std::to_string(size.z)});
  if (std::max({size.x, size.y, size.z}) > kMaxTextureSize) {
    diagnostics.report(kLimitExceeded, referenceLocation,
                       {"the texture size", dimensions, std::to_string(kMaxTextureSize) + " texels per axis"});
    return false;
  }
  const int megabytes = toMegabytes(int64_t{size.x} * size.y * size.z * getBytesPerPixel(format));
  if (megabytes <= kMaxTextureMegabytes) return true;
  diagnostics.report(kLimitExceeded, referenceLocation,
                     {"the size of a " + dimensions + " texture", std::to_string(megabytes) + " MB",
                      std::to_string(kMaxTextureMegabytes) + " MB"});
  return false;
}

std::optional<Image> decodeImage(std::string_view bytes, const std::string& path, const Location& referenceLocation,
                                 Diagnostics& diagnostics) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  glm::ivec3 size(1);
  if (stbi_info_from_memory(data, length, &size.x, &size.y, nullptr) == 0) {
    reportDecodeFailure(bytes, path, referenceLocation, diagnostics);
    return std::nullopt;
  }
  // A top-down BMP reports a negative height.
  if (size.y < 0) size.y = -std::max(size.y, -INT_MAX);
  const PixelFormat format = stbi_is_hdr_from_memory(data, length) != 0 ? PixelFormat::RgbaHalf : PixelFormat::Rgba8;
  if (!checkImageSize(size, format, referenceLocation, diagnostics)) return std::nullopt;

  stbi_set_flip_vertically_on_load(1);
  const std::unique_ptr<void, decltype(&stbi_image_free)> texels(
      format == PixelFormat::Rgba8
          ? static_cast<void*>(stbi_load_from_memory(data, length, &size.x, &size.y, nullptr, 4))
          : static_cast<void*>(stbi_loadf_from_memory(data, length, &size.x, &size.y, nullptr, 4)),
      stbi_image_free);
  if (!texels || size.x <= 0 || size.y <= 0) {
    reportDecodeFailure(bytes, path, referenceLocation, diagnostics);
    return std::nullopt;
  }
  if (format == PixelFormat::RgbaHalf) {
    const auto* nextTexel = static_cast<const glm::vec4*>(texels.get());
    return generateImage(format, size, [&](glm::ivec3) { return *nextTexel++; });
  }
  Image image{format, size.x, size.y};
  image.bytes.resize(size_t{4} * size.x * size.y);
  std::memcpy(image.bytes.data(), texels.get(), image.bytes.size());
  return image;
}

}  // namespace fragscope::scene
