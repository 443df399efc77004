// Syntax templates (see text/syntax.h), compiled into steps that parse and steps that print.
#ifndef DUNLIN_TEXT_TEMPLATE_TEMPLATE_H
#define DUNLIN_TEXT_TEMPLATE_TEMPLATE_H

#include "dunlin/text/syntax.h"

typedef enum DunStepKind {
  DUN_STEP_END,
  DUN_STEP_TOKEN, // parsing only: a printing step carries the text before it
  DUN_STEP_NEWLINE,
  DUN_STEP_OPERAND, // a group of one whose place among the op's operands is always its index
  DUN_STEP_OPERANDS,
  DUN_STEP_OPERAND_TYPE, // likewise
  DUN_STEP_RESULT_TYPE,  // likewise
  DUN_STEP_TYPES,
  DUN_STEP_SIGNATURE,
  DUN_STEP_ARROW,
  DUN_STEP_PROPERTY,
  DUN_STEP_UNIT,
  DUN_STEP_REGIONS,
  DUN_STEP_SUCCESSORS,
  DUN_STEP_ATTRS,
  DUN_STEP_ATTRIBUTES,
  DUN_STEP_CUSTOM,
  DUN_STEP_OPTIONAL, // goes to `target` unless its part is there
  DUN_STEP_JUMP,
} DunStepKind;

// Steps name these too, besides the kinds of DunPart.
enum { DUN_REGION_PART = DUN_PROPERTY_PART + 1, DUN_SUCCESSOR_PART, DUN_CUSTOM_PART };
// The index that stands for all the operands or results.
enum { DUN_ALL_GROUPS = UINT8_MAX };

typedef struct DunStep {
  const char *text; // the token, or what is printed first; padded for dun_print_padded
  uint16_t size;
  uint16_t target;
  uint8_t kind; // a DunStepKind
  DunPart part, second;
} DunStep;

typedef struct DunSyntax {
  const DunStep *parsing, *printing; // NULL if there is no template, or it is faulty
  const char *problem;
  uint32_t written;          // the properties that $attrs leaves out
  uint32_t with_default;     // those that it leaves out when they have their default
  DunText name, quoted_name; // the op's, padded
  size_t dialect_size;       // of the part before the dot if that may be left out, or 0
  bool hinted;               // whether its results may have names
} DunSyntax;

const DunSyntax *dun_compile_syntax(const DunOpInfo *info);
// Any thread may ask. Two that ask first both compile it, with equal results.
static inline const DunSyntax *dun_syntax_of(const DunOpInfo *info) {
  const DunSyntax *syntax = __atomic_load_n(&info->syntax, __ATOMIC_ACQUIRE);
  return syntax ? syntax : dun_compile_syntax(info);
}

// These handle what follows the name of an op that has a template.
bool dun_parse_by_template(DunParser *parser, const DunOpInfo *info);
void dun_print_by_template(DunPrinter *printer, const DunOp *op, const DunSyntax *syntax);

#endif
