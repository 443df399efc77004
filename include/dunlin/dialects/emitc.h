// The emitc dialect: C and C++ as ops. What upstream lacks is marked (+).
//
// Only an lvalue has an address. emitc.load and emitc.assign cross between lvalues and values.
#ifndef DUNLIN_DIALECTS_EMITC_H
#define DUNLIN_DIALECTS_EMITC_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_emitc_dialect;

// ---- Types and attributes ----

// An array is a shaped type. The one child of an lvalue or a pointer is what it refers to.
extern const DunTermDef dun_emitc_array_type, dun_emitc_lvalue_type, dun_emitc_ptr_type;
extern const DunTermDef dun_emitc_size_t_type, dun_emitc_ssize_t_type, dun_emitc_ptrdiff_t_type;
// dun_string_value gives the C text of these two.
extern const DunTermDef dun_emitc_opaque_type, dun_emitc_opaque_attr;

DunType dun_emitc_array_of(DunInts shape, DunType element);
DunType dun_emitc_lvalue_of(DunType type);
DunType dun_emitc_pointer_to(DunType type);
DunType dun_emitc_named_type(DunContext *context, const char *spelling);
DunAttr dun_emitc_text_attr(DunContext *context, DunText text);

static inline bool dun_emitc_is_array(DunType type) { return type->def == &dun_emitc_array_type; }
static inline bool dun_emitc_is_lvalue(DunType type) { return type->def == &dun_emitc_lvalue_type; }
static inline bool dun_emitc_is_pointer(DunType type) { return type->def == &dun_emitc_ptr_type; }
static inline bool dun_emitc_is_opaque(DunType type) { return type->def == &dun_emitc_opaque_type; }
// Whether values of the type may be operands of emitc ops.
bool dun_emitc_supports(DunType type);
// A number or a pointer: a type whose operators C++ cannot overload.
bool dun_emitc_is_fundamental(DunType type);

// ---- Expressions ----

// How tightly C's operators bind, loosest first.
// clang-format off
typedef enum DunPrecedence {
  DUN_C_ANY, DUN_C_CONDITIONAL, DUN_C_OR, DUN_C_AND, DUN_C_BIT_OR, DUN_C_BIT_XOR, DUN_C_BIT_AND,
  DUN_C_EQUALITY, DUN_C_RELATION, DUN_C_THREE_WAY, DUN_C_SHIFT, DUN_C_SUM, DUN_C_PRODUCT,
  DUN_C_PREFIX, DUN_C_POSTFIX, DUN_C_PRIMARY
} DunPrecedence;
// clang-format on

// An op that may stand in an emitc.expression.
typedef struct DunCExpression {
  DunPrecedence precedence;
  const char *token; // if it is a plain prefix or infix operator
} DunCExpression;
extern const DunInterface dun_emitc_expression_interface;
// The op's entry, which for a comparison depends on its predicate; NULL if it has none.
const DunCExpression *dun_emitc_as_expression(const DunOp *op);
// For such an op, or an emitc.expression: whether it matters when, and how often, it is evaluated.
bool dun_emitc_has_side_effects(const DunOp *op);

extern const DunOpDef dun_emitc_add, dun_emitc_sub, dun_emitc_mul, dun_emitc_div, dun_emitc_rem;
extern const DunOpDef dun_emitc_bitwise_and, dun_emitc_bitwise_or, dun_emitc_bitwise_xor,
    dun_emitc_bitwise_not, dun_emitc_bitwise_left_shift, dun_emitc_bitwise_right_shift;
extern const DunOpDef dun_emitc_logical_and, dun_emitc_logical_or, dun_emitc_logical_not;
extern const DunOpDef dun_emitc_unary_minus, dun_emitc_unary_plus;
extern const DunOpDef dun_emitc_cast, dun_emitc_conditional;

extern const DunOpDef dun_emitc_cmp; // its one property is one of these
// clang-format off
typedef enum DunCPredicate {
  DUN_C_EQ, DUN_C_NE, DUN_C_LT, DUN_C_LE, DUN_C_GT, DUN_C_GE, DUN_C_COMPARE
} DunCPredicate;
// clang-format on

