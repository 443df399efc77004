// Compiles a syntax template, once into the steps that parse and once into those that print.
#include "dunlin/ir/constraints.h"
#include "text/print/printer.h"

#include <ctype.h>

typedef struct Compiler {
  const DunOpInfo *info;
  bool printing;
  const char *at;
  DUN_VECTOR(DunStep) steps;
  DunBuffer text; // what has been read since the last step
  DunBuffer problem;
  uint32_t written;
  DunPart anchor; // the first part that the open optional piece has named
} Compiler;

static bool fail(Compiler *compiler, const char *format, ...) DUN_PRINTF(2, 3);
static bool fail(Compiler *compiler, const char *format, ...) {
  const DunOpDef *def = compiler->info->def;
  dun_put_format(&compiler->problem, "the syntax template of '%s' ", def->name);
  va_list arguments;
  va_start(arguments, format);
  dun_put_format_list(&compiler->problem, format, arguments);
  va_end(arguments);
  dun_put_format(&compiler->problem, ", %td characters into \"%s\"", compiler->at - def->syntax,
                 def->syntax);
  return false;
}

static bool is_word_character(char c) { return isalnum((unsigned char)c) || c == '_'; }

// ---- Steps ----

static void push_step(Compiler *compiler, DunStep step, DunText text) {
  step.text = dun_padded_copy(compiler->info->context, text);
  step.size = (uint16_t)text.size;
  DUN_PUSH(&compiler->steps, step);
}

static size_t token_size(const char *text) {
  if (strncmp(text, "->", 2) == 0)
    return 2;
  if (strncmp(text, "...", 3) == 0)
    return 3;
  size_t size = 1;
  if (is_word_character(*text))
    while (is_word_character(text[size]) || text[size] == '.')
      size++;
  return size;
}

// Adds a step, after the text that stands before it, and returns its index.
static size_t add_step(Compiler *compiler, DunStep step) {
  const char *text = dun_buffer_string(&compiler->text);
  while (!compiler->printing && *(text += strspn(text, " "))) {
    DunText token = dun_text_of(text, token_size(text));
    push_step(compiler, (DunStep){.kind = DUN_STEP_TOKEN}, token);
    text += token.size;
  }
  push_step(compiler, step, dun_text(text));
  compiler->text.count = 0;
  return compiler->steps.count - 1;
}

static bool add_part_step(Compiler *compiler, DunStepKind kind, DunPart part) {
  if (!compiler->anchor.kind)
    compiler->anchor = part;
  add_step(compiler, (DunStep){.kind = kind, .part = part});
  return true;
}

// ---- Names ----

static DunText read_word(Compiler *compiler) {
  const char *start = compiler->at;
  while (is_word_character(*compiler->at))
    compiler->at++;
  return dun_text_of(start, (size_t)(compiler->at - start));
}

static bool read_text(Compiler *compiler, const char *text) {
  if (*compiler->at != *text)
    return fail(compiler, "needs '%s'", text);
  compiler->at += 1 + strspn(compiler->at + 1, *text == ',' ? " " : "");
  return true;
}

static bool find_group(const DunGroup *groups, unsigned kind, DunText name, DunPart *part) {
  for (uint8_t i = 0; groups && groups[i].name; i++)
    if (dun_text_is(name, groups[i].name)) {
      *part = (DunPart){kind, i};
      return true;
    }
  return false;
}

static bool find_whole(const DunOpInfo *info, DunText name, DunPart *part) {
  if (dun_text_is(name, "operands"))
    *part = (DunPart){DUN_OPERAND_PART, info->operands.count == 1 ? 0 : DUN_ALL_GROUPS};
  else if (dun_text_is(name, "results"))
    *part = (DunPart){DUN_RESULT_PART, info->results.count == 1 ? 0 : DUN_ALL_GROUPS};
  else
    return false;
  return true;
}

static bool read_group(Compiler *compiler, DunPart *part) {
  const DunOpDef *def = compiler->info->def;
  DunText name = read_word(compiler);
  return find_group(def->operands, DUN_OPERAND_PART, name, part) ||
         find_group(def->results, DUN_RESULT_PART, name, part) ||
         find_whole(compiler->info, name, part) ||
         fail(compiler, "names '%.*s', which is no group of operands or results",
              DUN_TEXT_ARGS(name));
}

static bool has_fixed_place(const DunOpInfo *info, DunPart part) {
  return part.index < (part.kind == DUN_OPERAND_PART ? info->operands : info->results).varying;
}

// ---- Directives ----

static bool compile_type(Compiler *compiler) {
  DunPart part = {0};
  if (!read_group(compiler, &part))
    return false;
  if (!has_fixed_place(compiler->info, part))
    return add_part_step(compiler, DUN_STEP_TYPES, part);
  bool is_operand = part.kind == DUN_OPERAND_PART;
  return add_part_step(compiler, is_operand ? DUN_STEP_OPERAND_TYPE : DUN_STEP_RESULT_TYPE, part);
}

