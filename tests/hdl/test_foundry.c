// Foundries' standard cells, as Tiny Tapeout designs instantiate them.
#include "hdl/bench.h"

static void gates_work_at_any_strength_and_with_supplies(G_GNUC_UNUSED void **state)
{
    g_autoptr(bench) b = BENCH(
        "top.v", "module top(input clk, input [3:0] a, output [3:0] late, output [3:0] q);\n"
                 "sky130_fd_sc_hd__dlygate4sd3_1 delay [3:0] (.A(a), .X(late));\n"
                 "sky130_fd_sc_hd__inv_16 g0(.A(a[0]), .Y(q[0]), .VPWR(1'b1), .VGND(1'b0));\n"
                 "sky130_fd_sc_hd__a21boi_2 g1(.A1(a[0]), .A2(a[1]), .B1_N(a[2]), .Y(q[1]));\n"
                 "sg13g2_nor2b_1 g2(.A(a[2]), .B_N(a[3]), .Y(q[2]));\n"
                 "sg13g2_mux2_2 g3(.X(q[3]), .A0(a[0]), .A1(a[1]), .S(a[3])); endmodule");
    for (unsigned a = 0; a < 16; a++) {
        bench_set(b, "a", a);
        uint64_t q = bench_get(b, "q");
        assert_int_equal(bench_get(b, "late"), a);
        assert_int_equal(q & 1, !(a & 1));
        assert_int_equal(q >> 1 & 1, (a & 4) && (a & 3) != 3);
        assert_int_equal(q >> 2 & 1, (a & 12) == 8);
        assert_int_equal(q >> 3, a >> (a >> 3) & 1);
    }
    bench_compare(b, 20, 1, true);
}

static void a_gated_clock_writes_latches_and_flip_flops(G_GNUC_UNUSED void **state)
{
    g_autoptr(bench) b =
        BENCH("top.v",
              "module top(input clk, write, d, clear, output latched, stored); wire gated, held;\n"
              "sky130_fd_sc_hd__dlclkp_1 gate(gated, write, clk);\n"
              "sky130_fd_sc_hd__dlxtn_1 first(.GATE_N(clk), .D(d), .Q(held));\n"
              "sky130_fd_sc_hd__dlxtp_1 second(.GATE(gated), .D(held), .Q(latched));\n"
              "sg13g2_dfrbpq_1 flop(.CLK(gated), .D(d), .RESET_B(!clear), .Q(stored)); endmodule");
    bench_set(b, "d", 1);
    bench_run(b, 2);
    assert_int_equal(bench_get(b, "latched") + bench_get(b, "stored"), 0);
    bench_set(b, "write", 1);
    bench_run(b, 1);
    bench_set(b, "write", 0);
    bench_set(b, "d", 0);
    bench_run(b, 2);
    assert_int_equal(bench_get(b, "latched") + bench_get(b, "stored"), 2);
    bench_set(b, "clear", 1);
    assert_int_equal(bench_get(b, "stored"), 0);
    bench_compare(b, 200, 1, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gates_work_at_any_strength_and_with_supplies),
        cmocka_unit_test(a_gated_clock_writes_latches_and_flip_flops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
