#include "lab/origin.h"

#include "base/files.h"

enum { MOST_STEPS = 64 };

static bool is_shipped(const char *path, const char *folder)
{
    g_autofree char *root = files_shared(folder);
    g_autofree char *prefix = g_strconcat(root, "/", NULL);
    return g_str_has_prefix(path, prefix);
}

bool origin_is_users(source_pos pos)
{
    return pos.file && pos.line && !is_shipped(pos.file, "include") &&
           !is_shipped(pos.file, "models");
}

// The side of a register's multiplexer that is neither its reset value nor its old one.
static net_id past_control(const netlist *n, const net_node *mux, net_id holder)
{
    const net_node *select = net_at(n, mux->in[0]);
    bool is_reset = (select->op == NET_NOT ? net_at(n, select->in[0]) : select)->op == NET_INPUT;
    for (unsigned side = 1; holder && side <= 2; side++) {
        if (mux->in[side] == holder || (is_reset && net_at(n, mux->in[side])->op == NET_CONST))
            return mux->in[3 - side];
    }
    return NET_NONE;
}

source_pos origin_of_bit(const netlist *n, net_id id, unsigned bit, source_pos fallback)
{
    source_pos pos = fallback;
    net_id holder = NET_NONE; // the last register passed
    for (unsigned steps = 0; id && steps < MOST_STEPS && net_at(n, id)->op != NET_CONST; steps++) {
        const net_node *node = net_at(n, id);
        pos = origin_is_users(node->pos) ? node->pos : pos;
        unsigned low_width = node->op == NET_CONCAT ? net_width(n, node->in[1]) : 0;
        switch (node->op) {
        case NET_REGISTER:
            holder = id;
            id = NET_REG(n, node->value)->next;
            break;
        case NET_SLICE:
            bit += (unsigned)node->value;
            id = node->in[0];
            break;
        case NET_CONCAT:
            id = node->in[bit < low_width];
            bit -= bit < low_width ? 0 : low_width;
            break;
        case NET_NOT:
        case NET_ZEXT:
            id = bit < net_width(n, node->in[0]) ? node->in[0] : NET_NONE;
            break;
        default:
            id = node->op == NET_MUX ? past_control(n, node, holder) : NET_NONE;
        }
    }
    return pos;
}
