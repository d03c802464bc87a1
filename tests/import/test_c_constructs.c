#include "base/files.h"
#include "import/c/c.h"
#include "import/c_design.h"
#include "netlist/build.h"
#include "netlist/interpret.h"
#include "support/support.h"

#define PORTS                                                                                      \
    "typedef struct { bool c; uint8_t v; int i; } d_in; typedef struct { int o; } d_out;\n"
#define TICK "d_out d_tick(d *r, d_in in)"

static c_design *open_constructs(void)
{
    g_autofree char *source = files_read_text("tests/import/designs/constructs.c", NULL);
    return c_design_new(source);
}

static netlist *import_construct(const char *top)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(c_design) design = open_constructs();
    g_free(design->project->top);
    design->project->top = g_strdup(top);
    netlist *n = c_import(design->project, &error);
    assert_no_error(error);
    return n;
}

static const net_register *find_register(const netlist *n, const char *path)
{
    bool is_signed = false;
    const net_node *node = net_at(n, net_find(n, path, &is_signed));
    assert_int_equal(node->op, NET_REGISTER);
    return NET_REG(n, node->value);
}

static void assert_memories(const netlist *n, const char *expected)
{
    g_autoptr(GString) found = g_string_new(NULL);
    for (unsigned i = 0; i < n->memories->len; i++) {
        const net_memory *memory = NET_MEMORY(n, i);
        g_autofree char *path = net_path(n, memory->scope, memory->name);
        g_string_append_printf(found, "%s %ux%u; ", path, memory->depth, memory->width);
    }
    assert_string_equal(found->str, expected);
}

static void each_construct_agrees_with_its_native_build(void **state G_GNUC_UNUSED)
{
    g_autoptr(c_design) design = open_constructs();
    const char *names[] = {"arrays", "integers", "control", "structs", "pointers", "modules", NULL};
    c_design_assert_agrees(design, names, 1);
}

static void a_struct_that_one_call_updates_is_a_module(void **state G_GNUC_UNUSED)
{
    g_autoptr(netlist) n = import_construct("modules");
    g_autoptr(GString) found = g_string_new(NULL);
    for (unsigned i = 1; i < n->scopes->len; i++) {
        g_autofree char *path = net_path(n, NET_SCOPE(n, i)->parent, NET_SCOPE(n, i)->name);
        g_string_append_printf(found, "%s:%s ", path, NET_SCOPE(n, i)->module);
    }
    assert_string_equal(found->str, "once:counter each[0]:counter each[1]:counter whole[0]:counter "
                                    "whole[1]:counter outer:queue outer.inner:counter ");
    assert_memories(n, "outer.ram 32x8; ");

    // The parent's reset and enable are multiplexers inside the module.
    const net_register *once = find_register(n, "once.value");
    const net_node *reset = net_at(n, once->next), *enable = net_at(n, reset->in[2]);
    assert_int_equal(enable->op, NET_MUX);
    assert_int_equal(enable->in[2], once->node);
    assert_int_equal(reset->scope, 1);
    assert_int_equal(enable->scope, 1);
    assert_int_equal(net_at(n, enable->in[1])->scope, 1);
}

static void long_arrays_with_a_variable_index_are_memories(void **state G_GNUC_UNUSED)
{
    g_autoptr(netlist) n = import_construct("arrays");
    assert_memories(n, "ram 40x16; grid 35x8; trail.x 24x6; trail.y 24x6; sine 8x8; corners.y 5x5; "
                       "words 24x8; table 11x6; ");
    find_register(n, "small[2]");
    find_register(n, "delay[19]");
    find_register(n, "cleared[31]");
    assert_int_equal(net_at(n, find_register(n, "read")->next)->op, NET_READ);
}

static void a_conditional_store_is_one_multiplexer(void **state G_GNUC_UNUSED)
{
    g_autoptr(netlist) n = c_design_import(
        PORTS "typedef struct { uint8_t x, y, z; } d;\n"
              "static void set_z(d *r, d_in in) { if (!in.c) return; r->z = in.v; }\n" TICK
              "{ if (in.c) r->x = in.v; set_z(r, in);\n"
              "  switch (in.i) { case 1: break; case 2: r->y = in.v; break; case 3: break; }\n"
              "  return (d_out){0}; }");
    const char *names[] = {"x", "y", "z"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const net_register *reg = find_register(n, names[i]);
        const net_node *mux = net_at(n, reg->next);
        assert_int_equal(mux->op, NET_MUX);
        assert_int_equal(net_at(n, mux->in[0])->op, i == 1 ? NET_EQ : NET_INPUT);
        assert_int_equal(net_at(n, mux->in[1])->op, NET_INPUT);
        assert_int_equal(mux->in[2], reg->node);
    }
}

static uint64_t signal_value(const netlist *n, const char *path, const uint64_t *inputs)
{
    g_autoptr(net_state) state = net_state_new(n);
    g_autofree uint64_t *values = g_new(uint64_t, n->nodes->len);
    net_evaluate(n, state, inputs, values);
    bool is_signed = false;
    net_id node = net_find(n, path, &is_signed);
    assert_int_not_equal(node, NET_NONE);
    return values[node];
}

