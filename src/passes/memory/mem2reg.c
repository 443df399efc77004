// --mem2reg: choosing the slots that can become values, and saying why the others cannot.

#include "passes/memory/passes.h"
#include "passes/memory/promote.h"
#include "rewrite/places.h"

enum { PROMOTED, MERGES }; // statistics

// Beside the numbers of places, from 1, in the plan's `ties`.
enum { NOT_YET_KNOWN = 0, CANNOT_CARRY = INT32_MAX };

// Why a slot stays. The reason follows the name of the op in the way.
typedef struct Obstacle {
  const DunOp *op;
  const char *reason;
} Obstacle;
#define NO_OBSTACLE ((Obstacle){NULL, NULL})

typedef struct Survey {
  DunPromotionPlan plan;
  DunLoadRules rules;

  DunNumbers stores, loads; // of the slot at hand
  bool holds_slot;          // one of them stores the address of another slot
  bool reads_late;          // one of them is in a region that may run after its op
} Survey;

static bool is_slot(const DunOp *op) { return op && dun_slot_of(op); }

static Obstacle store_apart(const DunPaths *paths, uint32_t apart) {
  const DunStretch *start = &paths->stretches.items[apart];
  DunTiming timing = dun_region_def(dun_block_region(start->block))->timing;
  return (Obstacle){dun_owner_of(paths, apart),
                    timing == DUN_CONCURRENT  ? "writes it from runs that may overlap"
                    : timing == DUN_IMMEDIATE ? "writes it among ops that have no order"
                                              : "writes it, and may do so at any time"};
}

static Obstacle list_accesses(Survey *survey, const DunOp *slot) {
  const DunStretch *home = dun_stretch_at(survey->plan.paths, slot->mark);
  DunType type = dun_result_type(slot, 0);
  survey->stores.count = survey->loads.count = 0;
  survey->holds_slot = survey->reads_late = false;
  if (dun_is_shaped(type) && dun_element_count(type) != 1)
    return (Obstacle){slot, "does not hold exactly one element; --sroa may split it"};
  if (home->unordered)
    return (Obstacle){dun_parent(slot), "gives its ops no order"};
  DUN_EACH_USE (use, dun_result(slot, 0)) {
    const DunOp *user = dun_user(use);
    const DunAccess *access = dun_access_by(use);
    if (!access)
      return (Obstacle){user, dun_other_use(use)};
    const DunStretch *stretch = dun_stretch_at(survey->plan.paths, user->mark);
    if (access->stored < 0) {
      DUN_PUSH(&survey->loads, user->mark);
      survey->reads_late |= stretch->late != home->late;
      continue;
    }
    if (stretch->apart != home->apart)
      return store_apart(survey->plan.paths, stretch->apart);
    DUN_PUSH(&survey->stores, user->mark);
    survey->holds_slot |= is_slot(dun_definer(dun_accessed_value(user, access)));
  }
  return NO_OBSTACLE;
}

// A load that may run late must find the slot settled: each store has run before it, for good.
static Obstacle check_late_loads(const Survey *survey, const DunPromoted *slot) {
  const DunPaths *paths = survey->plan.paths;
  uint32_t settled = 0, reach = UINT32_MAX, late = dun_stretch_at(paths, slot->op->mark)->late;

  for (size_t i = 0; i < survey->stores.count; i++) {
    settled = DUN_MAX(settled, survey->stores.items[i]);
    reach = DUN_MIN(reach, dun_reach_of(paths, survey->stores.items[i]));
  }
  for (size_t i = 0; i < survey->loads.count; i++) {
    uint32_t load = survey->loads.items[i], region = dun_stretch_at(paths, load)->late;
    if (region != late && (slot->variable.cyclic || load < settled || load >= reach))
      return (Obstacle){dun_owner_of(paths, region), "may read it after a later store"};
  }
  return NO_OBSTACLE;
}

static Obstacle keep_loaded_versions(Survey *survey, const DunPromoted *slot) {
  const DunPoint *points = survey->plan.paths->points.items;
  for (size_t i = 0; i < survey->loads.count; i++) {
    const DunOp *load = points[survey->loads.items[i]].op;
    uint32_t version = dun_version_at(&survey->plan.versions, &slot->variable, load->mark);
    const DunOp *store = points[survey->plan.versions.versions.items[version].point].op;
    if (store && dun_may_break_rules(&survey->rules, dun_result(load, 0),
                                     dun_accessed_value(store, dun_access_of(store))))
      return (Obstacle){load, "gives an affine symbol, which the stored value might not be"};
    survey->plan.loaded[load->mark] = version + 1;
    if (!store)
      dun_keep_version(&survey->plan.versions, &slot->variable, version, false);
  }
  return NO_OBSTACLE;
}

// Finds the ties of all the places of the op at a point.
static void find_ties(Survey *survey, DunPoint point, const DunFlow *flow) {
  Carried carried;
  dun_survey_carried(&carried, point.op);
  for (uint32_t i = point.stretch + 1; i <= point.after;
       i = survey->plan.paths->stretches.items[i].end) {
    const DunStretch *stretch = &survey->plan.paths->stretches.items[i];
    const Place *place = &carried.places[dun_carried_place(stretch) + 1];
    bool carries = !place->fixed || (i == point.after && flow->prepare);
    survey->plan.ties[i] = carries ? place->leader + 1 : CANNOT_CARRY;
  }
  dun_carried_free(&carried);
}

