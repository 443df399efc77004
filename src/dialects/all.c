// The list of built-in dialects.
#include "dunlin/dialects/all.h"

#include "dunlin/dialects/affine.h"
#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/async.h"
#include "dunlin/dialects/builtin.h"
#include "dunlin/dialects/cf.h"
#include "dunlin/dialects/dataflow.h"
#include "dunlin/dialects/emitc.h"
#include "dunlin/dialects/func.h"
#include "dunlin/dialects/index.h"
#include "dunlin/dialects/irdl.h"
#include "dunlin/dialects/math.h"
#include "dunlin/dialects/memref.h"
#include "dunlin/dialects/scf.h"
#include "dunlin/dialects/ub.h"
#include "dunlin/dialects/vector.h"

void dun_add_all_dialects(DunContext *context) {
  static const DunDialect *const dialects[] = {
      &dun_affine_dialect, &dun_arith_dialect,    &dun_async_dialect,  &dun_builtin_dialect,
      &dun_cf_dialect,     &dun_dataflow_dialect, &dun_emitc_dialect,  &dun_func_dialect,
      &dun_index_dialect,  &dun_irdl_dialect,     &dun_math_dialect,   &dun_memref_dialect,
      &dun_scf_dialect,    &dun_ub_dialect,       &dun_vector_dialect,
  };
  for (size_t i = 0; i < DUN_COUNT(dialects); i++)
    dun_add_dialect(context, dialects[i]);
}
