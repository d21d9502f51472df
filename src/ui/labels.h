// The inspector's labels, in English and Simplified Chinese.
#pragma once

#include <array>

#include "core/localized_string.h"

namespace fragscope::ui::label {

inline constexpr LocalizedString kCommandPosition{"Command {0} of {1}", "命令 {0} / {1}"};
inline constexpr LocalizedString kClear{"Clear", "清屏"};
inline constexpr LocalizedString kCopy{"Copy {0}", "复制 {0}"};
inline constexpr LocalizedString kResolve{"Resolve {0}", "解析 {0}"};
inline constexpr LocalizedString kSkipped{"Skipped", "已跳过"};
inline constexpr LocalizedString kClearValues{"To color {0}, depth {1} and stencil {2}.",
                                              "颜色清为 {0}，深度清为 {1}，模板清为 {2}。"};
inline constexpr LocalizedString kWrittenTargets{"Into {0}.", "目标：{0}。"};

inline constexpr LocalizedString kCommandTarget{"Command's target", "当前命令的目标"};
// Indexed by inspect::Buffer.
inline constexpr auto kBuffers =
    std::to_array<LocalizedString>({{"Color", "颜色"}, {"Alpha", "Alpha"}, {"Depth", "深度"}, {"Stencil", "模板"}});
// None, then by inspect::OverlayKind.
inline constexpr auto kOverlays = std::to_array<LocalizedString>({{"No overlay", "无叠加层"},
                                                                  {"Overdraw", "过度绘制"},
                                                                  {"Wireframe", "线框"},
                                                                  {"Pass and fail", "通过与失败"},
                                                                  {"NaN and infinity", "NaN 与无穷大"}});
inline constexpr LocalizedString kBefore{"Before", "执行前"};
inline constexpr LocalizedString kUnwritten{"Nothing has been written to {0} yet.", "{0} 尚未被写入。"};
inline constexpr LocalizedString kRange{"from {0} to {1}", "从 {0} 到 {1}"};

inline constexpr LocalizedString kPass{"{0}, pass {1}", "{0}，Pass {1}"};
inline constexpr LocalizedString kLight{"Light: {0}.", "光源：{0}。"};
inline constexpr LocalizedString kInstances{"{0} instances.", "{0} 个实例。"};
inline constexpr LocalizedString kState{"State", "状态"};
inline constexpr LocalizedString kPreviousValue{"{0}; was {1}", "{0}；此前为 {1}"};
inline constexpr LocalizedString kChanged{"Changed since the previous draw: {0}.", "与上一次绘制相比的变化：{0}。"};
inline constexpr LocalizedString kUnchanged{"Nothing but uniforms changed since the previous draw.",
                                            "与上一次绘制相比，只有 uniform 发生变化。"};
inline constexpr LocalizedString kTarget{"target", "目标"};
inline constexpr LocalizedString kProgram{"program", "着色器程序"};
inline constexpr LocalizedString kMesh{"mesh", "网格"};
inline constexpr LocalizedString kTexturesChanged{"textures", "纹理"};
inline constexpr LocalizedString kTextures{"Textures", "纹理"};
// Indexed by TextureDimension, Filter and Wrap respectively.
inline constexpr auto kTextureDimensions =
    std::to_array<LocalizedString>({{"2D", "2D"}, {"cube map", "立方体贴图"}, {"3D", "3D"}, {"array", "数组"}});
inline constexpr auto kFilters =
    std::to_array<LocalizedString>({{"point", "点采样"}, {"bilinear", "双线性"}, {"trilinear", "三线性"}});
inline constexpr auto kWrapModes =
    std::to_array<LocalizedString>({{"repeat", "重复"}, {"clamp", "钳制"}, {"mirror", "镜像"}});

inline constexpr LocalizedString kTriangles{"Triangles", "三角形"};
inline constexpr LocalizedString kFragments{"Fragments", "片元"};
inline constexpr auto kTriangleCounters = std::to_array<LocalizedString>(
    {{"In", "输入"}, {"Outside", "视野外"}, {"Culled", "被剔除"}, {"Clipped", "被裁剪"}});
inline constexpr auto kFragmentCounters = std::to_array<LocalizedString>({{"Rasterized", "光栅化"},
                                                                          {"Rejected early", "提前拒绝"},
                                                                          {"Shaded", "着色"},
                                                                          {"Discarded", "丢弃"},
                                                                          {"Rejected late", "着色后拒绝"},
                                                                          {"Written", "写入"}});

}  // namespace fragscope::ui::label
