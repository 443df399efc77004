// Numeric literals, and what they mean in each type.
#include "text/parse/state.h"

// `-`? (`0x` hex-digit+ | digit+ (`.` digit* ([eE] [-+]? digit+)?)?)
bool dun_parse_number(DunParser *parser, Number *number) {
  *number = (Number){.start = parser->at};
  number->negative = take(parser, '-');
  const char *at = parser->at, *end;
  if (!is(*at, DIGIT))
    return dun_expected(parser, "a number");
  number->hex = at[0] == '0' && at[1] == 'x' && is(at[2], HEX_DIGIT);
  at += number->hex ? 2 : 0;
  end = end_of_all(at, number->hex ? HEX_DIGIT : DIGIT);
  number->fraction = !number->hex && *end == '.';
  if (number->fraction) {
    end = end_of_all(end + 1, DIGIT);
    const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');
    if ((*end == 'e' || *end == 'E') && is(*exponent, DIGIT))
      end = end_of_all(exponent, DIGIT);
  }
  number->digits = text_between(at, end);
  move_to(parser, end);
  return true;
}

static bool read_digits(const Number *number, uint32_t width, DunWord *words) {
  if (number->hex || number->digits.size > 18 || width > 64)
    return dun_int_read(words, width, number->digits, number->hex ? 16 : 10);
  DunWord sum = 0;
  for (size_t i = 0; i < number->digits.size; i++)
    sum = sum * 10 + (DunWord)(number->digits.data[i] - '0');
  *words = sum;
  return sum <= dun_low_bits(width);
}

static bool out_of_range(DunParser *parser, const Number *number, DunType type) {
  return dun_error_at(parser, number->start, "this number is out of the range of %s",
                      dun_spell(type));
}

static bool integer_words(DunParser *parser, const Number *number, DunType type, DunWord *words) {
  uint32_t width = dun_width(type);
  if (number->fraction)
    return dun_error_at(parser, number->start, "a value of %s cannot have a fraction",
                        dun_spell(type));
  if (!read_digits(number, width, words))
    return out_of_range(parser, number, type);
  bool good = true;
  if (number->negative) {
    if (dun_int_is_zero(words, width))
      return dun_error_at(parser, number->start, "an integer zero cannot be negative");
    dun_int_negate(words, width);
    good = dun_signedness(type) != DUN_UNSIGNED && dun_int_is_negative(words, width);
  } else if (width && (dun_is_index(type) || dun_signedness(type) == DUN_SIGNED)) {
    good = !dun_int_is_negative(words, width);
  }
  return good || out_of_range(parser, number, type);
}

// A decimal goes through a double, as it does upstream. Hex gives the bits.
static bool float_words(DunParser *parser, const Number *number, DunType type, DunWord *words) {
  if (number->fraction) {
    double value = dun_double_read(number->digits);
    dun_float_from_double(dun_format(type).kind, words, number->negative ? -value : value);
    return true;
  }
  if (!number->hex)
    return dun_error_at(parser, number->start, "a value of %s needs a point: write '%s%.*s.0'",
                        dun_spell(type), number->negative ? "-" : "", SHOWN(number->digits));
  if (number->negative)
    return dun_error_at(parser, number->start, "hex gives a float's bits, so it takes no '-'");
  return read_digits(number, dun_width(type), words) || out_of_range(parser, number, type);
}

bool dun_number_words(DunParser *parser, const Number *number, DunType type, DunWord *words) {
  return dun_is_float(type) ? float_words(parser, number, type, words)
                            : integer_words(parser, number, type, words);
}

// number (`:` type)?
DunAttr dun_parse_number_attr(DunParser *parser, DunType type) {
  Number number;
  if (!dun_parse_number(parser, &number))
    return NULL;
  if (!type && *parser->at != ':')
    type =
        number.fraction ? dun_float_type(parser->context, DUN_F64) : dun_i64_type(parser->context);
  type = dun_parse_colon_type(parser, type);
  if (!type)
    return NULL;
  if (!dun_is_scalar(type)) {
    dun_error_at(parser, number.start, "a number cannot have the type %s%s", dun_spell(type),
                 dun_is_shaped(type) ? "; put it in dense<...>" : "");
    return NULL;
  }
  DunWord few[DUN_FLOAT_WORDS] = {0};
  size_t count = dun_word_count(dun_width(type));
  DunWord *words = count <= DUN_FLOAT_WORDS ? few : dun_allocate_zeroed(count, sizeof *words);
  DunAttr attr =
      dun_number_words(parser, &number, type, words) ? dun_scalar_attr(type, words) : NULL;
  if (words != few)
    dun_free(words);
  return attr;
}
