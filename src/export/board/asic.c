#include "export/board/asic.h"

#include "netlist/build.h"
#include "netlist/passes.h"
#include "netlist/rewrite.h"
#include "project/purpose.h"
#include "project/text.h"

enum { MAX_CLEARED_WORDS = 256 };

netlist *asic_split_pins(const netlist *design)
{
    netlist *n = net_sweep(design);
    for (unsigned i = 0; i < n->ports->len; i++) {
        net_port *port = NET_PORT(n, i);
        if (!port->is_input && purpose_port_twin(n, i) >= 0)
            port->name = text_intern_printf("%s_out", port->name);
    }
    return n;
}

static bool check_memory(const net_memory *memory, GError **error)
{
    for (uint32_t i = 0; memory->initial && i < memory->depth; i++) {
        if (memory->initial[i])
            return error_at(error, memory->pos,
                            "the RAM '%s' is initialised, which an ASIC cannot do; make it const, "
                            "or have the design fill it after reset",
                            memory->name);
    }
    return memory->depth <= MAX_CLEARED_WORDS ||
           error_at(error, memory->pos,
                    "the RAM '%s' is initialised to zeros, and on an ASIC reset can clear at most "
                    "%d words, not %u",
                    memory->name, MAX_CLEARED_WORDS, memory->depth);
}

netlist *asic_add_load(const netlist *design, const char *port, GError **error)
{
    for (unsigned i = 0; i < design->memories->len; i++) {
        if (NET_MEMORY(design, i)->writes->len && !check_memory(NET_MEMORY(design, i), error))
            return NULL;
    }
    net_rewrite rewrite = net_rewrite_begin(design);
    net_rewrite_ports(&rewrite);
    netlist *n = net_rewrite_finish(&rewrite, true);
    n->scope = NET_TOP;
    net_id runs = net_add_input(n, port, 1)->node;
    for (unsigned i = 0; i < n->registers->len; i++) {
        const net_register *reg = NET_REG(n, i);
        n->scope = net_at(n, reg->node)->scope;
        net_id initial = net_const(n, net_width(n, reg->node), reg->initial);
        net_set_next(n, reg->node, net_mux(n, runs, reg->next, initial));
    }
    for (unsigned i = 0; i < n->memories->len; i++) {
        const net_memory *memory = NET_MEMORY(n, i);
        n->scope = memory->scope;
        for (uint32_t word = 0; memory->writes->len && word < memory->depth; word++)
            net_add_write(n, i, net_not(n, runs), net_const(n, net_bits(memory->depth - 1), word),
                          net_const(n, memory->width, 0));
    }
    return n;
}