static bool compile_signature(Compiler *compiler) {
  DunPart inputs = {0}, results = {0};
  if (!read_group(compiler, &inputs) || !read_text(compiler, ",") ||
      !read_group(compiler, &results))
    return false;
  add_part_step(compiler, DUN_STEP_SIGNATURE, inputs);
  DUN_LAST(&compiler->steps).second = results;
  return true;
}

static bool compile_arrow(Compiler *compiler) {
  DunPart part = {0};
  return read_group(compiler, &part) && add_part_step(compiler, DUN_STEP_ARROW, part);
}

static bool cover_properties(Compiler *compiler, const char *names) {
  while (names && *(names += strspn(names, " "))) {
    DunText name = dun_text_of(names, strcspn(names, " "));
    int index = dun_find_property(compiler->info, name);
    if (index < 0)
      return fail(compiler, "covers '%.*s', which is no property", DUN_TEXT_ARGS(name));
    compiler->written |= DUN_BIT(index);
    if (!compiler->anchor.kind)
      compiler->anchor = (DunPart){DUN_PROPERTY_PART, (uint8_t)index};
    names += name.size;
  }
  return true;
}

static bool compile_custom(Compiler *compiler) {
  DunText name = read_word(compiler);
  const DunCustomSyntax *custom = compiler->info->def->custom;
  for (uint8_t i = 0; custom && custom[i].name; i++)
    if (dun_text_is(name, custom[i].name)) {
      add_step(compiler, (DunStep){.kind = DUN_STEP_CUSTOM, .part = {DUN_CUSTOM_PART, i}});
      return cover_properties(compiler, custom[i].properties);
    }
  return fail(compiler, "names '%.*s', which is no custom syntax", DUN_TEXT_ARGS(name));
}

static bool compile_property(Compiler *compiler, uint8_t index) {
  compiler->written |= DUN_BIT(index);
  bool is_unit = compiler->info->properties[index].constraint == &dun_unit_property;
  return add_part_step(compiler, is_unit ? DUN_STEP_UNIT : DUN_STEP_PROPERTY,
                       (DunPart){DUN_PROPERTY_PART, index});
}

static bool compile_operands(Compiler *compiler, DunPart part) {
  if (part.index == DUN_ALL_GROUPS && compiler->info->operands.segments >= 0)
    return fail(compiler, "cannot tell the groups apart in $operands");
  bool fixed = has_fixed_place(compiler->info, part);
  return add_part_step(compiler, fixed ? DUN_STEP_OPERAND : DUN_STEP_OPERANDS, part);
}

static bool compile_part(Compiler *compiler, DunText name) {
  const DunOpInfo *info = compiler->info;
  DunPart part = {0};
  if (find_group(info->def->operands, DUN_OPERAND_PART, name, &part))
    return compile_operands(compiler, part);
  if (find_group(info->def->successors, DUN_SUCCESSOR_PART, name, &part))
    return add_part_step(compiler, DUN_STEP_SUCCESSORS, part);
  int property = dun_find_property(info, name);
  if (property >= 0)
    return compile_property(compiler, (uint8_t)property);
  for (uint8_t i = 0; info->def->regions && info->def->regions[i].name; i++)
    if (dun_text_is(name, info->def->regions[i].name))
      return add_part_step(compiler, DUN_STEP_REGIONS, (DunPart){DUN_REGION_PART, i});
  if (find_whole(info, name, &part) && part.kind == DUN_OPERAND_PART)
    return compile_operands(compiler, part);
  return fail(compiler, "names '%.*s', which is no operand group, property, region or successor",
              DUN_TEXT_ARGS(name));
}

static bool compile_directive(Compiler *compiler) {
  static const struct {
    const char *name;
    bool (*compile)(Compiler *compiler);
  } calls[] = {{"type", compile_type},
               {"signature", compile_signature},
               {"arrow", compile_arrow},
               {"custom", compile_custom}};
  DunText name = read_word(compiler);
  for (size_t i = 0; i < DUN_COUNT(calls) && *compiler->at == '('; i++)
    if (dun_text_is(name, calls[i].name))
      return read_text(compiler, "(") && calls[i].compile(compiler) && read_text(compiler, ")");
  if (dun_text_is(name, "attrs"))
    add_step(compiler, (DunStep){.kind = DUN_STEP_ATTRS});
  else if (dun_text_is(name, "attributes"))
    add_step(compiler, (DunStep){.kind = DUN_STEP_ATTRIBUTES});
  else
    return compile_part(compiler, name);
  return true;
}

// ---- Sequences ----

static bool compile_sequence(Compiler *compiler);

