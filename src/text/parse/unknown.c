// What to say of a name that means nothing here: it may be misspelt, old, or another tool's.
#include "ir/upstream.h"
#include "text/parse/state.h"

// Ops whose name changed by more than its dialect, by their old name without `std.`.
static const struct {
  const char *old, *today;
} renamed_ops[] = {
    {"and", "arith.andi"},
    {"or", "arith.ori"},
    {"xor", "arith.xori"},
    {"shift_left", "arith.shli"},
    {"shift_right_signed", "arith.shrsi"},
    {"shift_right_unsigned", "arith.shrui"},
    {"divi_signed", "arith.divsi"},
    {"divi_unsigned", "arith.divui"},
    {"remi_signed", "arith.remsi"},
    {"remi_unsigned", "arith.remui"},
    {"ceildivi_signed", "arith.ceildivsi"},
    {"floordivi_signed", "arith.floordivsi"},
    {"sexti", "arith.extsi"},
    {"zexti", "arith.extui"},
    {"fpext", "arith.extf"},
    {"fptrunc", "arith.truncf"},
    {"ceilf", "math.ceil"},
    {"floorf", "math.floor"},
    {"fmaf", "math.fma"},
    {"memref_cast", "memref.cast"},
    {"global_memref", "memref.global"},
    {"get_global_memref", "memref.get_global"},
    {"load", "memref.load"},
    {"store", "memref.store"},
    {"switch", "cf.switch"},
    {"arith.maxf", "arith.maximumf"},
    {"arith.minf", "arith.minimumf"},
    {"arith.addui_carry", "arith.addui_extended"},
    {"math.abs", "math.absf"},
    {"scf.foreach_thread", "scf.forall"},
    {"emitc.deref", "emitc.dereference"},
};

// Where the ops of `std` went, and so where a name with no dialect is looked for first.
static const char *const heirs_of_std[] = {"arith", "func", "cf", "memref", "math"};

static const char *op_in(const DunDialect *dialect, DunText short_name) {
  if (!dialect)
    return NULL;
  for (const DunOpDef *const *op = dialect->ops; op && *op; op++)
    if (dun_text_is(short_name, (*op)->name + strlen(dialect->name) + 1))
      return (*op)->name;
  return NULL;
}

// Today's name for an op that is spelt as it once was, or NULL.
static const char *todays_name(DunContext *context, DunText dialect, DunText rest, DunText name) {
  if (dun_text_is(dialect, "loop"))
    return op_in(dun_find_dialect(context, dun_text("scf")), rest);
  bool standard = !dialect.size || dun_text_is(dialect, "std") || dun_text_is(dialect, "builtin");
  for (size_t i = 0; i < DUN_COUNT(renamed_ops); i++)
    if (dun_text_is(standard ? rest : name, renamed_ops[i].old))
      return renamed_ops[i].today;
  const char *found = NULL;
  if (standard && dun_text_is(rest, "constant"))
    return "arith.constant";
  for (size_t i = 0; standard && !found && i < DUN_COUNT(heirs_of_std); i++)
    found = op_in(dun_find_dialect(context, dun_text(heirs_of_std[i])), rest);
  return found;
}

static DunSuggestion similar_op(DunContext *context, DunText name, DunText rest) {
  DunSuggestion whole = {name}, bare = {rest};
  const char *same_rest = NULL, *bare_op = NULL;
  const DunDialect *dialect;
  for (size_t i = 0; (dialect = dun_dialect_at(context, i)); i++) {
    same_rest = same_rest ? same_rest : op_in(dialect, rest);
    for (const DunOpDef *const *op = dialect->ops; op && *op; op++) {
      const char *short_name = (*op)->name + strlen(dialect->name) + 1;
      dun_suggest(&whole, (*op)->name);
      dun_suggest(&bare, short_name);
      bare_op = bare.best == short_name ? (*op)->name : bare_op;
    }
  }
  if (name.size == rest.size)
    whole.best = same_rest ? same_rest : bare_op;
  else if (same_rest && (!whole.best || whole.distance > 1))
    whole.best = same_rest;
  return whole;
}

static DunSuggestion similar_dialect(DunContext *context, DunText name) {
  DunSuggestion suggestion = {name};
  const DunDialect *dialect;
  for (size_t i = 0; (dialect = dun_dialect_at(context, i)); i++)
    dun_suggest(&suggestion, dialect->name);
  return suggestion;
}