static bool can_carry(Survey *survey, uint32_t index) {
  const DunStretch *stretch = &survey->plan.paths->stretches.items[index];
  DunPoint owner = survey->plan.paths->points.items[stretch->owner];
  const DunFlow *flow = dun_op_methods(owner.op, &dun_flow_interface);
  if (stretch->sealed || !flow || !flow->carries_values)
    return false;
  // Ties matter only if a region has a merge too, and that asks for them.
  if (stretch->start == DUN_AFTER_OP && flow->prepare)
    return true;
  if (survey->plan.ties[index] == NOT_YET_KNOWN)
    find_ties(survey, owner, flow);
  return survey->plan.ties[index] != CANNOT_CARRY;
}

static Obstacle check_merge(Survey *survey, uint32_t index) {
  const DunStretch *stretch = &survey->plan.paths->stretches.items[index];
  if (stretch->start != DUN_AT_BLOCK && !can_carry(survey, index))
    return (Obstacle){dun_owner_of(survey->plan.paths, index),
                      "writes it, and cannot carry another value"};
  if (stretch->start == DUN_AT_BLOCK && stretch->sealed)
    DUN_EACH_USE (use, stretch->block)
      if (!dun_op_methods(dun_user(use), &dun_branch_interface))
        return (Obstacle){dun_user(use), "cannot pass another value to its successor"};
  return NO_OBSTACLE;
}

static Obstacle survey_slot(Survey *survey, DunPromoted *slot) {
  Obstacle obstacle = list_accesses(survey, slot->op);
  if (obstacle.op)
    return obstacle;
  slot->variable = dun_make_variable(&survey->plan.versions, &survey->stores, slot->op->mark);
  if (survey->reads_late)
    obstacle = check_late_loads(survey, slot);
  if (!obstacle.op)
    obstacle = keep_loaded_versions(survey, slot);
  for (size_t i = 0; !obstacle.op && i < slot->variable.versions.count; i++) {
    DunVersion version = survey->plan.versions.versions.items[slot->variable.versions.first + i];
    uint32_t stretch = survey->plan.paths->points.items[version.point].stretch;
    if (version.is_merge && version.live)
      obstacle = check_merge(survey, stretch);
  }
  for (size_t i = 0; obstacle.op && i < survey->loads.count; i++)
    survey->plan.loaded[survey->loads.items[i]] = 0;
  return obstacle;
}

static void explain(const DunOp *slot, Obstacle obstacle) {
  if (obstacle.op == slot)
    dun_emit(dun_diagnose_op(slot, DUN_REMARK, "is not promoted: it %s", obstacle.reason));
  else
    dun_emit(dun_note(dun_diagnose_op(slot, DUN_REMARK, "is not promoted: '%s' %s",
                                      dun_op_name(obstacle.op), obstacle.reason),
                      dun_op_loc(obstacle.op), "this is in the way"));
}

// Returns whether it may have freed more slots, whose addresses were kept in these.
static bool promote_slots(DunPassRun *run, DunPaths *paths, bool explaining) {
  Survey survey = {{paths, {paths}}, {paths->scope}};
  survey.plan.ties = dun_allocate_zeroed(paths->stretches.count, sizeof(uint32_t));
  survey.plan.loaded = dun_allocate_zeroed(paths->points.count, sizeof(uint32_t));

  bool again = false, refused = false;
  for (size_t i = paths->scope->mark + 1; i < paths->points.count; i++) {
    DunOp *op = paths->points.items[i].op;
    if (!is_slot(op))
      continue;
    const DunSlot *methods = dun_slot_of(op);
    DunPromoted slot = {op, methods, methods->element_type(op)};
    Obstacle obstacle = survey_slot(&survey, &slot);
    if (!obstacle.op)
      DUN_PUSH(&survey.plan.slots, slot);
    else if (explaining)
      explain(op, obstacle);
    again |= !obstacle.op && survey.holds_slot;
    refused |= obstacle.op != NULL;
  }
  if (survey.plan.slots.count)
    run->statistics[MERGES] += dun_promote(&run->rewriter, &survey.plan);
  run->statistics[PROMOTED] += survey.plan.slots.count;
  dun_free(survey.plan.slots.items);
  dun_free(survey.plan.ties);
  dun_free(survey.plan.loaded);
  dun_free(survey.stores.items);
  dun_free(survey.loads.items);
  dun_map_free(&survey.rules.ruled);
  dun_versions_free(&survey.plan.versions);
  return again && refused;
}

static void promote_scope(DunPassRun *run, DunPaths *paths) {
  while (promote_slots(run, paths, false))
    dun_trace_paths(paths);
  if (run->explain) { // only now is it known which slots stay
    dun_trace_paths(paths);
    promote_slots(run, paths, true);
  }
}

static bool run(DunPassRun *run, DunOp *op) {
  dun_for_each_scope(run, op, is_slot, promote_scope);
  run->unchanged = !run->statistics[PROMOTED];
  return true;
}

const DunPassDef dun_mem2reg_pass = {
    .name = "mem2reg",
    .summary = "Turns stack slots of one element into values, across branches, regions and exits",
    .description =
        "Replaces the loads and stores of each slot that holds one element, and is used in no "
        "other way, by SSA values. Blocks gain arguments, and ops with regions gain carried "
        "values, only where the slot is both changed and read later. A load before any store "
        "gives poison.\n\n"
        "A concurrent region may read a slot from outside, but not write it. A deferred or unknown "
        "region may read it if every store comes before that region and cannot run again. "
        "`--explain` names the op that keeps each other slot in memory.",
    .options = DUN_OPTIONS({"region-simplify", DUN_OPTION_FLAG, "true",
                            "accepted as upstream does, and has no effect"}),
    .statistics = DUN_STATISTICS("slots promoted", "merges added"),
    .local = true,
    .run = run,
    .title = "Mem2Reg",
};
