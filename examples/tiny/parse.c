// Reading Tiny, straight into IR. After an error the text seems to end, so that every rule returns.
#include "tiny.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_DEPTH = 200 }; // of blocks and expressions, which the parser recurses over

typedef struct Variable {
  DunText name;
  DunValue *var;
} Variable;

typedef struct Parser {
  const DunSource *source;
  DunText token; // the next one; empty at the end
  bool failed;
  int depth;
  DunRewriter rewriter;
  DunType i64;
  DunBlock *entry;            // of the function
  DUN_VECTOR(Variable) scope; // innermost last
} Parser;

// ---- Tokens ----

static void advance(Parser *p) {
  const char *start = p->token.data + p->token.size;
  while (isspace((unsigned char)*start) || *start == '#')
    start += *start == '#' ? strcspn(start, "\n") : 1;
  const char *end = start;
  while (isalnum((unsigned char)*end) || *end == '_')
    end++;
  if (end == start && *end)
    end += strchr("<>=!", *end) && end[1] == '=' ? 2 : 1;
  p->token = dun_text_of(start, p->failed ? 0 : (size_t)(end - start));
}

static DunLoc here(const Parser *p) { return dun_source_loc(p->source, p->token.data); }

static void fail(Parser *p, const char *problem, DunText what) {
  if (!p->failed)
    dun_error(p->rewriter.context, here(p), "%s%.*s", problem, DUN_TEXT_ARGS(what));
  p->failed = true;
  p->token.size = 0;
}

static bool take(Parser *p, const char *token) {
  if (!dun_text_is(p->token, token))
    return false;
  advance(p);
  return true;
}

static void expect(Parser *p, const char *token) {
  if (!take(p, token))
    fail(p, "expected ", dun_text(token));
}

static DunText name(Parser *p) {
  DunText token = p->token;
  if (!isalpha((unsigned char)*token.data))
    fail(p, "expected ", dun_text("a name"));
  advance(p);
  return token;
}

static void nest(Parser *p) {
  if (++p->depth > MAX_DEPTH)
    fail(p, "this is nested ", dun_text("too deeply"));
}

// ---- Variables ----

static DunValue *declare(Parser *p, DunText name) {
  DunRewriter top = p->rewriter;
  dun_insert_at_start(&top, p->entry);
  DunValue *var = DUN_BUILD_VALUE(&top, &tiny_var, 0);
  DUN_PUSH(&p->scope, (Variable){name, var});
  return var;
}

static DunValue *find(Parser *p, DunText name) {
  for (size_t i = p->scope.count; i--;)
    if (dun_text_equal(p->scope.items[i].name, name))
      return p->scope.items[i].var;
  p->token = name;
  fail(p, "there is no variable named ", name);
  return declare(p, name);
}

static void assign(Parser *p, DunValue *var, DunValue *value) {
  DUN_BUILD(&p->rewriter, &tiny_set, .operands = DUN_VALUES(var, value));
}

// ---- Expressions ----

static DunValue *expression(Parser *p, int lowest);

// call ::= name `(` expression,* `)`
static DunValue *call(Parser *p, DunText callee, DunLoc loc) {
  DunValueVector arguments = {0};
  while (!p->failed && !take(p, ")")) {
    if (arguments.count)
      expect(p, ",");
    DUN_PUSH(&arguments, expression(p, 0));
  }
  p->rewriter.loc = loc;
  DunAttr symbol = dun_symbol_attr(dun_string_attr(p->rewriter.context, callee));
  DunValue *result =
      DUN_BUILD_VALUE(&p->rewriter, &dun_func_call, .operands = DUN_VALUES_OF(arguments),
                      .types = DUN_TERMS(p->i64), .properties = DUN_TERMS(symbol));
  dun_free(arguments.items);
  return result;
}

