// dunlin-opt's command line.
#include "tools/opt/opt.h"

static bool pass_flag(DunTool *tool, DunText name, const char *value, DunSuggestion *suggestion) {
  return dun_take_pass_flag(&((DunOpt *)tool)->passes, tool->context, name, value, suggestion);
}

// The printer's limits count from one, and a negative limit is none.
static size_t limit(int64_t given, size_t none) { return given < 0 ? none : (size_t)given + 1; }

bool dun_opt_read_flags(DunOpt *opt, int argc, char **argv) {
  DunDumps *dumps = &opt->dumps;
  int64_t elide_elements = -1, elide_resources = -1, hex_elements = 100;
  bool ignored;
  const DunFlag flags[] = {
      {.help = "Input and output"},
      {"o", "FILE", "write to FILE, replacing it only on success", .text = &opt->output},
      {"emit-bytecode", NULL, "write bytecode; it is read without a flag", &opt->emit_bytecode},
      {"emit-bytecode-version", .number = &opt->bytecode_version},
      DUN_PART_FLAGS(opt->parts),
      {"no-implicit-module", NULL, "do not wrap the input in a module",
       &opt->read.no_implicit_module},

      {.help = "Passes"},
      {"pass-pipeline", "TEXT", "run 'builtin.module(func.func(cse),symbol-dce)'",
       .text = &opt->passes.pipeline},
      {"p", .text = &opt->passes.pipeline},
      {"verify-each", NULL, "verify after each pass (on, unless =false)", &opt->verify_each},
      {"verify-semantics", NULL, "stop at a pass that changes what a function computes",
       &opt->verify_semantics},
      {"explain", NULL, "say why an optimisation was not made", &opt->run.explain},
      {"list-passes", NULL, "list the passes and their options", &opt->list_passes},
      {"list-patterns", NULL, "list the canonicalization patterns", &opt->list_patterns},
      {"show-dialects", NULL, "list the dialects", &opt->show_dialects},

      {.help = "Printing"},
      {"mlir-print-op-generic", NULL, "print the generic form", &opt->print.generic},
      {"mlir-print-debuginfo", NULL, "print locations", &opt->print.locations},
      {"mlir-use-nameloc-as-prefix", .on = &opt->print.location_names},
      {"mlir-pretty-debuginfo", .on = &opt->print.pretty_locations},
      {"mlir-print-local-scope", NULL, "print no aliases", &opt->print.local_scope},
      {"mlir-print-skip-regions", .on = &opt->print.skip_regions},
      {"mlir-elide-elementsattrs-if-larger", "N", "leave out data of more than N elements",
       .number = &elide_elements},
      {"mlir-elide-resource-strings-if-larger", "N", "leave out resources longer than N",
       .number = &elide_resources},
      {"mlir-print-elementsattrs-with-hex-if-larger", .number = &hex_elements},

      {.help = "Watching passes (on standard error)"},
      {"mlir-print-ir-before", "PASS,...", "print the IR before these; or -before-all",
       .list = &dumps->before},
      {"mlir-print-ir-after", "PASS,...", "print the IR after these; or -after-all",
       .list = &dumps->after},
      {"mlir-print-ir-before-all", .on = &dumps->before_all},
      {"mlir-print-ir-after-all", .on = &dumps->after_all},
      {"mlir-print-ir-after-change", NULL, "print it only if the pass changed it",
       &dumps->on_change},
      {"mlir-print-ir-after-failure", NULL, "print it only if the pass failed", &dumps->on_failure},
      {"mlir-print-ir-module-scope", .on = &dumps->module_scope},
      {"dump-pass-pipeline", NULL, "print the pipeline", &opt->dump_pipeline},
      {"mlir-timing", NULL, "print where the time went", &opt->timing},
      {"mlir-pass-statistics", NULL, "print what each pass counted", &opt->statistics},
      {"report", "FILE.html", "write a page of each pass's time, changes and remarks",
       .text = &opt->report},
      {"mlir-pass-pipeline-crash-reproducer", "FILE", "if a pass fails, save the IR and passes",
       .text = &opt->guard.path},
      {"mlir-pass-pipeline-local-reproducer", .on = &opt->guard.local},
      {"mlir-generate-reproducer", .text = &opt->generated_reproducer},
      {"run-reproducer", NULL, "run the passes saved in the input", &opt->run_reproducer},
      // Upstream's tests pass this to switch off a note that Dunlin never adds.
      {"mlir-print-op-on-diagnostic", .on = &ignored},
  };
  opt->tool.flags = flags;
  opt->tool.flag_count = DUN_COUNT(flags);
  opt->tool.other_flag = pass_flag;
  opt->tool.usage = "Usage: dunlin-opt [FILE] [-O] [--PASS[='OPTION=VALUE ...']]... [OPTION]...\n"
                    "Reads MLIR, runs passes on it in the order given, and prints it.\n"
                    "-O stands for the standard optimisations.\n"
                    "Example: dunlin-opt --canonicalize --cse in.mlir -o out.mlir\n";
  opt->verify_each = true;
  opt->bytecode_version = DUN_BYTECODE_VERSION;
  bool go_on = dun_tool_read_flags(&opt->tool, argc, argv);
  opt->tool.flags = NULL;
  opt->run.timed = opt->timing;
  opt->run.unverified = !opt->verify_each;
  opt->print.elide_elements = limit(elide_elements, 0);
  opt->print.elide_resources = limit(elide_resources, 0);
  opt->print.hex_elements = limit(hex_elements, SIZE_MAX);
  return go_on && dun_check_pass_flags(&opt->passes, &opt->tool);
}
