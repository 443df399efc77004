// Pieces of syntax that the ops with regions of several dialects have in common.
#ifndef DUNLIN_DIALECTS_STRUCTURED_SYNTAX_H
#define DUNLIN_DIALECTS_STRUCTURED_SYNTAX_H

#include "dunlin/text/syntax.h"

// A header, then a region with the arguments that the header names.
bool dun_parse_loop(DunParser *parser,
                    bool (*header)(DunParser *parser, DunArgumentNames *arguments));
// `(%argument = %operand, ...)`, with the operands going to `group`.
bool dun_parse_assignments(DunParser *parser, size_t group, DunArgumentNames *arguments);
// Gives one of `types` to each operand of the group, and to each argument from `first` on.
bool dun_type_assignments(DunParser *parser, size_t group, DunArgumentNames *arguments,
                          size_t first, DunTerms types);
// `(...) -> (types)`, whose types are also the op's results.
bool dun_parse_carried(DunParser *parser, size_t group, DunArgumentNames *arguments);
// `(%i, %j)`, of type index.
bool dun_parse_counters(DunParser *parser, DunArgumentNames *arguments);
// `-> types`, or nothing. Appends them to `types` unless that is NULL.
bool dun_parse_results(DunParser *parser, DunTermVector *types);

// `prefix(%argument = %operand, ...)` for the last arguments of region 0; nothing if `group` is
// empty.
void dun_print_assignments(DunPrinter *printer, const char *prefix, const DunOp *op, size_t group);
void dun_print_counters(DunPrinter *printer, const DunOp *op, size_t count); // ` (%i, %j)`
void dun_print_results(DunPrinter *printer, const DunOp *op); // ` -> (types)`, or nothing
// A space, then a region without its arguments or a bare implicit terminator.
void dun_print_body(DunPrinter *printer, const DunOp *op, size_t region);

#endif
