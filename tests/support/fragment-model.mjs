// A reference model of the OpenGL ES 3.0 per-fragment operations, written from the specification. It shares no code
// with the engine. Color channels are in [0, 1].

export const COMPARE_FUNCTIONS = {
  Never: () => false,
  Less: (a, b) => a < b,
  Equal: (a, b) => a === b,
  LEqual: (a, b) => a <= b,
  Greater: (a, b) => a > b,
  NotEqual: (a, b) => a !== b,
  GEqual: (a, b) => a >= b,
  Always: () => true,
};

export const STENCIL_OPS = {
  Keep: (value) => value,
  Zero: () => 0,
  Replace: (_, ref) => ref,
  IncrSat: (value) => Math.min(value + 1, 255),
  DecrSat: (value) => Math.max(value - 1, 0),
  Invert: (value) => 255 - value,
  IncrWrap: (value) => (value + 1) % 256,
  DecrWrap: (value) => (value + 255) % 256,
};

/** Each entry maps (source color, destination color, channel index) to a weight. */
export const BLEND_FACTORS = {
  Zero: () => 0,
  One: () => 1,
  SrcColor: (source, _, channel) => source[channel],
  OneMinusSrcColor: (source, _, channel) => 1 - source[channel],
  DstColor: (_, destination, channel) => destination[channel],
  OneMinusDstColor: (_, destination, channel) => 1 - destination[channel],
  SrcAlpha: (source) => source[3],
  OneMinusSrcAlpha: (source) => 1 - source[3],
  DstAlpha: (_, destination) => destination[3],
  OneMinusDstAlpha: (_, destination) => 1 - destination[3],
  SrcAlphaSaturate: (source, destination, channel) => (channel === 3 ? 1 : Math.min(source[3], 1 - destination[3])),
};

export const BLEND_OPS = {
  Add: (source, destination, sourceFactor, destinationFactor) =>
    source * sourceFactor + destination * destinationFactor,
  Sub: (source, destination, sourceFactor, destinationFactor) =>
    source * sourceFactor - destination * destinationFactor,
  RevSub: (source, destination, sourceFactor, destinationFactor) =>
    destination * destinationFactor - source * sourceFactor,
  Min: (source, destination) => Math.min(source, destination),
  Max: (source, destination) => Math.max(source, destination),
};

const saturate = (value) => Math.min(Math.max(value, 0), 1);

function blendChannel(blend, source, destination, channel) {
  if (!blend) return source[channel];
  const { op, factors } = channel === 3 ? blend.alpha : blend.color;
  const weights = factors.map((name) => BLEND_FACTORS[name](source, destination, channel));
  return saturate(BLEND_OPS[op](source[channel], destination[channel], ...weights));
}

/**
 * Applies `fragment` { color, depth, front, discarded } to `pixel` { color, depth, stencil } under the render `state`.
 * Returns the new pixel, without rounding its color, and the fragment's `outcome`.
 */
export function applyFragment(pixel, fragment, state) {
  if (state.cull === (fragment.front ? "Front" : "Back")) return { ...pixel, outcome: "culled" };
  if (fragment.discarded) return { ...pixel, outcome: "discarded" };
  const { ref, readMask, writeMask } = state.stencil;
  const face = fragment.front ? state.stencil.front : state.stencil.back;
  const applyStencilOp = (op) => (pixel.stencil & ~writeMask) | (STENCIL_OPS[op](pixel.stencil, ref) & writeMask);
  if (!COMPARE_FUNCTIONS[face.comp](ref & readMask, pixel.stencil & readMask)) {
    return { ...pixel, stencil: applyStencilOp(face.fail), outcome: "stencil-failed" };
  }
  if (!COMPARE_FUNCTIONS[state.zTest](fragment.depth, pixel.depth)) {
    return { ...pixel, stencil: applyStencilOp(face.zFail), outcome: "depth-failed" };
  }
  const source = fragment.color.map(saturate);
  return {
    color: pixel.color.map((stored, channel) =>
      state.colorMask.includes("RGBA"[channel]) ? blendChannel(state.blend, source, pixel.color, channel) : stored,
    ),
    depth: state.zWrite ? fragment.depth : pixel.depth,
    stencil: applyStencilOp(face.pass),
    outcome: "passed",
  };
}
