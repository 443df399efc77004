// Lists that mix constants and values, such as `[%a, 4]`.
//
// An op keeps one as a dense i64 array property with DUN_DYNAMIC in the place of each value, and an
// operand group with those values in order.
#ifndef DUNLIN_TEXT_INDEX_LIST_H
#define DUNLIN_TEXT_INDEX_LIST_H

#include "dunlin/text/syntax.h"

DUN_BEGIN

// `open` and `close` are the brackets. The operands' type comes from their group's constraint.
bool dun_parse_index_list(DunParser *parser, const char *open, const char *close, size_t group,
                          size_t property);
void dun_print_index_list(DunPrinter *printer, const DunOp *op, const char *open, const char *close,
                          size_t group, size_t property);
// That the group has one operand for each DUN_DYNAMIC.
bool dun_verify_index_list(const DunOp *op, size_t group, size_t property);

// One entry: a value and DUN_DYNAMIC, or NULL and a constant.
typedef struct DunIndex {
  DunValue *value;
  int64_t constant;
} DunIndex;
typedef DUN_VECTOR(DunIndex) DunIndexVector;

// Appends the entries of a verified list.
void dun_collect_index_list(DunIndexVector *list, const DunOp *op, size_t group, size_t property);
// Turns each value that is a constant of at least `least` into that constant. Says if any was.
bool dun_fold_index_list(DunIndex *list, size_t count, int64_t least);
// Appends a list's values to `values`, and returns its property.
DunAttr dun_split_index_list(DunContext *context, const DunIndex *list, size_t count,
                             DunValueVector *values);

DUN_END
#endif
