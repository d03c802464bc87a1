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

enum { MAX_TYPE_DEPTH = 16 };

typedef struct {
    const verilog_tokens *t;
    verilog_tokens *out; // the same tokens, which take the edits
    const char *file;
    const verilog_workspace *w;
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

// The bits of one of the integer types, which are all signed; 0 for any other name.
static unsigned integer_bits(const char *name)
{
    static const struct {
        const char *name;
        unsigned bits;
    } types[] = {{"byte", 8}, {"shortint", 16}, {"int", 32}, {"integer", 32}, {"longint", 64}};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_equal(name, types[i].name))
            return types[i].bits;
    return 0;
}

static const char *sign_of_type(const verilog_workspace *w, const char *name, unsigned depth);

// Of the type that is written from `i` on.
static const char *sign_of_definition(const verilog_workspace *w, const verilog_tokens *t,
                                      uint32_t i, unsigned depth)
{
    uint32_t word = verilog_find(t, i, "signed unsigned { ;");
    if (verilog_is_any(t, word, "signed unsigned"))
        return verilog_is(t, word, "signed") ? "1" : "0";
    if (verilog_is(t, i, "enum") && verilog_is(t, ++i, "{"))
        return "1";
    i += verilog_is(t, i + 1, ":") ? 3 : 0;
    const char *sign = sign_of_type(w, verilog_at(t, i)->text, depth + 1);
    return sign && !verilog_is(t, i + 1, "[") ? sign : "0";
}

// "1" for a signed type, "0" for an unsigned one, and NULL if the name is no type.
static const char *sign_of_type(const verilog_workspace *w, const char *name, unsigned depth)
{
    if (integer_bits(name))
        return "1";
    if (g_str_equal(name, "logic") || g_str_equal(name, "bit") || g_str_equal(name, "reg"))
        return "0";
    for (unsigned f = 0; f < w->files->len && depth < MAX_TYPE_DEPTH; f++) {
        const verilog_file *file = g_ptr_array_index(w->files, f);
        const verilog_tokens *t = file->tokens;
        for (uint32_t i = 0; file->is_needed && i < t->list->len; i++)
            if (verilog_is(t, i, "typedef") && verilog_is(t, verilog_find(t, i, ";") - 1, name))
                return sign_of_definition(w, t, i + 1, depth);
    }
    return NULL;
}

// As sign_of_type, for what a function returns.
static const char *sign_of_result(const verilog_workspace *w, const char *name)
{
    for (unsigned f = 0; f < w->files->len; f++) {
        const verilog_file *file = g_ptr_array_index(w->files, f);
        const verilog_tokens *t = file->tokens;
        for (uint32_t i = 0; file->is_needed && i < t->list->len; i++)
            if (verilog_is(t, i, "function") && verilog_is(t, verilog_find(t, i, "( ;") - 1, name))
                return sign_of_definition(w, t, i + 1 + verilog_is(t, i + 1, "automatic"), 0);
    }
    return NULL;
}

// The cast with a zero of the right sign for each call and each cast to a type in it. An index in a
// path can hold no call, even where it is never made.
static char *without_calls(const editor *e, cast c)
{
    g_autofree char *text = verilog_join(e->t, c.first, c.end);
    g_autoptr(verilog_tokens) t = verilog_tokens_new(text);
    for (uint32_t i = c.open - c.first; i < t->list->len; i++) {
        uint32_t open = i + 1 + verilog_is(t, i + 1, "'");
        if (verilog_at(t, i)->kind != VERILOG_NAME || !verilog_is(t, open, "("))
            continue;
        const char *name = verilog_at(t, i)->text;
        const char *sign = open > i + 1 ? sign_of_type(e->w, name, 0) : sign_of_result(e->w, name);
        if (sign) {
            verilog_erase(t, size_start(t, i), verilog_skip(t, open));
            verilog_replace(t, i, *sign == '1' ? "1'sb1" : "1'b1");
        }
    }
    return verilog_join(t, 0, t->list->len);
}

static void add_function(editor *e, cast c, const char *name, const char *size)
{
    g_autofree char *range = g_strdup_printf("[$bits(%s(1'sb0))-1:0]", size);
    uint32_t place = function_place(e->t, c), at = MAX(place, 1) - 1;
    g_autofree char *function =
        g_strdup_printf(" function automatic signed %s %s(input %s porch_value); "
                        "%s= porch_value; endfunction ",
                        range, name, range, name);
    verilog_wrap(e->out, at, at + 1, place ? "" : function, place ? function : "");
}

static void repair_cast(editor *e, cast c)
{
    const verilog_token *last = verilog_at(e->t, c.open - 2);
    unsigned bits = integer_bits(last->text); // Yosys 0.23 casts to no type
    g_autofree char *size =
        bits ? g_strdup_printf("%u'", bits) : verilog_join(e->t, c.first, c.open);
    if (bits)
        verilog_replace(e->out, c.first, "%u", bits);
    // Yosys would work out a constant operand without the cast's width.
    g_autofree char *wide = g_strdup_printf(": $signed({%s(1'sb0)}))", size);
    verilog_wrap(e->out, c.open, c.end, "(1'b1 ? ", wide);

    // It also gives a cast to a type the sign of the operand, and not that of the type.
    const char *of_type = last->kind == VERILOG_NAME ? sign_of_type(e->w, last->text, 0) : NULL;
    if (stands_alone(e->t, c)) {
        if (of_type)
            verilog_wrap(e->out, c.first, c.end, *of_type == '1' ? "$signed({" : "({", "})");
        return;
    }
    g_autofree char *whole = without_calls(e, c);
    g_autofree char *of_operand = g_strdup_printf("(1'b1 ? 1'sb1 : %s) < 0", whole);
    g_autofree char *name = g_strdup_printf("\\porch_cast_%s_%u ", e->file, c.open);
    g_autofree char *call = g_strdup_printf("(1'b1 ? %s(", name);
    g_autofree char *sign =
        g_strdup_printf(") : porch_sign[%s].zero)", of_type ? of_type : of_operand);
    verilog_wrap(e->out, c.first, c.end, call, sign);
    add_function(e, c, name, size);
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

char *verilog_repair_casts(const verilog_workspace *w, const verilog_file *file, const char *text)
{
    if (!text_matches("'(1|\\s*\\()", text))
        return g_strdup(text);
    g_autoptr(verilog_tokens) t = verilog_tokens_new(text);
    g_autoptr(verilog_tokens) out = verilog_tokens_new(text);
    g_autofree char *number = g_strndup(file->name, strcspn(file->name, "_"));
    editor e = {t, out, number, w};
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
