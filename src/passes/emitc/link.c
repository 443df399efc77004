// Making a module self-contained. Every name in its C text is traced to a symbol, a typedef, a
// helper or a standard header, and only what is reached is kept or added.
#include "c/identifiers.h"
#include "passes/emitc/lowering.h"

#include <math.h>
#include <stdlib.h>

// ---- The names that an op mentions ----

typedef struct Mentions {
  void (*visit)(struct Mentions *self, DunAttr name);
  DunContext *context;
  DunMap seen; // terms that have been looked into
} Mentions;

static void scan_text(Mentions *mentions, DunText text) {
  for (DunText name; dun_next_identifier(&text, &name);)
    mentions->visit(mentions, dun_string_attr(mentions->context, name));
}

static bool is_finite(DunAttr attr) {
  DunType type = dun_attr_type(attr), element = dun_element_or_self(type);
  if (!dun_is_float(element))
    return true;
  if (attr->kind == DUN_ATTR_FLOAT)
    return isfinite(dun_float_value(attr));
  size_t count = dun_is_splat(attr) ? 1 : (size_t)dun_element_count(type);
  for (size_t i = 0; i < count; i++) {
    DunWord words[DUN_FLOAT_WORDS];
    dun_unpack(words, dun_dense_data(attr, i), dun_width(element));
    if (dun_float_class(dun_format(element).kind, words) >= DUN_INFINITE)
      return false;
  }
  return true;
}

static void scan_term(Mentions *mentions, DunAttr term) {
  if (!term || term->kind == DUN_ATTR_INTEGER || (dun_is_type(term) && dun_is_scalar(term)) ||
      !dun_map_add(&mentions->seen, term))
    return;
  if (term->kind == DUN_ATTR_SYMBOL)
    mentions->visit(mentions, dun_child(term, 0));
  else if (term->kind == DUN_ATTR_STRING || term->def == &dun_emitc_opaque_type ||
           term->def == &dun_emitc_opaque_attr)
    scan_text(mentions, dun_string_value(term));
  else if (term->kind == DUN_ATTR_FLOAT || term->kind == DUN_ATTR_DENSE)
    scan_text(mentions, dun_text(is_finite(term) ? "" : "INFINITY"));
  else
    for (size_t i = 0; i < term->count; i++)
      scan_term(mentions, dun_child(term, i));
}

static void scan(Mentions *mentions, const DunOp *root) {
  for (const DunOp *op = root; op; op = dun_walk_next(root, op)) {
    bool has_text = !dun_is(op, &dun_emitc_member) && !dun_is(op, &dun_emitc_member_of_ptr) &&
                    !dun_is(op, &dun_emitc_include);
    for (size_t i = 0; has_text && i < dun_properties(op).count; i++)
      if ((int)i != op->info->symbol_name || dun_is(op, &dun_emitc_declare_func))
        scan_term(mentions, dun_property(op, i));
    for (size_t i = 0; i < dun_result_count(op); i++)
      scan_term(mentions, dun_result_type(op, i));
    for (size_t i = 0; i < dun_entry_count(dun_discardable_attrs(op)); i++)
      scan_term(mentions, dun_entry(dun_discardable_attrs(op), i).value);
    if (dun_is(op, &dun_emitc_mul) && dun_is_float(dun_result_type(op, 0)) &&
        dun_map_add(&mentions->seen, &dun_emitc_mul))
      scan_text(mentions, dun_text("dunlin_no_contraction"));
  }
}

// ---- Pruning ----

typedef struct Pruning {
  Mentions mentions;
  DunMap unreached; // private symbols, by name
  DunOpVector waiting;
} Pruning;

static void reach(Mentions *mentions, DunAttr name) {
  Pruning *pruning = (Pruning *)mentions;
  DunOp *symbol = dun_map_get(&pruning->unreached, name);
  if (symbol) {
    dun_map_remove(&pruning->unreached, name);
    DUN_PUSH(&pruning->waiting, symbol);
  }
}

// Even a private @main is run.
static bool is_private(const DunOp *op) {
  return dun_has_trait(op, DUN_SYMBOL) && !dun_has_trait(op, DUN_SYMBOL_TABLE) &&
         dun_symbol_name(op) && dun_visibility(op) != DUN_PUBLIC &&
         !dun_text_is(dun_string_value(dun_symbol_name(op)), "main");
}

void dun_prune_symbols(DunRewriter *rewriter, DunOp *module) {
  Pruning pruning = {{reach, rewriter->context}};
  DUN_EACH_OP (op, dun_body(module, 0)) {
    if (is_private(op))
      dun_map_set(&pruning.unreached, dun_symbol_name(op), op);
    else
      DUN_PUSH(&pruning.waiting, op);
  }
  while (pruning.waiting.count && pruning.unreached.count)
    scan(&pruning.mentions, DUN_POP(&pruning.waiting));
  DUN_EACH_OP_SAFE (op, dun_body(module, 0))
    if (is_private(op) && dun_map_find(&pruning.unreached, dun_symbol_name(op)))
      dun_erase(rewriter, op);
  dun_map_free(&pruning.mentions.seen);
  dun_map_free(&pruning.unreached);
  dun_free(pruning.waiting.items);
}

// ---- Linking ----

typedef struct Linking {
  Mentions mentions;
  DunLowering *lowering;
  DunMap symbols;  // the module's, by name
  DunMap declared; // the names that C has seen so far
  DunTermVector headers;
  DunRewriter helpers; // where those go
  DunOp *anchor;       // what prototypes go before
} Linking;

static void need_header(Linking *linking, const char *header) {
  DunAttr name = dun_name(linking->mentions.context, header);
  if (dun_map_add(&linking->declared, name))
    DUN_PUSH(&linking->headers, name);
}

