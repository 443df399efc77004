#include "passes/cfg/passes.h"
#include "passes/lists.h"

const DunPassDef *const dun_cfg_passes[] = {&dun_control_flow_sink_pass, &dun_lift_cf_to_scf_pass,
                                            NULL};