// The one property of each is its value: an attribute, and for a literal a string.
extern const DunOpDef dun_emitc_constant, dun_emitc_literal;

// Its block takes the operands, and yields its root.
extern const DunOpDef dun_emitc_expression;
enum { DUN_EMITC_DO_NOT_INLINE };

// ---- Variables and memory ----

// Property 0 is a variable's first value (empty text for none), and the others' name or operator.
extern const DunOpDef dun_emitc_variable, dun_emitc_member, dun_emitc_member_of_ptr,
    dun_emitc_get_global, dun_emitc_get_field, dun_emitc_apply;
extern const DunOpDef dun_emitc_subscript, dun_emitc_dereference, dun_emitc_address_of,
    dun_emitc_load;

extern const DunOpDef dun_emitc_assign;
enum { DUN_EMITC_ASSIGN_TARGET, DUN_EMITC_ASSIGN_VALUE }; // operands

extern const DunOpDef dun_emitc_global, dun_emitc_field; // a field has the first three properties
enum {
  DUN_EMITC_GLOBAL_NAME,
  DUN_EMITC_GLOBAL_TYPE,
  DUN_EMITC_GLOBAL_VALUE,
  DUN_EMITC_GLOBAL_EXTERN,
  DUN_EMITC_GLOBAL_STATIC,
  DUN_EMITC_GLOBAL_CONST
};

// ---- Functions and files ----

extern const DunOpDef dun_emitc_func, dun_emitc_return, dun_emitc_declare_func, dun_emitc_call;
enum { DUN_EMITC_FUNC_SPECIFIERS = DUN_FUNCTION_MORE };

extern const DunOpDef dun_emitc_call_opaque;
enum { DUN_EMITC_CALLEE, DUN_EMITC_CALL_ARGS, DUN_EMITC_CALL_TEMPLATE_ARGS };

// (+) Operand 0 is a pointer to a function, of an opaque type.
extern const DunOpDef dun_emitc_call_indirect;

// Property 0 is the text, name or id. Property 1 says that an include is standard, a class final.
extern const DunOpDef dun_emitc_verbatim, dun_emitc_include, dun_emitc_file, dun_emitc_class;

// ---- Control ----

extern const DunOpDef dun_emitc_if, dun_emitc_do, dun_emitc_yield;
extern const DunOpDef dun_emitc_switch; // region 0 is the default; property 0 has the cases

extern const DunOpDef dun_emitc_for;
enum { DUN_EMITC_FOR_LOWER, DUN_EMITC_FOR_UPPER, DUN_EMITC_FOR_STEP }; // operands

// (+) A loop that repeats until an exit leaves it, and a scope that may hold several blocks. The
// entry block of either may take a token.
extern const DunOpDef dun_emitc_loop, dun_emitc_block;
// (+) With no token, these go to the closest emitc.for or emitc.loop.
extern const DunOpDef dun_emitc_break, dun_emitc_continue;
// (+) It leaves the closest function.
extern const DunOpDef dun_emitc_early_return;

// ---- Hints (+) ----
// Discardable attributes that the C printer and the conversions heed. Upstream ignores them.

// On an operator or an emitc.call_opaque: it only computes its result, from converted operands.
#define DUN_EMITC_PURE "emitc.pure"
// On an emitc.literal: the function that it names.
#define DUN_EMITC_SYMBOL "emitc.symbol"
// On an emitc.variable or emitc.global: text that goes before its declaration.
#define DUN_EMITC_PREFIX "emitc.prefix"
// On an emitc.verbatim or emitc.include that a conversion added: the name that it declares.
#define DUN_EMITC_DECLARES "emitc.declares"
// On a function's pointer argument: C's qualifiers.
#define DUN_EMITC_RESTRICT "emitc.restrict"
#define DUN_EMITC_CONST "emitc.const"

static inline DunAttr dun_emitc_hint(const DunOp *op, const char *name) {
  DunAttr hints = dun_discardable_attrs(op);
  return hints ? dun_dictionary_find(hints, dun_text(name)) : NULL;
}

DUN_END
#endif
