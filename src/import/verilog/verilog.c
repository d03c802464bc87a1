#include "import/verilog/verilog.h"

#include "import/verilog/rtlil.h"
#include "import/verilog/yosys.h"

hdl_outcome verilog_build_in(verilog_workspace *w, hdl_circuit *c, const hdl_instance *instance,
                             GArray *ports, GError **error)
{
    if (!w->top) {
        const GError *reason = g_hash_table_lookup(w->unusable, instance->module);
        if (reason)
            g_propagate_error(error, g_error_copy(reason));
        return reason ? HDL_FAILED : HDL_UNKNOWN;
    }
    if (instance->scope == NET_TOP) {
        uint32_t line = verilog_at(w->top->file->tokens, w->top->first)->line;
        c->net->pos = NET_SCOPE(c->net, NET_TOP)->pos = (source_pos){w->top->file->path, line, 0};
    }
    g_autofree char *text =
        verilog_workspace_prepare(w, error) ? verilog_run_yosys(w, instance, error) : NULL;
    if (!text || !verilog_read_rtlil(w, text, c, ports, error))
        return HDL_FAILED;
    for (unsigned i = 0; i < w->read->len; i++)
        net_add_source(c->net, g_ptr_array_index(w->read, i));
    return HDL_BUILT;
}

hdl_outcome verilog_build(const project *p, hdl_circuit *c, const hdl_instance *instance,
                          GArray *ports, GError **error)
{
    g_autoptr(verilog_workspace) w = verilog_workspace_new(p, instance, error);
    return w ? verilog_build_in(w, c, instance, ports, error) : HDL_FAILED;
}
