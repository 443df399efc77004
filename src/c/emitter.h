// The state of the C printer, and what its parts ask of one another.
#ifndef DUNLIN_C_EMITTER_H
#define DUNLIN_C_EMITTER_H

#include "c/folding.h"
#include "c/identifiers.h"
#include "dunlin/c/printer.h"

typedef struct DunNamedValue {
  const DunValue *value;
  size_t start, size; // in `name_text`
} DunNamedValue;

typedef struct DunEmitter {
  DunBuffer *out;
  DunContext *context;
  const DunCPrintOptions *options;
  bool upstream; // the style is DUN_C_UPSTREAM
  bool failed;
  const DunOp *statement;      // the one being written, which errors point to
  size_t units, indent, depth; // how many modules, bodies and operators are open
  size_t length;               // how many operators the open ones have held
  const DunOp *module;
  DunSymbols *module_symbols; // which threads share
  DunSymbols other_symbols;

  // Of the function being written.
  DunFolding folding;
  const DunOp *loop, *breakable; // what `continue` and `break` would go to
  size_t counted_loops;          // how many emitc.for are open
  DunMap labels;                 // of blocks, of the ends of ops, and of the ends of loops' regions
  size_t label_count, value_count;

  // Names lie in one buffer, each with a NUL after it, for as long as their scope is open.
  DunIdentifiers identifiers;
  DunBuffer name_text;
  DUN_VECTOR(DunNamedValue) names; // by the values' marks
} DunEmitter;

// ---- output.c ----

// An emitter for the same module, with nothing open, that another thread may use.
DunEmitter dun_c_fork(const DunEmitter *emitter, DunBuffer *out);
void dun_c_free(DunEmitter *emitter);
void dun_c_fail(DunEmitter *emitter, const char *format, ...) DUN_PRINTF(2, 3);
// The symbol that an op's first property names.
const DunOp *dun_c_referent(DunEmitter *emitter, const DunOp *op);
// Indents a line, `outdent` levels less than the statements around it.
void dun_c_start_line(DunEmitter *emitter, size_t outdent);
void dun_c_line(DunEmitter *emitter, const char *text);
// Starts the first line of an op, after its `#line` if those are wanted.
void dun_c_start_op(DunEmitter *emitter, const DunOp *op);
// Text that may have several lines, each of which is indented.
void dun_c_lines(DunEmitter *emitter, DunText text);

// Takes a name that suits a value. `fallback` is its letter if the source has no name for it.
DunText dun_c_choose_name(DunEmitter *emitter, const DunValue *value, char fallback);
// The same, and gives it to the value.
DunText dun_c_name_value(DunEmitter *emitter, const DunValue *value, char fallback);
// Empty if it has none yet.
DunText dun_c_name_of(const DunEmitter *emitter, const DunValue *value);
// Frees the names that were given since `name_text` had this size.
void dun_c_close_scope(DunEmitter *emitter, size_t start);

// ---- literals.c ----

void dun_c_declaration(DunEmitter *emitter, DunType type, DunText name);
static inline void dun_c_type(DunEmitter *emitter, DunType type) {
  dun_c_declaration(emitter, type, dun_text(""));
}
// A number, some elements, a type, a symbol or C text. Unless `exact`, a number may have a narrower
// type, which its context converts.
void dun_c_attr(DunEmitter *emitter, DunAttr attr, bool exact);

// ---- expressions.c ----

// Whether an op is written where its result is used, and not as a statement.
bool dun_c_is_inline(const DunEmitter *emitter, const DunOp *op);
// The inline op whose text a value is, looking into an emitc.expression; NULL if it has a name.
const DunOp *dun_c_inline_definer(const DunEmitter *emitter, const DunValue **value);
// A whole expression, such as the right side of an assignment.
void dun_c_value(DunEmitter *emitter, const DunValue *value);
// An operand of an operator of this precedence; `left` says on which side.
void dun_c_operand(DunEmitter *emitter, const DunValue *value, DunPrecedence around, bool left);
void dun_c_negation(DunEmitter *emitter, const DunValue *condition);
// What an op computes, whether or not it is inline.
void dun_c_computation(DunEmitter *emitter, const DunOp *op);

// ---- statements.c and control.c ----

void dun_c_statement(DunEmitter *emitter, const DunOp *op);
// `type name;` on a line of its own.
void dun_c_declare(DunEmitter *emitter, const DunValue *value);
// False if the op neither holds statements nor transfers control.
bool dun_c_control(DunEmitter *emitter, const DunOp *op);
// The statements of a region, one level further in.
void dun_c_body(DunEmitter *emitter, const DunRegion *region);

// ---- branches.c ----

// False if the op is not one of cf's branches.
bool dun_c_branch(DunEmitter *emitter, const DunOp *op);
// The blocks of a region that has several, with their labels.
void dun_c_blocks(DunEmitter *emitter, const DunRegion *region);
// The label of a block, an op's end or a region's end: a stem, and a number for that place.
void dun_c_label(DunEmitter *emitter, const char *stem, const void *place);
void dun_c_goto(DunEmitter *emitter, const char *stem, const void *place);

// ---- declarations.c ----

// False if the op is not a function, a global, a class, an include, a file or a module.
bool dun_c_top_level(DunEmitter *emitter, const DunOp *op);
void dun_c_prototype(DunEmitter *emitter, const DunOp *function);
void dun_c_global(DunEmitter *emitter, const DunOp *global);
bool dun_c_is_static(const DunOp *function);

// ---- modules.c ----

// What a module or an emitc.file holds.
void dun_c_module(DunEmitter *emitter, const DunOp *op);

// ---- header.c ----

void dun_c_header(DunEmitter *emitter, const DunOp *module);

#endif
