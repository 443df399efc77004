// Variables, the ops that name a place, and those that cross between places and values.
#include "dialects/emitc/constraints.h"
#include "dunlin/text/syntax.h"

static DunType held_by(DunType lvalue) {
  return dun_emitc_is_lvalue(lvalue) ? dun_child(lvalue, 0) : NULL;
}

static DunType address_of(DunType lvalue) {
  return held_by(lvalue) ? dun_emitc_pointer_to(held_by(lvalue)) : NULL;
}

static DunType pointed_to(DunType pointer) {
  return dun_emitc_is_pointer(pointer) ? dun_emitc_lvalue_of(dun_child(pointer, 0)) : NULL;
}

const DunOpDef dun_emitc_variable = {
    .name = "emitc.variable",
    .summary = "Declares a local variable or array",
    .results = DUN_GROUPS({"result", &dun_emitc_storage, .effects = DUN_ALLOCATES}),
    .properties = DUN_PROPERTIES({"value", &dun_emitc_initializer}),
    .verify = dun_emitc_verify_initializer,
};

// ---- Loads and assignments. These write their lvalue's type without its name: `<i32>`. ----

static bool parse_lvalue_type(DunParser *parser) {
  DunLoc loc = dun_parser_loc(parser);
  DunType type = dun_at(parser, "<") ? dun_emitc_lvalue_type.parse(parser, &dun_emitc_lvalue_type)
                                     : dun_parse_type(parser);
  if (!type)
    return false;
  const char *problem = held_by(type) ? dun_term_problem(type) : "expected an lvalue type";
  if (problem)
    return dun_error(type->context, loc, "%s", problem);
  dun_add_operand_type(parser, 0, type);
  return true;
}

static void print_lvalue_type(DunPrinter *printer, const DunOp *op) {
  dun_emitc_lvalue_type.print(printer, dun_operand_type(op, 0));
}

static const DunCustomSyntax lvalue_syntax[] = {{"lvalue", parse_lvalue_type, print_lvalue_type},
                                                {NULL}};

// Each load in an emitc.expression has one use, so no pass may merge two.
static unsigned refine_load(const DunOp *op, unsigned declared) {
  return dun_is(dun_parent(op), &dun_emitc_expression) ? DUN_ANY_EFFECT : declared;
}

const DunOpDef dun_emitc_load = {
    .name = "emitc.load",
    .summary = "Reads an lvalue",
    .operands = DUN_GROUPS({"operand", &dun_emitc_any_lvalue}),
    .results = DUN_GROUPS({"result", .from = "operand", .derive = held_by}),
    .effects = DUN_READS, // of any memory, since two lvalues may name one place
    .refine_effects = refine_load,
    .syntax = " $operand$attrs : $custom(lvalue)",
    .custom = lvalue_syntax,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_POSTFIX)),
};

static bool verify_assign(const DunOp *op) {
  const DunValue *target = dun_operand(op, DUN_EMITC_ASSIGN_TARGET);
  DunType type = dun_operand_type(op, DUN_EMITC_ASSIGN_VALUE);
  if (!dun_definer(target))
    return dun_op_error(
        op, "cannot assign to a block's argument: C cannot pass on an lvalue, so pass its address");
  return type == held_by(dun_type_of(target)) ||
         dun_op_error(op, "cannot assign %s to %s", dun_spell(type),
                      dun_spell(dun_type_of(target)));
}

const DunOpDef dun_emitc_assign = {
    .name = "emitc.assign",
    .summary = "Writes an lvalue: `a = b`",
    .operands = DUN_GROUPS({"var", &dun_emitc_any_lvalue}, {"value", &dun_emitc_any_value}),
    .effects = DUN_WRITES,
    .syntax = " $value : $type(value) to $var : $custom(lvalue)$attrs",
    .custom = lvalue_syntax,
    .verify = verify_assign,
};

// ---- Pointers ----

const DunOpDef dun_emitc_address_of = {
    .name = "emitc.address_of",
    .summary = "Points to an lvalue: `&a`",
    .operands = DUN_GROUPS({"reference", &dun_emitc_any_lvalue}),
    .results = DUN_GROUPS({"result", .from = "reference", .derive = address_of}),
    .syntax = " $reference : $type(reference)$attrs",
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_PREFIX)),
};

static bool verify_dereference(const DunOp *op) {
  const char *problem = dun_term_problem(dun_result_type(op, 0));
  return !problem || dun_op_error(op, "cannot follow this pointer: %s", problem);
}

