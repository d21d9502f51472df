// Summary of the GPU/CPU comparison, which is also the legend of the difference image.
import { CAUSE_NAMES, type ComparedBufferName } from "../engine/protocol.ts";
import { type Child, createElement, createSwatch } from "../widgets/dom.ts";
import { parseColor } from "../widgets/fields.ts";
import { language, t } from "./preferences.ts";
import { comparison, frame } from "./renderer.ts";

const CHINESE_CAUSE_NAMES: Record<(typeof CAUSE_NAMES)[number], string> = {
  same: "相同",
  inherited: "继承自其他目标",
  rounding: "舍入",
  "texture filtering": "纹理过滤",
  "shader precision": "着色器精度",
  coverage: "覆盖",
  "depth tie": "深度并列",
  unexplained: "原因不明",
};

/** Returns the name of a mismatch cause in the current language. */
export const translateCause = (cause: (typeof CAUSE_NAMES)[number]) => t(cause, CHINESE_CAUSE_NAMES[cause]);

/** Creates the summary of the current comparison, or a placeholder while the comparison is out of date. */
export function createComparisonSummary(): Child[] {
  const current = comparison.value;
  if (!current || current.frame !== frame.value)
    return [createElement("p", { class: "hint" }, t("Comparing…", "正在比较…"))];
  const { result } = current;
  const stats = result.buffers[current.frame.buffer as ComparedBufferName];
  const counts: Partial<Record<string, number>> = { ...stats.causes, unexplained: stats.unexplained };
  const formatCount = (count: number) => count.toLocaleString(language.peek());
  // Rounded down, so that 100% is displayed only if no pixel differs.
  const identicalPercent = Math.floor((1 - stats.differing / stats.pixels) * 10_000) / 100;
  const rows = CAUSE_NAMES.flatMap((cause, index) => {
    const count = counts[cause] ?? 0;
    if (count === 0 && cause !== "unexplained") return [];
    return createElement(
      "li",
      {},
      createSwatch(parseColor(result.legend[index])),
      translateCause(cause),
      createElement("b", {}, formatCount(count)),
    );
  });
  const maxDifferenceText =
    current.frame.buffer === "color" &&
    stats.differing > 0 &&
    t("The largest difference is {0} of 255.", "最大差值为 {0}/255。", result.largestColorDifference);
  return [
    createElement(
      "p",
      { class: "match-percent" },
      createElement("b", {}, `${identicalPercent}%`),
      t("of pixels are identical", "的像素完全相同"),
    ),
    createElement("ul", {}, ...rows),
    maxDifferenceText && createElement("p", { class: "hint" }, maxDifferenceText),
  ];
}
