// Writes the op reference from the descriptors, or the pass reference from the passes.
#include "dunlin/dunlin.h"

#include <stdio.h>

// Markdown in which `<`, `*` and `|` are only text, unless they are between backticks.
static void put_prose(DunBuffer *out, const char *text) {
  bool in_code = false;
  for (; text && *text; text++) {
    in_code ^= *text == '`';
    if (*text == '|' || (!in_code && strchr("<*", *text)))
      dun_put_char(out, '\\');
    dun_put_char(out, *text);
  }
}

// A line such as "- Operands: a; b", which is started by its first item.
typedef struct Line {
  DunBuffer *out;
  const char *label, *separator;
  bool started;
} Line;

static void start_item(Line *line) {
  if (line->started)
    dun_put(line->out, line->separator);
  else
    dun_put_format(line->out, "\n- %s: ", line->label);
  line->started = true;
}

static void put_bits(Line *line, unsigned bits, const DunEnumCase *names) {
  for (; names->name; names++)
    if (bits & names->value) {
      start_item(line);
      dun_put(line->out, names->name);
    }
}

static void put_cases(DunBuffer *out, const DunEnumCase *cases) {
  for (const DunEnumCase *each = cases; each->name; each++)
    dun_put_format(out, "%s`%s`", each == cases ? "" : ", ", each->name);
}

// ---- Ops ----

static const char *const arities[] = {"", ", optional", ", variadic"};

// clang-format off
static const DunEnumCase effects[] = {
    {"reads", DUN_READS}, {"writes", DUN_WRITES}, {"allocates", DUN_ALLOCATES},
    {"frees", DUN_FREES}, {"acts outside memory", DUN_ACTS}, {"may trap", DUN_MAY_TRAP},
    {"may not end", DUN_MAY_NOT_END}, {"may exit", DUN_MAY_EXIT}, {NULL}};
static const DunEnumCase traits[] = {
    {"terminator", DUN_TERMINATOR}, {"isolated from above", DUN_ISOLATED},
    {"constant", DUN_CONSTANT}, {"commutative", DUN_COMMUTATIVE}, {"symbol", DUN_SYMBOL},
    {"symbol table", DUN_SYMBOL_TABLE}, {"elementwise", DUN_ELEMENTWISE},
    {"lets exits through", DUN_PASSES_EXITS}, {"allocation scope", DUN_ALLOCATION_SCOPE},
    {"affine scope", DUN_AFFINE_SCOPE}, {"allocates on the stack", DUN_STACK_ALLOCATION},
    {"not inlinable", DUN_NOT_INLINABLE}, {"dead end", DUN_DEAD_END}, {NULL}};
// clang-format on

static void put_constraint(DunBuffer *out, const DunConstraint *constraint) {
  if (constraint && constraint->enumeration) {
    dun_put(out, ", one of ");
    put_cases(out, constraint->enumeration->cases);
  } else if (constraint && constraint->summary) {
    dun_put(out, ", ");
    put_prose(out, constraint->summary);
  }
}

static void put_groups(DunBuffer *out, const char *label, const DunGroup *group) {
  for (Line line = {out, label, "; "}; group && group->name; group++) {
    start_item(&line);
    dun_put_format(out, "`%s`%s", group->name, arities[group->arity]);
    put_constraint(out, group->constraint);
    if (group->from)
      dun_put_format(out, ", typed %s `%s`", group->derive ? "from" : "as", group->from);
  }
}

static void put_properties(DunBuffer *out, const DunOpInfo *info) {
  Line line = {out, "Properties", "; "};
  for (size_t i = 0; i < info->property_count; i++) {
    const DunProperty *property = &info->properties[i];
    start_item(&line);
    dun_put_format(out, "`%s`%s", property->name, arities[property->arity]);
    put_constraint(out, property->constraint);
    if (info->defaults[i])
      dun_put_format(out, ", by default `%s`", dun_spell(info->defaults[i]));
  }
}

static void put_regions(DunBuffer *out, const DunRegionDef *region) {
  static const char *const timings[] = {"", ", immediate", ", concurrent", ", deferred"};
  static const char *const blocks[] = {"", ", one block", ", at most one block"};
  static const char *const kinds[] = {"", ", graph", ", dataflow"};
  for (Line line = {out, "Regions", "; "}; region && region->name; region++) {
    start_item(&line);
    dun_put_format(out, "`%s`%s%s%s%s", region->name, arities[region->arity],
                   timings[region->timing], kinds[region->kind], blocks[region->blocks]);
    if (region->terminator)
      dun_put_format(out, ", ending in `%s`", region->terminator->name);
  }
}

static void put_behaviour(DunBuffer *out, const DunOpInfo *info) {
  Line line = {out, info->def->refine_effects ? "Effects, which vary" : "Effects", ", "};
  put_bits(&line, info->effects, effects);
  if (!info->effects || (info->traits & DUN_REGION_EFFECTS)) {
    start_item(&line);
    dun_put(out, info->traits & DUN_REGION_EFFECTS  ? "those of its regions"
                 : info->traits & DUN_KNOWN_EFFECTS ? "none"
                                                    : "any");
  }
  put_bits(&(Line){out, "Traits", ", "}, info->traits, traits);
  line = (Line){out, "Interfaces", ", "};
  for (const DunImplementation *each = info->def->interfaces; each && each->interface; each++) {
    start_item(&line);
    dun_put(out, each->interface->name);
  }
}

