// The protocol's enumerations that no lower layer names. Each table is indexed by its enum's values.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace fragscope::bindings {

inline constexpr auto kSeverityNames = std::to_array<std::string_view>({"warning", "error"});
inline constexpr auto kStateSourceNames =
    std::to_array<std::string_view>({"default", "shader", "material", "pipeline"});
inline constexpr auto kGridNames = std::to_array<std::string_view>({"none", "pixels", "units"});

// The numeric values of shaderlab::PropertyType, then Range, then the values of TextureDimension.
enum class PropertyKind : uint8_t { Float, Int, Color, Vector, Range, Texture2D, Cube, Texture3D, Texture2DArray };
inline constexpr auto kPropertyKindNames =
    std::to_array<std::string_view>({"float", "int", "color", "vector", "range", "2d", "cube", "3d", "2darray"});

enum class BackendChoice : uint8_t { Cpu, Gpu, Auto };
inline constexpr auto kBackendChoiceNames = std::to_array<std::string_view>({"cpu", "gpu", "auto"});

enum class RawBuffer : uint8_t { Color, Depth, Stencil };
inline constexpr auto kRawBufferNames = std::to_array<std::string_view>({"color", "depth", "stencil"});

// The values of inspect::Buffer, then Overdraw.
enum class ViewKind : uint8_t { Color, Alpha, Depth, Stencil, Overdraw };
inline constexpr auto kViewKindNames =
    std::to_array<std::string_view>({"color", "alpha", "depth", "stencil", "overdraw"});

}  // namespace fragscope::bindings
