// Yosys has no `disable`, `break`, `continue` or `return`. Each becomes a flag that the statements
// after it test:
//
//   begin : b if (c) disable b; x = 1; end
//   begin reg left; left = 0; begin : b if (c) left = 1; if (!left) x = 1; end end
#include "import/verilog/workspace.h"

#include "project/text.h"

// A bit for each scope that a statement may leave, by the scope's depth.
typedef uint64_t scope_set;
enum { MAX_SCOPES = 64 };

// A named block, a loop, one turn of a loop or a function.
typedef struct {
    const char *exit; // the block's name, or "break", "continue" or "return"
    uint32_t first;
} scope;

typedef struct {
    verilog_tokens *t;
    verilog_tokens *out; // the same tokens, which take the edits
    scope scopes[MAX_SCOPES];
    unsigned depth;
    const char *result; // the name of the function, or NULL
    bool has_exit;
    const char *problem; // why the procedure cannot take flags, or NULL
    uint32_t problem_at;
} walker;

static void note_problem(walker *w, uint32_t i, const char *problem)
{
    w->problem = problem;
    w->problem_at = i;
}

static void open_scope(walker *w, const char *exit, uint32_t first)
{
    if (w->depth < MAX_SCOPES)
        w->scopes[w->depth] = (scope){exit, first};
    else
        note_problem(w, first, "blocks and loops are nested too deeply for an early exit");
    w->depth++;
}

static const char *flag_of(const walker *w, unsigned depth)
{
    return text_intern_printf("porch_left_%u_%u", w->scopes[depth].first, depth);
}

// Declares the innermost scope's flag if it is in use, and takes that scope out of `left`.
static void close_scope(walker *w, uint32_t end, scope_set *left)
{
    if (--w->depth >= MAX_SCOPES || !(*left >> w->depth & 1))
        return;
    *left &= ~((scope_set)1 << w->depth);
    const char *flag = flag_of(w, w->depth);
    verilog_wrap(w->out, w->scopes[w->depth].first, end,
                 text_intern_printf(" begin : %s_in reg %s; %s = 0; ", flag, flag, flag), "end ");
}

static void guard(walker *w, uint32_t first, uint32_t end, scope_set left)
{
    for (unsigned depth = 0; depth < MAX_SCOPES; depth++)
        if (left >> depth & 1)
            verilog_wrap(w->out, first, end,
                         text_intern_printf(" begin if (!%s) ", flag_of(w, depth)), "end ");
}

static uint32_t walk(walker *w, uint32_t i, scope_set *left);

// Returns the index of the word that ends the statements.
static uint32_t walk_sequence(walker *w, uint32_t i, scope_set *left)
{
    scope_set so_far = 0;
    while (i < w->t->list->len && !verilog_is_any(w->t, i, "end endfunction endtask")) {
        scope_set before = so_far;
        uint32_t end = walk(w, i, &so_far);
        guard(w, i, end, before);
        i = end;
    }
    *left |= so_far;
    return i;
}

static uint32_t walk_block(walker *w, uint32_t i, scope_set *left)
{
    bool is_named = verilog_is(w->t, i + 1, ":");
    if (is_named)
        open_scope(w, verilog_at(w->t, i + 2)->text, i);
    uint32_t end = walk_sequence(w, i + (is_named ? 3 : 1), left);
    end += verilog_is(w->t, end + 1, ":") ? 3 : 1;
    if (is_named)
        close_scope(w, end, left);
    return end;
}

// Whether anything but its own loops and its declaration names the counter of the loop at `loop`.
static bool counter_outlives(verilog_tokens *t, uint32_t loop)
{
    if (!verilog_is(t, loop, "for") || !verilog_is(t, loop + 3, "="))
        return false;
    const char *name = verilog_at(t, loop + 2)->text;
    uint32_t i = loop;
    while (i > 0 && !verilog_is_any(t, i, "module package"))
        i--;
    while (i < t->list->len && !verilog_is_any(t, i, "endmodule endpackage")) {
        if (verilog_is(t, i, "for") && (verilog_is(t, i + 2, name) || verilog_is(t, i + 3, name)))
            i = verilog_statement_end(t, i);
        else if (verilog_is_any(t, i, "integer int reg logic genvar") &&
                 !verilog_is_any(t, i - 1, "output inout"))
            i = verilog_find(t, i + 1, "= ; ) output inout");
        else if (verilog_is(t, i++, name))
            return true;
    }
    return false;
}

// The loop runs on to its end, with nothing to do.
static uint32_t walk_loop(walker *w, uint32_t i, scope_set *left)
{
    uint32_t body = verilog_skip(w->t, i + 1);
    scope_set own = 0;
    open_scope(w, "break", i);
    open_scope(w, "continue", body);
    uint32_t end = walk(w, body, &own);
    close_scope(w, end, &own);
    guard(w, body, end, own);
    if (own && verilog_is(w->t, i, "while"))
        note_problem(w, i, "a while loop cannot be left early. Write it as a for loop");
    else if (own && counter_outlives(w->t, i))
        note_problem(w, i,
                     "this loop is left early, and its counter is used outside it. Copy the "
                     "counter to another variable in the loop");
    close_scope(w, end, &own);
    *left |= own;
    return end;
}

