// Localized UI text of a figure.

export const TEXT = {
  play: { en: "Play", zh: "播放" },
  pause: { en: "Pause", zh: "暂停" },
  reset: { en: "Reset", zh: "重置" },
  openInLab: { en: "Open in the lab", zh: "在实验室中打开" },
  step: { en: "Step", zh: "步骤" },
  keyboardHelp: { en: "Arrow keys orbit the camera; plus and minus zoom.", zh: "方向键旋转相机，加号和减号缩放。" },
  defaultAlt: { en: "Shader figure", zh: "着色器插图" },
  gpu: { en: "GPU (WebGL2)", zh: "GPU（WebGL2）" },
  cpu: { en: "CPU", zh: "CPU" },
  noGpu: { en: "WebGL2 cannot draw this here: rendered on the CPU", zh: "此处的 WebGL2 无法绘制：由 CPU 绘制" },
  differencePending: { en: "Difference", zh: "差异" },
  difference: { en: "{0} differ, {1} unexplained", zh: "{0} 个像素不同，{1} 个原因不明" },
  drawOrder: { en: "Draw order", zh: "绘制顺序" },
  beforeDraws: { en: "0/{0}: cleared", zh: "0/{0}：已清屏" },
  afterDraw: { en: "{0}/{1}: {2}, pass {3}", zh: "{0}/{1}：{2}，Pass {3}" },
  pickPixel: { en: "Click a pixel to see its history.", zh: "点击图像，查看像素的来历。" },
  editorLabel: { en: "Source of {0}", zh: "{0} 的源代码" },
  noSource: {
    en: "This figure needs a src, lesson or code attribute.",
    zh: "此插图需要 src、lesson 或 code 属性。",
  },
  algorithmLink: {
    en: "An algorithm is embedded with lesson and set, not project.",
    zh: "算法课程请用 lesson 和 set 嵌入，而不是 project。",
  },
  noCodeBlock: { en: 'No code block matches code="{0}".', zh: '没有与 code="{0}" 匹配的代码块。' },
  unknownStep: { en: 'This lesson has no step "{0}".', zh: "本课程没有步骤“{0}”。" },
  invalidAttribute: { en: 'Invalid attribute {0}="{1}"; expected a value such as {2}.', zh: '{0}="{1}" 应为 {2}。' },
  noEditableFile: { en: "This figure has no shader file to edit.", zh: "此插图没有可编辑的着色器文件。" },
};
