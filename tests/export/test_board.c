// Board projects: each reads back as its board, and plays as the design does.
#include "support/support.h"

#include "base/files.h"
#include "base/scratch.h"
#include "export/board/clock.h"
#include "import/import.h"
#include "project/text.h"

#include <glib/gstdio.h>
#include <string.h>

static const char *const TARGETS[] = {"spartan3", "nexys3",     "basys3",  "nexysa7",    "de10lite",
                                      "de1soc",   "icebreaker", "goboard", "tinytapeout"};

static const char *below(const scratch *work, const char *name)
{
    return text_intern_printf("%s/%s", work->folder, name);
}

static void succeeds(support_result r)
{
    if (r.status != 0)
        print_error("%s%s", r.out, r.err);
    int status = r.status;
    support_result_clear(&r);
    assert_int_equal(status, 0);
}

static void fails(support_result r, int status, const char *message)
{
    assert_contains(r.err, message);
    assert_int_equal(r.status, status);
    support_result_clear(&r);
}

static const char *write_file(const scratch *work, const char *name, const char *text)
{
    g_autofree char *path = support_write(work->folder, name, text);
    return g_intern_string(path);
}

static const char *read_file(const scratch *work, const char *name)
{
    g_autofree char *text = files_read_text(below(work, name), NULL);
    assert_non_null(text);
    return g_intern_string(text);
}

static const char *board_of(const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(project) p = project_open(folder, NULL, &error);
    g_autoptr(netlist) design = p ? import_design(p, &error) : NULL;
    g_autoptr(binding) b = design ? binding_new(p, design, &error) : NULL;
    assert_no_error(error);
    return b ? b->board : NULL;
}

static void read_back_all(const char *language)
{
    g_autoptr(scratch) work = scratch_new(NULL);
    succeeds(RUN_PORCH("sim", "ball", "--frames", "2", "--png", below(work, "ball.png")));
    const char *script = write_file(work, "same.porch", "wait 2 frames\nexpect frame ball.png\n");
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++) {
        const char *folder = below(work, TARGETS[i]);
        succeeds(
            RUN_PORCH("export", "ball", "--lang", language, "--board", TARGETS[i], "-o", folder));
        assert_string_equal(board_of(folder), TARGETS[i]);
        succeeds(RUN_PORCH("test", folder, script));
    }
}

static void each_verilog_project_reads_back_as_its_board_and_shows_the_game(void **state)
{
    (void)state;
    read_back_all("verilog");
}

static void so_does_each_vhdl_project(void **state)
{
    (void)state;
    read_back_all("vhdl");
}

static void the_xilinx_and_intel_projects_pass_synthesis_for_their_family(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"spartan3", "synth_xilinx -family xc3s"},      {"nexys3", "synth_xilinx -family xc6s"},
        {"nexysa7", "synth_xilinx -family xc7"},        {"de10lite", "synth_intel -family max10"},
        {"de1soc", "synth_intel_alm -family cyclonev"},
    };
    g_autoptr(scratch) work = scratch_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const char *board = CASES[i][0];
        succeeds(RUN_PORCH("export", "ball", "--board", board, "-o", below(work, board)));
        succeeds(RUN("yosys", "-q", "-p", text_intern_printf("%s -top ball_%s", CASES[i][1], board),
                     below(work, text_intern_printf("%s/ball.v", board)),
                     below(work, text_intern_printf("%s/ball_%s_io.v", board, board)),
                     below(work, text_intern_printf("%s/ball_%s.v", board, board))));
    }
}

// Counts presses of `step`. It shows them on LEDs and beside a 1 on a display, and hums.
#define PANEL(display_ports, display)                                                              \
    "#include <stdbool.h>\n"                                                                       \
    "typedef struct { bool reset, step; unsigned mode : 2; } panel_in;\n"                          \
    "typedef struct { unsigned led : 4; bool speaker; " display_ports " } panel_out;\n"            \
    "typedef struct { unsigned presses : 2; bool before; unsigned time : 16; } panel;\n"           \
    "const panel panel_power_on = {.presses = 1};\n"                                               \
    "static const unsigned char DIGITS[] = {0x3F, 0x06, 0x5B, 0x4F};\n"                            \
    "panel_out panel_tick(panel *r, panel_in in) {\n"                                              \
    "panel_out out = {.led = in.mode << 2 | r->presses, .speaker = r->time >> 15};\n" display      \
    "r->presses += in.step && !r->before; r->before = in.step; r->time++; return out; }\n"
#define SCANNED                                                                                    \
    PANEL("unsigned seg7_segments : 8, seg7_digits : 2;",                                          \
          "out.seg7_digits = r->time & 1024 ? 2 : 1;"                                              \
          "out.seg7_segments = DIGITS[r->time & 1024 ? 1 : r->presses];")
