// dunlin-translate: reads a program, and writes it as C or C++.
#include "dunlin/tools/translate.h"

#include "dunlin/c/translate.h"
#include "dunlin/tools/tool.h"

#include <errno.h>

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
} Translator;

static bool check_flags(Translator *self) {
  if (self->to_c == self->to_cpp)
    return dun_tool_error(&self->tool, "choose one of --mlir-to-c and --mlir-to-cpp");
  if (self->to_c && (self->cpp.variables_at_top || self->cpp.file_id))
    return dun_tool_error(&self->tool,
                          "--declare-variables-at-top and --file-id go with --mlir-to-cpp");
  if (self->to_cpp && (self->header || self->c.bare_metal || self->c.entry))
    return dun_tool_error(&self->tool, "--header, --bare-metal and --entry go with --mlir-to-c");
  if (self->c.entry && self->c.entry[0] == '@')
    self->c.entry++;
  self->cpp.line_directives = self->c.line_directives;
  return true;
}

static bool write_header(Translator *self, DunText text) {
  DunOutput *output = dun_output_open(self->header);
  if (output)
    dun_sink_write(dun_output_sink(output), text);
  return (output && dun_output_commit(output)) ||
         dun_tool_error(&self->tool, "cannot write %s: %s", self->header, strerror(errno));
}

static bool translate(Translator *self, DunOp *module) {
  DunBuffer text = {0}, header = {0};
  bool only_header = self->header && !*self->header, both = self->header && *self->header;
  bool succeeded = self->to_cpp ? dun_put_c(&text, module, &self->cpp)
                   : only_header
                       ? dun_translate_to_c(module, &self->c, NULL, &text)
                       : dun_translate_to_c(module, &self->c, &text, both ? &header : NULL);
  succeeded = succeeded && dun_tool_open_output(&self->tool, self->output) &&
              (!both || write_header(self, dun_buffer_text(&header)));
  if (succeeded)
    dun_sink_write(dun_output_sink(self->tool.output), dun_buffer_text(&text));
  dun_free(text.items);
  dun_free(header.items);
  return succeeded;
}

int dun_translate_main(int argc, char **argv, void (*extend)(DunContext *context)) {
  Translator self = {.cpp.style = DUN_C_UPSTREAM};
  const DunFlag flags[] = {
      {.help = "Output"},
      {"mlir-to-c", NULL, "write any program as one C99 file", .on = &self.to_c},
      {"mlir-to-cpp", NULL, "write emitc ops as upstream does", .on = &self.to_cpp},
      {"o", "FILE", "write here, and only on success", .text = &self.output},
      {"line-directives", NULL, "add #line, so that a debugger shows the MLIR",
       .on = &self.c.line_directives},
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
  DunOp *module = NULL;
  bool succeeded = true;
  if (dun_tool_read_flags(tool, argc, argv) && check_flags(&self)) {
    module = dun_read_file(tool->context, tool->input);
    succeeded = module && translate(&self, module);
  }
  return dun_tool_finish(tool, succeeded, module);
}
