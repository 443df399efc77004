// The instrument that watches passes for --report, and the page that it writes.
#include "dunlin/passes/page.h"
#include "dunlin/analysis/verifier.h"
#include "dunlin/text/printer.h"
#include "passes/manager/options.h"
#include "passes/view/changes.h"
#include "passes/view/markup.h"

// Each pass may fill a share of the room that is left, so that the last ones still have some.
enum { PAGE_ROOM = 4 << 20, SHARE = 16, LEAST_ROOM = 1 << 10, LONGEST_MESSAGE = 4000 };

// All the runs of one step.
typedef struct Section {
  const DunPassDef *pass;
  DunBuffer name, messages;
  DunChanges changes;
  double seconds;
  size_t ops_before, ops_after, message_count, messages_left_out;
  bool failed;
} Section;

typedef struct Page {
  DunInstrument instrument;
  DunContext *context;
  uint64_t handler;
  bool keeps_remarks;
  DUN_VECTOR(Section) sections;
  DunMap places;    // of each step's section, plus one
  Section *current; // NULL between passes
  size_t room;
  double seconds_before;
  DunBuffer before, after;
} Page;

// ---- Watching ----

static Section *section_of(Page *page, const DunStep *step) {
  DunMapEntry *place = dun_map_at(&page->places, step);
  if (place->number && page->sections.items[place->number - 1].pass == step->pass)
    return &page->sections.items[place->number - 1];
  Section section = {step->pass, .changes.room = DUN_MAX(page->room / SHARE, LEAST_ROOM)};
  page->room -= page->room / SHARE;
  dun_put(&section.name, step->pass->name);
  dun_put_options(&section.name, step->pass, step->options);
  DUN_PUSH(&page->sections, section);
  place->number = page->sections.count;
  return &DUN_LAST(&page->sections);
}

// A pass may have left invalid IR that the pipeline did not verify.
static bool is_valid(void *op) { return dun_verify(op); }

// Returns how many ops it holds.
static size_t take_text(DunBuffer *text, DunOp *op) {
  text->count = 0;
  dun_write_op(dun_buffer_sink(text), op,
               &(DunPrintOptions){.generic = !dun_silently(is_valid, op), .local_scope = true});
  size_t count = 1;
  DUN_EACH_NESTED (inner, op)
    count++;
  return count;
}

static void before_pass(DunInstrument *self, const DunStep *step, DunOp *op) {
  Page *page = (Page *)self;
  page->current = section_of(page, step);
  page->current->ops_before += take_text(&page->before, op);
  page->seconds_before = step->seconds;
}

static bool after_pass(DunInstrument *self, const DunStep *step, DunOp *op, bool succeeded) {
  Page *page = (Page *)self;
  Section *section = page->current;
  page->current = NULL;
  section->seconds += step->seconds - page->seconds_before;
  section->failed |= !succeeded;
  section->ops_after += take_text(&page->after, op);
  dun_add_changes(&section->changes, dun_buffer_text(&page->before), dun_buffer_text(&page->after));
  return true;
}

static bool hear(void *data, const DunDiagnostic *diagnostic) {
  Page *page = data;
  Section *section = page->current;
  if (!section)
    return false;
  bool error = diagnostic->severity == DUN_ERROR;
  section->message_count++;
  if (section->messages.count < section->changes.room / 4 || (error && !section->failed)) {
    DunBuffer text = {0};
    dun_put_diagnostic(&text, diagnostic, false);
    dun_put(&section->messages, error ? "<pre class=error>" : "<pre>");
    dun_put_html(&section->messages, dun_buffer_text(&text), LONGEST_MESSAGE);
    dun_put(&section->messages, "</pre>\n");
    dun_free(text.items);
  } else {
    section->messages_left_out++;
  }
  section->failed |= error;
  return page->keeps_remarks && diagnostic->severity == DUN_REMARK;
}

