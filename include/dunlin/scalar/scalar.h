// Integer and floating-point arithmetic of any width, for folders and the interpreter alike.
//
// A scalar is an array of 64-bit words, least significant first, whose bits past its width are
// zero. A float is held as its bit pattern. Nothing here has state, so any thread may call it.
#ifndef DUNLIN_SCALAR_SCALAR_H
#define DUNLIN_SCALAR_SCALAR_H

#include "dunlin/support/containers.h"

DUN_BEGIN

typedef uint64_t DunWord;

// Even a scalar of no bits has one word.
static inline size_t dun_word_count(uint32_t width) { return width ? (width + 63U) / 64 : 1; }
static inline DunWord dun_low_bits(uint32_t width) {
  return width >= 64 ? ~(DunWord)0 : ((DunWord)1 << width) - 1;
}
// Reads the low `width` bits of a word, at most 64, as a signed number.
static inline int64_t dun_sign_extend(DunWord word, uint32_t width) {
  return width ? (int64_t)(word << (64 - width)) >> (64 - width) : 0;
}

// ---- Formats ----

// clang-format off
typedef enum DunFloatKind {
  DUN_NOT_FLOAT,
  DUN_F4E2M1FN, DUN_F6E2M3FN, DUN_F6E3M2FN,
  DUN_F8E5M2, DUN_F8E4M3, DUN_F8E4M3FN, DUN_F8E5M2FNUZ, DUN_F8E4M3FNUZ, DUN_F8E4M3B11FNUZ,
  DUN_F8E3M4, DUN_F8E8M0FNU,
  DUN_BF16, DUN_F16, DUN_TF32, DUN_F32, DUN_F64, DUN_F80, DUN_F128,
  DUN_FLOAT_KINDS
} DunFloatKind;
// clang-format on

typedef struct DunFormat {
  uint32_t width;
  DunFloatKind kind;
} DunFormat;

const char *dun_float_name(DunFloatKind kind); // as the type is spelt: "bf16"
uint32_t dun_float_width(DunFloatKind kind);
uint32_t dun_float_precision(DunFloatKind kind); // bits of significand, the leading one included

// ---- Operations ----

typedef enum DunOutcome {
  DUN_DEFINED,
  DUN_POISON,    // the result holds what the operation gives with no promises made
  DUN_UNDEFINED, // such as a division by zero; there is no result
  DUN_TOO_LARGE, // the work is past a limit; there is no result
} DunOutcome;

// What an operation works on. Every operand has the format `in`, unless the operation says not.
typedef struct DunScalarMode {
  DunFormat in, out;
  DunFormat second; // the format of the second operand, for those where it may differ
  uint32_t flags;   // promises, a predicate or a rounding mode, as the operation says
} DunScalarMode;

// Promises about integer operations. Breaking one gives poison.
enum { DUN_NO_SIGNED_WRAP = 1, DUN_NO_UNSIGNED_WRAP = 2, DUN_EXACT = 4 };

// These three are numbered as the arith dialect's attributes are.
// clang-format off
typedef enum DunIntPredicate {
  DUN_EQ, DUN_NE, DUN_SLT, DUN_SLE, DUN_SGT, DUN_SGE, DUN_ULT, DUN_ULE, DUN_UGT, DUN_UGE
} DunIntPredicate;
typedef enum DunFloatPredicate {
  DUN_F_FALSE, DUN_F_OEQ, DUN_F_OGT, DUN_F_OGE, DUN_F_OLT, DUN_F_OLE, DUN_F_ONE, DUN_F_ORD,
  DUN_F_UEQ, DUN_F_UGT, DUN_F_UGE, DUN_F_ULT, DUN_F_ULE, DUN_F_UNE, DUN_F_UNO, DUN_F_TRUE
} DunFloatPredicate;
typedef enum DunRounding {
  DUN_TO_NEAREST_EVEN, DUN_DOWNWARD, DUN_UPWARD, DUN_TOWARD_ZERO, DUN_TO_NEAREST_AWAY
} DunRounding;
// clang-format on

// Every operation has this shape, and ignores the operands that it does not take. `out` must not
// overlap them. An operation with two results writes the second after the words of the first.
typedef DunOutcome DunScalarOp(const DunScalarMode *mode, DunWord *out, const DunWord *a,
                               const DunWord *b, const DunWord *c);

