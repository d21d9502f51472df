// The text of pixel history and overlays, in English and Simplified Chinese. Each string is a formatMessage pattern.
#pragma once

#include "core/localized_string.h"

namespace fragscope::inspect {

// A finding's message, with the stable id that the API reports.
struct FindingKind : LocalizedString {
  const char* id;
};

namespace strings {

// Names and origins.
inline constexpr LocalizedString kListSeparator{", ", "、"};
inline constexpr LocalizedString kSentenceSeparator{" ", ""};
inline constexpr LocalizedString kObjectPass{"{0} (pass {1})", "{0}（Pass {1}）"};
inline constexpr LocalizedString kLitBy{"{0} lit by {1}", "受 {1} 照射的 {0}"};
inline constexpr LocalizedString kClearWriter{"the clear", "清屏"};
inline constexpr LocalizedString kBackgroundName{"the background", "背景"};
inline constexpr LocalizedString kOriginDefault{"the default", "默认值"};
inline constexpr LocalizedString kOriginMaterial{"set by material {0}", "由材质 {0} 设置"};
inline constexpr LocalizedString kOriginPipeline{"set by the pipeline", "由渲染管线设置"};
inline constexpr LocalizedString kOriginProperty{"{0}, from {1}", "{0}，取自 {1}"};
inline constexpr LocalizedString kStateWithOrigin{"{0} {1} ({2})", "{0} {1}（{2}）"};

// One-sentence summaries of an event.
inline constexpr LocalizedString kBackCulled{"{0} is culled: this triangle faces away from the camera, under {1}.",
                                             "{0} 被剔除：该三角形背向相机，而状态为 {1}。"};
inline constexpr LocalizedString kFrontCulled{"{0} is culled: this triangle faces the camera, under {1}.",
                                              "{0} 被剔除：该三角形朝向相机，而状态为 {1}。"};
inline constexpr LocalizedString kDiscarded{
    "{0} is discarded by clip or discard in its fragment shader, so it writes nothing.",
    "{0} 被片元着色器中的 clip 或 discard 丢弃，不写入任何内容。"};
inline constexpr LocalizedString kAlphaToMaskRejected{
    "{0} is dropped: under {1}, its alpha {2} does not cover this sample.",
    "{0} 被丢弃：在 {1} 下，其 alpha {2} 未覆盖该采样点。"};
inline constexpr LocalizedString kStencilFailed{
    "{0} is masked out: its stencil Ref {1} is not {2} {3}, which {4} wrote.",
    "{0} 被模板遮住：其 Ref {1} 与 {4} 写入的 {3} 不满足 {2}。"};
inline constexpr LocalizedString kDepthFailed{"{0} is hidden: its depth {1} is not {2} {3}, which {4} wrote.",
                                              "{0} 被遮挡：其深度 {1} 与 {4} 写入的 {3} 不满足 {2}。"};
inline constexpr LocalizedString kWritesColor{"{0} passes at depth {1} and writes {2}.",
                                              "{0} 在深度 {1} 通过测试，写入 {2}。"};
inline constexpr LocalizedString kBlendsColor{"{0} passes at depth {1} and blends {2} into {3}, giving {4}.",
                                              "{0} 在深度 {1} 通过测试，将 {2} 混合到 {3} 上，得到 {4}。"};
inline constexpr LocalizedString kWritesNoColor{"{0} passes at depth {1} but writes no color, under {2}.",
                                                "{0} 在深度 {1} 通过测试，但因 {2} 不写入颜色。"};
inline constexpr LocalizedString kWritesTargets{"{0} passes at depth {1} and writes {2}; the first gets {3}.",
                                                "{0} 在深度 {1} 通过测试，写入 {2}；其中第一个得到 {3}。"};

// The per-stage steps of an event.
inline constexpr LocalizedString kOrderFixed{"The pipeline draws it at this point of the frame.",
                                             "渲染管线固定在此处绘制它。"};
inline constexpr LocalizedString kOrderFrontToBack{
    "Queue {0} ({1}) is opaque, sorted near to far; its distance is {2}.",
    "队列 {0}（{1}）属于不透明队列，由近到远排序；其距离为 {2}。"};
inline constexpr LocalizedString kOrderBackToFront{
    "Queue {0} ({1}) is transparent, sorted far to near; its distance is {2}.",
    "队列 {0}（{1}）属于透明队列，由远到近排序；其距离为 {2}。"};
inline constexpr LocalizedString kSortingOrder{"Its sorting order, {0}, comes before distance.",
                                               "其排序顺序 {0} 优先于距离。"};
inline constexpr LocalizedString kFrontFacing{"Triangle {0} faces the camera; {1}.", "三角形 {0} 朝向相机；{1}。"};
inline constexpr LocalizedString kBackFacing{"Triangle {0} faces away from the camera; {1}.",
                                             "三角形 {0} 背向相机；{1}。"};
inline constexpr LocalizedString kInstance{"It belongs to instance {0}.", "它属于实例 {0}。"};
inline constexpr LocalizedString kSampleCount{"This holds for {0} of the pixel's {1} samples.",
                                              "这适用于该像素 {1} 个采样点中的 {0} 个。"};
inline constexpr LocalizedString kSamplesSurfaceAs{"It reads {0} as {1}.", "它通过 {1} 读取 {0}。"};
inline constexpr LocalizedString kSamplesSurface{"It reads {0}.", "它读取 {0}。"};
inline constexpr LocalizedString kSurfaceValue{"At this pixel that holds {0}.", "该目标在此像素处的值为 {0}。"};
inline constexpr LocalizedString kShaderReturns{"The fragment shader ({0}) returns {1}.",
                                                "片元着色器（{0}）返回 {1}。"};
inline constexpr LocalizedString kShaderDiscards{"The fragment shader ({0}) discards it.",
                                                 "片元着色器（{0}）将其丢弃。"};
inline constexpr LocalizedString kStencilPasses{"Stencil ({0}): Ref {1} is {2} {3}, which {4} wrote, so it passes.",
                                                "模板（{0}）：Ref {1} 与 {4} 写入的 {3} 满足 {2}，通过。"};
inline constexpr LocalizedString kStencilFails{"Stencil ({0}): Ref {1} is not {2} {3}, which {4} wrote, so it fails.",
                                               "模板（{0}）：Ref {1} 与 {4} 写入的 {3} 不满足 {2}，失败。"};
inline constexpr LocalizedString kStencilAlways{"Stencil ({0}): Comp Always passes over {1}.",
                                                "模板（{0}）：缓冲值为 {1}，Comp Always 总是通过。"};
inline constexpr LocalizedString kStencilOpResult{"{0} {1} leaves {2}.", "{0} {1} 之后，值为 {2}。"};
inline constexpr LocalizedString kDepthPasses{"{0}: {1} is {2} {3}, which {4} wrote, so it passes.",
                                              "{0}：{1} 与 {4} 写入的 {3} 满足 {2}，通过。"};
inline constexpr LocalizedString kDepthFails{"{0}: {1} is not {2} {3}, which {4} wrote, so it fails.",
                                             "{0}：{1} 与 {4} 写入的 {3} 不满足 {2}，失败。"};
inline constexpr LocalizedString kDepthAlways{"{0}: {1} passes whatever is there; that was {2}, which {3} wrote.",
                                              "{0}：{1} 总是通过；原值为 {3} 写入的 {2}。"};
inline constexpr LocalizedString kOffsetApplied{"{0} moved its depth by {1} steps of the 24-bit buffer.",
                                                "{0} 使其深度移动了 {1} 个 24 位缓冲步长。"};
inline constexpr LocalizedString kDepthWritten{"{0} stores it.", "{0}，深度被写入。"};
inline constexpr LocalizedString kDepthNotWritten{"{0} leaves the buffer as it was.", "{0}，深度缓冲保持不变。"};
inline constexpr LocalizedString kBlendDisabled{"{0}: it replaces {1}.", "{0}：直接替换 {1}。"};
inline constexpr LocalizedString kBlendEquation{"{0}: RGB is {1}, and alpha is {2}.",
                                                "{0}：RGB 为 {1}，alpha 为 {2}。"};
inline constexpr LocalizedString kClamped{"The target keeps values from 0 to 1.", "目标只保留 0 到 1 之间的值。"};
inline constexpr LocalizedString kInLinearSpace{"These are linear values.", "以上为线性空间的值。"};
inline constexpr LocalizedString kColorMaskResult{"With {0}, the pixel becomes {1}.", "在 {0} 下，像素变为 {1}。"};
inline constexpr LocalizedString kMsaaResolve{"The pixel's {0} samples are averaged.",
                                              "对该像素的 {0} 个采样点取平均。"};
inline constexpr LocalizedString kImageEffect{"{0} draws into {1}, which then holds {2} here.",
                                              "{0} 绘制到 {1}，此处的值变为 {2}。"};

// Reasons for skipped objects and passes.
inline constexpr LocalizedString kSkipOutsideFrustum{"{0} is not drawn: its bounds lie outside the camera's view.",
                                                     "{0} 未被绘制：其包围盒在相机视锥之外。"};
inline constexpr LocalizedString kSkipInactive{
    "{0} is not drawn: it is inactive, or on a layer that the camera's cullingMask excludes.",
    "{0} 未被绘制：它未激活，或所在层不被相机渲染。"};
inline constexpr LocalizedString kSkipEmptyMesh{"{0} is not drawn: its mesh has no triangles.",
                                                "{0} 未被绘制：其网格没有三角形。"};
inline constexpr LocalizedString kSkipLightMode{"{0} is not drawn: this camera does not run LightMode {1}.",
                                                "{0} 未被绘制：此相机不执行 LightMode {1}。"};
inline constexpr LocalizedString kSkipNoLight{
    "{0} is not drawn: it runs once for each additional pixel light, and none reaches the object.",
    "{0} 未被绘制：它对每个附加逐像素光源执行一次，但没有这样的光源照到该物体。"};
inline constexpr LocalizedString kSkipNoShadowCaster{
    "{0} casts no shadow and is missing from the depth texture: it has no ShadowCaster pass, nor a Fallback with one.",
    "{0} 不投射阴影，也不在深度纹理中：它和它的 Fallback 都没有 ShadowCaster Pass。"};
inline constexpr LocalizedString kSkipDisabledPass{
    "{0} is not drawn: its material's disabledShaderPasses lists LightMode {1}.",
    "{0} 未被绘制：其材质的 disabledShaderPasses 中列出了 LightMode {1}。"};
inline constexpr LocalizedString kSkipShadowsOnly{"{0} is not drawn: its castShadows is shadowsOnly.",
                                                  "{0} 未被绘制：其 castShadows 为 shadowsOnly。"};
inline constexpr LocalizedString kSkipNoReplacement{
    "{0} is not drawn: the replacement shader has no SubShader for its tag {1}.",
    "{0} 未被绘制：替换着色器中没有与其标签 {1} 匹配的 SubShader。"};

// Overlay legends.
inline constexpr LocalizedString kLegendOverdraw{"{0}×", "{0}×"};
inline constexpr LocalizedString kLegendMaxOverdraw{"{0}× or more", "{0}× 及以上"};
inline constexpr LocalizedString kLegendEdges{"Triangle edges", "三角形的边"};
inline constexpr LocalizedString kLegendCulled{"Culled", "被剔除"};
inline constexpr LocalizedString kLegendDiscarded{"Discarded", "被丢弃"};
inline constexpr LocalizedString kLegendStencilFailed{"Failed stencil", "模板测试失败"};
inline constexpr LocalizedString kLegendDepthFailed{"Failed depth", "深度测试失败"};
inline constexpr LocalizedString kLegendPassed{"Passed", "通过"};
inline constexpr LocalizedString kLegendNan{"NaN", "NaN"};
inline constexpr LocalizedString kLegendInfinity{"Infinity", "无穷大"};

}  // namespace strings

namespace finding {

// The visible result.
inline constexpr FindingKind kBackground{
    {"No triangle covers this pixel, so it keeps the color that it was cleared to.",
     "没有三角形覆盖该像素，它保持清屏颜色。"},
    "background"};
inline constexpr FindingKind kBackgroundUnchanged{
    {"No triangle changes this pixel's color, so it keeps the color that it was cleared to.",
     "没有三角形改变该像素的颜色，它保持清屏颜色。"},
    "background"};
inline constexpr FindingKind kMixedSamples{
    {"This pixel averages samples of {0}, giving {1}.", "该像素是 {0} 的采样点的平均值，得到 {1}。"}, "drawn"};
inline constexpr FindingKind kMaskedChannels{{"{0} writes only the channels of {1} and keeps the others, giving {2}.",
                                              "{0} 只写入 {1} 的通道并保留其余通道，得到 {2}。"},
                                             "drawn"};
inline constexpr FindingKind kEffectChanges{
    {"Image effects ({0}) change this pixel from {1} to {2}.", "图像效果（{0}）将该像素从 {1} 变为 {2}。"},
    "image-effect"};
inline constexpr FindingKind kEffectReplaces{
    {"Image effects ({0}) replace this pixel's {1} with {2}, without reading the camera's image.",
     "图像效果（{0}）没有读取相机图像，将该像素的 {1} 替换为 {2}。"},
    "image-effect"};
inline constexpr LocalizedString kBeforeEffect{"Before {0}: {1}", "在 {0} 之前：{1}"};
inline constexpr FindingKind kDrawn{{"{0} gives this pixel its color, {1}.", "该像素的颜色 {1} 来自 {0}。"}, "drawn"};
inline constexpr FindingKind kBlended{
    {"This pixel is {0} blended over {1}, giving {2}.", "该像素由 {0} 混合到 {1} 之上，得到 {2}。"}, "blended"};
inline constexpr FindingKind kLit{{"{0} gives this pixel its color, {1}, with light added by {2}.",
                                   "该像素的颜色 {1} 来自 {0}，其中叠加了 {2} 的光照。"},
                                  "drawn"};
inline constexpr FindingKind kDeferred{
    {"{0} is the surface in the G-buffer here, and the lighting that follows makes it {1}.",
     "G-buffer 中此处的表面是 {0}，随后的光照使其成为 {1}。"},
    "deferred"};

// Why an object that covers the pixel is hidden.
inline constexpr FindingKind kCovered{{"{0} passed at depth {1}, but {2} was drawn later at depth {3} and replaced it.",
                                       "{0} 在深度 {1} 通过了测试，但 {2} 随后在深度 {3} 绘制并覆盖了它。"},
                                      "covered"};
inline constexpr FindingKind kNoEffect{{"{0} passes but leaves the color as it was: with {1}, RGB is {2}.",
                                        "{0} 通过了测试但没有改变颜色：在 {1} 下，RGB 为 {2}。"},
                                       "no-effect"};

inline constexpr LocalizedString kChangesStencil{"{0} changes the stencil value from {1} to {2}.",
                                                 "{0} 将模板值从 {1} 改为 {2}。"};
inline constexpr LocalizedString kChangesDepth{"{0} changes the depth from {1} to {2}.", "{0} 将深度从 {1} 改为 {2}。"};
inline constexpr LocalizedString kChangesAlpha{"{0} changes alpha from {1} to {2}.", "{0} 将 alpha 从 {1} 改为 {2}。"};

// Common pitfalls.
inline constexpr FindingKind kNoCaster{
    {"{0} is missing from {1}, on which {2} depends: it has no ShadowCaster pass, nor a Fallback with one.",
     "{2} 依赖 {1}，但其中没有 {0}：它和它的 Fallback 都没有 ShadowCaster Pass。"},
    "missing-from-depth"};
inline constexpr FindingKind kNoRenderType{
    {"{0} is missing from {1}, on which {2} depends: its RenderType tag is not Opaque or TransparentCutout.",
     "{2} 依赖 {1}，但其中没有 {0}：它的 RenderType 标签不是 Opaque 或 TransparentCutout。"},
    "missing-from-depth"};
inline constexpr FindingKind kQueueNotInDepth{
    {"{0} is missing from {1}, on which {2} depends: it has {3}, and only queues up to 2500 are drawn there.",
     "{2} 依赖 {1}，但其中没有 {0}：它使用 {3}，而只有不超过 2500 的队列才会绘制到其中。"},
    "missing-from-depth"};
inline constexpr LocalizedString kColorWithDepth{"With its depth there, this pixel would be {0}.",
                                                 "若其中有它的深度，该像素将为 {0}。"};
inline constexpr FindingKind kNotFinite{
    {"{0} returns {1}, which is not finite: look for a division by zero, a normalized zero vector, or pow, sqrt or log "
     "of a negative number.",
     "{0} 返回了非有限值 {1}：请检查是否除以零、归一化零向量，或对负数求 pow、sqrt、log。"},
    "not-finite"};
inline constexpr FindingKind kSelfBlend{
    {"You see into {0}: {1} of its triangles blend here in the mesh's index order, since with {2} the nearest cannot "
     "hide the others.",
     "能看到 {0} 的内部：由于 {2}，最近的三角形无法遮挡其他三角形，{1} 个三角形按网格索引顺序在此混合。"},
    "self-blend"};
inline constexpr FindingKind kSelfBlendFarFirst{
    {"You see into {0}: {1} of its triangles blend here in the mesh's index order, farthest first, so changing {2} "
     "would not hide them. A depth-only pass before this one would.",
     "能看到 {0} 的内部：{1} 个三角形按网格索引顺序由远到近在此混合，因此修改 {2} "
     "无法遮挡它们；在此之前加一个只写深度的 Pass 则可以。"},
    "self-blend"};
inline constexpr FindingKind kSelfOverwrite{
    {"{0} covers itself: with {1}, its farther triangle {2} (depth {3}) landed after its nearer triangle {4} (depth "
     "{5}) and replaced it.",
     "{0} 覆盖了自身：由于 {1}，较远的三角形 {2}（深度 {3}）在较近的三角形 {4}（深度 {5}）之后绘制并将其替换。"},
    "self-overwrite"};
inline constexpr FindingKind kGreaterTwice{
    {"{0} is blended {1} times here: with {2}, each of its triangles passes that lies behind what was drawn before "
     "({3}).",
     "{0} 在此混合了 {1} 次：由于 {2}，位于已绘制内容之后的每个三角形都会通过（{3}）。"},
    "greater-twice"};
inline constexpr LocalizedString kTriangleBehind{"triangle {0} behind {1}", "三角形 {0} 位于 {1} 之后"};
inline constexpr FindingKind kSortInverted{
    {"{0} is blended over {1} although it is behind it here: both are in queue {2}, which sorts whole objects far to "
     "near by their centers ({1} at {3}, {0} at {4}), so they swap when those distances cross.",
     "{0} 在此处位于 {1} 之后，却混合在它之上：两者都在队列 {2}，该队列按物体中心由远到近整体排序（{1} 距离 {3}，{0} "
     "距离 {4}），距离交错时顺序就会互换。"},
    "sort-inverted"};
inline constexpr FindingKind kSortOrder{
    {"{0} is blended after {1}: both are in queue {2}, which sorts whole objects far to near by their centers ({1} at "
     "{3}, {0} at {4}), so they swap when those distances cross.",
     "{0} 在 {1} 之后混合：两者都在队列 {2}，该队列按物体中心由远到近整体排序（{1} 距离 {3}，{0} 距离 "
     "{4}），距离交错时顺序就会互换。"},
    "sort-order"};
inline constexpr FindingKind kSkyBlocked{
    {"The sky is missing behind {0}: it drew in opaque queue {1} and wrote depth with {2}; the sky comes after queue "
     "2500, and failed the depth test.",
     "{0} 后面没有天空：它在不透明队列 {1} 中绘制，并因 {2} 写入了深度；天空在队列 2500 之后绘制，未通过深度测试。"},
    "sky-blocked"};
inline constexpr FindingKind kSeeThroughBlocks{
    {"{0} is missing behind {1}, which can be seen through but drew first and wrote depth with {2}.",
     "{1} 后面看不到 {0}：{1} 虽然透明，却先绘制并因 {2} 写入了深度。"},
    "see-through-blocks"};
inline constexpr FindingKind kSkyOverwrote{
    {"The sky painted over {0}: it passed in queue {1} but left no depth, with {2}, and the sky comes after queue "
     "2500.",
     "天空覆盖了 {0}：它在队列 {1} 中通过了测试，但因 {2} 未留下深度，而天空在队列 2500 之后绘制。"},
    "sky-overwrote"};
inline constexpr FindingKind kLeftNoDepth{
    {"{0} shows over the nearer {1}, which drew first but left no depth, with {2}.",
     "{0} 显示在更近的 {1} 之上：{1} 先绘制，但因 {2} 未留下深度。"},
    "left-no-depth"};
inline constexpr FindingKind kDrawnThrough{
    {"{0} shows over the nearer {1}: it drew later, and with {2} its depth {3} passes against {4}.",
     "{0} 显示在更近的 {1} 之上：它后绘制，且在 {2} 下其深度 {3} 相对 {4} 能通过测试。"},
    "drawn-through"};
inline constexpr FindingKind kAlphaIgnored{
    {"{0} is solid although its alpha is {1}: with {2}, alpha is only stored, and the color replaces what was there.",
     "{0} 的 alpha 为 {1}，却完全不透明：在 {2} 下 alpha 只是被存储，颜色直接替换原有内容。"},
    "alpha-ignored"};
inline constexpr FindingKind kVisibleAtZeroAlpha{
    {"{0} shows at alpha 0: {1} does not multiply its color by alpha, as if it were premultiplied, so RGB is {2}.",
     "{0} 在 alpha 为 0 时仍可见：{1} 不会用 alpha 乘它的颜色（视为已预乘），因此 RGB 为 {2}。"},
    "visible-at-zero-alpha"};
inline constexpr FindingKind kMaskBehind{
    {"{0} is cut by the stencil mask {1} although it is in front of it (depth {2} against {3}): the mask drew first, "
     "when nothing had yet written depth to stop it, and wrote {4}.",
     "{0} 位于模板遮罩 {1} 之前（深度 {2} 对 {3}），却被它裁掉：遮罩先绘制，当时还没有深度能阻止它，于是写入了 {4}。"},
    "mask-behind"};
inline constexpr FindingKind kHullFront{
    {"{0} covers {1}: with {2} its front faces are drawn, and they are nearer (depth {3} against {4}). An outline "
     "needs Cull Front; Queue belongs to the whole SubShader, and cannot be set for one pass.",
     "{0} 盖住了 {1}：在 {2} 下它的正面被绘制，而且更近（深度 {3} 对 {4}）。描边需要 Cull Front；Queue 属于整个 "
     "SubShader，不能按 Pass 设置。"},
    "hull-front"};
inline constexpr FindingKind kHullGap{
    {"No triangle of {0} covers this pixel: it moves vertices along their normals, which are split at this hard edge, "
     "so the faces part. With smoothed normals it would be covered.",
     "{0} 没有三角形覆盖该像素：它沿法线移动顶点，而法线在这条硬边处是分开的，各个面因此裂开。使用平滑法线即可覆盖。"},
    "hull-gap"};
inline constexpr FindingKind kDepthTie{
    {"{0} and {1} fight for this pixel: their depths, {2} and {3}, are {4} steps of the 24-bit buffer apart, so "
     "rounding picks the winner; {5} moves the first by {6} steps.",
     "{0} 与 {1} 发生深度冲突：深度 {2} 与 {3} 仅相差 {4} 个 24 位缓冲步长，胜负取决于舍入；{5} 使前者移动 {6} "
     "个步长。"},
    "depth-tie"};
inline constexpr FindingKind kOffsetDecides{{"Offset decides between {0} and {1}: {5} moves the first by {6} steps of "
                                             "the 24-bit buffer, so their depths, {2} and {3}, are {4} steps apart.",
                                             "Offset 决定了 {0} 与 {1} 的胜负：{5} 使前者移动 {6} 个 24 "
                                             "位缓冲步长，两者的深度 {2} 与 {3} 因此相差 {4} 个步长。"},
                                            "offset-decides"};
inline constexpr LocalizedString kTieWithoutOffset{"Without it, rounding would pick the winner.",
                                                   "没有它，胜负将取决于舍入。"};
inline constexpr FindingKind kAlphaLowered{
    {"{0} lowers the alpha of {1}: {2} uses the color's factors for alpha too, so alpha is {3}. That is a hole "
     "wherever the target is blended; add \", One OneMinusSrcAlpha\" to keep it.",
     "{0} 降低了 {1} 的 alpha：{2} 对 alpha 也使用颜色的混合因子，alpha 为 {3}。该目标再被混合时这里就成了空洞；加上“, "
     "One OneMinusSrcAlpha”即可保持。"},
    "alpha-lowered"};
inline constexpr FindingKind kLinearBlend{
    {"{0} is blended in linear space, giving {1}; in a gamma-space project the same colors would give {2}.",
     "{0} 在线性空间中混合，得到 {1}；在 Gamma 空间的项目中，同样的颜色会得到 {2}。"},
    "linear-blend"};

// Why an object is invisible in the entire image.
inline constexpr FindingKind kAllCulled{
    {"{0} is not visible in the image: all {1} of its triangles in view face the way that {2} removes.",
     "{0} 未出现在画面中：视野内的 {1} 个三角形全部被 {2} 剔除。"},
    "all-culled"};
inline constexpr FindingKind kAllOutside{
    {"{0} is not visible in the image: its vertex shader puts all {1} triangles off screen, beyond the near or far "
     "plane, or at positions that are not finite.",
     "{0} 未出现在画面中：顶点着色器把全部 {1} 个三角形放到了屏幕之外、远近裁剪面之外，或非有限的位置。"},
    "all-outside"};
inline constexpr FindingKind kNoCoverage{{"{0} is not visible in the image: its triangles are too small, or too nearly "
                                          "edge-on, to cover the center of any pixel.",
                                          "{0} 未出现在画面中：其三角形太小或几乎侧对相机，没有覆盖任何像素的中心。"},
                                         "no-coverage"};
inline constexpr LocalizedString kInvisibleExample{"{0} is not visible in the image. At ({1}, {2}), for example: {3}",
                                                   "{0} 未出现在画面中。以 ({1}, {2}) 为例：{3}"};

}  // namespace finding
}  // namespace fragscope::inspect
