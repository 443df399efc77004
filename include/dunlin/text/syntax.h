// Giving ops, types and attributes their own syntax.
//
// Most ops need only a template, which is what follows the op's name, exactly as it is printed:
//
//   " $lhs, $rhs{ overflow$overflowFlags}$attrs : $type(result)"
//
//   $name             an operand group, property, region or successor group; lists take commas
//   $type(name)       the types of a group; `operands` and `results` name all of either
//   $signature(a, b)  the types of two groups, as `(a) -> b`
//   $arrow(results)   ` -> types`, in parentheses where needed; nothing if there are none
//   $attrs            ` {name = value}` for what is not written elsewhere; nothing if there is none
//   $attributes       the same, after the keyword `attributes`
//   $custom(name)     one of the descriptor's DunCustomSyntax
//   { ... }           optional: there if the first group, property or region that it names is not
//                     empty or the default. A unit property is written as nothing.
//   { ... | ... }     the same, with what stands there otherwise
//   \{ \} \| \$       those characters; a newline starts an indented line
//
// Anything else is a keyword or punctuation. Spaces are printed as they stand, and not parsed.
// Types that are left out come from the groups' `from` and constraints.
//
// The hooks below are for the rest. Those that parse return false (or NULL) after reporting an
// error, so that they chain with &&. Those named `accept` say whether the thing was there, and
// report nothing.
#ifndef DUNLIN_TEXT_SYNTAX_H
#define DUNLIN_TEXT_SYNTAX_H

#include "dunlin/text/printer.h"

DUN_BEGIN

// Says what is wrong with an op's template, or returns NULL. An op whose template is faulty is
// printed in generic form, and parsing its own syntax reports this.
const char *dun_syntax_problem(const DunOpInfo *info);

// For an op with a `print` hook that cannot write every valid op: the rest take generic form.
typedef struct DunPartialSyntax {
  bool (*can_print)(const DunOp *op);
} DunPartialSyntax;
extern const DunInterface dun_partial_syntax_interface;

// ==== Parsing ====

DunContext *dun_parser_context(const DunParser *parser);
DunLoc dun_parser_loc(const DunParser *parser); // of the next token
bool dun_parse_error(DunParser *parser, const char *format, ...) DUN_PRINTF(2, 3); // at it

// ---- Tokens. A `token` is a keyword or punctuation: "step", "(", "->". ----

bool dun_at(DunParser *parser, const char *token); // also "%", "@", "^" and "\"" for how one starts
bool dun_accept(DunParser *parser, const char *token);
bool dun_expect(DunParser *parser, const char *token);
bool dun_at_integer(DunParser *parser);                       // or a minus sign
bool dun_accept_keyword(DunParser *parser, DunText *keyword); // any keyword
bool dun_parse_integer(DunParser *parser, int64_t *value);
DunAttr dun_parse_string(DunParser *parser);
DunAttr dun_parse_symbol_name(DunParser *parser); // `@name`, as a string
bool dun_parse_enum(DunParser *parser, const DunEnum *enumeration, uint64_t *value);
// `item, item, ...` between two tokens; it may be empty. With NULL for both, one item or more.
bool dun_parse_list(DunParser *parser, const char *open, const char *close,
                    bool (*item)(DunParser *parser, void *data), void *data);

// ---- Types and attributes. Those with a vector append to it. ----

bool dun_at_type(DunParser *parser);
DunType dun_parse_type(DunParser *parser);
bool dun_parse_types(DunParser *parser, DunTermVector *types); // one or more
// `-> t`, `-> (...)` or nothing.
bool dun_parse_arrow_types(DunParser *parser, DunTermVector *types);
bool dun_parse_shape(DunParser *parser, DunIntVector *sizes); // `2x?x`, perhaps empty
// If `type` is given, a number or the like has that type and no `: type` after it.
DunAttr dun_parse_attr(DunParser *parser, DunType type);
DunAttr dun_parse_dictionary(DunParser *parser);

// ---- The op being parsed ----
// A hook adds operands, types, properties and so on to the op, in any order. Afterwards the parser
// works out the types that were not given and the segment sizes, and adds implicit terminators.
// What a hook makes must depend only on the text: it is not called for a line that repeats another.

const DunOpInfo *dun_parsed_info(const DunParser *parser);

typedef struct DunOperandName {
  DunText name;    // with its %
  uint32_t number; // after `#`
} DunOperandName;
typedef DUN_VECTOR(DunOperandName) DunOperandNames;
bool dun_at_operand(DunParser *parser); // and not at the results of the next op
bool dun_parse_operand_name(DunParser *parser, DunOperandName *name);
void dun_add_operand(DunParser *parser, size_t group, DunOperandName name);

bool dun_parse_operand(DunParser *parser, size_t group);
bool dun_parse_operands(DunParser *parser, size_t group); // none or more, with commas
size_t dun_parsed_operand_count(const DunParser *parser, size_t group);
// Gives the type of the group's next operand that has none yet. The counts must agree in the end.
void dun_add_operand_type(DunParser *parser, size_t group, DunType type);
bool dun_parse_operand_types(DunParser *parser, size_t group); // one or more
void dun_add_result(DunParser *parser, size_t group, DunType type);

