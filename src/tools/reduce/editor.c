// What the edits share: finding their sites, and values to stand in for those that go.
#include "tools/reduce/edits.h"

// ---- Sites ----

size_t dun_count_sites(const DunEdit *edit, const DunOp *root) {
  size_t count = 0;
  for (const DunOp *op = root; op; op = dun_walk_next(root, op))
    count += edit->count(op);
  return count;
}

static void forget_op(DunListener *self, DunOp *op) {
  ((DunEditor *)self)->ops.items[op->mark] = NULL; // a new op has mark 0, which is nobody's
}

static void note_reference(void *data, DunAttr reference) {
  DunEditor *editor = data;
  for (size_t i = 0; i < dun_children(reference).count; i++) {
    DunMapEntry *first = dun_map_at(&editor->referrers, dun_child(reference, i));
    size_t user = editor->ops.count - 1;
    if (first->number && editor->references.items[first->number - 1].user == user)
      continue;
    DUN_PUSH(&editor->references, (DunReference){user, first->number});
    first->number = editor->references.count;
  }
}

DunOp *dun_edit_sites(const DunEdit *edit, const DunOp *root, size_t first, size_t count) {
  DunOp *copy = dun_op_clone(root, NULL);
  DunEditor editor = {{.erasing = forget_op}, dun_rewriter(dun_op_context(root)), edit->supply};
  editor.rewriter.listener = &editor.listener;
  DUN_VECTOR(size_t) ways = {0};
  DUN_PUSH(&editor.ops, NULL);
  DUN_PUSH(&ways, 0);
  for (DunOp *op = copy; op; op = dun_walk_next(copy, op)) {
    op->mark = (uint32_t)editor.ops.count;
    DUN_PUSH(&editor.ops, op);
    DUN_PUSH(&ways, edit->count(op));
    dun_visit_symbol_references(op, note_reference, &editor);
  }
  for (size_t mark = ways.count, site = 0; mark-- && site < first + count;)
    for (size_t way = ways.items[mark]; way--; site++) {
      DunOp *op = editor.ops.items[mark];
      if (op && site >= first && site < first + count && way < edit->count(op))
        edit->apply(&editor, op, way);
    }
  dun_free(ways.items);
  dun_free(editor.ops.items);
  dun_free(editor.references.items);
  dun_map_free(&editor.referrers);
  return copy;
}

DunOpVector dun_referrers(const DunEditor *editor, const DunOp *symbol) {
  DunOpVector users = {0};
  DunAttr name = dun_symbol_name(symbol);
  const DunMapEntry *first = name ? dun_map_find(&editor->referrers, name) : NULL;
  for (size_t next = first ? first->number : 0; next;) {
    DunReference reference = editor->references.items[next - 1];
    if (editor->ops.items[reference.user])
      DUN_PUSH(&users, editor->ops.items[reference.user]);
    next = reference.next;
  }
  return users;
}

// ---- Signatures ----

void dun_drop_result(DunEditor *editor, DunOp *op, size_t index) {
  bool *erased = dun_allocate_zeroed(dun_result_count(op), sizeof *erased);
  erased[index] = true;
  uint32_t mark = op->mark;
  op = dun_change_results(&editor->rewriter, op, erased, DUN_NO_TERMS);
  op->mark = mark;
  editor->ops.items[mark] = mark ? op : NULL;
  dun_free(erased);
}

void dun_drop_argument(DunBlock *block, size_t index) {
  bool *erased = dun_allocate_zeroed(dun_argument_count(block), sizeof *erased);
  erased[index] = true;
  dun_block_erase_arguments(block, erased);
  dun_free(erased);
}

const DunFunction *dun_as_function(const DunOp *op) {
  const DunFunction *methods = op ? dun_op_methods(op, &dun_function_interface) : NULL;
  return methods && methods->returns && dun_body(op, 0) ? methods : NULL;
}

void dun_retype_function(DunOp *function, DunTerms results) {
  DunTermVector inputs = {0};
  dun_collect_types(&inputs, dun_arguments(dun_body(function, 0)));
  dun_op_set_property(function, DUN_FUNCTION_TYPE,
                      dun_function_type(dun_op_context(function), DUN_TERMS_OF(inputs), results));
  dun_op_set_property(function, DUN_ARGUMENT_ATTRS, NULL);
  dun_op_set_property(function, DUN_RESULT_ATTRS, NULL);
  dun_free(inputs.items);
}

// ---- Stand-ins ----

// The entry of the outermost region whose values an op may use.
static DunBlock *entry_above(const DunOp *op) {
  while (dun_parent(dun_parent(op)) && !dun_has_trait(dun_parent(op), DUN_ISOLATED))
    op = dun_parent(op);
  return dun_entry_block(dun_op_region(op));
}

