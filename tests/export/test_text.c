// What the exported text looks like, and what synthesis makes of it.
#include "base/scratch.h"
#include "export/agree.h"
#include "netlist/build.h"
#include "support/support.h"

#include <string.h>

static net_id input(netlist *n, const char *name, unsigned width)
{
    return net_add_input(n, name, width)->node;
}

// An instance that counts while `enable` holds. Returns its count.
static net_id add_counter(netlist *n, const char *name, net_id enable, uint64_t step)
{
    n->scope = net_add_scope(n, name, "counter");
    net_add_signal(n, "run", enable);
    net_id count = net_add_register(n, "count", 8, 3)->node;
    net_id stepped = net_binary(n, NET_ADD, count, net_const(n, 8, step));
    net_set_next(n, count, net_mux(n, enable, stepped, count));
    n->scope = NET_TOP;
    return count;
}

static netlist *counters(void)
{
    netlist *n = net_new("three");
    net_add_output(n, "a", add_counter(n, "left", input(n, "go_left", 1), 1));
    net_add_output(n, "b", add_counter(n, "right", input(n, "go_right", 1), 1));
    net_add_output(n, "c", add_counter(n, "fast", input(n, "go_fast", 1), 2));
    return n;
}

static void assert_works(const netlist *n)
{
    assert_export_agrees(n, EXPORT_VERILOG, 1);
    assert_export_agrees(n, EXPORT_VHDL, 1);
    assert_export_lints(n);
}

static void equal_instances_share_a_module(void **state G_GNUC_UNUSED)
{
    g_autoptr(netlist) n = counters();
    g_autofree char *verilog = export_of(n, EXPORT_VERILOG);
    assert_contains(verilog, "three_counter left (");
    assert_contains(verilog, "three_counter right (");
    assert_contains(verilog, "three_counter_2 fast (");
    g_autofree char *vhdl = export_of(n, EXPORT_VHDL);
    assert_contains(vhdl, "right : entity work.three_counter port map (");
    assert_contains(vhdl, "fast : entity work.three_counter_2 port map (");
    assert_works(n);
}

static void registers_have_names_enables_and_initial_values(void **state G_GNUC_UNUSED)
{
    g_autoptr(netlist) n = counters();
    g_autofree char *verilog = export_of(n, EXPORT_VERILOG);
    assert_contains(verilog, "initial count = 8'd3;");
    assert_contains(verilog, "if (run) begin\n            count <= count + 8'd1;\n        end\n");
    g_autofree char *vhdl = export_of(n, EXPORT_VHDL);
    assert_contains(vhdl, "signal count : unsigned(7 downto 0) := to_unsigned(3, 8);");
    assert_contains(vhdl, "if run = '1' then\n                count <= count + 1;\n");

    g_autofree char *bare =
        export_text(n, &(export_options){.top = "chip", .no_initial_values = true}, NULL);
    assert_contains(bare, "module chip_counter (");
    assert_null(strstr(bare, "= 8'd3"));
}

static void ports_keep_their_names_whatever_they_are(void **state G_GNUC_UNUSED)
{
    g_autoptr(netlist) n = net_new("table");
    net_add_output(n, "Signal", input(n, "signal", 2));
    net_add_output(n, "end", input(n, "clk", 1));
    g_autofree char *verilog = export_of(n, EXPORT_VERILOG);
    assert_contains(verilog, "module \\table  (");
    assert_contains(verilog, "assign Signal = signal;");
    assert_contains(verilog, "assign \\end  = clk_port;");
    g_autofree char *vhdl = export_of(n, EXPORT_VHDL);
    assert_contains(vhdl, "\\Signal\\ : out");
    assert_contains(vhdl, "\\signal\\ : in");
    assert_works(n);
}

