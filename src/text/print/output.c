// Plain text: numbers, strings, keywords and indentation, and their way to the sink.
#include "dunlin/ir/blobs.h"
#include "text/print/printer.h"

static const char hex_digits[] = "0123456789ABCDEF";

const char *dun_padded_copy(DunContext *context, DunText text) {
  char *copy = dun_context_allocate(context, DUN_MAX(text.size + 1, DUN_PADDING));
  return text.size ? memcpy(copy, text.data, text.size) : copy;
}

void dun_print_flush(DunPrinter *printer) {
  if (!printer->sink.write || printer->held) {
    printer->gave_up |= printer->limit && printer->out.count > printer->limit;
    return;
  }
  if (printer->out.count)
    dun_sink_write(printer->sink, dun_buffer_text(&printer->out));
  printer->flushed += printer->out.count;
  printer->out.count = 0;
}

void dun_print(DunPrinter *printer, const char *text) { dun_put(&printer->out, text); }

void dun_print_text(DunPrinter *printer, DunText text) { dun_put_text(&printer->out, text); }

void dun_print_unsigned(DunPrinter *printer, uint64_t number) {
  size_t size = dun_write_digits(dun_print_room(printer, 0), number);
  printer->out.count += size;
}

void dun_print_integer(DunPrinter *printer, int64_t value) {
  if (value < 0)
    dun_print_char(printer, '-');
  dun_print_unsigned(printer, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void dun_print_string(DunPrinter *printer, DunText text) {
  dun_print_char(printer, '"');
  for (size_t done = 0; done < text.size;) {
    size_t end = DUN_MIN(text.size, done + DUN_FLUSH_SIZE);
    char *at = dun_print_room(printer, 3 * (end - done));
    for (; done < end; done++) {
      unsigned char c = text.data[done];
      if (c >= ' ' && c <= '~' && c != '"') {
        *at++ = (char)c;
        if (c == '\\')
          *at++ = '\\';
      } else {
        *at++ = '\\';
        *at++ = hex_digits[c >> 4];
        *at++ = hex_digits[c & 15];
      }
    }
    printer->out.count = (size_t)(at - printer->out.items);
  }
  dun_print_char(printer, '"');
}

void dun_print_keyword_or_string(DunPrinter *printer, DunText text) {
  bool is_keyword = text.size && (dun_is_letter(text.data[0]) || text.data[0] == '_');
  for (size_t i = 1; is_keyword && i < text.size; i++)
    is_keyword = dun_is_keyword_character(text.data[i]);
  if (is_keyword)
    dun_print_text(printer, text);
  else
    dun_print_string(printer, text);
}

void dun_print_symbol_name(DunPrinter *printer, DunAttr name) {
  dun_print_char(printer, '@');
  dun_print_keyword_or_string(printer, dun_string_value(name));
}

void dun_print_hex(DunPrinter *printer, const void *bytes, size_t size) {
  for (const unsigned char *next = bytes; size && !printer->gave_up;) {
    size_t count = DUN_MIN(size, DUN_FLUSH_SIZE / 2);
    dun_put_hex(&printer->out, next, count);
    dun_print_flush_if_full(printer);
    next += count;
    size -= count;
  }
}

// Prints the cases that `bits` holds, either those of several bits or those of one, and returns the
// bits that are left.
static uint64_t print_bit_cases(DunPrinter *printer, const DunEnum *enumeration, uint64_t bits,
                                bool several) {
  for (const DunEnumCase *item = enumeration->cases; item->name; item++) {
    bool has_several = (item->value & (item->value - 1)) != 0;
    if (!item->value || has_several != several || (bits & item->value) != item->value)
      continue;
    bits &= ~item->value;
    dun_print(printer, item->name);
    if (bits)
      dun_print(printer, enumeration->separator);
  }
  return bits;
}

void dun_print_enum(DunPrinter *printer, const DunEnum *enumeration, uint64_t value) {
  const DunEnumCase *exact = dun_enum_case_of(enumeration, value);
  if (exact) {
    dun_print(printer, exact->name);
    return;
  }
  if (enumeration->separator) {
    value = print_bit_cases(printer, enumeration, value, true);
    value = print_bit_cases(printer, enumeration, value, false);
  }
  if (value || !enumeration->separator)
    dun_print_unsigned(printer, value);
}

void dun_print_newline(DunPrinter *printer, unsigned extra) {
  dun_print_char(printer, '\n');
  dun_print_indentation(printer, printer->depth + extra);
}
