// Leaving blocks, loops and functions early. The reference simulator reads the source as it is.
#include "hdl/bench.h"

static void disable_leaves_the_block_that_it_names(G_GNUC_UNUSED void **state)
{
    g_autoptr(bench) b = BENCH(
        "top.v",
        "module top(input clk, input [7:0] a, b, output reg [7:0] q, r = 0, s = 0); integer i, k;\n"
        "always @(a or b) begin : outer q = 0;\n"
        "  for (i = 0; i < 4; i = i + 1) begin : turn\n"
        "    if (b[i]) for (k = 0; k < 3; k = k + 1) if (a[i + k]) disable turn; else q = q + 1;\n"
        "    else case (a[i +: 2]) 0: begin q = q + 7; disable outer; end default: q = q ^ 5; "
        "endcase\n"
        "    q = q + 16;\n"
        "  end q = ~q; end\n"
        "always @(posedge clk) begin : step r <= r + 1; if (a[0]) disable step; r <= b; s <= s + "
        "q; end\n"
        "endmodule");
    bench_set(b, "a", 4);
    assert_int_equal(bench_get(b, "q"), 7);
    bench_compare(b, 200, 1, false);
}

static void break_continue_and_return_skip_what_follows(G_GNUC_UNUSED void **state)
{
    g_autoptr(bench) b = BENCH(
        "top.sv", "module top(input [7:0] a, output logic [7:0] count, first, fixed);\n"
                  "function automatic [7:0] lowest(input [7:0] v); logic [7:0] none; none = 99;\n"
                  "  for (int i = 0; i < 8; i++) if (v[i]) return i;\n"
                  "  return none; endfunction\n"
                  "localparam FIXED = lowest(40); assign first = lowest(a), fixed = FIXED;\n"
                  "always_comb begin count = 0; for (int i = 0; i < 8; i++) begin\n"
                  "  if (!a[i]) continue; count = count + 1; if (i >= 4) break; end end endmodule");
    assert_int_equal(bench_get(b, "fixed"), 3);
    for (unsigned a = 0; a < 256; a++) {
        bench_set(b, "a", a);
        assert_int_equal(bench_get(b, "first"), a ? g_bit_nth_lsf(a, -1) : 99);
        assert_int_equal(bench_get(b, "count"), __builtin_popcount(a & 15) + (a > 15));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(disable_leaves_the_block_that_it_names),
        cmocka_unit_test(break_continue_and_return_skip_what_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
