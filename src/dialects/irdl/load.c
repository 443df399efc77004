// Turning IRDL into descriptors, which last as long as the context.
#include "dialects/irdl/rules.h"
#include "dunlin/dialects/read.h"

// Matching recurses over constraints.
enum { MAX_RULE_DEPTH = 1000 };

typedef struct Loader {
  DunContext *context;
  DunSymbols symbols;
  DunMap descriptors; // by the op that defines each
  DunMap names;       // of the dialects
  DUN_VECTOR(const DunDialect *) dialects;
  DunMap rules; // of the present definition, by value
} Loader;

// ---- The syntax of loaded types and attributes: (`<` attribute,* `>`)? ----

static bool parse_parameter(DunParser *parser, void *data) {
  DunAttr parameter = dun_parse_attr(parser, NULL);
  DUN_PUSH((DunTermVector *)data, parameter);
  return parameter != NULL;
}

static DunAttr parse_term(DunParser *parser, const DunTermDef *def) {
  DunTermVector items = {0};
  bool good = !dun_at(parser, "<") || dun_parse_list(parser, "<", ">", parse_parameter, &items);
  DunAttr term =
      good ? dun_term(dun_parser_context(parser), def, DUN_TERMS_OF(items), NULL, 0) : NULL;
  dun_free(items.items);
  return term;
}

static void print_term(DunPrinter *printer, DunAttr term) {
  for (size_t i = 0; i < term->count; i++) {
    dun_print(printer, i ? ", " : "<");
    dun_print_attr(printer, dun_child(term, i));
  }
  dun_print(printer, term->count ? ">" : "");
}

// ---- Declaring, so that definitions can refer to those after them ----

static const char *full_name(const DunOp *definition) {
  DunBuffer text = {0};
  dun_put_format(&text, "%s.%.*s", dun_c_string(dun_symbol_name(dun_parent(definition))),
                 DUN_TEXT_ARGS(dun_irdl_defined_name(definition)));
  DunAttr name = dun_string_attr(dun_op_context(definition), dun_buffer_text(&text));
  dun_free(text.items);
  return dun_c_string(name);
}

static const DunOpDef *declare_op(Loader *loader, const DunOp *definition) {
  static const DunGroup operands[] = {{"operands", NULL, DUN_VARIADIC}, {NULL}};
  static const DunGroup results[] = {{"results", NULL, DUN_VARIADIC}, {NULL}};
  static const DunRegionDef regions[] = {{"regions", .arity = DUN_VARIADIC}, {NULL}};
  DunLoadedOp *loaded = dun_context_allocate(loader->context, sizeof *loaded);
  loaded->def = (DunOpDef){
      full_name(definition),           "Defined in IRDL", operands, results, .regions = regions,
      .verify = dun_irdl_verify_loaded};
  dun_map_set(&loader->descriptors, definition, loaded);
  return &loaded->def;
}

static const DunTermDef *declare_term(Loader *loader, const DunOp *definition) {
  DunTermKind kind = dun_is(definition, &dun_irdl_type) ? DUN_TYPE_DIALECT : DUN_ATTR_DIALECT;
  DunLoadedTerm *loaded = dun_context_allocate(loader->context, sizeof *loaded);
  loaded->def = (DunTermDef){full_name(definition),
                             "Defined in IRDL",
                             kind,
                             parse_term,
                             print_term,
                             .problem = dun_irdl_loaded_problem};
  dun_map_set(&loader->descriptors, definition, loaded);
  return &loaded->def;
}