static void put_op(DunBuffer *out, const DunOpInfo *info) {
  const DunOpDef *def = info->def;
  dun_put_format(out, "\n### %s\n\n", def->name);
  put_prose(out, def->summary);
  dun_put(out, ".\n");
  if (def->syntax)
    dun_put_format(out, "\n```\n%s%s\n```\n", def->name, def->syntax);
  put_groups(out, "Operands", def->operands);
  put_groups(out, "Results", def->results);
  put_groups(out, "Successors", def->successors);
  put_properties(out, info);
  put_regions(out, def->regions);
  Line line = {out, "Stands in", " or "};
  for (const DunOpDef *const *parent = def->parents; parent && *parent; parent++) {
    start_item(&line);
    dun_put_format(out, "`%s`", (*parent)->name);
  }
  put_behaviour(out, info);
  dun_put_char(out, '\n');
}

static void put_terms(DunBuffer *out, const DunTermDef *const *terms) {
  if (terms)
    dun_put(out, "\n| type or attribute | what it is |\n| --- | --- |\n");
  for (; terms && *terms; terms++) {
    dun_put_format(out, "| `%c%s` | ", (*terms)->kind == DUN_TYPE_DIALECT ? '!' : '#',
                   (*terms)->name);
    put_prose(out, (*terms)->summary);
    if ((*terms)->enumeration) {
      dun_put(out, ": ");
      put_cases(out, (*terms)->enumeration->cases);
    }
    dun_put(out, " |\n");
  }
}

static void put_ops(DunBuffer *out, DunContext *context) {
  dun_put(out, "# Ops\n\n"
               "`make docs` writes this page from the ops' descriptors. Where an op's syntax is a\n"
               "template, that is shown; [syntax.h](../include/dunlin/text/syntax.h) explains the\n"
               "notation.\n\n| dialect | what it is for |\n| --- | --- |\n");
  const DunDialect *dialect;
  for (size_t i = 0; (dialect = dun_dialect_at(context, i)); i++)
    dun_put_format(out, "| [%s](#%s) | %s |\n", dialect->name, dialect->name, dialect->summary);
  for (size_t i = 0; (dialect = dun_dialect_at(context, i)); i++) {
    dun_put_format(out, "\n## %s\n", dialect->name);
    put_terms(out, dialect->terms);
    for (const DunOpDef *const *def = dialect->ops; *def; def++)
      put_op(out, dun_op_info(context, *def));
  }
}

// ---- Passes ----

static void put_options(DunBuffer *out, const DunOption *option) {
  static const char *const kinds[] = {"`true`, `false`", "a number", "", "text", "a list"};
  if (option)
    dun_put(out, "\n| option | takes | default | what it does |\n| --- | --- | --- | --- |\n");
  for (; option && option->name; option++) {
    dun_put_format(out, "| `%s` | %s", option->name, kinds[option->kind]);
    if (option->choices)
      put_cases(out, option->choices);
    dun_put_format(out, option->fallback ? " | `%s` | " : " | %s| ",
                   option->fallback ? option->fallback : "");
    put_prose(out, option->summary);
    dun_put(out, " |\n");
  }
}

static void put_pass(DunBuffer *out, const DunPassDef *pass) {
  dun_put_format(out, "\n## %s\n\n", pass->name);
  put_prose(out, pass->summary);
  dun_put(out, ".\n");
  if (pass->description)
    dun_put_format(out, "\n%s\n", pass->description);
  if (pass->anchor)
    dun_put_format(out, "\nIt runs on `%s`.\n", pass->anchor->name);
  put_options(out, pass->options);
  Line line = {out, "Statistics", ", "};
  for (const char *const *name = pass->statistics; name && *name; name++) {
    start_item(&line);
    dun_put(out, *name);
  }
  dun_put(out, line.started ? "\n" : "");
}

static void put_patterns(DunBuffer *out, DunContext *context) {
  dun_put(out, "\n## Patterns\n\n"
               "`--canonicalize` applies these, and its options and `--apply-patterns` take their\n"
               "names.\n\n| op | pattern | what it does |\n| --- | --- | --- |\n");
  DunPatternVector all = {0};
  dun_collect_patterns(&all, context);
  for (size_t i = 0; i < all.count; i++) {
    dun_put_format(out, "| `%s` | `%s` | ", all.items[i].root->name, all.items[i].pattern->name);
    put_prose(out, all.items[i].pattern->summary);
    dun_put(out, " |\n");
  }
  dun_free(all.items);
}

static void put_passes(DunBuffer *out, DunContext *context) {
  dun_put(out, "# Passes\n\n"
               "`make docs` writes this page from the passes' own descriptions. Each is a flag of\n"
               "`dunlin-opt`, with options as in `--canonicalize='top-down=false'`. The\n"
               "[patterns](#patterns) come last.\n\n| pass | what it does |\n| --- | --- |\n");
  const DunPassDef *pass;
  for (size_t i = 0; (pass = dun_pass_at(context, i)); i++) {
    dun_put_format(out, "| [%s](#%s) | ", pass->name, pass->name);
    put_prose(out, pass->summary);
    dun_put(out, " |\n");
  }
  for (size_t i = 0; (pass = dun_pass_at(context, i)); i++)
    put_pass(out, pass);
  put_patterns(out, context);
}

int main(int argc, char **argv) {
  bool ops = argc == 2 && strcmp(argv[1], "ops") == 0;
  if (!ops && !(argc == 2 && strcmp(argv[1], "passes") == 0)) {
    dun_sink_write(dun_error_sink(), dun_text("Usage: dunlin-reference ops|passes\n"));
    return 1;
  }
  DunContext *context = dun_context_create();
  dun_add_all_dialects(context);
  DunBuffer out = {0};
  (ops ? put_ops : put_passes)(&out, context);
  bool written = fputs(dun_buffer_string(&out), stdout) >= 0 && fflush(stdout) == 0;
  dun_free(out.items);
  dun_context_destroy(context);
  return !written;
}
