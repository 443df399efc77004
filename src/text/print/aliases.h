// Filling the table of aliases: what aliases.c gives to search.c.
#ifndef DUNLIN_TEXT_PRINT_ALIASES_H
#define DUNLIN_TEXT_PRINT_ALIASES_H

#include "text/print/printer.h"

DunAliasTable *dun_alias_table_create(void);

static inline bool dun_holds_alias(DunAttr term) { return term && term->holds & DUN_HOLDS_ALIAS; }
// Whether meeting a term that holds an alias would change the table.
bool dun_is_new_alias(const DunAliasTable *aliases, DunAttr term);

// What is only ever met as `deferred` is defined at the end of the file. The first of these returns
// how deeply the term holds aliases.
unsigned dun_meet_term(DunAliasTable *aliases, DunAttr term, bool deferred);
void dun_meet_location(DunAliasTable *aliases, DunContext *context, DunLoc loc, bool deferred);
// Meets all that `later` has met.
void dun_join_aliases(DunAliasTable *aliases, const DunAliasTable *later);

// Ends the search. False if nothing was met.
bool dun_number_aliases(DunAliasTable *aliases);

#endif
