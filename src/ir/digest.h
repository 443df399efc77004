// Recognising an op whose signature has been seen before.
#ifndef DUNLIN_IR_DIGEST_H
#define DUNLIN_IR_DIGEST_H

#include "dunlin/ir/op.h"

// An op's record, properties and types are interned, so a 64-bit digest of their addresses stands
// for them as long as the context lives. Making it reads none of them.
static inline uint64_t dun_signature_digest(const DunOp *op) {
  uint64_t digest = dun_hash_word((uintptr_t)op->info, (uint64_t)op->operand_count << 48);
  for (size_t i = 0; i < op->operand_count; i++)
    digest = dun_hash_word(dun_operand(op, i) ? (uintptr_t)dun_operand_type(op, i) : 0, digest);
  for (size_t i = 0; i < op->result_count; i++)
    digest = dun_hash_word((uintptr_t)dun_result_type(op, i), digest);
  for (size_t i = 0; i < op->property_count; i++)
    digest = dun_hash_word((uintptr_t)dun_property(op, i), digest);
  return digest;
}

// The same with its discardable attributes.
static inline uint64_t dun_whole_digest(const DunOp *op) {
  return dun_hash_word((uintptr_t)op->attributes, dun_signature_digest(op));
}

#endif