const DunOpDef dun_emitc_dereference = {
    .name = "emitc.dereference",
    .summary = "Names what a pointer points to: `*a`",
    .operands = DUN_GROUPS({"pointer", &dun_emitc_any_pointer}),
    .results = DUN_GROUPS({"result", .from = "pointer", .derive = pointed_to}),
    .syntax = " $pointer : $type(pointer)$attrs",
    .verify = verify_dereference,
};

static bool verify_apply(const DunOp *op) {
  DunText token = dun_string_value(dun_property(op, 0));
  DunType operand = dun_operand_type(op, 0);
  if (dun_text_is(token, "*"))
    return dun_emitc_is_pointer(operand) || dun_op_error(op, "applies '*' only to a pointer");
  if (!dun_text_is(token, "&"))
    return dun_op_error(op, "applies only '&' and '*'");
  return (held_by(operand) && dun_emitc_is_pointer(dun_result_type(op, 0))) ||
         dun_op_error(op, "applies '&' only to an lvalue, and gives a pointer");
}

const DunOpDef dun_emitc_apply = {
    .name = "emitc.apply",
    .summary = "The older form of emitc.address_of and emitc.dereference",
    .operands = DUN_GROUPS({"operand", &dun_emitc_value_or_lvalue}),
    .results = DUN_GROUPS({"result", &dun_emitc_any_value}),
    .properties = DUN_PROPERTIES({"applicableOperator", &dun_string_property}),
    .syntax = " $applicableOperator($operand)$attrs : $signature(operands, results)",
    .verify = verify_apply,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_PREFIX)),
};

// ---- Elements and members ----

static bool is_indexable(DunType type) {
  return dun_emitc_is_array(type) || dun_emitc_is_pointer(type) || dun_emitc_is_opaque(type);
}

static bool verify_subscript(const DunOp *op) {
  DunType base = dun_operand_type(op, 0);
  if (dun_emitc_is_opaque(base))
    return true;
  size_t rank = dun_emitc_is_array(base) ? dun_rank(base) : 1;
  if (dun_operand_count(op) - 1 != rank)
    return dun_op_error(op, "has %zu indices, but %s takes %zu", dun_operand_count(op) - 1,
                        dun_spell(base), rank);
  for (size_t i = 1; i <= rank; i++)
    if (!dun_satisfies(dun_operand_type(op, i), &dun_emitc_integral))
      return dun_op_error(op, "cannot take %s as an index", dun_spell(dun_operand_type(op, i)));
  return held_by(dun_result_type(op, 0)) == dun_child(base, 0) ||
         dun_op_error(op, "must give an lvalue of %s", dun_spell(dun_child(base, 0)));
}

const DunOpDef dun_emitc_subscript = {
    .name = "emitc.subscript",
    .summary = "Names an element: `a[i]`",
    .operands =
        DUN_GROUPS({"value", &(const DunConstraint){"an array, a pointer or opaque", is_indexable}},
                   {"indices", &dun_emitc_any_value, DUN_VARIADIC}),
    .results = DUN_GROUPS({"result", &dun_emitc_any_lvalue}),
    .syntax = " $value[$indices]$attrs : $signature(operands, results)",
    .verify = verify_subscript,
};

static bool holds_opaque(DunType type) {
  return dun_term_is(held_by(type), &dun_emitc_opaque_type);
}

static bool holds_pointer(DunType type) {
  return holds_opaque(type) || dun_term_is(held_by(type), &dun_emitc_ptr_type);
}

const DunOpDef dun_emitc_member = {
    .name = "emitc.member",
    .summary = "Names a member: `a.b`",
    .operands = DUN_GROUPS(
        {"operand", &(const DunConstraint){"an lvalue of an opaque type", holds_opaque}}),
    .results = DUN_GROUPS({"result", &dun_emitc_storage}),
    .properties = DUN_PROPERTIES({"member", &dun_string_property}),
};

const DunOpDef dun_emitc_member_of_ptr = {
    .name = "emitc.member_of_ptr",
    .summary = "Names a member through a pointer: `a->b`",
    .operands =
        DUN_GROUPS({"operand", &(const DunConstraint){"an lvalue of a pointer or an opaque type",
                                                      holds_pointer}}),
    .results = DUN_GROUPS({"result", &dun_emitc_storage}),
    .properties = DUN_PROPERTIES({"member", &dun_string_property}),
};
