// Finding a helper by its name, and filling in its family's blanks.
#include "passes/emitc/helpers.h"

#include "passes/emitc/lowering.h"

#include <math.h>

typedef struct Member {
  DunText suffix;
  DunFormat format;
  bool is_unsigned;
} Member;

static bool read_member(DunText suffix, Member *member) {
  *member = (Member){suffix};
  for (DunFloatKind kind = DUN_NOT_FLOAT + 1; kind < DUN_FLOAT_KINDS; kind++)
    if (dun_text_is(suffix, dun_float_name(kind)))
      member->format = (DunFormat){dun_float_width(kind), kind};
  if (member->format.kind || suffix.size < 2 || !strchr("iu", suffix.data[0]))
    return member->format.kind != DUN_NOT_FLOAT;
  member->is_unsigned = suffix.data[0] == 'u';
  DunWord width = 0;
  bool is_number = strspn(suffix.data + 1, "0123456789") == suffix.size - 1 &&
                   dun_int_read(&width, 8, dun_text_of(suffix.data + 1, suffix.size - 1), 10);
  member->format.width = (uint32_t)width;
  return is_number;
}

static void put_integer_type(DunBuffer *buffer, uint32_t width, bool is_unsigned) {
  uint32_t size = 8;
  while (size < width)
    size *= 2;
  if (width == 1)
    dun_put(buffer, "bool");
  else if (size == 128)
    dun_put(buffer, is_unsigned ? "dunlin_u128" : "dunlin_i128");
  else
    dun_put_format(buffer, "%sint%u_t", is_unsigned ? "u" : "", size);
}

static DunWord bits_of(DunFloatKind kind, double value) {
  DunWord words[DUN_FLOAT_WORDS] = {0};
  dun_float_from_double(kind, words, value);
  return words[0];
}

static DunWord float_fact(DunFormat format, char blank) {
  uint32_t digits = dun_float_precision(format.kind) - 1;
  if (blank == 'D' || blank == 'E')
    return blank == 'D' ? digits : bits_of(format.kind, 1) >> digits;
  if (blank == 'I' || blank == 'N')
    return bits_of(format.kind, blank == 'I' ? INFINITY : NAN);
  DunWord largest[DUN_FLOAT_WORDS] = {bits_of(format.kind, INFINITY)};
  while (dun_float_class(format.kind, largest) >= DUN_INFINITE)
    largest[0]--;
  return largest[0];
}

static void put_blank(DunBuffer *buffer, const Member *member, char blank) {
  DunFormat format = member->format;
  if (blank == 'S')
    dun_put_text(buffer, member->suffix);
  else if (blank == 'W' || blank == 'V')
    dun_put_format(buffer, "%s%u", blank == 'V' ? "u" : "", format.width);
  else if (blank == 'F')
    dun_put(buffer, format.kind == DUN_F32 ? "f" : format.kind == DUN_F80 ? "l" : "");
  else if (blank == 'T' && format.kind >= DUN_F32)
    dun_put(buffer, format.width == 32 ? "float" : format.width == 64 ? "double" : "dunlin_f80");
  else if (blank == 'T' || blank == 'U')
    put_integer_type(buffer, format.width, blank == 'U' || member->is_unsigned || format.kind);
  else if (format.kind)
    dun_put_format(buffer, blank == 'D' || blank == 'E' ? "%llu" : "0x%llXu",
                   (unsigned long long)float_fact(format, blank));
}

static const DunHelper *find_helper(DunText name, bool bare_metal) {
  const DunHelper *const tables[] = {dun_bare_metal_helpers, dun_number_helpers, dun_system_helpers,
                                     dun_task_helpers};
  for (size_t i = !bare_metal; i < DUN_COUNT(tables); i++)
    for (const DunHelper *helper = tables[i]; helper->name; helper++)
      if (dun_text_is(name, helper->name))
        return helper;
  return NULL;
}

bool dun_put_helper(DunBuffer *buffer, DunText name, bool bare_metal) {
  if ((!dun_text_starts_with(name, "dunlin_") && !dun_text_starts_with(name, "DUNLIN_")) ||
      name.data[name.size - 1] == '_')
    return false;
  const DunHelper *helper = find_helper(name, bare_metal);
  Member member = {0};
  size_t stem = (size_t)(strrchr(name.data, '_') + 1 - name.data);
  if (!helper && read_member(dun_text_of(name.data + stem, name.size - stem), &member))
    helper = find_helper(dun_text_of(name.data, stem), bare_metal);
  for (const char *next = helper ? helper->text : ""; *next; next++) {
    if (*next == '$')
      put_blank(buffer, &member, *++next);
    else
      dun_put_char(buffer, *next);
  }
  return helper != NULL;
}
