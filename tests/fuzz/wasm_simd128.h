// The WebAssembly intrinsics that Marching Cubes uses, as their SSE2 twins, for the native build.
#pragma once

#include <emmintrin.h>

using v128_t = __m128i;

inline v128_t wasm_v128_load(const void* address) { return _mm_loadu_si128(static_cast<const v128_t*>(address)); }
inline v128_t wasm_f32x4_splat(float value) { return _mm_castps_si128(_mm_set1_ps(value)); }
inline v128_t wasm_f32x4_gt(v128_t a, v128_t b) {
  return _mm_castps_si128(_mm_cmpgt_ps(_mm_castsi128_ps(a), _mm_castsi128_ps(b)));
}
inline v128_t wasm_i16x8_narrow_i32x4(v128_t a, v128_t b) { return _mm_packs_epi32(a, b); }
inline v128_t wasm_i8x16_narrow_i16x8(v128_t a, v128_t b) { return _mm_packs_epi16(a, b); }
inline unsigned wasm_i8x16_bitmask(v128_t a) { return _mm_movemask_epi8(a); }
