// dunlin-translate: reads a program, and writes it as C or C++.
#include "dunlin/tools/translate.h"

#include "dunlin/c/translate.h"
#include "tools/parts.h"

static const char usage[] = "Usage: dunlin-translate --mlir-to-c [OPTIONS] [FILE]\n"
                            "       dunlin-translate --mlir-to-cpp [OPTIONS] [FILE]\n"
                            "Writes an MLIR program as C, or emitc ops as upstream does.\n";

typedef struct Translator {
  DunTool tool;
  bool to_c, to_cpp;
  const char *output;
  const char *header; // "" for the header in place of the source
  DunCOptions c;
  DunCPrintOptions cpp;
  DunParts parts;
  DunOp *module; // of the last part
} Translator;

static bool has_header_file(const Translator *self) { return self->header && *self->header; }

static bool check_flags(Translator *self) {
  if (self->to_c == self->to_cpp)
    return dun_tool_error(&self->tool, "choose one of --mlir-to-c and --mlir-to-cpp");
  if (self->to_c && (self->cpp.variables_at_top || self->cpp.file_id))
    return dun_tool_error(&self->tool,
                          "--declare-variables-at-top and --file-id go with --mlir-to-cpp");
  if (self->to_cpp && (self->header || self->c.bare_metal || self->c.entry))
    return dun_tool_error(&self->tool, "--header, --bare-metal and --entry go with --mlir-to-c");
  if (self->parts.marker && has_header_file(self))
    return dun_tool_error(&self->tool, "--header=FILE cannot take the parts of --split-input-file");
  if (self->c.entry && self->c.entry[0] == '@')
    self->c.entry++;
  self->cpp.line_directives = self->c.line_directives;
  return true;
}

static bool put_translation(Translator *self, DunBuffer *text) {
  if (self->to_cpp)
    return dun_put_c(text, self->module, &self->cpp);
  if (!self->header)
    return dun_translate_to_c(self->module, &self->c, text, NULL);
  if (!has_header_file(self))
    return dun_translate_to_c(self->module, &self->c, NULL, text);
  DunBuffer header = {0};
  bool saved = dun_translate_to_c(self->module, &self->c, text, &header) &&
               dun_save_text(self->tool.context, self->header, dun_buffer_text(&header));
  dun_free(header.items);
  return saved;
}

static bool translate_part(void *data, const DunSource *source, DunText part) {
  Translator *self = data;
  DunSink sink = dun_output_sink(self->tool.output);
  if (self->module)
    dun_op_destroy(self->module);
  if (part.data != source->file.text.data && !*self->parts.output_marker) // as upstream
    dun_sink_write(sink, dun_text("\n"));
  self->module = dun_read_source(self->tool.context, source, &(DunReadOptions){part});
  DunBuffer text = {0};
  bool translated = self->module && put_translation(self, &text);
  if (translated)
    dun_sink_write(sink, dun_buffer_text(&text));
  dun_free(text.items);
  return translated;
}

static bool translate(Translator *self) {
  DunTool *tool = &self->tool;
  const DunSource *source = dun_open_source(tool->context, tool->input);
  return source && (!has_header_file(self) || dun_tool_spares_input(tool, self->header)) &&
         dun_tool_open_output(tool, self->output) &&
         dun_process_parts(tool, source, &self->parts, translate_part, self);
}

int dun_translate_main(int argc, char **argv, void (*extend)(DunContext *context)) {
  Translator self = {.cpp.style = DUN_C_UPSTREAM, .parts.output_marker = ""};
  const DunFlag flags[] = {
      {.help = "Output"},
      {"mlir-to-c", NULL, "write any program as one C99 file", .on = &self.to_c},
      {"mlir-to-cpp", NULL, "write emitc ops as upstream does", .on = &self.to_cpp},
      {"o", "FILE", "write here, and only on success", .text = &self.output},
      {"line-directives", NULL, "add #line, so that a debugger shows the MLIR",
       .on = &self.c.line_directives},
      DUN_PART_FLAGS(self.parts),
      {.help = "With --mlir-to-c"},
      {"header", "FILE", "write a header in place of the C, or to FILE as well",
       .text = &self.header, .implied = ""},
      {"bare-metal", NULL, "use no malloc and no stdio", .on = &self.c.bare_metal},
      {"entry", "NAME", "make C's main call this function, not @main", .text = &self.c.entry},
      {.help = "With --mlir-to-cpp"},
      {"declare-variables-at-top", NULL, "declare a function's variables at its start",
       .on = &self.cpp.variables_at_top},
      {"file-id", "ID", "write the emitc.file ops with this id", .text = &self.cpp.file_id},
  };
  DunTool *tool = &self.tool;
  *tool = (DunTool){"dunlin-translate", usage, flags, DUN_COUNT(flags)};
  dun_tool_start(tool);
  // Attributes of other dialects do no harm, and an op of one is refused with its reason.
  dun_context_options(tool->context)->allow_unregistered = true;
  if (extend)
    extend(tool->context);
  bool succeeded =
      !dun_tool_read_flags(tool, argc, argv) || (check_flags(&self) && translate(&self));
  return dun_tool_finish(tool, succeeded, self.module);
}
