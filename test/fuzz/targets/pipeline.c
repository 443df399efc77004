// Any text is refused with an error, or is a pipeline that reads back from what it prints as.
#include "../harness.h"

#include "dunlin/passes/pipeline.h"

// Parses a pipeline and appends its text.
static bool respell(Trial *trial, DunBuffer *spelling, DunText text, bool on_lines) {
  DunPipeline *pipeline = dun_pipeline_parse(trial->context, text);
  if (!pipeline)
    return false;
  dun_put_pipeline(spelling, pipeline, on_lines);
  dun_pipeline_destroy(pipeline);
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Trial trial;
  open_trial(&trial, data, size);
  DunBuffer first = {0}, second = {0};
  bool on_lines = size % 2;
  if (!respell(&trial, &first, trial.input, on_lines)) {
    if (trial.errors.count == 0)
      fault(&trial, "refused with no error", dun_text(""));
  } else if (!respell(&trial, &second, dun_buffer_text(&first), on_lines) ||
             !dun_text_equal(dun_buffer_text(&first), dun_buffer_text(&second))) {
    fault(&trial, "the pipeline does not read back", dun_buffer_text(&first));
  }
  dun_free(first.items);
  dun_free(second.items);
  close_trial(&trial);
  return 0;
}