// The flags are promises. A shift by the width or more is poison. A division by zero is undefined,
// and so is a signed division (but not a remainder) of the least value by -1.
DunScalarOp dun_int_add, dun_int_sub, dun_int_mul, dun_int_and, dun_int_or, dun_int_xor;
DunScalarOp dun_int_shl, dun_int_shr_signed, dun_int_shr_unsigned;
DunScalarOp dun_int_div_signed, dun_int_div_unsigned, dun_int_rem_signed, dun_int_rem_unsigned;
DunScalarOp dun_int_ceil_div_signed, dun_int_ceil_div_unsigned, dun_int_floor_div_signed;
DunScalarOp dun_int_min_signed, dun_int_min_unsigned, dun_int_max_signed, dun_int_max_unsigned;
DunScalarOp dun_int_abs, dun_int_leading_zeros, dun_int_trailing_zeros, dun_int_population;
// Too large if the width times the bits of a positive exponent is over DUN_MAX_POWER_WORK.
DunScalarOp dun_int_pow;
enum { DUN_MAX_POWER_WORK = 1 << 25 };
DunScalarOp dun_int_add_with_carry; // the sum, then the carry as one bit
DunScalarOp dun_int_mul_wide_signed, dun_int_mul_wide_unsigned; // the low half, then the high
DunScalarOp dun_int_compare;                                    // the flags are a DunIntPredicate
// From `in` to a narrower, equal or wider `out`. The flags are promises about narrowing.
DunScalarOp dun_int_cast_signed, dun_int_cast_unsigned;

DunScalarOp dun_float_add, dun_float_sub, dun_float_mul, dun_float_div, dun_float_rem;
DunScalarOp dun_float_fma, dun_float_neg, dun_float_abs, dun_float_copy_sign, dun_float_clamp;
DunScalarOp dun_float_minimum, dun_float_maximum;       // NaN wins
DunScalarOp dun_float_min_number, dun_float_max_number; // NaN loses
DunScalarOp dun_float_compare;                          // the flags are a DunFloatPredicate
DunScalarOp dun_float_cast;                             // the flags are a DunRounding
DunScalarOp dun_float_from_signed, dun_float_from_unsigned;
DunScalarOp dun_float_to_signed, dun_float_to_unsigned; // poison if out of range
DunScalarOp dun_float_ceil, dun_float_floor, dun_float_trunc, dun_float_round, dun_float_round_even;
DunScalarOp dun_float_is_nan, dun_float_is_infinite, dun_float_is_finite, dun_float_is_normal;
DunScalarOp dun_float_sqrt;

// These come from the C library, so their last digit is the library's.
DunScalarOp dun_float_rsqrt, dun_float_cbrt, dun_float_pow, dun_float_erf, dun_float_erfc;
DunScalarOp dun_float_pow_int; // the exponent is a signed integer in the format `second`
DunScalarOp dun_float_exp, dun_float_exp2, dun_float_expm1;
DunScalarOp dun_float_log, dun_float_log2, dun_float_log10, dun_float_log1p;
DunScalarOp dun_float_sin, dun_float_cos, dun_float_tan, dun_float_sin_cos;
DunScalarOp dun_float_asin, dun_float_acos, dun_float_atan, dun_float_atan2;
DunScalarOp dun_float_sinh, dun_float_cosh, dun_float_tanh;
DunScalarOp dun_float_asinh, dun_float_acosh, dun_float_atanh;

// ---- Looking at a scalar ----

bool dun_int_is_zero(const DunWord *a, uint32_t width);
bool dun_int_is_one(const DunWord *a, uint32_t width);
bool dun_int_is_all_ones(const DunWord *a, uint32_t width);
bool dun_int_is_negative(const DunWord *a, uint32_t width); // for a float, its sign bit
bool dun_int_is_signed_min(const DunWord *a, uint32_t width);
bool dun_int_is_signed_max(const DunWord *a, uint32_t width);
// The fewest bits that hold the value, read as unsigned or as signed.
uint32_t dun_int_unsigned_bits(const DunWord *a, uint32_t width);
uint32_t dun_int_signed_bits(const DunWord *a, uint32_t width);
void dun_int_set(DunWord *out, uint32_t width, int64_t value); // extends the sign, or truncates
void dun_int_negate(DunWord *a, uint32_t width);

// A float takes at most two words.
enum { DUN_FLOAT_WORDS = 2 };
typedef enum DunFloatClass {
  DUN_ZERO,
  DUN_SUBNORMAL,
  DUN_NORMAL,
  DUN_INFINITE,
  DUN_NAN
} DunFloatClass;
DunFloatClass dun_float_class(DunFloatKind kind, const DunWord *a);
double dun_float_to_double(DunFloatKind kind, const DunWord *a);
// These round to nearest, and say whether the result is exact.
bool dun_float_from_double(DunFloatKind kind, DunWord *out, double value);
bool dun_float_convert(DunFloatKind to, DunWord *out, DunFloatKind from, const DunWord *a);

// ---- Digits ----

// Reads digits in base 10 or 16, with no sign or prefix. False if they need more than `width` bits.
bool dun_int_read(DunWord *out, uint32_t width, DunText digits, unsigned base);
void dun_put_int(DunBuffer *buffer, const DunWord *a, uint32_t width, bool is_signed);
// Reads a decimal literal with no sign, such as 1.5e-3, as a double, correctly rounded.
double dun_double_read(DunText literal);
// Writes a float as MLIR does: 1.000000e-01, 0.997494995 or 0x4B800000. True if it wrote hex.
bool dun_put_float(DunBuffer *buffer, DunFloatKind kind, const DunWord *a);

// Writes a finite float with all the digits that its format needs: 1.000000010e-01.
void dun_put_scientific(DunBuffer *buffer, DunFloatKind kind, const DunWord *a);

DUN_END
#endif
