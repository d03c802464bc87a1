#include "import/c_design.h"

#include "base/library.h"
#include "import/c/c.h"
#include "import/c/top.h"
#include "netlist/interpret.h"
#include "netlist/passes.h"
#include "sim/sim.h"
#include "support/random_netlist.h"
#include "support/support.h"

enum { CLOCKS = 300, ENGINE_CLOCKS = 4 * PIN_BLOCK_CLOCKS };

#define PRELUDE "#include <stdbool.h>\n#include <stdint.h>\n"

// Runs a clock: reads the inputs from `pins`, writes the outputs there, and after them the
// registers as the edge leaves them.
typedef void native_clock(uint64_t *pins, bool is_first);

c_design *c_design_new(const char *source)
{
    g_autoptr(GError) error = NULL;
    c_design *design = g_new0(c_design, 1);
    design->folder = scratch_new(NULL);
    g_autofree char *text = g_strconcat("#include \"prelude.h\"\n", source, NULL);
    g_free(support_write(design->folder->folder, "prelude.h", PRELUDE));
    design->path = support_write(design->folder->folder, "d.c", text);
    design->project = project_open(design->path, &(project_options){0}, &error);
    assert_no_error(error);
    return design;
}

void c_design_free(c_design *design)
{
    project_free(design->project);
    scratch_free(design->folder);
    g_free(design->path);
    g_free(design);
}

netlist *c_design_import(const char *source)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(c_design) design = c_design_new(source);
    netlist *n = c_import(design->project, &error);
    assert_no_error(error);
    return n;
}

static void append_harness(GString *out, const c_unit *unit, const netlist *n)
{
    const char *name = net_name(n);
    g_autofree char *tick = g_strconcat(name, "_tick", NULL);
    g_autofree char *power_on = g_strconcat(name, "_power_on", NULL);
    const c_node *top = g_hash_table_lookup(unit->globals, tick);
    const c_type *inputs = top->children[1]->type;
    g_string_append_printf(out, "void %s_clock(uint64_t *pins, bool is_first) {\n", name);
    g_string_append_printf(out, "static %s r, zero; %s_in in; if (is_first) r = %s;\n", name, name,
                           g_hash_table_contains(unit->globals, power_on) ? power_on : "zero");
    for (uint32_t i = 0; i < inputs->leaves; i++) {
        c_type_leaf(inputs, i, g_string_append(out, "in"));
        g_string_append_printf(out, " = pins[%u];\n", i);
    }
    g_string_append_printf(out, "%s_out out = %s(&r, in);\n", name, tick);
    for (uint32_t i = 0; i < top->type->leaves; i++) {
        g_string_append_printf(out, "pins[%u] = out", inputs->leaves + i);
        c_type_leaf(top->type, i, out);
        g_string_append(out, ";\n");
    }
    for (uint32_t i = 0; i < n->registers->len; i++) {
        g_autofree char *path =
            net_path(n, net_at(n, NET_REG(n, i)->node)->scope, NET_REG(n, i)->name);
        g_string_append_printf(out, "pins[%u] = r.%s;\n", n->ports->len + i, path);
    }
    g_string_append(out, "}\n");
}

static library *build_native(const c_design *design, const char *compiler, const char *harness)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *source = support_write(design->folder->folder, "harness.c", harness);
    g_autofree char *path = scratch_path(design->folder, compiler);
    g_auto(support_result) built =
        RUN(compiler, "-fwrapv", "-w", "-shared", "-fPIC", "-Iinclude", "-o", path, source);
    assert_string_equal(built.status ? built.err : "", "");
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) image = g_mapped_file_get_bytes(file);
    library *native = library_open(image, &error);
    assert_no_error(error);
    return native;
}

static void choose_inputs(const netlist *n, GRand *rand, uint64_t *pins)
{
    for (unsigned i = 0; i < n->ports->len && NET_PORT(n, i)->is_input; i++)
        pins[i] = random_value(rand, net_width(n, NET_PORT(n, i)->node));
}

static void assert_same(const netlist *n, const char *how, unsigned clock, const char *name,
                        net_id node, uint64_t found, uint64_t native)
{
    native &= net_mask(net_width(n, node));
    if (found != native)
        fail_msg("%s, %s: at clock %u %s is 0x%" G_GINT64_MODIFIER "X, but natively "
                 "0x%" G_GINT64_MODIFIER "X",
                 net_name(n), how, clock, name, found, native);
}

