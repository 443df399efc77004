// Declaring dialects and ops.
//
// An op is declared once, in a constant descriptor; everything else works from that.
//
//   const DunOpDef dun_memref_load = {
//       .name = "memref.load",
//       .summary = "Reads one element",
//       .operands = DUN_GROUPS({"memref", &dun_ranked_memref, .effects = DUN_READS},
//                              {"indices", &dun_index, DUN_VARIADIC}),
//       .results = DUN_GROUPS({"result", .from = "memref", .derive = dun_derive_element}),
//       .syntax = " $memref[$indices]$attrs : $type(memref)",
//       .verify = verify_load,
//   };
//
// Code refers to groups and properties by their place in these lists, usually through an enum.
#ifndef DUNLIN_IR_DIALECT_H
#define DUNLIN_IR_DIALECT_H

#include "dunlin/ir/diagnostics.h"

DUN_BEGIN

// ---- Constraints ----

// How a property is written in an op's own syntax.
typedef enum DunSpelling {
  DUN_SPELL_IN_FULL,
  DUN_SPELL_BARE,        // a dialect's term without its name, `<nsw>`; a dense array as `[1, 2]`
  DUN_SPELL_SYMBOL_NAME, // a string as `@name`
} DunSpelling;

// What a type or attribute must be. constraints.h has the common ones.
typedef struct DunConstraint {
  const char *summary; // ends "must be ...": "a ranked memref"
  // Each of these that is set must hold.
  bool (*accepts)(DunAttr term);
  const DunTermDef *def;
  // For a type: it is this one, so syntax may leave it out. For an attribute: this is its type (a
  // dense array's element type), which syntax leaves out.
  DunType (*type)(DunContext *context);
  const DunEnum *enumeration; // an integer of `type` that is one of these, written as a keyword
  DunSpelling spelling;
} DunConstraint;
bool dun_satisfies(DunAttr term, const DunConstraint *constraint);

// ---- The parts of an op ----

typedef enum DunArity { DUN_ONE, DUN_OPTIONAL, DUN_VARIADIC } DunArity;

typedef enum DunEffect {
  DUN_READS = 1 << 0,
  DUN_WRITES = 1 << 1,
  DUN_ALLOCATES = 1 << 2,
  DUN_FREES = 1 << 3,
  DUN_ACTS = 1 << 4,     // is seen outside memory: output, an assertion, waking a task
  DUN_MAY_TRAP = 1 << 5, // may be undefined: it may be dropped, but not run where it would not be
  DUN_MAY_NOT_END = 1 << 6,          // control may never come back
  DUN_MAY_EXIT = 1 << 7,             // an early exit may escape from it
  DUN_ANY_EFFECT = DUN_MAY_EXIT - 1, // what is assumed of an op that declares nothing
} DunEffect;

// A named run of operands, results or successors.
typedef struct DunGroup {
  const char *name;
  const DunConstraint *constraint; // NULL for any type
  DunArity arity;
  // Its types follow from those of another group or the type of a property: the same type, or what
  // `derive` makes of it (NULL if nothing). The verifier checks this and the parser relies on it.
  // Two variadic groups match one to one.
  const char *from;
  DunType (*derive)(DunType type);
  unsigned effects; // on the memory that it points to
  const char *hint; // for results: the name to print, as in %alloc
} DunGroup;
#define DUN_GROUPS(...) ((const DunGroup[]){__VA_ARGS__, {NULL}})
enum { DUN_MAX_GROUPS = 16 };

typedef struct DunProperty {
  const char *name;
  const DunConstraint *constraint; // NULL for any attribute
  DunArity arity;                  // DUN_ONE or DUN_OPTIONAL
  // The default, which an op's own syntax leaves out. A new op is given it, unless the property is
  // also optional.
  DunAttr (*fallback)(DunContext *context);
} DunProperty;
#define DUN_PROPERTIES(...) ((const DunProperty[]){__VA_ARGS__, {NULL}})
enum { DUN_MAX_PROPERTIES = 32 };

// What dominance means in a region.
typedef enum DunRegionKind {
  DUN_CFG,      // order in a block, and the dominator tree between blocks
  DUN_GRAPH,    // everything dominates everything
  DUN_DATAFLOW, // an op dominates those that use it; cycles and side effects are refused
} DunRegionKind;

