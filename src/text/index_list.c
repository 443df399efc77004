// Lists that mix constants and values.
#include "dunlin/text/index_list.h"

#include "dunlin/ir/attributes.h"

typedef struct ParsedList {
  size_t group;
  DunIntVector constants;
} ParsedList;

static bool parse_entry(DunParser *parser, void *data) {
  ParsedList *list = data;
  if (dun_at(parser, "%")) {
    DUN_PUSH(&list->constants, DUN_DYNAMIC);
    return dun_parse_operand(parser, list->group);
  }
  if (!dun_at_integer(parser))
    return dun_parse_error(parser, "expected a value or an integer");
  DUN_PUSH(&list->constants, 0);
  return dun_parse_integer(parser, &DUN_LAST(&list->constants));
}

bool dun_parse_index_list(DunParser *parser, const char *open, const char *close, size_t group,
                          size_t property) {
  ParsedList list = {group, {0}};
  bool parsed = dun_parse_list(parser, open, close, parse_entry, &list);
  if (parsed) {
    DunInts constants = dun_ints(list.constants.items, list.constants.count);
    dun_give_property(parser, property, dun_i64_array_attr(dun_parser_context(parser), constants));
  }
  dun_free(list.constants.items);
  return parsed;
}

void dun_print_index_list(DunPrinter *printer, const DunOp *op, const char *open, const char *close,
                          size_t group, size_t property) {
  DunInts constants = dun_i64_array(dun_property(op, property));
  size_t next = dun_operand_group(op, group).first;
  dun_print(printer, open);
  for (size_t i = 0; i < constants.count; i++) {
    if (i > 0)
      dun_print(printer, ", ");
    if (constants.items[i] == DUN_DYNAMIC)
      dun_print_value(printer, dun_operand(op, next++));
    else
      dun_print_integer(printer, constants.items[i]);
  }
  dun_print(printer, close);
}

bool dun_verify_index_list(const DunOp *op, size_t group, size_t property) {
  DunInts constants = dun_i64_array(dun_property(op, property));
  size_t places = 0, values = dun_operand_group(op, group).count;
  for (size_t i = 0; i < constants.count; i++)
    places += constants.items[i] == DUN_DYNAMIC;
  return places == values ||
         dun_op_error(op, "has %zu dynamic entries in '%s', but %zu values in '%s'", places,
                      dun_def(op)->properties[property].name, values,
                      dun_def(op)->operands[group].name);
}

void dun_collect_index_list(DunIndexVector *list, const DunOp *op, size_t group, size_t property) {
  DunInts constants = dun_i64_array(dun_property(op, property));
  size_t next = dun_operand_group(op, group).first;
  for (size_t i = 0; i < constants.count; i++) {
    DunValue *value = constants.items[i] == DUN_DYNAMIC ? dun_operand(op, next++) : NULL;
    DUN_PUSH(list, (DunIndex){value, constants.items[i]});
  }
}

bool dun_fold_index_list(DunIndex *list, size_t count, int64_t least) {
  bool folded = false;
  for (size_t i = 0; i < count; i++) {
    int64_t constant = 0;
    if (list[i].value && dun_constant_int(list[i].value, &constant) && constant >= least &&
        constant != DUN_DYNAMIC) {
      list[i] = (DunIndex){NULL, constant};
      folded = true;
    }
  }
  return folded;
}

DunAttr dun_split_index_list(DunContext *context, const DunIndex *list, size_t count,
                             DunValueVector *values) {
  DunIntVector constants = {0};
  for (size_t i = 0; i < count; i++) {
    DUN_PUSH(&constants, list[i].constant);
    if (list[i].value)
      DUN_PUSH(values, list[i].value);
  }
  DunAttr property = dun_i64_array_attr(context, dun_ints(constants.items, count));
  dun_free(constants.items);
  return property;
}