static void define(Linking *linking, DunAttr name, DunAttr text) {
  scan_text(&linking->mentions, dun_string_value(text));
  dun_gen_hint(DUN_BUILD(&linking->helpers, &dun_emitc_verbatim, .properties = DUN_TERMS(text)),
               DUN_EMITC_DECLARES, name);
}

// A function gets a prototype, and anything with no body moves up.
static void declare_early(Linking *linking, DunOp *symbol) {
  DunRewriter rewriter = linking->helpers;
  dun_work_at(&rewriter, linking->anchor);
  if (dun_is(symbol, &dun_emitc_func) && dun_body(symbol, 0)) {
    DUN_BUILD(&rewriter, &dun_emitc_declare_func,
              .properties = DUN_TERMS(dun_symbol_attr(dun_symbol_name(symbol))));
  } else if (dun_is(symbol, &dun_emitc_func) || dun_is(symbol, &dun_emitc_global)) {
    dun_move(&rewriter, symbol, rewriter.block, linking->anchor);
    scan(&linking->mentions, symbol);
  }
}

static void need(Mentions *mentions, DunAttr name) {
  Linking *linking = (Linking *)mentions;
  if (!dun_map_add(&linking->declared, name))
    return;
  DunOp *symbol = dun_map_get(&linking->symbols, name);
  DunAttr text = dun_map_get(&linking->lowering->typedefs, name);
  const char *header = dun_header_of(mentions->context, dun_string_value(name));
  DunBuffer helper = {0};
  if (symbol)
    declare_early(linking, symbol);
  else if (text)
    define(linking, name, text);
  else if (header)
    need_header(linking, header);
  else if (dun_put_helper(&helper, dun_string_value(name), linking->lowering->options->bare_metal))
    define(linking, name, dun_string_attr(mentions->context, dun_buffer_text(&helper)));
  dun_free(helper.items);
}

// The helpers that an earlier conversion added are added again, so that all stand in order.
static void take_stock(Linking *linking) {
  DunLowering *lowering = linking->lowering;
  DUN_EACH_OP_SAFE (op, dun_body(lowering->module, 0)) {
    DunAttr name = dun_emitc_hint(op, DUN_EMITC_DECLARES);
    if (name && dun_is(op, &dun_emitc_verbatim)) {
      dun_map_set(&lowering->typedefs, name, dun_property(op, 0));
      dun_erase(&lowering->conversion.rewriter, op);
    } else if (dun_has_trait(op, DUN_SYMBOL) && dun_symbol_name(op)) {
      dun_map_set(&linking->symbols, dun_symbol_name(op), op);
    }
  }
}

static void scan_in_order(Linking *linking, DunOp *first) {
  for (DunOp *op = first; op; op = dun_next_op(op)) {
    // A user's text may define a type that a prototype needs.
    if (!linking->anchor || dun_region_count(linking->anchor) == 0 ||
        !dun_body(linking->anchor, 0) || dun_is(op, &dun_emitc_verbatim) ||
        dun_is(op, &dun_emitc_include))
      linking->anchor = op;
    if (dun_is(op, &dun_emitc_declare_func))
      dun_map_add(&linking->declared, dun_child(dun_property(op, 0), 0));
    else if (dun_has_trait(op, DUN_SYMBOL) && dun_symbol_name(op))
      dun_map_add(&linking->declared, dun_symbol_name(op));
    scan(&linking->mentions, op);
  }
}

static int compare_names(const void *a, const void *b) {
  return strcmp(dun_c_string(*(const DunAttr *)a), dun_c_string(*(const DunAttr *)b));
}

// Notes the standard includes that the module starts with, and gives the op after them.
static DunOp *pass_includes(Linking *linking, const DunBlock *body) {
  DunOp *op = dun_first_op(body);
  for (; dun_is(op, &dun_emitc_include) && dun_property(op, 1); op = dun_next_op(op))
    dun_map_add(&linking->declared, dun_property(op, 0));
  return op;
}

// On the way to C they are marked, so that a header can leave them out.
static void add_includes(Linking *linking, DunBlock *body) {
  need_header(linking, "stdbool.h");
  need_header(linking, "stddef.h");
  need_header(linking, "stdint.h");
  DunTermVector *headers = &linking->headers;
  if (headers->count)
    qsort(headers->items, headers->count, sizeof(DunAttr), compare_names);
  dun_insert_at_start(&linking->helpers, body);
  for (size_t i = 0; i < headers->count; i++) {
    DunOp *include = DUN_BUILD(
        &linking->helpers, &dun_emitc_include,
        .properties = DUN_TERMS(headers->items[i], dun_unit_attr(linking->mentions.context)));
    if (linking->lowering->options->must_finish)
      dun_gen_hint(include, DUN_EMITC_DECLARES, headers->items[i]);
  }
}

void dun_link(DunLowering *lowering) {
  Linking linking = {{need, lowering->context}, lowering, .helpers = lowering->conversion.rewriter};
  DunBlock *body = dun_body(lowering->module, 0);
  take_stock(&linking);
  // Helpers go before this, which keeps them above all that moves up.
  dun_insert_at(&linking.helpers, body, pass_includes(&linking, body));
  linking.helpers.loc = dun_op_loc(lowering->module);
  DunOp *fence = DUN_BUILD(&linking.helpers, &dun_emitc_verbatim,
                           .properties = DUN_TERMS(dun_name(lowering->context, "")));
  dun_insert_before(&linking.helpers, fence);
  scan_in_order(&linking, dun_next_op(fence));
  dun_erase(&linking.helpers, fence);
  add_includes(&linking, body);
  dun_map_free(&linking.mentions.seen);
  dun_map_free(&linking.symbols);
  dun_map_free(&linking.declared);
  dun_free(linking.headers.items);
}
