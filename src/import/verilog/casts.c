// Yosys gives a size cast the right value, but sizes the expression round it as if the operand had
// not been cut: {4'(a) + b} is as wide as `a`. A function's result has the width that it declares,
// so each cast goes through a function of its own:
//
//   4'(a)   becomes   (1'b1 ? porch_cast_7(4'(a)) : porch_sign[IS_SIGNED].zero)
//
// The choice that is never taken gives it the sign of `a`. An index in a path is the one place
// where Yosys lets a constant pick a type before it sizes anything; yosys_defines.v has the two
// zeros.
#include "import/verilog/workspace.h"

#include "project/text.h"

#include <string.h>

typedef struct {
    const verilog_tokens *t;
    verilog_tokens *out; // the same tokens, which take the edits
    const char *file;
} editor;

// size ' ( operand )
typedef struct {
    uint32_t first, open, end;
} cast;

// The start of a size that ends with the token at `i`: 4, W, pkg::W, (W + 1) or $clog2(N).
static uint32_t size_start(const verilog_tokens *t, uint32_t i)
{
    if (verilog_is(t, i, ")")) {
        for (int depth = -1; depth < 0 && i > 0;)
            depth += verilog_at(t, --i)->nesting;
        const verilog_token *before = verilog_at(t, i - 1);
        bool is_call = before->kind == VERILOG_SYSTEM || before->kind == VERILOG_MACRO ||
                       (before->kind == VERILOG_NAME && !verilog_at(t, i)->spaced &&
                        !verilog_is(t, i - 1, "return"));
        i -= is_call;
    }
    return verilog_is(t, i - 1, ":") && verilog_is(t, i - 2, ":") ? i - 3 : i;
}

// Whether the cast is all that is assigned or connected, so that nothing else takes its width.
static bool stands_alone(const verilog_tokens *t, cast c)
{
    if (verilog_is(t, c.first - 3, ".") && verilog_is(t, c.first - 1, "("))
        return verilog_is(t, c.end, ")");
    if (!verilog_is(t, c.first - 1, "=") || !verilog_is_any(t, c.end, "; , )"))
        return false;
    if (!verilog_is(t, c.first - 2, "<"))
        return verilog_at(t, c.first - 2)->kind == VERILOG_NAME || verilog_is(t, c.first - 2, "]");
    return verilog_is(t, c.end, ";") && verilog_is_any(t, c.first - 4, "; begin end else");
}

static bool size_has(const verilog_tokens *t, cast c, const char *name)
{
    for (uint32_t i = c.first; i < c.open; i++)
        if (verilog_is(t, i, name))
            return true;
    return false;
}

// The token before which a function can be declared that sees the names in the cast's size.
static uint32_t function_place(const verilog_tokens *t, cast c)
{
    uint32_t declared = 0;
    for (uint32_t i = c.first; i-- > 0;) {
        if (verilog_is_any(t, i, "module package")) {
            uint32_t ports = verilog_is(t, i, "module") ? verilog_port_list(t, i) : i;
            return MAX(verilog_find(t, ports, ";") + 1, declared);
        }
        if (verilog_is_any(t, i, "endmodule endpackage"))
            return MAX(i + (verilog_is(t, i + 1, ":") ? 3 : 1), declared);
        if (declared || !verilog_is_any(t, i, "localparam typedef"))
            continue;
        uint32_t end = verilog_find(t, i, "; )");
        for (uint32_t k = i; k < end && verilog_is(t, end, ";"); k++)
            if (verilog_is_any(t, k + 1, "= ;") && verilog_at(t, k)->kind == VERILOG_NAME &&
                size_has(t, c, verilog_at(t, k)->text))
                declared = end + 1;
    }
    return declared;
}

static void repair_cast(editor *e, cast c)
{
    g_autofree char *size = verilog_join(e->t, c.first, c.open);
    g_autofree char *whole = verilog_join(e->t, c.first, c.end);
    // Yosys would work out a constant operand without the cast's width.
    g_autofree char *wide = g_strdup_printf(": $signed({%s(1'sb0)}))", size);
    verilog_wrap(e->out, c.open, c.end, "(1'b1 ? ", wide);
    if (stands_alone(e->t, c))
        return;

    g_autofree char *name = g_strdup_printf("\\porch_cast_%s_%u ", e->file, c.open);
    g_autofree char *call = g_strdup_printf("(1'b1 ? %s(", name);
    g_autofree char *sign = g_strdup_printf(") : porch_sign[(1'b1 ? 1'sb1 : %s) < 0].zero)", whole);
    verilog_wrap(e->out, c.first, c.end, call, sign);

    g_autofree char *range = g_strdup_printf("[$bits(%s(1'sb0))-1:0]", size);
    uint32_t place = function_place(e->t, c), at = MAX(place, 1) - 1;
    g_autofree char *function =
        g_strdup_printf(" function automatic signed %s %s(input %s porch_value); "
                        "%s= porch_value; endfunction ",
                        range, name, range, name);
    verilog_wrap(e->out, at, at + 1, place ? "" : function, place ? function : "");
}

// Yosys takes '1 for a single 1 where it works out a constant choice. ~1'b0 means the same
// everywhere but as the whole of a connection.
static void spell_out_ones(editor *e, uint32_t i)
{
    const verilog_tokens *t = e->t;
    bool starts_connection =
        verilog_is(t, i - 1, ",") ||
        (verilog_is(t, i - 1, "(") &&
         (verilog_at(t, i - 2)->kind != VERILOG_SYMBOL || verilog_is(t, i - 2, "#")));
    if (!starts_connection || !verilog_is_any(t, i + 1, ", )"))
        verilog_replace(e->out, i, "(~1'b0)");
}

char *verilog_repair_casts(const verilog_file *file, const char *text)
{
    if (!text_matches("'(1|\\s*\\()", text))
        return g_strdup(text);
    g_autoptr(verilog_tokens) t = verilog_tokens_new(text);
    g_autoptr(verilog_tokens) out = verilog_tokens_new(text);
    g_autofree char *number = g_strndup(file->name, strcspn(file->name, "_"));
    editor e = {t, out, number};
    // From the end, so that a cast is wrapped after those inside it.
    for (uint32_t i = t->list->len; i-- > 1;) {
        if (verilog_is(t, i - 2, "package") && verilog_is(t, i, ";")) // it sees nothing outside
            verilog_wrap(out, i, i + 1, "", "`PORCH_SIGNS ");
        if (verilog_is(t, i, "'1"))
            spell_out_ones(&e, i);
        if (verilog_is(t, i, "'") && verilog_is(t, i + 1, "(") &&
            !verilog_is_any(t, i - 1, "signed unsigned void"))
            repair_cast(&e, (cast){size_start(t, i - 1), i + 1, verilog_skip(t, i + 1)});
    }
    return verilog_tokens_text(out);
}