static DunValue *argument_of(const DunBlock *block, DunType type, const DunValue *except) {
  for (size_t i = 0; i < dun_argument_count(block); i++)
    if (dun_type_of(dun_argument(block, i)) == type && dun_argument(block, i) != except)
      return dun_argument(block, i);
  return NULL;
}

// A request for a stand-in.
typedef struct Need {
  DunEditor *editor;
  DunOp *before;
  DunType type;
  const DunValue *except;
} Need;

static DunValue *from_entry(const Need *need) {
  return argument_of(entry_above(need->before), need->type, need->except);
}

// One is less likely than zero to make what uses it trap, or fold away.
static DunValue *from_constant(const Need *need) {
  DunBlock *entry = entry_above(need->before);
  for (DunOp *op = dun_first_op(entry); op && op != need->before && dun_has_trait(op, DUN_CONSTANT);
       op = dun_next_op(op))
    if (dun_result_count(op) == 1 && dun_result_type(op, 0) == need->type)
      return dun_result(op, 0);
  if (!dun_is_scalar(need->type))
    return NULL;
  DunAttr one =
      dun_is_float(need->type) ? dun_float_attr(need->type, 1) : dun_int_attr(need->type, 1);
  DunRewriter at = need->editor->rewriter;
  dun_insert_at_start(&at, entry);
  at.loc = dun_op_loc(need->before);
  DunValue *value = NULL;
  const DunDialect *dialect;
  for (size_t i = 0; !value && (dialect = dun_dialect_at(at.context, i)); i++)
    value = dun_build_constant(&at, dialect, one, need->type);
  return value;
}

static DunValue *from_nearby(const Need *need) {
  for (const DunOp *at = need->before; dun_op_block(at); at = dun_parent(at)) {
    for (const DunOp *op = dun_previous_op(at); op; op = dun_previous_op(op))
      for (size_t i = 0; i < dun_result_count(op); i++)
        if (dun_result_type(op, i) == need->type)
          return dun_result(op, i);
    DunValue *argument = argument_of(dun_op_block(at), need->type, need->except);
    if (argument || dun_has_trait(dun_parent(at), DUN_ISOLATED))
      return argument;
  }
  return NULL;
}

// A function that nothing refers to may take another argument.
static DunValue *from_caller(const Need *need) {
  DunBlock *entry = entry_above(need->before);
  DunOp *function = dun_block_op(entry);
  if (!dun_as_function(function) ||
      (need->except && need->except->is_argument && dun_value_block(need->except) == entry))
    return NULL;
  DunOpVector users = dun_referrers(need->editor, function);
  dun_free(users.items);
  if (users.count)
    return NULL;
  DunValue *argument = dun_block_add_argument(entry, need->type, dun_op_loc(function));
  dun_retype_function(function, dun_results_of(dun_property(function, DUN_FUNCTION_TYPE)));
  return argument;
}

static DunValue *supply(Need need) {
  static DunValue *(*const sources[])(const Need *) = {[DUN_FROM_ENTRY] = from_entry,
                                                       [DUN_FROM_CONSTANT] = from_constant,
                                                       [DUN_FROM_NEARBY] = from_nearby,
                                                       [DUN_FROM_CALLER] = from_caller};
  DunValue *value = sources[need.editor->supply](&need);
  for (size_t i = 0; !value && i < DUN_COUNT(sources); i++)
    value = sources[i](&need);
  return value;
}

bool dun_supply_values(DunEditor *editor, DunOp *before, DunTerms types, DunValueVector *values) {
  for (size_t i = 0; i < types.count; i++) {
    DUN_PUSH(values, supply((Need){editor, before, types.items[i]}));
    if (!DUN_LAST(values))
      return false;
  }
  return true;
}

bool dun_release_before(DunEditor *editor, DunValue *value, DunOp *before) {
  if (!dun_is_used(value))
    return true;
  DunValue *other = before && dun_op_block(before)
                        ? supply((Need){editor, before, dun_type_of(value), value})
                        : NULL;
  if (other && other != value)
    dun_value_replace_uses(value, other);
  return !dun_is_used(value);
}

bool dun_release_value(DunEditor *editor, DunValue *value) {
  DunOp *definer = dun_definer(value);
  return dun_release_before(editor, value,
                            definer ? definer : dun_first_op(dun_value_block(value)));
}

bool dun_release_arguments(DunEditor *editor, const DunBlock *block, DunOp *before) {
  for (size_t i = 0; i < dun_argument_count(block); i++)
    if (!dun_release_before(editor, dun_argument(block, i), before))
      return false;
  return true;
}

bool dun_release_results(DunEditor *editor, DunOp *op) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    if (!dun_release_value(editor, dun_result(op, i)))
      return false;
  return true;
}