// operand ::= number | name | call | `(` expression `)`
static DunValue *operand(Parser *p) {
  DunLoc loc = p->rewriter.loc = here(p);
  if (take(p, "(")) {
    DunValue *value = expression(p, 0);
    expect(p, ")");
    return value;
  }
  if (isdigit((unsigned char)*p->token.data)) {
    if (strspn(p->token.data, "0123456789") != p->token.size || p->token.size > 18)
      fail(p, "expected ", dun_text("a number of at most 18 digits"));
    DunValue *value = dun_build_int(&p->rewriter, p->i64, strtoll(p->token.data, NULL, 10));
    advance(p);
    return value;
  }
  DunText word = name(p);
  if (take(p, "("))
    return call(p, word, loc);
  DunValue *var = find(p, word);
  return DUN_BUILD_VALUE(&p->rewriter, &tiny_get, .operands = DUN_VALUES(var));
}

static const struct Operator {
  const char *token;
  int precedence;
  const DunOpDef *op; // NULL for a comparison, which gives 1 or 0
  DunIntPredicate predicate;
} operators[] = {
    {"==", 1, NULL, DUN_EQ},    {"!=", 1, NULL, DUN_NE},    {"<", 1, NULL, DUN_SLT},
    {"<=", 1, NULL, DUN_SLE},   {">", 1, NULL, DUN_SGT},    {">=", 1, NULL, DUN_SGE},
    {"+", 2, &dun_arith_addi},  {"-", 2, &dun_arith_subi},  {"*", 3, &dun_arith_muli},
    {"/", 3, &dun_arith_divsi}, {"%", 3, &dun_arith_remsi},
};

static const struct Operator *take_operator(Parser *p, int lowest) {
  for (size_t i = 0; i < DUN_COUNT(operators); i++)
    if (operators[i].precedence >= lowest && take(p, operators[i].token))
      return &operators[i];
  return NULL;
}

// expression ::= operand (operator operand)*, with no operator of a precedence below `lowest`
static DunValue *expression(Parser *p, int lowest) {
  nest(p);
  DunValue *left = operand(p);
  DunLoc loc = here(p);
  for (const struct Operator *found; (found = take_operator(p, lowest)); loc = here(p)) {
    DunValue *right = expression(p, found->precedence + 1);
    p->rewriter.loc = loc;
    left = found->op ? dun_build_binary(&p->rewriter, found->op, left, right)
                     : dun_build_cast(&p->rewriter, &dun_arith_extui,
                                      dun_build_cmpi(&p->rewriter, found->predicate, left, right),
                                      p->i64);
  }
  p->depth--;
  return left;
}

// ---- Statements. Each says whether control can reach its end. ----

static bool statement(Parser *p);

// block ::= `{` statement* `}`, added to `body`, which `ending` then ends if it needs that
static bool block(Parser *p, DunBlock *body, const DunOpDef *ending) {
  DunRewriter outside = p->rewriter;
  size_t variables = p->scope.count;
  bool open = true;
  nest(p);
  dun_insert_at_end(&p->rewriter, body);
  for (expect(p, "{"); open && !p->failed && !dun_text_is(p->token, "}");)
    open = statement(p);
  expect(p, "}");
  if (open && ending)
    DUN_BUILD(&p->rewriter, ending, 0);
  p->depth--;
  p->scope.count = variables;
  p->rewriter = outside;
  return open;
}

// An `scf.if` on how the next expression compares with zero.
static DunOp *branch(Parser *p, DunIntPredicate predicate) {
  DunValue *value = expression(p, 0), *zero = dun_build_int(&p->rewriter, p->i64, 0);
  DunValue *condition = dun_build_cmpi(&p->rewriter, predicate, value, zero);
  return dun_build_scf_if(&p->rewriter, condition, DUN_NO_TERMS, false);
}

// if ::= `if` expression block (`else` block)?
static void if_statement(Parser *p) {
  DunOp *op = branch(p, DUN_NE);
  block(p, dun_body(op, DUN_SCF_IF_THEN), &dun_scf_yield);
  if (take(p, "else"))
    block(p, dun_build_block(&p->rewriter, dun_region(op, DUN_SCF_IF_ELSE), NULL, DUN_NO_TERMS),
          &dun_scf_yield);
}

