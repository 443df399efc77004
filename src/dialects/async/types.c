// The async types, and the constraints on them.
#include "dialects/async/common.h"

#include "dunlin/analysis/verifier.h"

// value ::= `<` type `>`
static DunType parse_value(DunParser *parser, const DunTermDef *def) {
  DunType payload = dun_expect(parser, "<") ? dun_parse_type(parser) : NULL;
  return payload && dun_expect(parser, ">") ? dun_async_value_of(payload) : NULL;
}

static void print_value(DunPrinter *printer, DunType type) {
  dun_print(printer, "<");
  dun_print_type(printer, dun_async_payload(type));
  dun_print(printer, ">");
}

const DunTermDef dun_async_token_type = {"async.token", "Becomes ready when a task is done",
                                         DUN_TYPE_DIALECT};
const DunTermDef dun_async_value_type = {"async.value", "A value that will be ready later",
                                         DUN_TYPE_DIALECT, parse_value, print_value};
const DunTermDef dun_async_group_type = {"async.group", "Becomes ready when all its members are",
                                         DUN_TYPE_DIALECT};
const DunTermDef dun_async_coro_id_type = {"async.coro.id", "Identifies a coroutine",
                                           DUN_TYPE_DIALECT};
const DunTermDef dun_async_coro_handle_type = {"async.coro.handle", "Points to a coroutine's frame",
                                               DUN_TYPE_DIALECT};
const DunTermDef dun_async_coro_state_type = {"async.coro.state", "A coroutine's saved state",
                                              DUN_TYPE_DIALECT};

static DunType plain(DunContext *context, const DunTermDef *def) {
  return dun_term(context, def, DUN_NO_TERMS, NULL, 0);
}
DunType dun_async_token(DunContext *context) { return plain(context, &dun_async_token_type); }
static DunType group(DunContext *context) { return plain(context, &dun_async_group_type); }
static DunType id(DunContext *context) { return plain(context, &dun_async_coro_id_type); }
static DunType handle(DunContext *context) { return plain(context, &dun_async_coro_handle_type); }
static DunType state(DunContext *context) { return plain(context, &dun_async_coro_state_type); }

DunType dun_async_value_of(DunType payload) {
  return dun_term(payload->context, &dun_async_value_type, DUN_TERMS(payload), NULL, 0);
}

static bool is_future(DunType type) {
  return type->def == &dun_async_token_type || type->def == &dun_async_value_type;
}
static bool is_awaitable(DunType type) {
  return is_future(type) || type->def == &dun_async_group_type;
}

const DunConstraint dun_async_is_token = {"an !async.token", .type = dun_async_token};
const DunConstraint dun_async_is_value = {"an !async.value", .def = &dun_async_value_type};
const DunConstraint dun_async_is_group = {"an !async.group", .type = group};
const DunConstraint dun_async_is_future = {"an !async.token or !async.value", is_future};
const DunConstraint dun_async_is_awaitable = {"an !async.token, !async.value or !async.group",
                                              is_awaitable};
const DunConstraint dun_async_is_id = {"an !async.coro.id", .type = id};
const DunConstraint dun_async_is_handle = {"an !async.coro.handle", .type = handle};
const DunConstraint dun_async_is_state = {"an !async.coro.state", .type = state};

bool dun_verify_payloads(const DunOp *terminator, DunTerms futures, const char *whose) {
  DunTermVector payloads = {0};
  for (size_t i = 0; i < futures.count; i++)
    if (dun_async_payload(futures.items[i]))
      DUN_PUSH(&payloads, dun_async_payload(futures.items[i]));
  bool sound = dun_verify_operand_types(terminator, dun_all_operands(terminator),
                                        DUN_TERMS_OF(payloads), whose);
  dun_free(payloads.items);
  return sound;
}
