// The C functions and types that generated code may need, as text.
//
// A name that ends in `_` is a family: the rest of the name is a type's suffix, such as `u32` or
// `f16`, and these stand for that type's facts in the text.
//
//   $S  the suffix          $T  the C type           $W  its width
//   $V  the unsigned suffix $U  the unsigned type    $F  the suffix of math.h's functions
//
// For a float, $U holds its bits, $D is how many of those follow the point, $E is its exponent's
// bias, and $L, $I and $N are the bits of its largest number, of an overflow, and of its NaN.
#ifndef DUNLIN_PASSES_EMITC_HELPERS_H
#define DUNLIN_PASSES_EMITC_HELPERS_H

typedef struct DunHelper {
  const char *name, *text;
} DunHelper;

// Each ends with NULL. The last takes the place of the others on bare metal.
extern const DunHelper dun_number_helpers[], dun_system_helpers[], dun_task_helpers[],
    dun_bare_metal_helpers[];

#endif
