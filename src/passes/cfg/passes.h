// The passes of this folder.
#ifndef DUNLIN_PASSES_CFG_PASSES_H
#define DUNLIN_PASSES_CFG_PASSES_H

#include "dunlin/rewrite/pass.h"

extern const DunPassDef dun_control_flow_sink_pass, dun_lift_cf_to_scf_pass;

#endif
