// Unity's named render queues.
#pragma once

#include <array>
#include <string_view>

#include "shaderlab/state.h"

namespace fragscope::shaderlab {

// Parallel arrays, in ascending order of value.
inline constexpr auto kQueueNames =
    std::to_array<std::string_view>({"Background", "Geometry", "AlphaTest", "Transparent", "Overlay"});
inline constexpr std::array kQueueValues{1000, kGeometryQueue, 2450, 3000, 4000};

}  // namespace fragscope::shaderlab