static void locals_and_results_are_signals_with_positions(void **state G_GNUC_UNUSED)
{
    g_autoptr(netlist) n = c_design_import(
        PORTS "typedef struct { int sum; } part; typedef struct { part p; } d;\n"
              "static int twice(int x) { return x + x; }\n"
              "static int add(part *r, int step) { r->sum += step; return r->sum + 1; }\n" TICK
              "{ int late; if (in.c) late = twice(in.v); else late = 3;\n"
              "  return (d_out){add(&r->p, late)}; }");
    const uint64_t inputs[] = {1, 21, 0, 0};
    assert_int_equal(signal_value(n, "late", inputs), 42);
    assert_int_equal(signal_value(n, "twice.result", inputs), 42);
    assert_int_equal(signal_value(n, "p.step", inputs), 42);
    assert_int_equal(signal_value(n, "p.result", inputs), 43);
    source_pos pos = net_at(n, find_register(n, "p.sum")->next)->pos;
    assert_true(g_str_has_suffix(pos.file, "/d.c"));
    assert_int_equal(pos.line, 5);
    assert_int_equal(pos.column, 37);
}

static void what_c_leaves_undefined_has_one_meaning(void **state G_GNUC_UNUSED)
{
    g_autoptr(netlist) n = c_design_import(
        PORTS "typedef struct { int few[3], many[20][3]; } d;\n"
              "const d d_power_on = {{1, 1, 1}, {{1, 1, 1}, {1, 1, 1}}};\n" TICK
              "{ const int table[6] = {1, 1, 1, 1, 1, 1};\n"
              "  r->few[in.i] = 9; r->many[0][in.i] = 9;\n"
              "  int outside = r->few[in.i] + r->many[0][in.i] + table[in.i + 3] + r->few[3];\n"
              "  int kept = r->few[0] + r->many[1][0], quotient = 5 / in.c, filled = -8 >> in.v;\n"
              "  return (d_out){0}; }");
    const uint64_t inputs[] = {0, 200, 3, 0};
    assert_int_equal(signal_value(n, "outside", inputs), 0);
    assert_int_equal(signal_value(n, "kept", inputs), 2);
    assert_int_equal(signal_value(n, "quotient", inputs), 0);
    assert_int_equal(signal_value(n, "filled", inputs), UINT32_MAX);
}

static void ports_are_the_fields_joined_by_underscores(void **state G_GNUC_UNUSED)
{
    g_autoptr(netlist) n = c_design_import(
        "typedef struct { bool sda; struct { signed x : 3; } pad[2]; } d_in;\n"
        "typedef struct { bool sda; uint8_t seg7[1]; struct { bool lit; }; } d_out;\n"
        "typedef struct { bool unused; } d;\n" TICK "{ return (d_out){in.pad[1].x < 0}; }");
    g_autoptr(GString) found = g_string_new(NULL);
    for (unsigned i = 0; i < n->ports->len; i++) {
        const net_port *port = NET_PORT(n, i);
        g_string_append_printf(found, "%s %s:%s%u ", port->is_input ? "in" : "out", port->name,
                               port->is_signed ? "s" : "", net_width(n, port->node));
    }
    assert_string_equal(found->str, "in sda:1 in pad_0_x:s3 in pad_1_x:s3 out sda:1 out seg7_0:8 "
                                    "out lit:1 ");
}

static void a_rom_is_read_beside_the_header_that_names_it(void **state G_GNUC_UNUSED)
{
    g_autoptr(c_design) design = c_design_new(
        "#include \"my art/art.h\"\n" PORTS "typedef struct { uint8_t q; } d;\n" TICK
        "{ r->q = shape[in.v % 6]; return (d_out){wave[in.v % 5] + wave[1] + on[in.c]}; }");
    const char *files[][2] = {
        {"my art/art.h", "#include <porch/rom.h>\nPORCH_ROM(uint8_t, shape, 6, \"shape.hex\");\n"
                         "PORCH_ROM(int16_t, wave, 5, \"w\\303\\244ve.MIF\");\n"
                         "PORCH_ROM(bool, on, 2, \"../on.coe\");\n"},
        {"my art/shape.hex", "1 2 3 @5 7"},
        {"my art/w\303\244ve.MIF", "DEPTH=5;WIDTH=8;DATA_RADIX=DEC;CONTENT BEGIN 0:1 -2 3;END;"},
        {"on.coe", "memory_initialization_radix=2;\nmemory_initialization_vector=0,1;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        g_free(support_write(design->folder->folder, files[i][0], files[i][1]));
    c_design_assert_agrees(design, (const char *[]){"d", NULL}, 0);

    g_autoptr(netlist) n = c_import(design->project, NULL);
    assert_memories(n, "shape 6x3; wave 5x16; ");
    assert_int_equal(signal_value(n, "o", (uint64_t[]){1, 2, 0, 0}), 3 - 2 + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_construct_agrees_with_its_native_build),
        cmocka_unit_test(a_struct_that_one_call_updates_is_a_module),
        cmocka_unit_test(long_arrays_with_a_variable_index_are_memories),
        cmocka_unit_test(a_conditional_store_is_one_multiplexer),
        cmocka_unit_test(locals_and_results_are_signals_with_positions),
        cmocka_unit_test(what_c_leaves_undefined_has_one_meaning),
        cmocka_unit_test(ports_are_the_fields_joined_by_underscores),
        cmocka_unit_test(a_rom_is_read_beside_the_header_that_names_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
