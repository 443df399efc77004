// The helpers that compute: see helpers.h.
#include "passes/emitc/helpers.h"

#include <stddef.h>

// clang-format off
const DunHelper dun_number_helpers[] = {
  // ---- Types ----
  {"dunlin_i128",
   "__extension__ typedef __int128 dunlin_i128;"},
  {"dunlin_u128",
   "__extension__ typedef unsigned __int128 dunlin_u128;"},
  {"dunlin_f80",
   "#include <float.h>\n"
   "#if LDBL_MANT_DIG != 64\n"
   "#error \"f80 needs a long double of 80 bits\"\n"
   "#endif\n"
   "typedef long double dunlin_f80;"},
  {"dunlin_no_contraction",
   "// Each operation is rounded. GCC does the same under -std=c99 or -ffp-contract=off.\n"
   "#ifdef __clang__\n"
   "#pragma STDC FP_CONTRACT OFF\n"
   "#endif"},

  // ---- Integers ----
  {"dunlin_min_",
   "static inline $T dunlin_min_$S($T a, $T b) { return a < b ? a : b; }"},
  {"dunlin_max_",
   "static inline $T dunlin_max_$S($T a, $T b) { return a > b ? a : b; }"},
  {"dunlin_abs_",
   "static inline $T dunlin_abs_$S($T a) { return a < 0 ? ($T)(0 - ($U)a) : a; }"},
  {"dunlin_remainder_",
   "static inline $T dunlin_remainder_$S($T a, $T b) { return b == -1 ? 0 : a % b; }"},
  {"dunlin_floor_div_",
   "static inline $T dunlin_floor_div_$S($T a, $T b) {\n"
   "  return a / b - (a % b != 0 && (a < 0) != (b < 0));\n"
   "}"},
  {"dunlin_ceil_div_",
   "static inline $T dunlin_ceil_div_$S($T a, $T b) {\n"
   "  return a / b + (a % b != 0 && (a > 0) == (b > 0));\n"
   "}"},
  {"dunlin_trips_",
   "static inline $U dunlin_trips_$S($T lower, $T upper, $T step) {\n"
   "  return lower < upper ? (($U)upper - ($U)lower - 1) / ($U)step + 1 : 0;\n"
   "}"},
  {"dunlin_pow_",
   "static $T dunlin_pow_$S($T base, $T exponent) {\n"
   "  if (exponent < 0)\n"
   "    return base == -1 && exponent % 2 ? -1 : base == 1 || base == -1;\n"
   "  $U power = 1;\n"
   "  for ($U square = ($U)base; exponent; exponent /= 2, square *= square)\n"
   "    if (exponent % 2)\n"
   "      power *= square;\n"
   "  return ($T)power;\n"
   "}"},
  {"dunlin_population_",
   "static inline $T dunlin_population_$S($T a) {\n"
   "  $T count = 0;\n"
   "  for (; a; a &= a - 1)\n"
   "    count++;\n"
   "  return count;\n"
   "}"},
  {"dunlin_leading_zeros_",
   "static inline $T dunlin_leading_zeros_$S($T a, $T width) {\n"
   "  for (int shift = $W / 2; shift; shift /= 2)\n"
   "    if (a >> shift) {\n"
   "      a >>= shift;\n"
   "      width -= ($T)shift;\n"
   "    }\n"
   "  return width - a;\n"
   "}"},
  {"dunlin_trailing_zeros_",
   "static inline $T dunlin_trailing_zeros_$S($T a, $T width) {\n"
   "  return a ? dunlin_population_$S(~a & (a - 1)) : width;\n"
   "}"},
  {"dunlin_high_half_",
   "static inline $T dunlin_high_half_$S($T a, $T b) {\n"
   "  const int half = $W / 2;\n"
   "  const $T low = (($T)1 << half) - 1;\n"
   "  $T first = (a >> half) * (b & low) + ((a & low) * (b & low) >> half);\n"
   "  $T second = (a & low) * (b >> half) + (first & low);\n"
   "  return (a >> half) * (b >> half) + (first >> half) + (second >> half);\n"
   "}"},
  {"dunlin_signed_high_half_",
   "static inline $T dunlin_signed_high_half_$S($T a, $T b) {\n"
   "  $U high = dunlin_high_half_$V(($U)a, ($U)b);\n"
   "  return ($T)(high - (a < 0 ? ($U)b : 0) - (b < 0 ? ($U)a : 0));\n"
   "}"},

  // ---- Floats ----
  {"dunlin_minimum_",
   "static inline $T dunlin_minimum_$S($T a, $T b) {\n"
   "  return a < b || a != a || (a == b && dunlin_is_negative_$S(a)) ? a : b;\n"
   "}"},
  {"dunlin_maximum_",
   "static inline $T dunlin_maximum_$S($T a, $T b) {\n"
   "  return a > b || a != a || (a == b && dunlin_is_negative_$S(b)) ? a : b;\n"
   "}"},
  {"dunlin_min_number_",
   "static inline $T dunlin_min_number_$S($T a, $T b) {\n"
   "  return a < b || b != b || (a == b && dunlin_is_negative_$S(a)) ? a : b;\n"
   "}"},
  {"dunlin_max_number_",
   "static inline $T dunlin_max_number_$S($T a, $T b) {\n"
   "  return a > b || b != b || (a == b && dunlin_is_negative_$S(b)) ? a : b;\n"
   "}"},
  {"dunlin_is_negative_f80",
   "static inline bool dunlin_is_negative_f80(dunlin_f80 a) { return signbit(a); }"},
  {"dunlin_is_negative_",
   "static inline bool dunlin_is_negative_$S($T a) {\n"
   "  return dunlin_bits_of_$S(a) >> ($W - 1);\n"
   "}"},
  {"dunlin_clamp_",
   "static inline $T dunlin_clamp_$S($T a, $T low, $T high) {\n"
   "  return dunlin_maximum_$S(dunlin_minimum_$S(a, high), low);\n"
   "}"},
  {"dunlin_rsqrt_",
   "static inline $T dunlin_rsqrt_$S($T a) { return 1 / sqrt$F(a); }"},
  {"dunlin_integer_power_",
   "static $T dunlin_integer_power_$S($T base, int64_t exponent) {\n"
   "  $T power = 1;\n"
   "  for (int64_t left = exponent; left; left /= 2, base *= base)\n"
   "    if (left % 2)\n"
   "      power *= base;\n"
   "  return exponent < 0 ? 1 / power : power;\n"
   "}"},
  {"dunlin_bits_of_",
   "static inline $U dunlin_bits_of_$S($T a) {\n"
   "  union { $T real; $U bits; } both = {a};\n"
   "  return both.bits;\n"
   "}"},
  {"dunlin_bits_as_",
   "static inline $T dunlin_bits_as_$S($U a) {\n"
   "  union { $U bits; $T real; } both = {a};\n"
   "  return both.real;\n"
   "}"},
  {"dunlin_truncate_",
   "// A number that does not fit gives poison, for which any value will do.\n"
   "static inline $T dunlin_truncate_$S(double a) {\n"
   "  const bool is_signed = ($T)-1 < 1;\n"
   "  const double end = is_signed ? 0x1p$W / 2 : 0x1p$W, least = is_signed ? -end : 0;\n"
   "  return a > least && a < end ? ($T)a : ($T)least;\n"
   "}"},
  {"dunlin_truncate_long_",
   "static inline $T dunlin_truncate_long_$S(dunlin_f80 a) {\n"
   "  const bool is_signed = ($T)-1 < 1;\n"
   "  const dunlin_f80 end = is_signed ? 0x1p$W / 2 : 0x1p$W,\n"
   "                   least = is_signed ? -end : 0;\n"
   "  return a > least && a < end ? ($T)a : ($T)least;\n"
   "}"},

  // ---- Floats that C lacks ----
  {"dunlin_from_",
   "static double dunlin_from_$S($U bits) {\n"
   "  const uint32_t sign = (uint32_t)1 << ($W - 1), magnitude = bits & (sign - 1);\n"
   "  const int exponent = (int)(magnitude >> $D);\n"
   "  double a = (magnitude & ((1u << $D) - 1)) + (exponent ? 1u << $D : 0);\n"
   "  a *= dunlin_bits_as_f64((uint64_t)(1023 + (exponent ? exponent : 1) - $E - $D)\n"
   "                          << 52);\n"
   "  if (bits == sign && sign == $N)\n"
   "    return dunlin_bits_as_f64(0x7FF8000000000000u);\n"
   "  if (magnitude > $L)\n"
   "    a = dunlin_bits_as_f64(\n"
   "        (uint64_t)(magnitude == ($I == $N ? 0 : $I) ? 0xFFE : 0xFFF) << 51);\n"
   "  return bits & sign ? -a : a;\n"
   "}"},
  {"dunlin_round_",
   "// The modes: to nearest even, down, up, toward zero, to nearest away from zero.\n"
   "static $U dunlin_round_$S(double a, int mode) {\n"
   "  const uint64_t bits = dunlin_bits_of_f64(a), top = (uint64_t)1 << 52;\n"
   "  const uint32_t sign = (uint32_t)(bits >> 63) << ($W - 1);\n"
   "  const int exponent = (int)(bits >> 52 & 0x7FF) - 1023 + $E;\n"
   "  const int wanted = 52 - $D + (exponent < 1 ? 1 - exponent : 0),\n"
   "            shift = wanted < 60 ? wanted : 60;\n"
   "  const uint64_t fraction = bits % top + (a != 0 ? top : 0),\n"
   "                 half = (uint64_t)1 << (shift - 1);\n"
   "  const uint64_t rest = fraction % (2 * half);\n"
   "  const bool outward = mode == (sign ? 1 : 2), nearest = mode == 0 || mode == 4;\n"
   "  uint64_t kept = fraction >> shift;\n"
   "  kept += nearest ? rest > half || (rest == half && (mode == 4 || kept % 2))\n"
   "                  : outward && rest;\n"
   "  kept += exponent > 1 ? (uint64_t)(exponent - 1) << $D : 0;\n"
   "  if (a != a)\n"
   "    kept = $N;\n"
   "  else if (kept > $L)\n"
   "    kept = nearest || outward || a - a != 0 ? $I : $L;\n"
   "  return ($U)(kept == 0 && sign == $N ? 0 : sign | kept);\n"
   "}"},
  {"dunlin_to_",
   "static inline $U dunlin_to_$S(double a) { return dunlin_round_$S(a, 0); }"},
  {"dunlin_is_normal_",
   "static inline int dunlin_is_normal_$S(double a) {\n"
   "  return isfinite(a) && fabs(a) >= ldexp(1, 1 - $E);\n"
   "}"},
  {"dunlin_odd_f80",
   "// Rounds to an odd double, so that rounding again gives what rounding once would.\n"
   "static double dunlin_odd_f80(dunlin_f80 a) {\n"
   "  uint64_t bits = dunlin_bits_of_f64((double)a);\n"
   "  if (a == a && (double)a != a && bits % 2 == 0)\n"
   "    bits = fabsl((double)a) < fabsl(a) ? bits + 1 : bits - 1;\n"
   "  return dunlin_bits_as_f64(bits);\n"
   "}"},
  {"dunlin_odd_",
   "// Keeps 53 bits, the last set if any was lost, so that a later rounding is right.\n"
   "static double dunlin_odd_$S($T a) {\n"
   "  const bool negative = ($T)-1 < 1 && ($U)a >> ($W - 1);\n"
   "  $U magnitude = negative ? 0 - ($U)a : ($U)a;\n"
   "  double scale = negative ? -1 : 1;\n"
   "  for (; magnitude >> 53; scale *= 2)\n"
   "    magnitude = magnitude >> 1 | (magnitude & 1);\n"
   "  return scale * (double)magnitude;\n"
   "}"},
  {NULL},
};
// clang-format on
