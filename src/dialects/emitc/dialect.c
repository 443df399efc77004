// The emitc dialect's list of ops, types and attributes.
#include "dunlin/dialects/emitc.h"

static DunOp *build_constant(DunRewriter *rewriter, DunAttr value, DunType type) {
  if (value->def != &dun_emitc_opaque_attr && !dun_attr_type(value))
    return NULL;
  return DUN_BUILD(rewriter, &dun_emitc_constant, .types = DUN_TERMS(type),
                   .properties = DUN_TERMS(value));
}

const DunDialect dun_emitc_dialect = {
    .name = "emitc",
    .summary = "C and C++ as ops",
    .ops = DUN_OPS(
        &dun_emitc_add, &dun_emitc_address_of, &dun_emitc_apply, &dun_emitc_assign,
        &dun_emitc_bitwise_and, &dun_emitc_bitwise_left_shift, &dun_emitc_bitwise_not,
        &dun_emitc_bitwise_or, &dun_emitc_bitwise_right_shift, &dun_emitc_bitwise_xor,
        &dun_emitc_block, &dun_emitc_break, &dun_emitc_call, &dun_emitc_call_indirect,
        &dun_emitc_call_opaque, &dun_emitc_cast, &dun_emitc_class, &dun_emitc_cmp,
        &dun_emitc_conditional, &dun_emitc_constant, &dun_emitc_continue, &dun_emitc_declare_func,
        &dun_emitc_dereference, &dun_emitc_div, &dun_emitc_do, &dun_emitc_early_return,
        &dun_emitc_expression, &dun_emitc_field, &dun_emitc_file, &dun_emitc_for, &dun_emitc_func,
        &dun_emitc_get_field, &dun_emitc_get_global, &dun_emitc_global, &dun_emitc_if,
        &dun_emitc_include, &dun_emitc_literal, &dun_emitc_load, &dun_emitc_logical_and,
        &dun_emitc_logical_not, &dun_emitc_logical_or, &dun_emitc_loop, &dun_emitc_member,
        &dun_emitc_member_of_ptr, &dun_emitc_mul, &dun_emitc_rem, &dun_emitc_return, &dun_emitc_sub,
        &dun_emitc_subscript, &dun_emitc_switch, &dun_emitc_unary_minus, &dun_emitc_unary_plus,
        &dun_emitc_variable, &dun_emitc_verbatim, &dun_emitc_yield),
    .terms = DUN_TERM_DEFS(&dun_emitc_array_type, &dun_emitc_lvalue_type, &dun_emitc_opaque_type,
                           &dun_emitc_ptr_type, &dun_emitc_ptrdiff_t_type, &dun_emitc_size_t_type,
                           &dun_emitc_ssize_t_type, &dun_emitc_opaque_attr),
    .build_constant = build_constant,
};
