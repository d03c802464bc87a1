#include "export/agree.h"

#include "netlist/interpret.h"
#include "support/random_netlist.h"
#include "support/support.h"

enum { CLOCKS = 200 };

char *export_of(const netlist *design, export_language language)
{
    g_autoptr(GError) error = NULL;
    char *text = export_text(design, &(export_options){.language = language}, &error);
    assert_no_error(error);
    return text;
}

static GArray *interpret(const trace_layout *layout, uint32_t seed)
{
    const netlist *n = layout->design;
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(net_state) state = net_state_new(n);
    g_autofree uint64_t *inputs = g_new0(uint64_t, n->ports->len);
    g_autofree uint64_t *values = g_new0(uint64_t, n->nodes->len);
    g_autoptr(pin_block) taps = pin_block_new();
    for (uint32_t i = 0; i < n->ports->len; i++)
        pin_block_add(taps, PIN_SAMPLED, net_width(n, NET_PORT(n, i)->node));

    for (uint32_t clock = 0; clock < CLOCKS; clock++) {
        for (uint32_t i = 0; i < n->ports->len; i++)
            inputs[i] = random_value(rand, taps->channels[i].width);
        net_evaluate(n, state, inputs, values);
        for (uint32_t i = 0; i < n->ports->len; i++) // an open-drain wire is low if either pulls
            if (layout->twins[i] >= 0)
                inputs[i] &= values[NET_PORT(n, layout->twins[i])->node];
        net_evaluate(n, state, inputs, values);
        for (uint32_t i = 0; i < n->ports->len; i++)
            pin_put(&taps->channels[i], clock, values[NET_PORT(n, i)->node]);
        net_advance(n, values, state);
    }
    GArray *trace = trace_new(layout);
    trace_append(layout, trace, taps->channels, CLOCKS, 0);
    return trace;
}

void assert_hdl_agrees(const netlist *design, const reference_hdl *hdl, uint32_t seed)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(trace_layout) layout = trace_layout_new(design);
    g_autoptr(reference) r = hdl->language == EXPORT_VHDL
                                 ? reference_new_ghdl(layout, hdl, &error)
                                 : reference_new_icarus(layout, hdl, &error);
    if (!r || !reference_start(r, CLOCKS, &error))
        fail_msg("seed %u: %s", seed, error->message);
    g_autoptr(GArray) trace = interpret(layout, seed);
    reference_feed(r, trace);
    reference_outcome outcome = reference_finish(r);
    if (outcome.problem)
        fail_msg("seed %u, clock %u: %s", seed, (unsigned)outcome.clocks, outcome.problem);
    assert_int_equal(outcome.clocks, CLOCKS);
    assert_int_equal(outcome.undefined_clocks, 0);
}

void assert_export_agrees(const netlist *design, export_language language, uint32_t seed)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(reference_hdl) hdl = reference_hdl_export(design, language, false, &error);
    assert_no_error(error);
    assert_hdl_agrees(design, hdl, seed);
}

void assert_export_lints(const netlist *design)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *text = export_of(design, EXPORT_VERILOG);
    g_autofree char *path = support_write(folder->folder, "design.v", text);
    g_auto(support_result) lint =
        RUN("verilator", "--lint-only", "-Wall", "-Wno-DECLFILENAME", path);
    assert_string_equal(lint.err, "");
    assert_int_equal(lint.status, 0);
}
