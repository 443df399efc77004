// vector.print, and the list of the few vector ops that Dunlin has.
#include "dunlin/dialects/vector.h"

#include "dunlin/ir/constraints.h"
#include "dunlin/ir/meaning.h"
#include "dunlin/text/syntax.h"

static const DunEnum punctuations = {
    DUN_CASES({"no_punctuation", DUN_NO_PUNCTUATION}, {"newline", DUN_PUNCTUATION_NEWLINE},
              {"comma", DUN_PUNCTUATION_COMMA}, {"open", DUN_PUNCTUATION_OPEN},
              {"close", DUN_PUNCTUATION_CLOSE})};

const DunTermDef dun_vector_punctuation_attr = {
    .name = "vector.punctuation",
    .summary = "What vector.print writes after its value",
    .kind = DUN_ATTR_DIALECT,
    .enumeration = &punctuations,
};

static DunAttr newline(DunContext *context) {
  return dun_enum_attr(context, &dun_vector_punctuation_attr, DUN_PUNCTUATION_NEWLINE);
}

static const DunConstraint punctuation_property = {
    "a punctuation", .def = &dun_vector_punctuation_attr, .spelling = DUN_SPELL_BARE};

static bool is_printable(DunType type) { return dun_is_scalar(type) || dun_is_vector(type); }
static const DunConstraint printable = {"an integer, an index, a float or a vector", is_printable};

static DunPunctuation punctuation_of(const DunOp *op) {
  return (DunPunctuation)dun_enum_value(dun_property(op, DUN_VECTOR_PRINT_PUNCTUATION));
}

// clauses ::= (`str` string | `punctuation` `<` keyword `>`)*, each at most once
static bool parse_clauses(DunParser *parser) {
  for (;;) {
    bool string = dun_at(parser, "str");
    size_t property = string ? DUN_VECTOR_PRINT_STRING : DUN_VECTOR_PRINT_PUNCTUATION;
    if (dun_parsed_property(parser, property) ||
        !dun_accept(parser, string ? "str" : "punctuation"))
      return true;
    if (!dun_parse_property(parser, property))
      return false;
  }
}

static void print_clauses(DunPrinter *printer, const DunOp *op) {
  if (dun_property(op, DUN_VECTOR_PRINT_STRING)) {
    dun_print(printer, " str ");
    dun_print_property(printer, op, DUN_VECTOR_PRINT_STRING);
  } else if (punctuation_of(op) != DUN_PUNCTUATION_NEWLINE) {
    dun_print(printer, " punctuation ");
    dun_print_property(printer, op, DUN_VECTOR_PRINT_PUNCTUATION);
  }
}

static bool verify_print(const DunOp *op) {
  if (dun_property(op, DUN_VECTOR_PRINT_STRING) &&
      (dun_operand_count(op) || punctuation_of(op) != DUN_PUNCTUATION_NEWLINE))
    return dun_op_error(op, "prints a string, so it takes neither a value nor punctuation");
  return true;
}

// A string is written as it is, with no newline after it.
static bool run_print(DunRun *run, const DunOp *op) {
  static const char *const marks[] = {[DUN_NO_PUNCTUATION] = "",
                                      [DUN_PUNCTUATION_NEWLINE] = "\n",
                                      [DUN_PUNCTUATION_COMMA] = ", ",
                                      [DUN_PUNCTUATION_OPEN] = "( ",
                                      [DUN_PUNCTUATION_CLOSE] = " )"};
  DunAttr string = dun_property(op, DUN_VECTOR_PRINT_STRING);
  if (dun_operand_count(op))
    dun_put_cell(dun_printed(run), dun_operand_type(op, 0), dun_input(run, 0));
  dun_put(dun_printed(run), string ? dun_c_string(string) : marks[punctuation_of(op)]);
  return true;
}

const DunOpDef dun_vector_print = {
    .name = "vector.print",
    .summary = "Writes a value, a string or punctuation to standard output",
    .operands = DUN_GROUPS({"source", &printable, DUN_OPTIONAL}),
    .properties = DUN_PROPERTIES({"punctuation", &punctuation_property, .fallback = newline},
                                 {"stringLiteral", &dun_string_property, DUN_OPTIONAL}),
    .effects = DUN_ACTS,
    .syntax = "{ $source : $type(source)}$custom(clauses)$attrs",
    .custom = DUN_CUSTOM({"clauses", parse_clauses, print_clauses, "punctuation stringLiteral"}),
    .verify = verify_print,
    .interfaces = DUN_RUNS(run_print),
};

const DunDialect dun_vector_dialect = {
    .name = "vector",
    .summary = "Printing, for test programs, and plain loads and stores",
    .ops = DUN_OPS(&dun_vector_load, &dun_vector_print, &dun_vector_store),
    .terms = DUN_TERM_DEFS(&dun_vector_punctuation_attr),
    .partial = true,
};
