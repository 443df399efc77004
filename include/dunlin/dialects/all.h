// The dialects that come with Dunlin. Each has a header of its own beside this one.
#ifndef DUNLIN_DIALECTS_ALL_H
#define DUNLIN_DIALECTS_ALL_H

#include "dunlin/ir/dialect.h"

DUN_BEGIN

void dun_add_all_dialects(DunContext *context);

DUN_END
#endif