static uint32_t walk_case(walker *w, uint32_t i, scope_set *left)
{
    while (i < w->t->list->len && !verilog_is(w->t, i, "endcase")) {
        uint32_t colon = verilog_is(w->t, i, "default") ? i + verilog_is(w->t, i + 1, ":")
                                                        : verilog_find(w->t, i, ":");
        while (verilog_is(w->t, colon + 1, ":")) // in package::name
            colon = verilog_find(w->t, colon + 2, ":");
        i = walk(w, colon + 1, left);
    }
    return i + 1;
}

// What leaves no scope round it stays as it is, for Yosys to refuse.
static void replace_exit(walker *w, uint32_t i, uint32_t end, scope_set *left)
{
    const char *exit = verilog_at(w->t, i + verilog_is(w->t, i, "disable"))->text;
    unsigned depth = MIN(w->depth, MAX_SCOPES);
    while (depth > 0 && !g_str_equal(w->scopes[depth - 1].exit, exit))
        depth--;
    if (depth-- == 0)
        return;
    bool has_value = verilog_is(w->t, i, "return") && end > i + 2;
    verilog_erase(w->out, i, has_value ? i + 1 : end);
    if (has_value)
        verilog_replace(w->out, i, "%s = ", w->result);
    verilog_wrap(w->out, i, end, " begin ", text_intern_printf("%s = 1; end ", flag_of(w, depth)));
    *left |= (scope_set)1 << depth;
    w->has_exit = true;
}

// Returns the end of the statement at `i`, and adds what it may leave to `left`.
static uint32_t walk(walker *w, uint32_t i, scope_set *left)
{
    const verilog_tokens *t = w->t;
    if (verilog_is_any(t, i, "@ #"))
        return walk(w, verilog_skip(t, i + 1), left);
    if (verilog_is(t, i, "begin"))
        return walk_block(w, i, left);
    if (verilog_is_any(t, i, "for repeat while"))
        return walk_loop(w, i, left);
    if (verilog_is_any(t, i, "case casez casex"))
        return walk_case(w, verilog_skip(t, i + 1), left);
    if (verilog_is(t, i, "if")) {
        uint32_t end = walk(w, verilog_skip(t, i + 1), left);
        return verilog_is(t, end, "else") ? walk(w, end + 1, left) : end;
    }
    uint32_t end = MIN(verilog_find(t, i, ";"), t->list->len - 1) + 1;
    if (verilog_at(t, i)->kind == VERILOG_MACRO)
        note_problem(w, i, "a macro cannot be a statement in a block that is left early");
    if (verilog_is_any(t, i, "disable break continue return") && !verilog_is_any(t, i + 1, "= < ["))
        replace_exit(w, i, end, left);
    return MAX(end, i + 1);
}

static bool is_declaration(const verilog_tokens *t, uint32_t i)
{
    return verilog_is_any(
               t, i,
               "input output inout reg logic bit byte int integer real localparam parameter") ||
           (verilog_at(t, i)->kind == VERILOG_NAME && verilog_at(t, i + 1)->kind == VERILOG_NAME &&
            !verilog_is_any(t, i, "begin return disable"));
}

// A function or a task.
static uint32_t walk_routine(walker *w, uint32_t i)
{
    uint32_t body = verilog_find(w->t, i, ";") + 1;
    w->result = verilog_at(w->t, verilog_find(w->t, i, "( ;") - 1)->text;
    while (is_declaration(w->t, body))
        body = verilog_find(w->t, body, ";") + 1;
    scope_set left = 0;
    open_scope(w, "return", body);
    uint32_t end = walk_sequence(w, body, &left);
    close_scope(w, end, &left);
    return end;
}

char *verilog_repair_exits(const verilog_file *file, GError **error)
{
    if (!text_matches("\\b(disable|break|continue|return)\\b", file->repaired))
        return g_strdup(file->repaired);
    g_autoptr(verilog_tokens) t = verilog_tokens_new(file->repaired);
    g_autoptr(verilog_tokens) out = verilog_tokens_new(file->repaired);
    for (uint32_t i = 0; i < t->list->len;) {
        walker w = {.t = t, .out = out};
        if (verilog_is_any(t, i, "function task"))
            i = walk_routine(&w, i);
        else if (verilog_is_any(t, i++, "always initial"))
            i = walk(&w, i, &(scope_set){0});
        if (w.has_exit && w.problem) {
            error_at(error, (source_pos){file->path, verilog_at(t, w.problem_at)->line, 0}, "%s",
                     w.problem);
            return NULL;
        }
    }
    return verilog_tokens_text(out);
}