DunInstrument *dun_page_instrument_create(DunContext *context, bool keeps_remarks) {
  Page *page = dun_allocate(sizeof *page);
  *page = (Page){{before_pass, after_pass},
                 context,
                 dun_add_handler(context, hear, page, NULL),
                 keeps_remarks,
                 .room = PAGE_ROOM};
  return &page->instrument;
}

void dun_page_instrument_destroy(DunInstrument *instrument) {
  Page *page = (Page *)instrument;
  dun_remove_handler(page->context, page->handler);
  for (size_t i = 0; i < page->sections.count; i++) {
    dun_free(page->sections.items[i].name.items);
    dun_free(page->sections.items[i].messages.items);
    dun_free(page->sections.items[i].changes.html.items);
  }
  dun_free(page->sections.items);
  dun_free(page->before.items);
  dun_free(page->after.items);
  dun_map_free(&page->places);
  dun_free(page);
}

// ---- Writing ----

static const char style[] =
    ":root{color-scheme:light dark;--page:#fff;--ink:#1f2328;--faint:#59636e;--rule:#d1d9e0;"
    "--panel:#f6f8fa;--bar:#9cc4f5;--green:#1a7f37;--red:#cf222e;--added:#dafbe1;"
    "--removed:#ffebe9;--op:#6639ba;--value:#0550ae;--literal:#953800}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#0d1117;--ink:#e6edf3;--faint:#9198a1;"
    "--rule:#30363d;--panel:#161b22;--bar:#2b5d9f;--green:#3fb950;--red:#ff7b72;--added:#12301c;"
    "--removed:#3a171a;--op:#d2a8ff;--value:#79c0ff;--literal:#ffa657}}\n"
    "body{max-width:72rem;margin:2rem auto;padding:0 1rem;background:var(--page);"
    "color:var(--ink);font:15px/1.5 system-ui,sans-serif}\n"
    "h1{margin:0;font-size:1.4rem;overflow-wrap:anywhere}\n"
    "header,summary{display:grid;grid-template-columns:minmax(9rem,1fr) 8rem 11rem 5rem 9rem 5rem;"
    "gap:1rem;padding:.45rem .5rem;font-variant-numeric:tabular-nums}\n"
    "header,small,.quiet{color:var(--faint)}\n"
    "header>*+*,summary>*+*{text-align:right}\n"
    "details{border-top:1px solid var(--rule)}\n"
    "summary{position:sticky;top:0;background:var(--page);cursor:pointer}\n"
    "summary:hover{background:var(--panel)}\n"
    "summary>b{overflow-wrap:anywhere}\n"
    "summary>b:before{content:'\\25B8';display:inline-block;width:1.2em;color:var(--faint)}\n"
    "[open]>summary>b:before{content:'\\25BE'}\n"
    ".time{background:linear-gradient(90deg,var(--bar) var(--share),var(--panel) 0);"
    "border-radius:3px;padding-right:.4em}\n"
    ".green{color:var(--green)}.red,.failed>summary>b{color:var(--red)}\n"
    "small{display:block;margin:0 0 .7rem 1.6rem}\n"
    "pre,.diff{margin:0 0 .7rem 1.6rem;border:1px solid var(--rule);border-radius:6px;"
    "overflow-x:auto;font:12.5px/1.5 ui-monospace,monospace}\n"
    "pre{padding:.4rem .7rem;background:var(--panel);border-left:3px solid var(--bar)}\n"
    "pre.error{border-left-color:var(--red)}\n"
    ".diff{display:grid}\n"
    ".diff>*{margin:0;padding:0 .5rem;white-space:pre;text-decoration:none;font:inherit}\n"
    ".diff>hr{border:0;border-top:1px solid var(--rule)}\n"
    ".diff>h4{background:var(--panel);color:var(--faint)}\n"
    ".diff>p:before{content:'  '}\n"
    "ins{background:var(--added)}ins:before{content:'+ ';color:var(--green)}\n"
    "del{background:var(--removed)}del:before{content:'- ';color:var(--red)}\n"
    ".diff>*>*{font:inherit}.diff b{color:var(--op)}var{color:var(--value)}"
    "i{color:var(--literal)}\n";