static void compare_interpreted(const netlist *n, const char *how, native_clock *native)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(g_str_hash(how));
    g_autoptr(net_state) state = net_state_new(n);
    g_autofree uint64_t *pins = g_new0(uint64_t, n->ports->len + n->registers->len);
    g_autofree uint64_t *values = g_new0(uint64_t, n->nodes->len);
    for (unsigned clock = 0; clock < CLOCKS; clock++) {
        choose_inputs(n, rand, pins);
        native(pins, clock == 0);
        net_evaluate(n, state, pins, values);
        net_advance(n, values, state);
        for (unsigned i = 0; i < n->ports->len; i++) {
            const net_port *port = NET_PORT(n, i);
            if (!port->is_input)
                assert_same(n, how, clock, port->name, port->node, values[port->node], pins[i]);
        }
        for (unsigned i = 0; i < n->registers->len; i++)
            assert_same(n, how, clock, NET_REG(n, i)->name, NET_REG(n, i)->node,
                        state->registers[i], pins[n->ports->len + i]);
    }
}

static void compare_engine(const netlist *n, native_clock *native)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(pin_block) block = pin_block_new();
    for (unsigned i = 0; i < n->ports->len; i++)
        pin_block_add(block, NET_PORT(n, i)->is_input ? PIN_HELD : PIN_SAMPLED,
                      net_width(n, NET_PORT(n, i)->node));
    g_autoptr(sim) engine = sim_new_engine(n, block, false, &error);
    assert_no_error(error);
    g_autofree uint64_t *pins = g_new0(uint64_t, n->ports->len + n->registers->len);
    for (unsigned clock = 0; clock < ENGINE_CLOCKS;) {
        choose_inputs(n, rand, pins);
        for (unsigned i = 0; i < n->ports->len && NET_PORT(n, i)->is_input; i++)
            block->channels[i].value = pins[i];
        uint32_t ran = sim_run(engine, (uint32_t)g_rand_int_range(rand, 1, 500));
        for (uint32_t at = 0; at < ran; at++, clock++) {
            native(pins, clock == 0);
            for (unsigned i = 0; i < n->ports->len; i++)
                assert_same(n, "engine", clock, NET_PORT(n, i)->name, NET_PORT(n, i)->node,
                            pin_value_at(&block->channels[i], at), pins[i]);
        }
    }
}

static native_clock *find_clock(library *native, const netlist *n)
{
    g_autofree char *name = g_strconcat(net_name(n), "_clock", NULL);
    return (native_clock *)library_symbol(native, name);
}

void c_design_assert_agrees(const c_design *design, const char *const *names,
                            unsigned through_engine)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(c_unit) unit = c_unit_load(design->project, &error);
    assert_no_error(error);
    g_autoptr(GString) harness = g_string_new("#include \"d.c\"\n");
    if (unit->roms->len) {
        g_autoptr(c_native) native = c_native_new(design->project, &error);
        assert_no_error(error);
        g_string_append(harness, native->roms_source);
    }
    g_autoptr(GPtrArray) netlists = g_ptr_array_new_with_free_func((GDestroyNotify)net_free);
    for (; *names; names++) {
        netlist *n = c_translate(unit, *names, design->path, &error);
        assert_no_error(error);
        append_harness(harness, unit, n);
        g_ptr_array_add(netlists, n);
    }

    g_autoptr(library) by_gcc = build_native(design, "gcc", harness->str);
    g_autoptr(library) by_clang = build_native(design, "clang", harness->str);
    for (unsigned i = 0; i < netlists->len; i++) {
        const netlist *n = netlists->pdata[i];
        g_autoptr(netlist) narrow = net_narrow(n);
        g_autoptr(netlist) flat = net_flatten(n);
        compare_interpreted(n, "as imported, against clang", find_clock(by_clang, n));
        compare_interpreted(n, "as imported, against gcc", find_clock(by_gcc, n));
        compare_interpreted(narrow, "narrowed", find_clock(by_gcc, n));
        compare_interpreted(flat, "flattened", find_clock(by_clang, n));
        if (i < through_engine)
            compare_engine(n, find_clock(by_clang, n));
    }
}