static void explain_op(DunDiagnostic *error, DunText name, bool generic) {
  DunContext *context = error->context;
  DunBuffer *message = &error->message;
  const char *dot = memchr(name.data, '.', name.size);
  DunText prefix = text_between(name.data, dot ? dot : name.data);
  DunText rest = text_between(dot ? dot + 1 : name.data, name.data + name.size);
  const DunDialect *dialect = dun_find_dialect(context, prefix);
  const char *today = todays_name(context, prefix, rest, name);
  if (today && !dot && dun_text_is(name, strchr(today, '.') + 1)) {
    dun_put_format(message, "; it needs its dialect: write '%s'", today);
  } else if (today) {
    dun_put_format(message, "; it is now spelt '%s'", today);
  } else if (dialect ? dialect->partial : dun_is_upstream_dialect(prefix)) {
    dun_put_format(message, ": Dunlin has %s upstream's '%.*s' dialect, but such ops pass through ",
                   dialect ? "only part of" : "none of", DUN_TEXT_ARGS(prefix));
    dun_put(message, generic ? "" : "in generic form (mlir-opt --mlir-print-op-generic) ");
    dun_put(message, "with --allow-unregistered-dialect");
  } else if (dialect || !dot || similar_dialect(context, prefix).best) {
    DunSuggestion suggestion = similar_op(context, name, rest);
    if (!suggestion.best && dot && !dialect)
      suggestion = similar_dialect(context, prefix);
    dun_add_suggestion(error, "", suggestion);
  } else {
    dun_put_format(message, ": there is no dialect '%.*s'", SHOWN(prefix));
  }
  if (!dialect && !today && !dun_is_upstream_dialect(prefix) && (dot || generic))
    dun_note(error, error->loc,
             "ops of unknown dialects pass through %swith --allow-unregistered-dialect",
             generic ? "" : "in generic form ");
}

void dun_report_unknown_op(DunParser *parser, const char *at, DunText name, bool generic) {
  DunDiagnostic *error = dun_diagnose(parser->context, DUN_ERROR, loc_at(parser, at),
                                      "unknown op '%.*s'", SHOWN(name));
  explain_op(error, name, generic);
  dun_parser_emit(parser, error);
}

void dun_report_unknown_term(DunParser *parser, const char *at, DunText prefix, DunText name) {
  bool type = *at == '!';
  DunDiagnostic *error =
      dun_diagnose(parser->context, DUN_ERROR, loc_at(parser, at), "unknown %s '%c%.*s'",
                   type ? "type" : "attribute", *at, SHOWN(name));
  DunSuggestion suggestion = {name};
  const DunDialect *dialect;
  for (size_t i = 0; (dialect = dun_dialect_at(parser->context, i)); i++)
    for (const DunTermDef *const *def = dialect->terms; def && *def; def++)
      if (((*def)->kind == DUN_TYPE_DIALECT) == type)
        dun_suggest(&suggestion, (*def)->name);
  dialect = dun_find_dialect(parser->context, prefix);
  if (suggestion.best && (dialect || !dun_is_upstream_dialect(prefix)))
    dun_add_suggestion(error, type ? "!" : "#", suggestion);
  else if (!dialect || dialect->partial)
    dun_put(&error->message, "; --allow-unregistered-dialect lets it pass through");
  dun_parser_emit(parser, error);
}

void dun_report_unknown_type(DunParser *parser, const char *what) {
  static const char *const keywords[] = {
      "index", "memref", "tensor", "vector",  "tuple",      "complex",    "none",
      "token", "dense",  "sparse", "array",   "affine_map", "affine_set", "dense_resource",
      "true",  "false",  "unit",   "strided", "distinct"};
  enum { TYPE_KEYWORDS = 8 };
  static const char *const from_c[][2] = {
      {"int", "i32"}, {"bool", "i1"}, {"float", "f32"}, {"double", "f64"}, {"half", "f16"}};
  DunSuggestion suggestion = {next_keyword(parser)};
  size_t count = strcmp(what, "a type") == 0 ? TYPE_KEYWORDS : DUN_COUNT(keywords);
  for (size_t i = 0; suggestion.word.size && i < count; i++)
    dun_suggest(&suggestion, keywords[i]);
  for (size_t i = 0; i < DUN_COUNT(from_c); i++)
    if (dun_text_is(suggestion.word, from_c[i][0]))
      suggestion.best = from_c[i][1];
  if (suggestion.best && !dun_text_is(suggestion.word, suggestion.best))
    dun_parse_error(parser, "expected %s, but found '%.*s'; did you mean '%s'?", what,
                    SHOWN(suggestion.word), suggestion.best);
  else
    dun_expected(parser, what);
}
