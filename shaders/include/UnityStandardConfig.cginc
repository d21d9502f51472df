#include "UnityStandardUtils.cginc"