// while ::= `while` expression block
static void while_statement(Parser *p) {
  DunOp *loop = DUN_BUILD(&p->rewriter, &tiny_loop, 0);
  DunBlock *body = dun_build_block(&p->rewriter, dun_region(loop, 0), NULL, DUN_NO_TERMS);
  dun_insert_at_end(&p->rewriter, body);
  dun_insert_at_end(&p->rewriter, dun_body(branch(p, DUN_EQ), DUN_SCF_IF_THEN));
  DUN_BUILD(&p->rewriter, &tiny_break, 0);
  block(p, body, &tiny_continue);
  dun_insert_after(&p->rewriter, loop);
}

// assignment ::= `var`? name `=` expression
static void assignment(Parser *p) {
  bool is_new = take(p, "var");
  DunText word = name(p);
  expect(p, "=");
  DunValue *value = expression(p, 0);
  assign(p, is_new ? declare(p, word) : find(p, word), value);
}

// statement ::= if | while | (`break` | `continue` | `return` expression | assignment) `;`
static bool statement(Parser *p) {
  DunOp *exit = NULL;
  p->rewriter.loc = here(p);
  if (take(p, "if")) {
    if_statement(p);
    return true;
  }
  if (take(p, "while")) {
    while_statement(p);
    return true;
  }
  if (take(p, "break")) {
    exit = DUN_BUILD(&p->rewriter, &tiny_break, 0);
  } else if (take(p, "continue")) {
    exit = DUN_BUILD(&p->rewriter, &tiny_continue, 0);
  } else if (take(p, "return")) {
    DunValue *value = expression(p, 0);
    exit = DUN_BUILD(&p->rewriter, &dun_scf_return, .operands = DUN_VALUES(value));
  } else {
    assignment(p);
  }
  expect(p, ";");
  return !exit;
}

// function ::= `fn` name `(` name,* `)` block. One that reaches its end returns 0.
static void function(Parser *p) {
  p->rewriter.loc = here(p);
  expect(p, "fn");
  DunAttr symbol = dun_string_attr(p->rewriter.context, name(p));
  DUN_VECTOR(DunText) parameters = {0};
  DunTermVector inputs = {0};
  for (expect(p, "("); !p->failed && !take(p, ")");) {
    if (inputs.count)
      expect(p, ",");
    DUN_PUSH(&parameters, name(p));
    DUN_PUSH(&inputs, p->i64);
  }
  DunType type = dun_function_type(p->rewriter.context, DUN_TERMS_OF(inputs), DUN_TERMS(p->i64));
  DunOp *op = dun_build_function(&p->rewriter, symbol, type);
  if (!dun_text_is(dun_string_value(symbol), "main"))
    dun_op_set_visibility(op, DUN_PRIVATE);
  p->entry = dun_body(op, 0);
  p->scope.count = 0;
  dun_insert_at_end(&p->rewriter, p->entry);
  for (size_t i = 0; i < parameters.count; i++)
    assign(p, declare(p, parameters.items[i]), dun_argument(p->entry, i));
  if (block(p, p->entry, NULL)) {
    DunValue *zero = dun_build_int(&p->rewriter, p->i64, 0);
    DUN_BUILD(&p->rewriter, &dun_func_return, .operands = DUN_VALUES(zero));
  }
  dun_insert_after(&p->rewriter, op);
  dun_free(parameters.items);
  dun_free(inputs.items);
}

// The verifier finds what is left to find: a stray `break`, or a call that does not fit.
DunOp *tiny_parse(DunContext *context, const DunSource *source) {
  size_t mark = dun_text_starts_with(source->file.text, "\xEF\xBB\xBF") ? 3 : 0; // of byte order
  Parser p = {source, dun_text_of(source->file.text.data + mark, 0),
              .rewriter = dun_rewriter(context), .i64 = dun_i64_type(context)};
  DunOp *module = dun_module_create(context, here(&p));
  dun_insert_at_end(&p.rewriter, dun_body(module, 0));
  for (advance(&p); p.token.size;)
    function(&p);
  dun_free(p.scope.items);
  if (!p.failed && dun_verify(module))
    return module;
  dun_op_destroy(module);
  return NULL;
}
