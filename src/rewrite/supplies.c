// Finding the dialect that supplies an op.
#include "dunlin/rewrite/supplies.h"

const DunInterface dun_jump_supply_interface = {"jump supply"};
const DunInterface dun_blocks_supply_interface = {"blocks supply"};
const DunInterface dun_scope_supply_interface = {"scope supply"};
const DunInterface dun_poison_supply_interface = {"poison supply"};

const void *dun_supplied(DunContext *context, const DunInterface *interface) {
  const void *methods = NULL;
  for (size_t i = 0; !methods && dun_dialect_at(context, i); i++)
    methods = dun_find_methods(dun_dialect_at(context, i)->interfaces, interface);
  return methods;
}
