#include "export/print.h"

#include "netlist/build.h"

#include <string.h>

enum { INDENT = 4, LINE_COLUMNS = 100, MAX_LEVEL = 14 };

// The space at which a long line is best folded, or NULL.
static const char *fold_point(const char *text, size_t room)
{
    static const char *const joints[] = {" : ",  " else ", " ? ", " when ", " || ", " or ",
                                         " && ", " and ",  " | ", " + ",    " - ",  " & "};
    for (size_t i = 0; i < G_N_ELEMENTS(joints); i++) {
        const char *joint = g_strrstr_len(text, (gssize)room, joints[i]);
        if (joint && joint > text + room / 3)
            return joint + strlen(joints[i]) - 1;
    }
    return memrchr(text, ' ', room + 1);
}

void rtl_line(GString *out, unsigned level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    const char *rest = text;
    int first_indent = (int)MIN(level, MAX_LEVEL) * INDENT;
    for (int indent = first_indent;; indent = first_indent + INDENT) {
        size_t room = (size_t)(LINE_COLUMNS - indent);
        size_t length = strnlen(rest, room + 1);
        const char *end = memchr(rest, '\n', length);
        if (!end && length > room)
            end = fold_point(rest, room);
        length = end ? (size_t)(end - rest) : strcspn(rest, "\n");
        g_string_append_printf(out, "%*s%.*s\n", indent, "", (int)length, rest);
        if (!rest[length])
            return;
        rest += length + 1;
    }
}

void rtl_list(GString *out, unsigned level, const GPtrArray *items, const char *separator)
{
    for (unsigned i = 0; i < items->len; i++)
        rtl_line(out, level, "%s%s", (char *)items->pdata[i], i + 1 < items->len ? separator : "");
}

static bool ends_with(const GString *text, const char *end)
{
    return g_str_has_suffix(text->str + text->len - MIN(text->len, strlen(end)), end);
}

void rtl_gap(GString *out)
{
    if (!ends_with(out, "\n\n") && !ends_with(out, "\n);\n") && !ends_with(out, "\nbegin\n"))
        g_string_append_c(out, '\n');
}

void rtl_close(GString *out, const char *line)
{
    if (ends_with(out, "\n\n"))
        g_string_truncate(out, out->len - 1);
    rtl_line(out, 0, "%s", line);
}

bool rtl_as_comparison(const netlist *n, const net_node *node, bool negated, rtl_comparison *c)
{
    if (!node || (node->op != NET_EQ && node->op != NET_ULT && node->op != NET_SLT))
        return false;
    bool swapped = net_is_const(n, node->in[0], NULL);
    rtl_relation relation = node->op == NET_EQ ? RTL_EQ : swapped ? RTL_GT : RTL_LT;
    *c = (rtl_comparison){node->in[swapped], node->in[!swapped], relation + negated,
                          node->op == NET_SLT};
    return true;
}

bool rtl_as_decrement(const netlist *n, const net_node *node, uint64_t *amount)
{
    uint64_t addend;
    if (node->op != NET_ADD || !net_is_const(n, node->in[1], &addend))
        return false;
    *amount = -addend & net_mask(node->width);
    return *amount < addend;
}

uint64_t rtl_memory_run(const net_memory *memory, uint32_t first, uint32_t *length)
{
    if (!memory->initial) {
        *length = memory->depth - first;
        return 0;
    }
    uint32_t end = first + 1;
    while (end < memory->depth && memory->initial[end] == memory->initial[first])
        end++;
    *length = end - first;
    return memory->initial[first];
}

bool rtl_memory_is_initialised(const rtl_module *m, const rtl_memory *memory)
{
    return !m->options->no_initial_values || !memory->writes->len;
}

rtl_printer rtl_printer_begin(GString *out, const rtl_module *m)
{
    return (rtl_printer){m, out, g_ptr_array_new_with_free_func(g_free)};
}

void rtl_printer_clear(rtl_printer *p)
{
    g_ptr_array_unref(p->texts);
}

char *rtl_text(rtl_printer *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(p->texts, text);
    return text;
}

static char *connection(rtl_printer *p, const char *port, const char *wire)
{
    return rtl_text(p, p->m->options->language == EXPORT_VHDL ? "%s => %s" : ".%s(%s)", port, wire);
}

GPtrArray *rtl_connections(rtl_printer *p, const rtl_module *child)
{
    GPtrArray *connections = g_ptr_array_new();
    if (child->is_clocked)
        g_ptr_array_add(connections, connection(p, "clk", "clk"));
    const GPtrArray *groups[] = {child->inputs, child->outputs};
    for (size_t group = 0; group < G_N_ELEMENTS(groups); group++) {
        for (unsigned i = 0; i < groups[group]->len; i++) {
            const rtl_value *port = groups[group]->pdata[i];
            g_ptr_array_add(connections,
                            connection(p, port->port, rtl_value_of(p->m, port->node)->name));
        }
    }
    return connections;
}

bool rtl_has_process(const rtl_module *m)
{
    bool writes = false;
    for (unsigned i = 0; i < m->memories->len; i++)
        writes |= ((const rtl_memory *)m->memories->pdata[i])->writes->len > 0;
    return writes || m->steps->len;
}

static void print_steps(rtl_printer *p, const rtl_process_syntax *syntax, const GPtrArray *steps,
                        unsigned level);

static void print_if(rtl_printer *p, const rtl_process_syntax *syntax, const rtl_step *step,
                     unsigned level)
{
    for (const char *const *around = syntax->open_if;; around = syntax->else_if) {
        bool negated = !step->then->len;
        rtl_line(p->out, level, "%s%s%s", around[0], syntax->condition(p, step->condition, negated),
                 around[1]);
        print_steps(p, syntax, negated ? step->otherwise : step->then, level + 1);
        if (negated || !step->otherwise->len)
            break;
        const rtl_step *next = step->otherwise->pdata[0];
        if (step->otherwise->len > 1 || !next->condition) {
            rtl_line(p->out, level, "%s", syntax->otherwise);
            print_steps(p, syntax, step->otherwise, level + 1);
            break;
        }
        step = next;
    }
    rtl_line(p->out, level, "%s", syntax->end_if);
}

static void print_steps(rtl_printer *p, const rtl_process_syntax *syntax, const GPtrArray *steps,
                        unsigned level)
{
    for (unsigned i = 0; i < steps->len; i++) {
        const rtl_step *step = steps->pdata[i];
        if (step->condition)
            print_if(p, syntax, step, level);
        else
            syntax->assign(p, step, level);
    }
}

void rtl_print_process(rtl_printer *p, const rtl_process_syntax *syntax, unsigned level)
{
    print_steps(p, syntax, p->m->steps, level);
    for (unsigned i = 0; i < p->m->memories->len; i++) {
        const rtl_memory *memory = p->m->memories->pdata[i];
        for (unsigned j = 0; j < memory->writes->len; j++)
            syntax->write(p, memory, NET_WRITE(memory, j));
    }
}