static void put_seconds(DunBuffer *html, double seconds) {
  dun_put_format(html, seconds < 1 ? "%.2f ms" : "%.2f s", seconds < 1 ? seconds * 1e3 : seconds);
}

static void put_summary(DunBuffer *html, const Section *section, double total) {
  size_t before = section->ops_before, after = section->ops_after;
  dun_put(html, "<summary><b>");
  dun_put_html(html, dun_buffer_text(&section->name), LONGEST_MESSAGE);
  dun_put_format(html, "%s</b><span class=time style='--share:%.0f%%'>",
                 section->failed ? " failed" : "", total > 0 ? 100 * section->seconds / total : 0);
  put_seconds(html, section->seconds);
  dun_put_format(html, "</span><span>%zu &#8594; %zu</span>", before, after);
  dun_put_format(html, before == after ? "<span class=%s>%td</span>" : "<span class=%s>%+td</span>",
                 before == after  ? "quiet"
                 : before > after ? "green"
                                  : "red",
                 (ptrdiff_t)after - (ptrdiff_t)before);
  if (section->changes.added || section->changes.removed)
    dun_put_format(html, "<span><span class=green>+%zu</span> <span class=red>-%zu</span></span>",
                   section->changes.added, section->changes.removed);
  else
    dun_put(html, "<span class=quiet>unchanged</span>");
  dun_put_format(html, "<span%s>%zu</span></summary>\n",
                 section->message_count ? "" : " class=quiet", section->message_count);
}

static void put_section(DunBuffer *html, const Section *section, double total, bool open) {
  dun_put_format(html, "<details%s>", section->failed ? " class=failed open" : open ? " open" : "");
  put_summary(html, section, total);
  dun_put(html, "<small>");
  dun_put_html(html, dun_text(section->pass->summary ? section->pass->summary : ""), SIZE_MAX);
  dun_put(html, "</small>\n");
  dun_put_text(html, dun_buffer_text(&section->messages));
  if (section->messages_left_out)
    dun_put_format(html,
                   "<small>%zu more remarks are left out; --explain prints them all.</small>\n",
                   section->messages_left_out);
  if (section->changes.added || section->changes.removed)
    dun_put_format(html, "<div class=diff>\n%.*s</div>\n",
                   DUN_TEXT_ARGS(dun_buffer_text(&section->changes.html)));
  if (section->changes.left_out)
    dun_put_format(html,
                   "<small>%zu more changed lines are left out; --mlir-print-ir-after-change "
                   "prints all the IR.</small>\n",
                   section->changes.left_out);
  dun_put(html, "</details>\n");
}

void dun_put_page(DunBuffer *html, const DunInstrument *instrument, const char *title) {
  enum { SHOWN_AT_ONCE = 32 << 10 };
  const Page *page = (const Page *)instrument;
  double total = 0;
  size_t size = 0;
  for (size_t i = 0; i < page->sections.count; i++) {
    total += page->sections.items[i].seconds;
    size += page->sections.items[i].changes.html.count + page->sections.items[i].messages.count;
  }
  dun_put(html, "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
                "<meta name=viewport content='width=device-width'>\n<title>");
  dun_put_html(html, dun_text(title), SIZE_MAX);
  dun_put_format(html, "</title>\n<style>\n%s</style>\n<h1>", style);
  dun_put_html(html, dun_text(title), SIZE_MAX);
  dun_put_format(html, "</h1>\n<p class=quiet>%zu pass%s in ", page->sections.count,
                 page->sections.count == 1 ? "" : "es");
  put_seconds(html, total);
  dun_put(html, ", on one thread</p>\n<header><span>Pass</span><span>Time</span><span>Ops</span>"
                "<span>Change</span><span>Lines</span><span>Remarks</span></header>\n");
  for (size_t i = 0; i < page->sections.count; i++) {
    const Section *section = &page->sections.items[i];
    put_section(html, section, total,
                size < SHOWN_AT_ONCE && (section->changes.html.count || section->message_count));
  }
  dun_put(html, "</html>\n");
}
