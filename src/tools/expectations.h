// --verify-diagnostics: holding what is reported against `expected-...` comments in the input.
#ifndef DUNLIN_TOOLS_EXPECTATIONS_H
#define DUNLIN_TOOLS_EXPECTATIONS_H

#include "dunlin/ir/diagnostics.h"

// Between the two calls, diagnostics are matched against the comments of `part`, and not shown.
// The second says whether all agreed.
typedef struct DunExpectations DunExpectations;
DunExpectations *dun_expectations_begin(DunContext *context, const DunSource *source, DunText part,
                                        uint32_t first_line, bool only_expected);
bool dun_expectations_end(DunExpectations *expectations);

#endif
