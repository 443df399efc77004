// The cf dialect: branches between blocks.
#ifndef DUNLIN_DIALECTS_CF_H
#define DUNLIN_DIALECTS_CF_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_cf_dialect;
extern const DunOpDef dun_cf_assert, dun_cf_br, dun_cf_cond_br, dun_cf_switch;

enum { DUN_CF_ASSERT_MESSAGE }; // property

// cf.cond_br: its operand groups, and its property. Successor 0 is taken if the condition holds.
enum { DUN_CF_CONDITION, DUN_CF_TRUE_OPERANDS, DUN_CF_FALSE_OPERANDS };
enum { DUN_CF_WEIGHTS };

// cf.switch: its operand groups, and its properties. Successor 0 is the default, and successor
// i + 1 is for element i of the case values, which are dense, or absent if there is no case.
enum { DUN_CF_SWITCH_FLAG, DUN_CF_SWITCH_DEFAULT_OPERANDS, DUN_CF_SWITCH_CASE_OPERANDS };
enum { DUN_CF_SWITCH_VALUES, DUN_CF_SWITCH_SEGMENTS };

// A block, and the values for its arguments.
typedef struct DunJump {
  DunBlock *block;
  DunValues operands;
} DunJump;
static inline DunJump dun_jump(DunBlock *block, DunValues operands) {
  DunJump jump = {block, operands};
  return jump;
}

DunOp *dun_build_br(DunRewriter *rewriter, DunBlock *block, DunValues operands);
DunOp *dun_build_cond_br(DunRewriter *rewriter, DunValue *condition, DunJump if_true,
                         DunJump if_false);
// `values` are integers of the flag's type, and `cases` has a jump for each.
DunOp *dun_build_switch(DunRewriter *rewriter, DunValue *flag, DunJump otherwise, DunTerms values,
                        const DunJump *cases);

DUN_END
#endif