static bool declare_dialect(Loader *loader, const DunOp *definition) {
  DunAttr name = dun_symbol_name(definition);
  if (dun_find_dialect(loader->context, dun_string_value(name)) ||
      !dun_map_add(&loader->names, name))
    return dun_op_error(definition, "defines '%s', but that dialect exists", dun_c_string(name));
  size_t room = sizeof(void *);
  DUN_EACH_OP (op, dun_body(definition, 0))
    room += sizeof(void *);
  const DunOpDef **ops = dun_context_allocate(loader->context, room);
  const DunTermDef **terms = dun_context_allocate(loader->context, room);
  DunDialect *dialect = dun_context_allocate(loader->context, sizeof *dialect);
  *dialect = (DunDialect){dun_c_string(name), "Defined in IRDL", ops, terms};
  DUN_PUSH(&loader->dialects, dialect);
  DUN_EACH_OP (op, dun_body(definition, 0))
    if (dun_is(op, &dun_irdl_operation))
      *ops++ = declare_op(loader, op);
    else if (dun_is(op, &dun_irdl_type) || dun_is(op, &dun_irdl_attribute))
      *terms++ = declare_term(loader, op);
  return true;
}

// ---- Rules ----

// NULL after reporting an error.
static const DunRule **rules_of_operands(Loader *loader, const DunOp *op) {
  const DunRule **rules =
      dun_context_allocate(loader->context, dun_operand_count(op) * sizeof(const DunRule *));
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    rules[i] = dun_map_get(&loader->rules, dun_operand(op, i));
    if (!rules[i]) {
      dun_op_error(op, "operand #%zu is not a constraint of this definition", i);
      return NULL;
    }
  }
  return rules;
}

static bool find_base(Loader *loader, const DunOp *op, DunRule *rule) {
  if (dun_property(op, DUN_IRDL_BASE_REFERENCE)) {
    const DunOp *referent = dun_irdl_referent(op, &loader->symbols);
    rule->def = referent ? dun_map_get(&loader->descriptors, referent) : NULL;
    return rule->def || dun_op_error(op, "refers to something that is not being loaded");
  }
  rule->expected = dun_property(op, DUN_IRDL_BASE_NAME);
  DunText name = dun_string_value(rule->expected);
  DunTermKind kind = *name.data == '!' ? DUN_TYPE_DIALECT : DUN_ATTR_DIALECT;
  rule->def = dun_find_term_def(loader->context, kind, dun_text_of(name.data + 1, name.size - 1));
  return rule->def || dun_irdl_is_builtin_base(loader->context, name) ||
         dun_op_error(op, "names %s, which no dialect already loaded has", name.data);
}

// Adds the parametric bases that a rule may start with to `bases`, as a map to the alternative of
// an `any_of` that has each. False if another has one of them.
static bool claim_bases(DunMap *bases, const DunRule *rule, const void *alternative) {
  const void *key = rule->kind == &dun_irdl_parametric ? (const void *)rule->def : rule;
  const void *holder = dun_map_get(bases, key);
  if (holder == alternative)
    return true;
  dun_map_set(bases, key, alternative);
  if (rule->kind == &dun_irdl_parametric)
    return !holder;
  size_t count = rule->kind == &dun_irdl_any_of ? rule->count : rule->kind == &dun_irdl_all_of;
  for (size_t i = 0; i < count; i++)
    if (!claim_bases(bases, rule->parts[i], alternative))
      return false;
  return true;
}

// Matching takes the first alternative that fits and never goes back, so their order must not
// matter.
static bool check_alternatives(const DunOp *op, const DunRule *rule) {
  DunMap bases = {0};
  bool good = true;
  for (size_t i = 0; good && i < rule->count; i++) {
    const DunRule *first = rule->parts[i];
    while (first->kind == &dun_irdl_all_of)
      first = first->parts[0];
    if (first->kind == &dun_irdl_any)
      good = dun_op_error(op, "has an alternative that accepts anything");
    else if (!claim_bases(&bases, first, &rule->parts[i]))
      good = dun_op_error(op, "has two parametric alternatives with one base");
  }
  dun_map_free(&bases);
  return good;
}

