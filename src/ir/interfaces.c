// The keys of the interfaces that generic passes use.
#include "dunlin/ir/slots.h"

const DunInterface dun_symbol_user_interface = {"symbol user"};
const DunInterface dun_branch_interface = {"branch"};
const DunInterface dun_pinned_interface = {"pinned"};
const DunInterface dun_flow_interface = {"flow"};
const DunInterface dun_exit_interface = {"exit"};
const DunInterface dun_loop_interface = {"loop"};
const DunInterface dun_function_interface = {"function"};
const DunInterface dun_call_interface = {"call"};
const DunInterface dun_access_interface = {"access"};
const DunInterface dun_slot_interface = {"slot"};
const DunInterface dun_view_interface = {"view"};
const DunInterface dun_global_address_interface = {"global address"};
const DunInterface dun_mend_interface = {"mend"};
const DunInterface dun_arithmetic_interface = {"arithmetic"};

bool dun_can_forward(DunType type) {
  return type->kind != DUN_TYPE_TOKEN && !dun_term_methods(type, &dun_pinned_interface);
}

static DunFormat element_format(DunType type) { return dun_format(dun_element_or_self(type)); }

DunScalarMode dun_arithmetic_mode(const DunOp *op, const DunArithmetic *arithmetic) {
  return (DunScalarMode){
      .in = element_format(dun_operand_type(op, 0)),
      .out = element_format(dun_result_type(op, 0)),
      .second = element_format(dun_operand_type(op, dun_operand_count(op) > 1)),
      .flags = arithmetic->flags ? arithmetic->flags(op) : 0,
  };
}
