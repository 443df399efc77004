#include "dunlin/text/printer.h"
#include "dunlin/tools/tool.h"

int main(int argc, char **argv) {
  DunPrintOptions print = {0};
  const char *out = NULL;
  const DunFlag flags[] = {{"o", "FILE", "write to FILE", .text = &out},
                           {"mlir-print-op-generic", .on = &print.generic},
                           {"mlir-print-debuginfo", .on = &print.locations}};
  DunTool tool = {"dunlin-opt", "", flags, DUN_COUNT(flags)};
  dun_tool_start(&tool);
  if (!dun_tool_read_flags(&tool, argc, argv))
    return dun_tool_finish(&tool, true, NULL);
  DunOp *op = dun_read_file(tool.context, tool.input);
  if (op && dun_tool_open_output(&tool, out)) {
    dun_write_op(dun_output_sink(tool.output), op, &print);
    dun_sink_write(dun_output_sink(tool.output), dun_text("\n"));
  }
  return dun_tool_finish(&tool, op, op);
}
