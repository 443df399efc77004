// C's identifiers: finding them in text, knowing which are spoken for, and choosing new ones.
#ifndef DUNLIN_C_IDENTIFIERS_H
#define DUNLIN_C_IDENTIFIERS_H

#include "dunlin/ir/op.h"

// Takes the next identifier from `text`, past strings and comments. False at the end.
bool dun_next_identifier(DunText *text, DunText *identifier);
// Whether C can declare something of this name: it is an identifier, and no keyword.
bool dun_is_linkable(DunText name);

// The names that are taken. A zeroed one is empty.
typedef struct DunIdentifiers {
  DunMap taken;        // by hash: at worst, a free name is passed over
  const DunMap *outer; // if set, those of a scope around, which is only read
} DunIdentifiers;

// Takes the keywords of C and C++, and the names that their libraries declare.
void dun_reserve_library(DunIdentifiers *identifiers);
// True if the name was free.
bool dun_take_identifier(DunIdentifiers *identifiers, DunText name);
void dun_release_identifier(DunIdentifiers *identifiers, DunText name);
// Appends a free identifier that is as like `wish` as can be, and takes it.
void dun_choose_identifier(DunIdentifiers *identifiers, DunText wish, DunBuffer *chosen);

// The standard header that declares a name, such as "math.h"; NULL if none does.
const char *dun_header_of(DunContext *context, DunText name);

// The name that a value has in a location or in the source text, without its `%`; empty if it has
// none, or only a number.
DunText dun_source_name(const DunValue *value);

#endif