#define DIRECT                                                                                     \
    PANEL("unsigned seg7_0 : 7, seg7_1 : 7;",                                                      \
          "out.seg7_0 = DIGITS[r->presses]; out.seg7_1 = DIGITS[1];")

static void controls_displays_and_sound_reach_each_kind_of_board(void **state)
{
    (void)state;
    static const char *const CASES[][3] = {{SCANNED, "nexysa7", "______12"},
                                           {SCANNED, "de10lite", "____12"},
                                           {DIRECT, "spartan3", "__12"},
                                           {DIRECT, "goboard", "12"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(scratch) work = scratch_new(NULL);
        const char *steps = text_intern_printf(
            "# A contact bounces.\npress step\nwait 100 us\nrelease step\nwait 100 us\npress step\n"
            "wait 45 ms\nexpect tone 384\nexpect seg7 \"%s\"\nexpect signal core_led == 2\n",
            CASES[i][2]);
        succeeds(RUN_PORCH("export", write_file(work, "panel.c", CASES[i][0]), "--board",
                           CASES[i][1], "-o", below(work, "out")));
        succeeds(RUN_PORCH("test", below(work, "out"), write_file(work, "a.porch", steps)));
    }
}

#define RAM(depth, contents)                                                                       \
    "typedef struct { unsigned char at; } ram_in;\ntypedef struct { unsigned char led; } "         \
    "ram_out;\n"                                                                                   \
    "typedef struct { unsigned char count;\nunsigned char cells[" depth "]; } ram;\n"              \
    "const ram ram_power_on = {.count = 7, .cells = {" contents "}};\n"                            \
    "ram_out ram_tick(ram *r, ram_in in) { ram_out out = {r->cells[in.at % " depth "]};\n"         \
    "r->cells[r->count++ % " depth "] = 1; return out; }\n"

static void on_tiny_tapeout_reset_loads_the_power_on_state(void **state)
{
    (void)state;
    g_autoptr(scratch) work = scratch_new(NULL);
    const char *out = below(work, "out");
    succeeds(RUN_PORCH("export", write_file(work, "ram.c", RAM("128", "0")), "--board",
                       "tinytapeout", "-o", out));
    assert_null(strstr(read_file(work, "out/src/ram.v"), "initial "));
    succeeds(RUN_PORCH("test", out,
                       write_file(work, "a.porch",
                                  "wait 300 clocks\nexpect signal core_led == 1\npress rst_n\n"
                                  "wait 2 clocks\nexpect signal core.count == 7\n"
                                  "expect signal core_led == 0\n")));
    fails(RUN_PORCH("export", write_file(work, "ram.c", RAM("128", "0, 5")), "--board",
                    "tinytapeout", "-o", out),
          1, "ram.c:4: the RAM 'cells' is initialised");
}

static void a_keyboard_reaches_the_design_on_a_socket_on_a_header_and_on_a_tile(void **state)
{
    (void)state;
    static const char *const BOARDS[] = {"basys3", "de10lite", "tinytapeout"};
    g_autoptr(scratch) work = scratch_new(NULL);
    const char *source = write_file(
        work, "keys.c",
        "#include <stdbool.h>\ntypedef struct { bool ps2_clk, ps2_data; } keys_in;\n"
        "typedef struct { bool ps2_clk, ps2_data, seen; } keys_out;\ntypedef struct { bool seen; } "
        "keys;\n"
        "keys_out keys_tick(keys *r, keys_in in) { r->seen |= !in.ps2_clk && !in.ps2_data;\n"
        "return (keys_out){1, 1, r->seen}; }\n");
    const char *script = write_file(work, "a.porch",
                                    "wait 100 clocks\nexpect signal core_seen == 0\n"
                                    "key A\nwait 10 ms\nexpect signal core_seen == 1\n");
    for (size_t i = 0; i < G_N_ELEMENTS(BOARDS); i++) {
        succeeds(RUN_PORCH("export", source, "--board", BOARDS[i], "-o", below(work, BOARDS[i])));
        succeeds(RUN_PORCH("test", below(work, BOARDS[i]), script));
    }
}

#define PERIPHERAL                                                                                 \
    "#include <stdbool.h>\n#include <stdint.h>\n"                                                  \
    "typedef struct { bool chipselect, write, read, i2c_sda, mouse_clk, aud_bclk, aud_daclrck;\n"  \
    "unsigned address : 3; uint16_t writedata; } chip_in;\n"                                       \
    "typedef struct { uint16_t readdata; bool irq, i2c_sda, mouse_clk, aud_dacdat; } chip_out;\n"  \
    "typedef struct { uint16_t word; } chip;\n"                                                    \
    "chip_out chip_tick(chip *r, chip_in in) { if (in.write) r->word = in.writedata;\n"            \
    "return (chip_out){r->word, r->word == 1, 1, 1, in.aud_bclk}; }\n"

static void a_peripheral_gets_a_component_a_device_tree_node_and_the_codec_s_clock(void **state)
{
    (void)state;
    g_autoptr(scratch) work = scratch_new(NULL);
    const char *source = write_file(work, "chip.c", PERIPHERAL);
    succeeds(RUN_PORCH("export", source, "--board", "de1soc", "-o", below(work, "out")));
    const char *component = read_file(work, "out/chip_hw.tcl");
    assert_contains(component, "registers writedata writedata Input 16\n");
    assert_contains(component, "irq irq irq Output 1\n");
    assert_contains(component, "pins i2c_sda i2c_sda Bidir 1\n");
    assert_contains(read_file(work, "out/chip.dtsi"), "reg = <0xff200000 0x10>;");
    assert_contains(read_file(work, "out/chip_de1soc.v"), "\"12.288000 MHz\"");
    assert_contains(read_file(work, "out/chip.qsf"), "PIN_AD7 -to mouse_clk\n");
    assert_string_equal(board_of(below(work, "out")), "de1soc");
    fails(RUN_PORCH("export", source, "--board", "basys3", "-o", below(work, "no")), 1,
          "has no processor");
}

#define BLINK                                                                                      \
    "`include \"size.vh\"\nmodule blink (input clk, fire, output led);\nreg [`TOP:0] count = 0;\n" \
    "reg rom [0:1];\ninitial $readmemb(\"data/rom.mem\", rom);\n"                                  \
    "always @(posedge clk) count <= count + fire;\nassign led = rom[count[`TOP]];\nendmodule\n"

static void write_blink(const scratch *work)
{
    write_file(work, "my lab/rtl $1/my blink.v", BLINK);
    write_file(work, "my lab/inc/size.vh", "`define TOP 9\n");
    write_file(work, "my lab/data/rom.mem", "0 1\n");
    write_file(work, "my lab/pins.pcf", "set_io clk 15\nset_io fire 53\nset_io led 56\n");
}

static void an_hdl_design_keeps_its_sources_and_on_its_own_board_its_pins(void **state)
{
    (void)state;
    g_autoptr(scratch) work = scratch_new(NULL);
    write_blink(work);
    const char *lab = below(work, "my lab");
    succeeds(RUN_PORCH("export", lab, "--board", "de10lite", "-o", below(work, "de10")));
    assert_true(g_str_has_prefix(read_file(work, "de10/rtl__1/my_blink.v"), BLINK));
    succeeds(RUN_PORCH("test", below(work, "de10"),
                       write_file(work, "a.porch", "press fire\nwait 50 ms\nexpect led led 50\n")));

    g_auto(support_result) r =
        RUN_PORCH("build", lab, "--board", "goboard", "-o", below(work, "go"));
    assert_contains(r.out, "keeps its own top and pins");
    assert_int_equal(r.status, 0);
    fails(RUN_PORCH("export", lab, "--board", "goboard", "-o", lab), 2, "is in the way");
}

static void a_vhdl_design_is_wrapped_whatever_its_port_types_and_runs_at_once(void **state)
{
    (void)state;
    g_autoptr(scratch) work = scratch_new(NULL);
    const char *source = write_file(
        work, "beam.vhd",
        "library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;\n"
        "entity beam is port (clk_50, start : in std_logic; hsync : out std_logic;\n"
        "lit : out std_logic_vector(0 downto 0); led : out unsigned(1 to 2)); end;\n"
        "architecture a of beam is signal x : unsigned(9 downto 0) := (others => '0'); begin\n"
        "x <= x + 1 when rising_edge(clk_50) and start = '1';\n"
        "hsync <= x(9); lit(0) <= x(8); led <= \"10\"; end;\n");
    succeeds(RUN_PORCH("export", source, "--board", "de10lite", "-o", below(work, "out")));
    succeeds(RUN_PORCH(
        "test", below(work, "out"),
        write_file(work, "a.porch",
                   "wait 700 clocks\nexpect signal vga_hs == 1\nexpect signal led == 2\n")));
}

static void clocks_are_within_each_pll_s_limits(void **state)
{
    (void)state;
    static const struct {
        const char *board;
        double wanted_hz;
        const char *method;
        double hz;
    } CASES[] = {{"icebreaker", 25175000, "ice40", 25125000},
                 {"goboard", 25175000, "direct", 25e6},
                 {"spartan3", 40e6, "dcm", 40e6},
                 {"basys3", 65e6, "mmcm", 65e6},
                 {"de10lite", 1000, "divider", 1000},
                 {"goboard", 40e6, NULL, 0}};
    g_autoptr(GPtrArray) boards = board_file_load_all(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        clock_plan plan;
        bool found = clock_choose(board_file_find(boards, CASES[i].board, NULL), CASES[i].wanted_hz,
                                  &plan, NULL);
        assert_int_equal(found, CASES[i].method != NULL);
        if (found) {
            assert_string_equal(plan.method, CASES[i].method);
            assert_int_equal(plan.hz + 0.5, CASES[i].hz);
        }
    }
}

static void a_missed_clock_names_the_slowest_path_in_the_c_source(void **state)
{
    (void)state;
    g_autoptr(scratch) work = scratch_new(NULL);
    const char *source = write_file(
        work, "slow.c",
        "typedef struct { _Bool a; } slow_in;\ntypedef struct { _Bool led; } slow_out;\n"
        "typedef struct {\nstruct { unsigned char x, y; } pair;\nunsigned char sum;\n} slow;\n"
        "const slow slow_power_on = {{255, 255}, 255};\n"
        "slow_out slow_tick(slow *r, slow_in in) {\nunsigned char ratio = r->pair.x / (r->pair.y | "
        "1);\n"
        "r->sum += ratio; r->pair.x += in.a; r->pair.y += 3; return (slow_out){r->sum == 5}; }\n");
    g_auto(support_result) r =
        RUN_PORCH("build", source, "--board", "icebreaker", "-o", below(work, "out"));
    assert_int_equal(r.status, 1);
    assert_contains(r.err, "slow.c:4: from pair.");
    // Which named values between them survive synthesis depends on the version of Yosys.
    assert_null(strstr(r.err, "through pair."));
    assert_contains(r.err, "slow.c:5: to sum");
    assert_false(g_file_test(below(work, "out/slow.bin"), G_FILE_TEST_EXISTS));
}

static void flash_hands_the_bitstream_to_the_loader(void **state)
{
    (void)state;
    g_autoptr(scratch) work = scratch_new(NULL);
    g_chmod(write_file(work, "bin/openFPGALoader", "#!/bin/sh\necho \"loading $*\"\n"), 0700);
    const char *path = text_intern_printf("PATH=%s:%s", below(work, "bin"), g_getenv("PATH"));
    g_autofree char *porch = support_porch_path();
    g_auto(support_result) r = RUN("env", path, porch, "build", "ball", "--board", "goboard", "-o",
                                   work->folder, "--flash");
    assert_int_equal(r.status, 0);
    assert_contains(r.out, " of 1280\n");
    assert_contains(r.err,
                    text_intern_printf("loading -b ice40_generic %s\n", below(work, "ball.bin")));

    write_file(work, "ball.bin", "my notes");
    fails(RUN_PORCH("build", "ball", "--board", "goboard", "-o", work->folder), 2, "is in the way");
    fails(RUN_PORCH("build", "ball", "--board", "basys3", "-o", work->folder), 2, "porch export");
    fails(RUN_PORCH("export", "ball", "--board", "de0", "-o", work->folder), 2,
          "does not write them");
}

static void the_decompiled_bitstream_shows_the_frames_of_the_c_source(void **state)
{
    (void)state;
    g_autofree char *porch = support_porch_path();
    succeeds(RUN("env", text_intern_printf("PORCH=%s", porch), "FRAMES=3",
                 "scripts/check-bitstreams", "ball"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_verilog_project_reads_back_as_its_board_and_shows_the_game),
        cmocka_unit_test(so_does_each_vhdl_project),
        cmocka_unit_test(the_xilinx_and_intel_projects_pass_synthesis_for_their_family),
        cmocka_unit_test(controls_displays_and_sound_reach_each_kind_of_board),
        cmocka_unit_test(on_tiny_tapeout_reset_loads_the_power_on_state),
        cmocka_unit_test(a_keyboard_reaches_the_design_on_a_socket_on_a_header_and_on_a_tile),
        cmocka_unit_test(a_peripheral_gets_a_component_a_device_tree_node_and_the_codec_s_clock),
        cmocka_unit_test(an_hdl_design_keeps_its_sources_and_on_its_own_board_its_pins),
        cmocka_unit_test(a_vhdl_design_is_wrapped_whatever_its_port_types_and_runs_at_once),
        cmocka_unit_test(clocks_are_within_each_pll_s_limits),
        cmocka_unit_test(a_missed_clock_names_the_slowest_path_in_the_c_source),
        cmocka_unit_test(flash_hands_the_bitstream_to_the_loader),
        cmocka_unit_test(the_decompiled_bitstream_shows_the_frames_of_the_c_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
