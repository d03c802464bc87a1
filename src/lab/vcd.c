#include "lab/vcd.h"

#include "lab/draft.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// Signals that are one node share one of these.
typedef struct {
    net_id node;
    unsigned width;
    uint64_t value;
    char code[8];
} variable;

struct vcd {
    draft *draft;
    FILE *file;
    GArray *variables; // the first is the clock
    double period_ps;
    uint64_t next_clock;
    bool is_known; // the last clock was written
};

#define VARIABLE(v, i) (&g_array_index((v)->variables, variable, i))

static const variable *add_variable(vcd *v, net_id node, unsigned width)
{
    enum { CODES = '~' - '!' + 1 };
    variable added = {.node = node, .width = width};
    unsigned length = 0;
    for (unsigned rest = v->variables->len; length == 0 || rest > 0; rest /= CODES)
        added.code[length++] = (char)('!' + rest % CODES);
    g_array_append_val(v->variables, added);
    return VARIABLE(v, v->variables->len - 1);
}

// Spaces would split a name, and viewers take brackets for a range of bits.
static char *identifier(const char *name)
{
    char *text = g_strdelimit(g_strdelimit(g_strdup(name), "[", '('), "]", ')');
    for (char *c = text; *c; c++) {
        if (!g_ascii_isgraph(*c) || (c == text && *c == '$'))
            *c = '_';
    }
    return *text ? text : (g_free(text), g_strdup("_"));
}

static void declare(vcd *v, const variable *var, const char *name, bool is_register)
{
    g_autofree char *id = identifier(name);
    fprintf(v->file, "$var %s %u %s %s", is_register ? "reg" : "wire", var->width, var->code, id);
    if (var->width > 1)
        fprintf(v->file, " [%u:0]", var->width - 1);
    fputs(" $end\n", v->file);
}

static void open_scope(vcd *v, const char *name)
{
    g_autofree char *id = identifier(name);
    fprintf(v->file, "$scope module %s $end\n", id);
}

// Moves from the scope of one split path to that of another.
static void change_scope(vcd *v, char *const *from, char *const *to)
{
    for (; from[0] && from[1] && to[0] && to[1] && g_str_equal(*from, *to); from++)
        to++;
    for (; from[0] && from[1]; from++)
        fputs("$upscope $end\n", v->file);
    for (; to[0] && to[1]; to++)
        open_scope(v, *to);
}

static void write_header(vcd *v, const netlist *design, const GArray *signals)
{
    fputs("$version porch " PORCH_VERSION " $end\n$timescale 1ps $end\n", v->file);
    open_scope(v, net_name(design));
    bool is_port = design->clock_name && design->clock_multiply == design->clock_divide;
    declare(v, add_variable(v, NET_NONE, 1), is_port ? design->clock_name : "tick", false);

    g_autoptr(GHashTable) by_node = g_hash_table_new(NULL, NULL);
    g_auto(GStrv) scope = g_new0(char *, 1);
    for (unsigned i = 0; i < signals->len; i++) {
        const inspect_signal *signal = &g_array_index(signals, inspect_signal, i);
        g_auto(GStrv) previous = scope;
        scope = g_strsplit(*signal->path ? signal->path : "_", ".", -1);
        change_scope(v, previous, scope);
        void *key = GUINT_TO_POINTER(signal->node);
        if (!g_hash_table_contains(by_node, key)) {
            g_hash_table_insert(by_node, key, GUINT_TO_POINTER(v->variables->len));
            add_variable(v, signal->node, signal->width);
        }
        declare(v, VARIABLE(v, GPOINTER_TO_UINT(g_hash_table_lookup(by_node, key))),
                scope[g_strv_length(scope) - 1], signal->is_register);
    }
    change_scope(v, scope, (char *[]){NULL});
    fputs("$upscope $end\n$enddefinitions $end\n", v->file);
}

static bool fail(const vcd *v, GError **error)
{
    return error_set(error, PORCH_ERROR_DESIGN, "%s: %s", v->draft->destination, g_strerror(errno));
}

vcd *vcd_new(const char *path, const netlist *design, const GArray *signals, double clock_hz,
             GError **error)
{
    vcd *v = g_new0(vcd, 1);
    v->variables = g_array_new(FALSE, FALSE, sizeof(variable));
    v->period_ps = MAX(1e12 / clock_hz, 2);
    v->draft = draft_new(path, error);
    if (v->draft && !(v->file = fopen(v->draft->path, "we")))
        fail(v, error);
    if (!v->file) {
        vcd_free(v);
        return NULL;
    }
    write_header(v, design, signals);
    return v;
}

static void write_time(vcd *v, double clocks)
{
    fprintf(v->file, "#%lld\n", llround(clocks * v->period_ps));
}

static void write_value(vcd *v, const variable *var)
{
    char text[NET_MAX_WIDTH + sizeof var->code + 3], *at = text;
    if (var->width > 1)
        *at++ = 'b';
    for (unsigned bit = net_bits(var->value); bit-- > 0;)
        *at++ = var->value >> bit & 1 ? '1' : '0';
    if (var->width > 1)
        *at++ = ' ';
    at = stpcpy(at, var->code);
    *at++ = '\n';
    fwrite(text, 1, (size_t)(at - text), v->file);
}

void vcd_add(vcd *v, uint64_t clock, const uint64_t *values)
{
    if (v->is_known && clock != v->next_clock) {
        write_time(v, (double)v->next_clock);
        for (unsigned i = 0; i < v->variables->len; i++)
            fprintf(v->file, "%s%s\n", VARIABLE(v, i)->width > 1 ? "bx " : "x",
                    VARIABLE(v, i)->code);
        v->is_known = false;
    }
    write_time(v, (double)clock);
    fputs("1!\n", v->file);
    for (variable *var = VARIABLE(v, 1); var < VARIABLE(v, v->variables->len); var++) {
        if (!v->is_known || values[var->node] != var->value) {
            var->value = values[var->node];
            write_value(v, var);
        }
    }
    write_time(v, (double)clock + 0.5);
    fputs("0!\n", v->file);
    v->is_known = true;
    v->next_clock = clock + 1;
}

bool vcd_check(const vcd *v, GError **error)
{
    return !ferror(v->file) || fail(v, error);
}

bool vcd_finish(vcd *v, GError **error)
{
    write_time(v, (double)v->next_clock);
    return vcd_check(v, error) && (fclose(g_steal_pointer(&v->file)) == 0 || fail(v, error)) &&
           draft_publish(v->draft, error);
}

void vcd_free(vcd *v)
{
    g_clear_pointer(&v->file, fclose);
    g_clear_pointer(&v->draft, draft_free);
    g_array_unref(v->variables);
    g_free(v);
}
