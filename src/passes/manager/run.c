// Running a pipeline, on isolated ops in parallel.
#include "dunlin/analysis/verifier.h"
#include "dunlin/passes/pipeline.h"
#include "dunlin/rewrite/mend.h"

#include <pthread.h>

typedef struct Runner {
  const DunPipelineOptions *options;
  pthread_mutex_t lock; // over the steps' sums
} Runner;

// Some steps, to run on one op or on each of several.
typedef struct Work {
  Runner *runner;
  DunStep *steps;
  size_t count, depth;
  DunOp *const *ops;
} Work;

static bool run_steps(void *work);

static void add_sums(Runner *runner, DunStep *step, const DunPassRun *run, double seconds) {
  bool any = seconds > 0;
  for (size_t i = 0; i < DUN_MAX_STATISTICS; i++)
    any |= run->statistics[i] != 0;
  if (!any)
    return;
  pthread_mutex_lock(&runner->lock);
  step->seconds += seconds;
  for (size_t i = 0; i < DUN_MAX_STATISTICS; i++)
    step->statistics[i] += run->statistics[i];
  pthread_mutex_unlock(&runner->lock);
}

static bool is_valid(void *op) { return dun_verify(op); }

// Mends what a pass has broken without touching it, and reports what else it has broken.
static bool check_after(const DunPassDef *pass, DunOp *op, bool unverified) {
  if (!unverified && dun_silently(is_valid, op))
    return true;
  DunRewriter rewriter = dun_rewriter(dun_op_context(op));
  if (unverified || dun_verify_before_mending(op)) {
    dun_mend(&rewriter, op);
    if (unverified || dun_verify(op))
      return true;
  }
  return dun_emit(dun_diagnose(dun_op_context(op), DUN_NOTE, dun_unknown_loc(),
                               "the pass '%s' left that invalid IR", pass->name));
}

static bool run_pass(Runner *runner, DunStep *step, DunOp *op) {
  const DunPipelineOptions *options = runner->options;
  const DunPassDef *pass = step->pass;
  if (pass->anchor && !dun_is(op, pass->anchor))
    return dun_op_error(op, "cannot be given to the pass '%s', which runs on '%s'", pass->name,
                        pass->anchor->name);
  if (options->progress)
    options->progress(options->progress_data, step, op);
  for (size_t i = 0; i < options->instrument_count; i++)
    if (options->instruments[i]->before)
      options->instruments[i]->before(options->instruments[i], step, op);

  DunPassRun run = {dun_rewriter(dun_op_context(op)), step->options, step->prepared,
                    .explain = options->explain};
  double start = options->timed ? dun_seconds() : 0;
  bool good = pass->run(&run, op) && (run.unchanged || check_after(pass, op, options->unverified));
  add_sums(runner, step, &run, options->timed ? dun_seconds() - start : 0);

  bool go_on = good;
  for (size_t i = 0; i < options->instrument_count; i++)
    if (options->instruments[i]->after)
      go_on &= options->instruments[i]->after(options->instruments[i], step, op, good);
  return go_on;
}

static bool run_on_one(void *data, size_t index) {
  Work work = *(const Work *)data;
  work.ops += index;
  return dun_descend(++work.depth, run_steps, &work);
}

static bool any_prints(const DunStep *steps, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (steps[i].nested ? any_prints(steps[i].nested->steps.items, steps[i].nested->steps.count)
                        : steps[i].pass->prints)
      return true;
  return false;
}

static bool can_all_run(const Work *work, const DunOp *op) {
  for (size_t i = 0; i < work->count; i++) {
    const DunPassDef *pass = work->steps[i].pass;
    if (pass && pass->anchor && !dun_is(op, pass->anchor))
      return false;
  }
  return true;
}

// Runs on the isolated ops directly in `parent`: those that are `anchor`, or if that is NULL, those
// that all the steps can run on.
static bool run_inside(Work work, const DunOp *parent, const DunOpInfo *anchor) {
  DunOpVector ops = {0};
  DUN_EACH_REGION (region, parent)
    DUN_EACH_BLOCK (block, region)
      DUN_EACH_OP (op, block)
        if (dun_has_trait(op, DUN_ISOLATED) &&
            (anchor ? op->info == anchor : can_all_run(&work, op)))
          DUN_PUSH(&ops, op);
  work.ops = ops.items;
  bool good = true;
  if (ops.count > 1 && !work.runner->options->instrument_count &&
      !any_prints(work.steps, work.count) && dun_is_worth_threads(parent))
    good = dun_parallel(dun_op_context(parent), ops.count, run_on_one, &work);
  else
    for (size_t i = 0; good && i < ops.count; i++)
      good = run_on_one(&work, i);
  dun_free(ops.items);
  return good;
}

// Whether an op holds only isolated ops and bare symbols, so that nothing in it is a local pass's
// business but what those hold.
static bool is_mere_container(const DunOp *op) {
  if (!dun_has_trait(op, DUN_SYMBOL_TABLE))
    return false;
  DUN_EACH_OP (inner, dun_body(op, 0))
    if (dun_operand_count(inner) || dun_result_count(inner) || !dun_has_trait(inner, DUN_SYMBOL) ||
        dun_def(inner)->patterns ||
        (dun_region_count(inner) && !dun_has_trait(inner, DUN_ISOLATED)))
      return false;
  return true;
}

static bool run_steps(void *data) {
  const Work *work = data;
  DunOp *op = work->ops[0];
  bool good = true;
  for (size_t i = 0, taken; good && i < work->count; i += taken) {
    DunStep *step = &work->steps[i];
    // Local passes in a row go through one function after another, while it is in the cache.
    taken = 0;
    while (i + taken < work->count && step[taken].pass && step[taken].pass->local &&
           !step[taken].pass->anchor)
      taken++;
    if (taken && !work->runner->options->instrument_count && is_mere_container(op)) {
      good = run_inside((Work){work->runner, step, taken, work->depth}, op, NULL);
      continue;
    }
    taken = 1;
    const DunPipeline *nested = step->nested;
    good = nested ? run_inside(
                        (Work){work->runner, nested->steps.items, nested->steps.count, work->depth},
                        op, nested->anchor)
                  : run_pass(work->runner, step, op);
  }
  return good;
}

bool dun_pipeline_run(DunPipeline *pipeline, DunOp *op, const DunPipelineOptions *options) {
  if (pipeline->anchor && op->info != pipeline->anchor)
    return dun_op_error(op, "cannot be given to a pipeline for '%s'",
                        dun_c_string(pipeline->anchor->name));
  Runner runner = {options ? options : &(DunPipelineOptions){0}, PTHREAD_MUTEX_INITIALIZER};
  return run_steps(&(Work){&runner, pipeline->steps.items, pipeline->steps.count, 0, &op});
}
