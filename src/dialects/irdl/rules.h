// A loaded dialect: descriptors whose hooks check the rules that its IRDL gave.
#ifndef DUNLIN_DIALECTS_IRDL_RULES_H
#define DUNLIN_DIALECTS_IRDL_RULES_H

#include "dialects/irdl/common.h"

// One constraint op. It outlives the op, as all here does.
typedef struct DunRule {
  const DunOpDef *kind;
  DunLoc loc;
  uint32_t variable; // its place in its definition
  uint32_t depth;
  uint32_t count;
  const struct DunRule **parts;
  DunAttr expected;      // of `is`; a region's size, or NULL; the name of a builtin base
  const DunTermDef *def; // the base, unless it is builtin
  bool has_arguments;    // whether a region's are constrained
} DunRule;

// One list op; zero if the definition has none.
typedef struct DunRuleList {
  DunAttr names, arities;
  const DunRule **rules;
  size_t count;
} DunRuleList;

// A hook is given the descriptor, and so finds the rest.
typedef struct DunLoadedTerm {
  DunTermDef def;
  size_t variable_count;
  DunRuleList parameters;
} DunLoadedTerm;

typedef struct DunLoadedOp {
  DunOpDef def;
  size_t variable_count;
  DunRuleList operands, results, attributes, regions;
} DunLoadedOp;

// check.c
bool dun_irdl_verify_loaded(const DunOp *op);
const char *dun_irdl_loaded_problem(DunAttr term);

// builtin_bases.c. A name is written as `irdl.base` has it: "!builtin.integer".
bool dun_irdl_is_builtin_base(DunContext *context, DunText name);
bool dun_irdl_has_builtin_base(DunAttr term, DunText name);

#endif
