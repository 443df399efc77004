// The scf dialect.
#ifndef DUNLIN_DIALECTS_SCF_H
#define DUNLIN_DIALECTS_SCF_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_scf_dialect;

DUN_END
#endif
