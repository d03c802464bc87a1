// Narrowing takes the repeated top bits off a choice between constants. That saves nothing in
// synthesis and hides the source's numbers, so they are put back:
//
//   sign_extend(ball ? 5'd31 : 5'd16)   -->   ball ? 12'hfff : 12'hff0
#include "export/rtl.h"

#include "netlist/build.h"
#include "netlist/rewrite.h"

enum { MOST_CONSTANTS = 32 };

static net_id widen(net_rewrite *rewrite, net_id id, unsigned width)
{
    const net_node *node = net_at(rewrite->from, id);
    if (node->op != NET_MUX && node->op != NET_CONST)
        return widen(rewrite, node->in[0], width);
    if (node->op == NET_CONST)
        return net_const(rewrite->to, width, (uint64_t)net_signed(node->value, node->width));
    net_id then = widen(rewrite, node->in[1], width);
    net_id otherwise = widen(rewrite, node->in[2], width);
    net_id select = net_rewrite_node(rewrite, node->in[0]);
    rewrite->to->scope = node->scope;
    return net_mux(rewrite->to, select, then, otherwise);
}

netlist *rtl_widen_constants(const netlist *n)
{
    net_rewrite rewrite = net_rewrite_begin(n);
    net_rewrite_inputs(&rewrite);
    g_autofree unsigned *constants = g_new0(unsigned, n->nodes->len); // 0 unless that is all it has
    g_autofree net_id *widened = g_new0(net_id, n->nodes->len);
    for (net_id id = 1; id < n->nodes->len; id++) {
        const net_node *node = net_at(n, id);
        if (node->op == NET_CONST) {
            constants[id] = 1;
        } else if (node->op == NET_MUX && constants[node->in[1]] && constants[node->in[2]]) {
            unsigned count = constants[node->in[1]] + constants[node->in[2]];
            constants[id] = count <= MOST_CONSTANTS ? count : 0;
        } else if (node->op == NET_SEXT && constants[node->in[0]]) {
            constants[id] = constants[node->in[0]];
            widened[node->in[0]] = rewrite.map[id] = widen(&rewrite, id, node->width);
        }
    }
    for (unsigned i = 0; i < n->signals->len; i++) {
        net_signal signal = *NET_SIGNAL(n, i);
        signal.node = widened[signal.node];
        if (signal.node)
            g_array_append_val(rewrite.to->signals, signal);
    }
    net_rewrite_outputs(&rewrite);
    return net_rewrite_finish(&rewrite, false);
}
