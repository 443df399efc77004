// Printing what calls to the mlir-c API give, so that two libraries can be compared.
#ifndef DUNLIN_TEST_SHOW_H
#define DUNLIN_TEST_SHOW_H

#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

#include <stdio.h>

#define S(string) mlirStringRefCreateFromCString(string)
#define COUNT(array) ((intptr_t)(sizeof(array) / sizeof((array)[0])))

// Prints an expression's text and its value.
// clang-format off
#define SHOW(...)                                                                                  \
  (printf("%s = ", #__VA_ARGS__),                                                                  \
   _Generic((__VA_ARGS__), default: show_integer, float: show_real, double: show_real,             \
            MlirStringRef: show_string, MlirLogicalResult: show_result,                            \
            MlirIdentifier: show_identifier, MlirType: show_type, MlirAttribute: show_attr,        \
            MlirNamedAttribute: show_named, MlirLocation: show_location, MlirOperation: show_op,   \
            MlirModule: show_module, MlirValue: show_value, MlirBlock: show_block,                 \
            MlirDialect: show_dialect, MlirAffineExpr: show_expr, MlirAffineMap: show_map,         \
            MlirIntegerSet: show_set)(__VA_ARGS__),                                                \
   (void)putchar('\n'))
// clang-format on

void show_integer(long long value);
void show_real(double value);
void show_string(MlirStringRef string);
void show_result(MlirLogicalResult result);
void show_identifier(MlirIdentifier identifier);
void show_type(MlirType type);
void show_attr(MlirAttribute attr);
void show_named(MlirNamedAttribute named);
void show_location(MlirLocation location);
void show_op(MlirOperation op);
void show_module(MlirModule module);
void show_value(MlirValue value);
void show_block(MlirBlock block);
void show_dialect(MlirDialect dialect);
void show_expr(MlirAffineExpr expr);
void show_map(MlirAffineMap map);
void show_set(MlirIntegerSet set);
void put(MlirStringRef piece, void *unused);

// A context with every dialect, which accepts unknown ones and prints only that there was an error,
// since the two libraries word them differently.
extern MlirContext context;
extern MlirLocation nowhere;

MlirType type(const char *text);
MlirAttribute attr(const char *text);
MlirNamedAttribute named(const char *name, const char *value);
MlirModule parse(const char *text);
// The first op with this value for its attribute `tag`.
MlirOperation tagged(MlirModule module, int tag);
MlirValue result_of(MlirOperation op);
MlirBlock body_of(MlirOperation op);
// A detached op with one i32 result.
MlirOperation make(const char *name, intptr_t count, const MlirValue *operands);

void test_support(void);
void test_ir(void);
void test_printing(void);
void test_types(void);
void test_attributes(void);
void test_affine(void);
void test_rewrite(void);
void test_passes(void);
void test_dialects(void);

#endif