// When a region runs.
typedef enum DunTiming {
  DUN_UNKNOWN_TIMING,
  DUN_IMMEDIATE,  // some number of times, before its op completes
  DUN_CONCURRENT, // the same, but its runs may overlap
  DUN_DEFERRED,   // perhaps after its op has completed
} DunTiming;

typedef enum DunBlocks { DUN_ANY_BLOCKS, DUN_ONE_BLOCK, DUN_AT_MOST_ONE_BLOCK } DunBlocks;

typedef struct DunRegionDef {
  const char *name;
  DunTiming timing;
  DunBlocks blocks;
  DunRegionKind kind;
  DunArity arity; // only the last may be DUN_VARIADIC
  bool no_arguments;
  bool no_terminator;
  // The op that must end it, early exits aside. The op's own syntax may leave out a bare one.
  const DunOpDef *terminator;
} DunRegionDef;
#define DUN_REGIONS(...) ((const DunRegionDef[]){__VA_ARGS__, {NULL}})

typedef enum DunTrait {
  // Its effects are only those in `effects` and in its groups. Without this, an op that lists none
  // may do anything.
  DUN_KNOWN_EFFECTS = 1 << 0,
  DUN_PURE = DUN_KNOWN_EFFECTS, // for an op that lists none
  DUN_REGION_EFFECTS = 1 << 1,  // its effects are those that it lists and those of its regions
  DUN_TERMINATOR = 1 << 2,
  DUN_ISOLATED = 1 << 3, // its regions use no value from outside
  DUN_CONSTANT = 1 << 4, // its one result is a constant, which its folder gives
  DUN_COMMUTATIVE = 1 << 5,
  DUN_SYMBOL = 1 << 6, // it has a `sym_name`, unless that property is optional
  DUN_SYMBOL_TABLE = 1 << 7,
  DUN_ELEMENTWISE = 1 << 8,       // on vectors and tensors of one shape it acts on each element
  DUN_PASSES_EXITS = 1 << 9,      // early exits may cross it
  DUN_ALLOCATION_SCOPE = 1 << 10, // stack memory from inside it is freed when it completes
  DUN_AFFINE_SCOPE = 1 << 11,     // values defined at the top of its regions are affine symbols
  DUN_STACK_ALLOCATION = 1 << 12, // what it allocates lasts until the closest allocation scope ends
  DUN_NOT_INLINABLE = 1 << 13,    // it must stay in its function
  DUN_UNREGISTERED = 1 << 14,     // it has no descriptor of its own, so nothing is known
  DUN_DEAD_END = 1 << 15,         // a terminator that control never leaves
  DUN_INSPECTS_SHAPE = 1 << 16,   // it looks at the sizes of a memref, but not at where it points
} DunTrait;

// ---- Folding and patterns ----

// What stands for one result: a value that exists, or a constant.
typedef struct DunFolded {
  DunValue *value;
  DunAttr constant;
} DunFolded;

typedef enum DunFold {
  DUN_NOT_FOLDED,
  DUN_FOLDED,          // every entry of `results` is filled in; the op is unchanged
  DUN_FOLDED_IN_PLACE, // the op's operands or properties were changed
} DunFold;

// `constants` has, for each operand, its value if that is known, or NULL. It may be a mere guess
// by an analysis, so a folder changes the op only if `may_change` is set. It never makes an op.
typedef DunFold DunFolder(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change);

// A rewrite rooted at one op. `apply` changes nothing unless it returns true. The rewriter starts
// out just before the op, with its location.
typedef struct DunPattern {
  const char *name;    // "scf-if-constant-condition"
  const char *summary; // one line
  bool (*apply)(DunRewriter *rewriter, DunOp *op);
} DunPattern;
#define DUN_PATTERNS(...) ((const DunPattern[]){__VA_ARGS__, {NULL}})

// ---- Ops ----

// A piece of syntax that a template calls as `$custom(name)`: see text/syntax.h.
typedef struct DunCustomSyntax {
  const char *name;
  bool (*parse)(DunParser *parser);
  void (*print)(DunPrinter *printer, const DunOp *op);
  const char *properties; // those that it covers, between spaces, which $attrs then leaves out
} DunCustomSyntax;
#define DUN_CUSTOM(...) ((const DunCustomSyntax[]){__VA_ARGS__, {NULL}})