// Whether the parser can tell from one token that what starts with this step is there.
static bool is_recognisable(DunStepKind kind) {
  return kind != DUN_STEP_UNIT && kind < DUN_STEP_ATTRS;
}

// OPTIONAL, what stands there, JUMP, what stands there otherwise. The last JUMP only ends the text.
static bool compile_optional(Compiler *compiler) {
  DunPart outer = compiler->anchor;
  compiler->anchor = (DunPart){0};
  size_t test = add_step(compiler, (DunStep){.kind = DUN_STEP_OPTIONAL});
  if (!compile_sequence(compiler))
    return false;
  size_t jump = add_step(compiler, (DunStep){.kind = DUN_STEP_JUMP});
  if (!compiler->anchor.kind)
    return fail(compiler, "has an optional piece that names no group, property or region");
  if (!compiler->printing && !is_recognisable(compiler->steps.items[test + 1].kind))
    return fail(compiler, "has an optional piece whose start the parser cannot recognise");
  compiler->steps.items[test].part = compiler->anchor;
  compiler->steps.items[test].target = (uint16_t)compiler->steps.count;
  if (*compiler->at == '|') {
    compiler->at++;
    if (!compile_sequence(compiler))
      return false;
    size_t last = add_step(compiler, (DunStep){.kind = DUN_STEP_JUMP});
    compiler->steps.items[last].target = (uint16_t)compiler->steps.count;
  }
  compiler->steps.items[jump].target = (uint16_t)compiler->steps.count;
  if (outer.kind)
    compiler->anchor = outer;
  return read_text(compiler, "}");
}

// Up to a `|`, a `}` or the end.
static bool compile_sequence(Compiler *compiler) {
  while (!strchr("|}", *compiler->at)) {
    char c = *compiler->at++;
    if (c == '$' || c == '{') {
      if (!(c == '$' ? compile_directive(compiler) : compile_optional(compiler)))
        return false;
    } else if (c == '\n' && compiler->printing) {
      add_step(compiler, (DunStep){.kind = DUN_STEP_NEWLINE});
    } else if (c == '\\' && *compiler->at) {
      dun_put_char(&compiler->text, *compiler->at++);
    } else {
      dun_put_char(&compiler->text, c == '\n' ? ' ' : c);
    }
  }
  return true;
}

static const DunStep *compile_steps(const DunOpInfo *info, DunSyntax *syntax, bool printing) {
  Compiler compiler = {.info = info, .printing = printing, .at = info->def->syntax};
  DunStep *steps = NULL;
  if (compile_sequence(&compiler) &&
      (!*compiler.at || fail(&compiler, "has a '%c' outside any optional piece", *compiler.at))) {
    add_step(&compiler, (DunStep){.kind = DUN_STEP_END});
    size_t size = compiler.steps.count * sizeof *steps;
    steps = memcpy(dun_context_allocate(info->context, size), compiler.steps.items, size);
    syntax->written |= compiler.written;
  } else {
    syntax->problem = dun_padded_copy(info->context, dun_buffer_text(&compiler.problem));
  }
  dun_free(compiler.steps.items);
  dun_free(compiler.text.items);
  dun_free(compiler.problem.items);
  return steps;
}

static DunText padded(DunContext *context, DunText text) {
  return dun_text_of(dun_padded_copy(context, text), text.size);
}

static void spell_name(const DunOpInfo *info, DunSyntax *syntax) {
  DunBuffer quoted = {0};
  dun_put_term(&quoted, info->name);
  syntax->quoted_name = padded(info->context, dun_buffer_text(&quoted));
  dun_free(quoted.items);
  syntax->name = padded(info->context, dun_string_value(info->name));
  const char *dot = strchr(syntax->name.data, '.');
  if (dot && !strchr(dot + 1, '.'))
    syntax->dialect_size = (size_t)(dot - syntax->name.data);
}

const DunSyntax *dun_compile_syntax(const DunOpInfo *info) {
  DunSyntax *syntax = dun_context_allocate(info->context, sizeof *syntax);
  spell_name(info, syntax);
  syntax->hinted = info->def->name_result != NULL;
  for (size_t i = 0; i < info->results.count; i++)
    syntax->hinted |= info->def->results[i].hint != NULL;
  for (int i = 0; i < info->property_count; i++) {
    if (i == info->operands.segments || i == info->results.segments)
      syntax->written |= DUN_BIT(i);
    if (info->defaults[i])
      syntax->with_default |= DUN_BIT(i);
  }

  if (info->def->syntax)
    syntax->parsing = compile_steps(info, syntax, false);
  if (syntax->parsing)
    syntax->printing = compile_steps(info, syntax, true);
  __atomic_store_n(&((DunOpInfo *)info)->syntax, syntax, __ATOMIC_RELEASE);
  return syntax;
}

const char *dun_syntax_problem(const DunOpInfo *info) { return dun_syntax_of(info)->problem; }
