// Unity ships these declarations under two names.
#include "TextCoreProperties.cginc"