#define DUN_OPS(...) ((const DunOpDef *const[]){__VA_ARGS__, NULL})

struct DunOpDef {
  const char *name;
  const char *summary;
  // With more than one operand group of varying size, the op gains a last property,
  // `operandSegmentSizes`; results likewise.
  const DunGroup *operands, *results, *successors;
  const DunProperty *properties;
  const DunRegionDef *regions;
  unsigned traits;
  unsigned effects; // beyond those of its groups; a read or write here may be of any memory
  // Narrows or widens the declared effects of one op, such as a division by a constant.
  unsigned (*refine_effects)(const DunOp *op, unsigned declared);
  const DunOpDef *const *parents; // if set, the ops that may hold it

  // Its own syntax, as a template or as hooks: see text/syntax.h. With neither, it has none.
  const char *syntax;
  const DunCustomSyntax *custom;
  bool (*parse)(DunParser *parser);
  void (*print)(DunPrinter *printer, const DunOp *op);
  const char *default_dialect; // whose prefix may be left out inside it
  // Writes the name to print for a result, where a group's `hint` is not enough; or writes nothing.
  void (*name_result)(const DunOp *op, size_t index, DunBuffer *name);

  // Both run once all that is declared above holds; the second also after all that the op holds has
  // been verified. Its parents have passed `verify`. The ops that define its operands may have
  // passed nothing.
  bool (*verify)(const DunOp *op);
  bool (*verify_regions)(const DunOp *op);

  DunFolder *fold;
  const DunPattern *patterns; // toward canonical form; the first that applies wins
  const DunImplementation *interfaces;
};

// ---- Dialects ----

#define DUN_TERM_DEFS(...) ((const DunTermDef *const[]){__VA_ARGS__, NULL})

struct DunDialect {
  const char *name;
  const char *summary;
  const DunOpDef *const *ops;
  const DunTermDef *const *terms;
  bool partial; // it has only some of upstream's ops, so the others count as unregistered
  // Builds an op for a constant that one of the dialect's ops folded to, or returns NULL.
  DunOp *(*build_constant)(DunRewriter *rewriter, DunAttr value, DunType type);
  const DunImplementation *interfaces;
};

// ---- What a context works out from a descriptor, on first use ----

// Where a group's `from` points.
typedef enum DunPartKind {
  DUN_NO_PART,
  DUN_OPERAND_PART,
  DUN_RESULT_PART,
  DUN_PROPERTY_PART
} DunPartKind;
typedef struct DunPart {
  uint8_t kind, index;
} DunPart;

typedef struct DunGroupsInfo {
  uint8_t count;
  uint8_t varying; // the first group that is not DUN_ONE, or `count`
  int8_t segments; // the property that holds the groups' sizes, or -1
  DunPart from[DUN_MAX_GROUPS];
} DunGroupsInfo;

struct DunOpInfo {
  // An unregistered op has a descriptor that allows anything, with one optional property that holds
  // whatever stood in its `<...>`.
  const DunOpDef *def;
  unsigned traits;  // with DUN_KNOWN_EFFECTS set if it lists any effect
  unsigned effects; // all that it and its groups declare
  DunContext *context;
  const DunDialect *dialect; // NULL if that is unknown
  DunAttr name;
  DunGroupsInfo operands, results;
  uint8_t region_count, property_count;
  uint8_t least_regions;         // those that are not DUN_VARIADIC
  int8_t symbol_name;            // the property `sym_name`, or -1
  bool has_structure;            // it is a terminator, or declares regions, successors or parents
  const DunProperty *properties; // with the segment sizes
  const DunAttr *property_names;
  const DunAttr *defaults;  // NULL where there is none
  const uint8_t *sorted;    // the properties in the order of their names
  struct DunSyntax *syntax; // private to the text layer
};

const DunOpInfo *dun_op_info(DunContext *context, const DunOpDef *def);
// False if the context has never made such an op, so that a search for one can be spared.
bool dun_may_exist(DunContext *context, const DunOpDef *def);
// A record for any name. It is DUN_UNREGISTERED if no dialect of the context has the op.
const DunOpInfo *dun_op_info_named(DunContext *context, DunText name);
// The index of a property, or -1. The second is quicker, for a name that is a plain string.
int dun_find_property(const DunOpInfo *info, DunText name);
int dun_property_index(const DunOpInfo *info, DunAttr name);

DUN_END
#endif