static void an_input_and_output_of_one_name_are_an_open_drain_pin(void **state G_GNUC_UNUSED)
{
    for (unsigned width = 1; width <= 3; width += 2) {
        g_autoptr(netlist) n = net_new("bus_master");
        net_id wire = input(n, "sda", width);
        net_id released = net_add_register(n, "released", width, 1)->node;
        net_id heard = net_add_register(n, "heard", width, 0)->node;
        net_set_next(n, released, input(n, "wanted", width));
        net_set_next(n, heard, wire);
        net_add_output(n, "sda", released);
        net_add_output(n, "echo", heard);
        g_autofree char *verilog = export_of(n, EXPORT_VERILOG);
        assert_contains(verilog, width == 1 ? "inout wire sda" : "inout wire [2:0] sda");
        assert_works(n);
    }
}

static void lowered_clocks_are_refused(void **state G_GNUC_UNUSED)
{
    g_autoptr(netlist) n = counters();
    n->clocks_lowered = true;
    g_autoptr(GError) error = NULL;
    assert_null(export_text(n, &(export_options){0}, &error));
    assert_contains(error->message, "several clocks");
}

typedef struct {
    uint32_t depth;
    unsigned address_bits;
    bool is_rom, has_enable, write_first, has_reset, is_one_bit;
} memory_shape;

// A memory that is read straight into a register, as the C importer builds it.
static void add_memory(netlist *n, memory_shape shape, const net_id pins[6])
{
    g_autofree char *name = g_strdup_printf("m%u", n->memories->len);
    unsigned width = shape.is_one_bit ? 1 : 8;
    net_id data = net_slice(n, pins[3], 0, width);
    uint64_t words[512];
    for (uint32_t i = 0; i < shape.depth; i++)
        words[i] = i * i * 77 / 5 & net_mask(width);
    uint32_t memory = net_add_memory(n, name, width, shape.depth, shape.is_rom ? words : NULL);
    net_id read_at = net_slice(n, pins[0], 0, shape.address_bits);
    net_id write_at = net_slice(n, pins[1], 0, shape.address_bits);
    net_id word = net_read(n, memory, read_at);
    if (!shape.is_rom)
        net_add_write(n, memory, pins[2], write_at, data);
    if (shape.write_first)
        word =
            net_mux(n, net_and(n, pins[2], net_binary(n, NET_EQ, read_at, write_at)), data, word);
    net_id stored = net_add_register(n, "word", width, 1)->node;
    if (shape.has_enable)
        word = net_mux(n, pins[4], word, stored);
    net_set_next(n, stored,
                 shape.has_reset ? net_mux(n, pins[5], net_const(n, width, 0), word) : word);
    net_add_output(n, name, stored);
}

static void memories_map_to_block_ram(void **state G_GNUC_UNUSED)
{
    static const memory_shape shapes[] = {
        {256, 8, .is_rom = true},
        {300, 9, .is_rom = true, .has_enable = true},
        {256, 8, .write_first = true},
        {256, 12, .has_enable = true},
        {300, 9, .write_first = true},
        {256, 12, .has_enable = true, .write_first = true},
        {300, 9, .is_rom = true, .has_enable = true, .has_reset = true},
        {256, 8, .has_enable = true, .has_reset = true},
        {512, 9, .is_one_bit = true, .has_reset = true},
    };
    g_autoptr(netlist) n = net_new("memories");
    const net_id pins[] = {input(n, "read_at", 12), input(n, "write_at", 12), input(n, "write", 1),
                           input(n, "data", 8),     input(n, "read", 1),      input(n, "reset", 1)};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
        add_memory(n, shapes[i], pins);
    assert_works(n);

    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *verilog = export_of(n, EXPORT_VERILOG);
    g_autofree char *path = support_write(folder->folder, "memories.v", verilog);
    g_auto(support_result) synthesis =
        RUN("yosys", "-q", "-p",
            "synth_ice40 -run :map_ffram; select -assert-count 9 t:SB_RAM40_4K", path);
    assert_string_equal(synthesis.err, "");
    assert_int_equal(synthesis.status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_instances_share_a_module),
        cmocka_unit_test(registers_have_names_enables_and_initial_values),
        cmocka_unit_test(ports_keep_their_names_whatever_they_are),
        cmocka_unit_test(an_input_and_output_of_one_name_are_an_open_drain_pin),
        cmocka_unit_test(lowered_clocks_are_refused),
        cmocka_unit_test(memories_map_to_block_ram),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
