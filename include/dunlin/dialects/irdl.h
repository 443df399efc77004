// The irdl dialect, which describes other dialects as IR, and loading what it describes.
#ifndef DUNLIN_DIALECTS_IRDL_H
#define DUNLIN_DIALECTS_IRDL_H

#include "dunlin/ir/op.h"

DUN_BEGIN

// Adds the dialects that a valid module describes to its context, which must be otherwise idle. The
// module may be destroyed afterwards. On failure it reports why, and adds none.
//
// A loaded op has one variadic group of operands and one of results, and no properties. The
// children of a loaded type or attribute are its parameters.
bool dun_load_irdl(const DunOp *module);
bool dun_load_irdl_file(DunContext *context, const char *path);

extern const DunDialect dun_irdl_dialect;

// The types of a constraint on a type or attribute, and of one on a region.
extern const DunTermDef dun_irdl_attribute_type, dun_irdl_region_type;
// A DunArity, and a list of those as children.
extern const DunTermDef dun_irdl_variadicity_attr, dun_irdl_variadicity_array_attr;

// Definitions: symbols with one block. The first is the op `irdl.dialect`.
extern const DunOpDef dun_irdl_dialect_op, dun_irdl_type, dun_irdl_attribute, dun_irdl_operation;

// The lists in a definition, which name their operands. Those of operands and results have arities.
enum { DUN_IRDL_NAMES, DUN_IRDL_ARITIES };
extern const DunOpDef dun_irdl_parameters, dun_irdl_operands, dun_irdl_results, dun_irdl_attributes,
    dun_irdl_regions;

// Constraints. Each is also a variable: all that it is applied to in one op must be the same.
enum { DUN_IRDL_BASE_REFERENCE, DUN_IRDL_BASE_NAME };
enum { DUN_IRDL_REGION_SIZE, DUN_IRDL_REGION_HAS_ARGUMENTS };
extern const DunOpDef dun_irdl_is, dun_irdl_base, dun_irdl_parametric, dun_irdl_any,
    dun_irdl_any_of, dun_irdl_all_of, dun_irdl_c_pred, dun_irdl_region;

DUN_END
#endif