static bool add_rule(Loader *loader, const DunOp *op) {
  DunRule *rule = dun_context_allocate(loader->context, sizeof *rule);
  *rule = (DunRule){dun_def(op), dun_loc_resolve(loader->context, dun_op_loc(op)),
                    (uint32_t)loader->rules.count, .count = (uint32_t)dun_operand_count(op),
                    .parts = rules_of_operands(loader, op)};
  if (!rule->parts)
    return false;
  dun_map_set(&loader->rules, dun_result(op, 0), rule);
  for (size_t i = 0; i < rule->count; i++)
    rule->depth = DUN_MAX(rule->depth, rule->parts[i]->depth + 1);
  if (rule->depth > MAX_RULE_DEPTH)
    return dun_op_error(op, "nests more than %d constraints, which is the limit", MAX_RULE_DEPTH);
  if (dun_is(op, &dun_irdl_is))
    rule->expected = dun_property(op, 0);
  if (dun_is(op, &dun_irdl_region)) {
    rule->expected = dun_property(op, DUN_IRDL_REGION_SIZE);
    rule->has_arguments = dun_property(op, DUN_IRDL_REGION_HAS_ARGUMENTS) != NULL;
  }
  if (dun_is(op, &dun_irdl_base) || dun_is(op, &dun_irdl_parametric))
    return find_base(loader, op, rule);
  return !dun_is(op, &dun_irdl_any_of) || check_alternatives(op, rule);
}

static bool add_list(Loader *loader, const DunOp *definition, const DunOpDef *def,
                     DunRuleList *list) {
  const DunOp *op = dun_irdl_list_in(definition, def);
  if (op)
    *list =
        (DunRuleList){dun_property(op, DUN_IRDL_NAMES), dun_op_attr(op, dun_text("variadicity")),
                      rules_of_operands(loader, op), dun_operand_count(op)};
  return !op || list->rules;
}

static bool define(Loader *loader, const DunOp *definition, void *descriptor) {
  dun_map_clear(&loader->rules);
  DUN_EACH_OP (op, dun_body(definition, 0))
    if (op->info->dialect == &dun_irdl_dialect && dun_result_count(op) && !add_rule(loader, op))
      return false;
  if (!dun_is(definition, &dun_irdl_operation)) {
    DunLoadedTerm *term = descriptor;
    term->variable_count = loader->rules.count;
    return add_list(loader, definition, &dun_irdl_parameters, &term->parameters);
  }
  DunLoadedOp *op = descriptor;
  op->variable_count = loader->rules.count;
  return add_list(loader, definition, &dun_irdl_operands, &op->operands) &&
         add_list(loader, definition, &dun_irdl_results, &op->results) &&
         add_list(loader, definition, &dun_irdl_attributes, &op->attributes) &&
         add_list(loader, definition, &dun_irdl_regions, &op->regions);
}

static bool load(Loader *loader, const DunOp *module) {
  for (const DunOp *op = module; op; op = dun_walk_next(module, op))
    if (dun_is(op, &dun_irdl_dialect_op) && !declare_dialect(loader, op))
      return false;
  DUN_EACH_NESTED (op, module) {
    void *descriptor = dun_map_get(&loader->descriptors, op);
    if (descriptor && !define(loader, op, descriptor))
      return false;
  }
  for (size_t i = 0; i < loader->dialects.count; i++)
    dun_add_dialect(loader->context, loader->dialects.items[i]);
  return true;
}

bool dun_load_irdl(const DunOp *module) {
  Loader loader = {dun_op_context(module)};
  bool good = load(&loader, module);
  dun_symbols_free(&loader.symbols);
  dun_map_free(&loader.descriptors);
  dun_map_free(&loader.names);
  dun_map_free(&loader.rules);
  dun_free(loader.dialects.items);
  return good;
}

bool dun_load_irdl_file(DunContext *context, const char *path) {
  dun_add_dialect(context, &dun_irdl_dialect);
  DunOp *module = dun_read_file(context, path);
  bool good = module && dun_load_irdl(module);
  if (module)
    dun_op_destroy(module);
  return good;
}
