#include "dunlin/ir/slots.h"

const DunInterface dun_slot_interface = {"slot"};
