#include "sim/engine/generate.h"

#include "base/files.h"

#include <stddef.h>

// templates/engine/scalar.h repeats these layouts.
G_STATIC_ASSERT(sizeof(pin_change) == 16 && sizeof(pin_channel) == 48);
G_STATIC_ASSERT(offsetof(pin_channel, samples) == 16 && offsetof(pin_channel, change_count) == 32);

char *generate_file(const char *body, bool with_lanes, GError **error)
{
    g_autofree char *scalar = files_template("engine/scalar.h", NULL, error);
    g_autofree char *lanes =
        scalar && with_lanes ? files_template("engine/lanes.h", NULL, error) : g_strdup("");
    if (!scalar || !lanes)
        return NULL;
    return g_strconcat(scalar, lanes, body, NULL);
}

bool generate_leaf(printer *p, const pin_block *pins, net_id id)
{
    const net_node *node = net_at(p->n, id);
    unsigned index = (unsigned)node->value;
    if (node->op == NET_REGISTER)
        print_line(p, "s%u = registers[%u];", id, index);
    else if (node->op != NET_INPUT)
        return false;
    else if (pins->channels[index].mode == PIN_STREAMED)
        print_assign(
            p, id,
            print_cut(p,
                      print_text(p, "SAMPLES(%u, %u)[clock]", print_word_bits(node->width), index),
                      0, node->width));
    else
        print_assign(p, id,
                     print_cut(p, print_text(p, "channels[%u].value", index), 0, node->width));
    return true;
}

static bool print_leaf(printer *p, net_id id)
{
    return generate_leaf(p, p->data, id);
}

static void print_outputs(printer *p, const pin_block *pins)
{
    for (unsigned i = 0; i < p->n->ports->len; i++) {
        const pin_channel *channel = &pins->channels[i];
        const char *value = print_scalar(p, NET_PORT(p->n, i)->node);
        if (channel->mode == PIN_SAMPLED)
            print_line(p, "SAMPLES(%u, %u)[clock] = %s;", 8U * channel->sample_bytes, i, value);
        else if (channel->mode == PIN_CHANGES)
            print_line(p, "put(&channels[%u], clock, %s);", i, value);
        else if (channel->mode == PIN_WATCHED)
            print_line(p, "if (put(&channels[%u], clock, %s)) end = clock, flag = %u;", i, value,
                       RUN_FLAG);
    }
}

static void print_edge(printer *p)
{
    const netlist *n = p->n;
    for (unsigned i = 0; i < n->registers->len; i++) {
        if (NET_REG(n, i)->next != NET_REG(n, i)->node)
            print_line(p, "registers[%u] = %s;", i, print_scalar(p, NET_REG(n, i)->next));
    }
    for (unsigned i = 0; i < n->memories->len; i++) {
        for (unsigned w = 0; w < NET_MEMORY(n, i)->writes->len; w++) {
            const net_write *write = NET_WRITE(NET_MEMORY(n, i), w);
            print_line(p, "if (%s && %s) %s[%s] = %s;", print_scalar(p, write->enable),
                       print_in_range(p, i, write->address), print_memory(p, i),
                       print_scalar(p, write->address), print_scalar(p, write->data));
        }
    }
}

char *generate_step(const netlist *n, const pin_block *pins, GError **error)
{
    g_autoptr(GArray) roots = print_roots_new();
    for (unsigned i = 0; i < n->ports->len; i++) {
        if (!NET_PORT(n, i)->is_input)
            print_add_root(roots, NET_PORT(n, i)->node, NET_NONE);
    }
    for (unsigned i = 0; i < n->registers->len; i++)
        print_add_root(roots, NET_REG(n, i)->next, NET_NONE);
    for (unsigned i = 0; i < n->memories->len; i++)
        print_add_write_roots(n, i, roots);

    printer p = print_begin(n, print_leaf, (void *)pins);
    print_line(&p, "u32 flag = 0;\ndo {\nKEEP_IN_MEMORY();");
    print_logic(&p, (schedule_job){.roots = roots});
    print_outputs(&p, pins);
    print_edge(&p);
    print_line(&p, "} while (++clock < end);\nreturn clock | flag;");
    g_autofree char *body = print_finish(&p);
    return generate_file(body, false, error);
}
