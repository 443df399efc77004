// Any text is refused with an error, or is a pipeline that reads back from what it prints as.
#include "../harness.h"

#include "dunlin/passes/pipeline.h"

// The two are compared on one line, which has no comments.
static void check_round_trip(Trial *trial, const DunPipeline *pipeline, bool on_lines) {
  DunBuffer written = {0}, first = {0}, second = {0};
  dun_put_pipeline(&written, pipeline, on_lines);
  dun_put_pipeline(&first, pipeline, false);
  DunPipeline *again = dun_pipeline_parse(trial->context, dun_buffer_text(&written));
  if (again) {
    dun_put_pipeline(&second, again, false);
    dun_pipeline_destroy(again);
  }
  if (!dun_text_equal(dun_buffer_text(&first), dun_buffer_text(&second)))
    fault(trial, "the pipeline does not read back", dun_buffer_text(&written));
  dun_free(written.items);
  dun_free(first.items);
  dun_free(second.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Trial trial;
  open_trial(&trial, data, size);
  DunPipeline *pipeline = dun_pipeline_parse(trial.context, trial.input);
  if (pipeline) {
    check_round_trip(&trial, pipeline, size % 2);
    dun_pipeline_destroy(pipeline);
  } else if (trial.errors.count == 0) {
    fault(&trial, "refused with no error", dun_text(""));
  }
  close_trial(&trial);
  return 0;
}
