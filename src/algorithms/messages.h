// Input validation errors, in English and Simplified Chinese.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "core/diagnostics.h"
#include "core/localized_string.h"

namespace fragscope::algorithms {

struct InputError {
  // Substitutes `arguments` into both translations of `pattern`.
  InputError(const LocalizedString& pattern, std::initializer_list<std::string_view> arguments);
  std::string english;
  std::string chinese;
};

inline constexpr LocalizedString kUnknownAlgorithm{"unknown algorithm \"{}\"", "未知的算法“{}”"};
inline constexpr LocalizedString kUnknownInput{"unknown input \"{}\"; expected one of {}",
                                               "未知的输入“{}”；应为 {} 之一"};
inline constexpr LocalizedString kMissingInput{"missing required input \"{}\"", "缺少必需的输入“{}”"};
inline constexpr LocalizedString kExpectedOneInput{"expected exactly one of the inputs {}, got {}",
                                                   "输入 {} 中应恰好给出一个，实际给出 {} 个"};
inline constexpr LocalizedString kExpectedNumber{"invalid value {0} in \"{1}\"; expected a number from {2} to {3}",
                                                 "“{1}”中的值 {0} 无效；应为 {2} 到 {3} 之间的数"};
inline constexpr LocalizedString kExpectedInteger{"invalid value {0} in \"{1}\"; expected an integer",
                                                  "“{1}”中的值 {0} 无效；应为整数"};
inline constexpr LocalizedString kExpectedList{"invalid value {0} for \"{1}\"; expected a list of {2} items",
                                               "“{1}”的值 {0} 无效；应为含 {2} 项的列表"};
inline constexpr LocalizedString kWrongListLength{"\"{}\" must have {} items, got {}", "“{}”应有 {} 项，实际有 {} 项"};
inline constexpr LocalizedString kExpectedPoint{"invalid point {0} in \"{1}\"; expected {2} coordinates",
                                                "“{1}”中的点 {0} 无效；应有 {2} 个坐标"};
inline constexpr LocalizedString kExpectedChoice{"invalid value {0} for \"{1}\"; expected one of {2}",
                                                 "“{1}”的值 {0} 无效；应为 {2} 之一"};
inline constexpr LocalizedString kExpectedLetters{
    "invalid value {0} for \"{1}\"; expected 1 to {2} characters from \"{3}\"",
    "“{1}”的值 {0} 无效；应为 1 到 {2} 个字符，取自“{3}”"};
inline constexpr LocalizedString kDegenerateWindow{"\"window\" has size {}; its width and height must be at least {}",
                                                   "“window”的尺寸为 {}；宽和高至少应为 {}"};
inline constexpr LocalizedString kDegeneratePolygon{"\"{}\" must have at least 3 distinct vertices, got {}",
                                                    "“{}”至少应有 3 个不同的顶点，实际有 {} 个"};
inline constexpr LocalizedString kSelfIntersection{"\"{}\" must be a simple polygon, but its edges {} and {} intersect",
                                                   "“{}”应为简单多边形，但其边 {} 与 {} 相交"};
inline constexpr LocalizedString kDecreasingKnots{"\"knots\" must be non-decreasing, but knots[{}] = {} follows {}",
                                                  "“knots”不能递减，但 knots[{}] = {}，而其前一项为 {}"};
inline constexpr LocalizedString kEmptyKnotDomain{"\"knots\" must have knots[{}] < knots[{}], but both are {}",
                                                  "“knots”应满足 knots[{}] < knots[{}]，但两者均为 {}"};
inline constexpr LocalizedString kExpectedVolume{"invalid value {} for \"volume\"; expected bytes or a list of numbers",
                                                 "“volume”的值 {} 无效；应为字节或数值列表"};
inline constexpr LocalizedString kInvalidSample{
    "sample {} of the volume is {}; expected a finite value within ±{}; check \"type\"",
    "体数据的样本 {} 为 {}；应为 ±{} 以内的有限值，请检查“type”"};
inline constexpr LocalizedString kWrongVolumeSize{
    "the volume has {} samples; expected {} × {} × {}; check \"size\" and \"type\"",
    "体数据有 {} 个样本；应为 {} × {} × {}，请检查“size”和“type”"};
inline constexpr LocalizedString kTooManySamples{"the volume has {} samples, which exceeds the limit of {}",
                                                 "体数据有 {} 个样本，超过了上限 {}"};
inline constexpr LocalizedString kTooManySteps{"these inputs exceed the limit of {} steps",
                                               "这些输入超过了 {} 步的上限"};
inline constexpr LocalizedString kTooManyTraceVertices{
    "these inputs draw at least {} vertices, which exceeds the limit of {}",
    "这些输入至少绘制 {} 个顶点，超过了上限 {}"};
inline constexpr LocalizedString kTooManyMeshVertices{"the mesh has {} vertices, which exceeds the limit of {}",
                                                      "网格有 {} 个顶点，超过了上限 {}"};

inline constexpr DiagnosticKind kInvalidIsosurface{Severity::Error, "classic.isosurface", "invalid isosurface: {}", ""};

}  // namespace fragscope::algorithms
