#pragma once
#define JOIN(a, b) a##b
#define CALL(f, ...) f(0, ##__VA_ARGS__)
#define TEXT(x) #x
#if defined(JOIN) && (1 << 2) / 3 >= 1 ? !UNSET : ~0
#line 7 "other"
#elif __LINE__
#include TEXT(a.h)
#error never \
  reached
#else
#undef JOIN
#endif
/* ， */ JOIN(float, 4) vert(float4 p : POSITION) : SV_POSITION { return p; }  // end
half4 frag() : COLOR { return CALL(max, 1.5e-1f.xxxx); }
