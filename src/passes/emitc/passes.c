// The passes that lead to C.
#include "dunlin/dialects/builtin.h"
#include "dunlin/passes/emitc.h"
#include "passes/lists.h"

// ---- Conversions ----

enum { FILTER_DIALECTS, BARE_METAL };

static bool convert_all(DunPassRun *run, DunOp *module) {
  const DunOptionValue *filter = &run->options[FILTER_DIALECTS];
  DunContext *context = dun_op_context(module);
  for (size_t i = 0; i < filter->count; i++)
    if (!dun_find_dialect(context, dun_text(filter->items[i])))
      return dun_error(context, dun_op_loc(module), "there is no dialect '%s' to convert",
                       filter->items[i]);
  DunEmitCOptions options = {filter->items, filter->count,
                             .bare_metal = run->options[BARE_METAL].number != 0};
  return dun_convert_to_emitc(&run->rewriter, module, &options);
}

static const DunPassDef convert_to_emitc = {
    .name = "convert-to-emitc",
    .summary = "Converts every dialect that C can express to emitc",
    .description =
        "This is the first step of `dunlin-translate --mlir-to-c`. It adds the includes, "
        "helpers and prototypes that the result needs. An op that it cannot convert "
        "stays, with a warning that says why.",
    .options = DUN_OPTIONS({"filter-dialects", DUN_OPTION_LIST, NULL, "convert only these"},
                           {"bare-metal", DUN_OPTION_FLAG, NULL, "use no malloc and no stdio"}),
    .anchor = &dun_builtin_module,
    .run = convert_all,
};

// What each run shares is the list of dialects, which stands beside the descriptor.
typedef struct DialectPass {
  DunPassDef def;
  const char *dialects[3];
} DialectPass;

static bool find_dialects(DunContext *context, const DunPassDef *def, const DunOptionValue *options,
                          void **prepared) {
  *prepared = (void *)((const DialectPass *)def)->dialects;
  return true;
}

static bool convert_some(DunPassRun *run, DunOp *module) {
  DunEmitCOptions options = {run->prepared};
  while (options.dialects[options.dialect_count])
    options.dialect_count++;
  return dun_convert_to_emitc(&run->rewriter, module, &options);
}

#define DIALECT_PASS(dialect, ...)                                                                 \
  &(const DialectPass){{.name = "convert-" dialect "-to-emitc",                                    \
                        .summary = "Converts the " dialect " dialect to emitc",                    \
                        .description =                                                             \
                            "A part of `--convert-to-emitc`. Casts join what it "                  \
                            "converts to the rest, and cancel out as more is converted.",          \
                        .anchor = &dun_builtin_module,                                             \
                        .prepare = find_dialects,                                                  \
                        .run = convert_some},                                                      \
                       {__VA_ARGS__}}                                                              \
       .def

// ---- The rest ----

static bool form_expressions(DunPassRun *run, DunOp *op) {
  dun_form_expressions(&run->rewriter, op);
  return true;
}

static const DunPassDef form_expressions_pass = {
    .name = "form-expressions",
    .summary = "Gathers emitc's operators into C expressions",
    .description =
        "An operator joins the expression of its one user if evaluating it there changes "
        "nothing. Loads and calls join too, where no write lies between.",
    .local = true,
    .run = form_expressions,
};

static bool reconcile_casts(DunPassRun *run, DunOp *op) {
  run->unchanged =
      !dun_reconcile_casts(&run->rewriter, op, &dun_builtin_unrealized_conversion_cast);
  return true;
}

static const DunPassDef reconcile_casts_pass = {
    .name = "reconcile-unrealized-casts",
    .summary = "Removes unrealized casts that cancel out or are unused",
    .description =
        "A chain of `builtin.unrealized_conversion_cast` that comes back to the types it "
        "began with is replaced by its first operands. Other casts stay.",
    .local = true,
    .run = reconcile_casts,
};

const DunPassDef *const dun_emitc_passes[] = {
    &convert_to_emitc,
    DIALECT_PASS("arith", "arith"),
    DIALECT_PASS("cf", "cf"),
    DIALECT_PASS("func", "func", "async"),
    DIALECT_PASS("index", "index"),
    DIALECT_PASS("math", "math"),
    DIALECT_PASS("memref", "memref"),
    DIALECT_PASS("scf", "scf"),
    DIALECT_PASS("ub", "ub"),
    DIALECT_PASS("vector", "vector"),
    &form_expressions_pass,
    &reconcile_casts_pass,
    NULL,
};
