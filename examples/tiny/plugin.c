#include "tiny.h"

DUN_PLUGIN(tiny_extend);
