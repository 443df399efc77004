// The cases of a switch whose region 0 is its default, and whose other regions each have a number:
//
//   case 1 { ... } case 5 { ... } default { ... }
//
// `property` is the dense i64 array that holds the numbers.
#ifndef DUNLIN_TEXT_CASES_H
#define DUNLIN_TEXT_CASES_H

#include "dunlin/text/syntax.h"

DUN_BEGIN

bool dun_parse_cases(DunParser *parser, size_t property);
// It starts each case on a new line, and stops after the word `default`.
void dun_print_cases(DunPrinter *printer, const DunOp *op, size_t property);
// That there is one number for each case, and no two are equal.
bool dun_verify_cases(const DunOp *op, size_t property);

DUN_END
#endif