void dun_give_property(DunParser *parser, size_t index, DunAttr value);
DunAttr dun_parsed_property(const DunParser *parser, size_t index); // NULL if not given yet
bool dun_parse_property(DunParser *parser, size_t index);           // as its constraint spells it
bool dun_parse_attrs(DunParser *parser);                            // as $attrs
bool dun_parse_attributes(DunParser *parser);                       // as $attributes
void dun_add_attr(DunParser *parser, DunAttr name, DunAttr value);

bool dun_parse_successor(DunParser *parser);

// An argument of a region's entry block that is named before the region.
typedef struct DunArgumentName {
  DunOperandName name;
  DunType type;
  DunAttr attrs;
  DunLoc loc;
  DunText loc_alias; // private: a location alias that is defined later
} DunArgumentName;
typedef DUN_VECTOR(DunArgumentName) DunArgumentNames;
enum { DUN_WITH_TYPE = 1, DUN_WITH_ATTRS = 2 };
// `%name`, then `: type` and `{attrs}` as `with` says, then perhaps a location.
bool dun_parse_argument(DunParser *parser, DunArgumentName *argument, unsigned with);
// Parses the op's next region. Its arguments may take the names of outer values if `shadowing`.
bool dun_parse_region(DunParser *parser, const DunArgumentName *arguments, size_t count,
                      bool shadowing);
// Adds an empty region as the op's next. Declared regions that are left at the end are added so.
void dun_skip_region(DunParser *parser);
// A region of the op so far. It is detached, and moves when another is added.
DunRegion *dun_parsed_region(DunParser *parser, size_t index);

// An affine expression of values, `%i + symbol(%n)`. Each value gets the position that it has in
// `dims` or `symbols`, to which it is added if it is new.
DunAffine dun_parse_affine_of_values(DunParser *parser, DunOperandNames *dims,
                                     DunOperandNames *symbols);

// ==== Printing ====
// What a hook prints for an op without regions must depend only on the op's types, properties and
// attributes, but for names: it may not be called for an op that repeats another in those.

void dun_print(DunPrinter *printer, const char *text);
void dun_print_text(DunPrinter *printer, DunText text);
void dun_print_integer(DunPrinter *printer, int64_t value);
void dun_print_string(DunPrinter *printer, DunText text); // quoted and escaped
void dun_print_symbol_name(DunPrinter *printer, DunAttr name);
void dun_print_enum(DunPrinter *printer, const DunEnum *enumeration, uint64_t value);
// Starts a line at the op's indentation, plus `extra` levels.
void dun_print_newline(DunPrinter *printer, unsigned extra);

void dun_print_type(DunPrinter *printer, DunType type);
void dun_print_types(DunPrinter *printer, DunTerms types);
void dun_print_shape(DunPrinter *printer, DunInts sizes); // `2x?x`
void dun_print_attr(DunPrinter *printer, DunAttr attr);
void dun_print_attr_without_type(DunPrinter *printer, DunAttr attr);

void dun_print_value(DunPrinter *printer, const DunValue *value);
void dun_print_operands(DunPrinter *printer, const DunOp *op, DunSpan span);
void dun_print_operand_types(DunPrinter *printer, const DunOp *op, DunSpan span);
void dun_print_result_types(DunPrinter *printer, const DunOp *op, DunSpan span);
void dun_print_arrow_types(DunPrinter *printer, const DunOp *op); // as $arrow(results)
void dun_print_signature(DunPrinter *printer, const DunOp *op, DunSpan operands); // to its results
void dun_print_property(DunPrinter *printer, const DunOp *op, size_t index);
void dun_print_successor(DunPrinter *printer, const DunBlock *block);

// As $attrs and $attributes. `skipped` has a DUN_BIT for each property that is written elsewhere.
// A property that has its default is printed unless it is skipped; so are the segment sizes.
#define DUN_BIT(index) ((uint32_t)1 << (index))
void dun_print_attrs(DunPrinter *printer, const DunOp *op, uint32_t skipped);
void dun_print_attributes(DunPrinter *printer, const DunOp *op, uint32_t skipped);

// `%name`, then `: type` if `with_type`, then `attrs` if not NULL or empty, then its location.
void dun_print_argument(DunPrinter *printer, const DunValue *argument, bool with_type,
                        DunAttr attrs);
enum {
  DUN_HIDE_ARGUMENTS = 1,   // the entry block's, which the op has printed
  DUN_HIDE_TERMINATORS = 2, // those that are the region's implicit one, and bare
  DUN_SHOW_EMPTY_BLOCK = 4,
  DUN_SHADOW_OPERANDS = 8, // the entry block's arguments take the names of the op's operands
};
void dun_print_region(DunPrinter *printer, const DunRegion *region, unsigned flags);

// An expression whose dimensions are the operands from `dims` on, and symbols those from `symbols`.
void dun_print_affine_of_values(DunPrinter *printer, DunAffine expr, const DunOp *op, size_t dims,
                                size_t symbols);

DUN_END
#endif
