// Symbols: ops with a name, which others refer to by attribute.
#ifndef DUNLIN_IR_SYMBOLS_H
#define DUNLIN_IR_SYMBOLS_H

#include "dunlin/ir/op.h"

DUN_BEGIN

typedef enum DunVisibility { DUN_PUBLIC, DUN_PRIVATE, DUN_NESTED } DunVisibility;

DunAttr dun_symbol_name(const DunOp *op); // its `sym_name` string, or NULL
DunVisibility dun_visibility(const DunOp *symbol);
void dun_op_set_visibility(DunOp *symbol, DunVisibility visibility);

// The closest symbol table, counting `op` itself; NULL if an unknown op may be one.
DunOp *dun_closest_symbol_table(const DunOp *op);

// A cache of symbol tables, each read when first asked about. A zeroed one is empty. Threads may
// share it for the tables that it has already read.
typedef struct DunSymbols {
  DunMap tables;
  DUN_VECTOR(DunMap *) owned;
  size_t renamed;
} DunSymbols;
void dun_symbols_free(DunSymbols *symbols);

// The first symbol of that name directly in `table`.
DunOp *dun_symbol_in(DunSymbols *symbols, const DunOp *table, DunAttr name);
// What a reference (`@a::@b`, or a string) means in the closest table to `from`.
DunOp *dun_resolve_symbol(DunSymbols *symbols, const DunOp *from, DunAttr reference);
// Tells the cache of a symbol just attached to a table, renaming it if its name is taken.
void dun_symbols_add(DunSymbols *symbols, DunOp *symbol);
// Tells the cache of a symbol about to leave its table.
void dun_symbols_forget(DunSymbols *symbols, const DunOp *symbol);

// As dun_symbol_in, for a folder, which has no cache to keep: the context keeps one for the tables
// lately asked about.
DunOp *dun_look_up_symbol(const DunOp *table, DunAttr name);

// Calls `visit` with each reference in one op's properties and attributes, at any depth.
void dun_visit_symbol_references(const DunOp *op, void (*visit)(void *data, DunAttr reference),
                                 void *data);

// An op whose references the verifier should check, once the tables are known to be sound.
typedef struct DunSymbolUser {
  bool (*verify)(const DunOp *op, DunSymbols *symbols);
} DunSymbolUser;
extern const DunInterface dun_symbol_user_interface;

DUN_END
#endif
