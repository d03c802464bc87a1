// Size casts. The reference simulator reads them as the user wrote them.
#include "hdl/bench.h"

enum { EXPRESSIONS = 60, DEPTH = 3 };

#define PICK(random, list) ((list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))])

// In a form, @ stands for an operand.
static void append_expression(GString *out, GRand *random, unsigned depth)
{
    static const char *const leaves[] = {"a", "b", "s", "t", "s", "t", "4'd13", "3'sd5", "P", "'1"};
    static const char *const forms[] = {
        "4'(@)",     "W'(@)",       "(W+3)'(@)",    "@ + 3'(@)",    "@ - 9'(@)",
        "2'(@) * @", "(@ ^ @)",     "(@ >>> 1)",    "(@ < 5'(@))",  "(@ <= @)",
        "(-(@))",    "(@ ? @ : @)", "$signed(@)",   "$unsigned(@)", "(&(@))",
        "{@}",       "(@ && @)",    "(@ == @ | @)", "(@ << 2'(@))", "(~(@))"};
    for (const char *at = depth ? PICK(random, forms) : PICK(random, leaves); *at; at++)
        if (*at == '@')
            append_expression(out, random, depth - 1);
        else
            g_string_append_c(out, *at);
}

static void random_casts_agree_with_icarus(G_GNUC_UNUSED void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) text = g_string_new("module top(input clk, input [7:0] a, input [2:0] b, "
                                           "input signed [6:0] s, input signed [1:0] t");
    for (unsigned i = 0; i < EXPRESSIONS; i++)
        g_string_append_printf(text, ", output reg [%u:0] q%u = 0", i % 2 ? 11 : 2, i);
    g_string_append(text, ");\nlocalparam W = 6; localparam signed [4:0] P = -3;\n");
    for (unsigned i = 0; i < EXPRESSIONS; i++) {
        g_string_append_printf(text, "always @(posedge clk) q%u <= ", i);
        append_expression(text, random, 1 + i % DEPTH);
        g_string_append(text, ";\n");
    }
    g_autoptr(bench) b = BENCH("top.sv", g_string_append(text, "endmodule\n")->str);
    bench_compare(b, 60, 1, true);
}

static void a_cast_has_its_own_width_wherever_it_stands(G_GNUC_UNUSED void **state)
{
    g_autoptr(bench) b =
        BENCH("top.sv",
              "`define LOW(x) 4'(x)\n"
              "package sizes; localparam N = 4; localparam K = {N'(31) + 4'd2}; endpackage\n"
              "module top #(parameter W = 4, X = {W'(31) + 4'd3}) (input clk, input [7:0] a, input "
              "[3:0] b,\n"
              "  output [15:0] sum, by_macro, inner, called, carry, ones, fixed, output same, "
              "output reg [7:0] looped);\n"
              "function automatic [7:0] f(input [7:0] v); f = {sizes::N'(v) + 4'd4}; endfunction\n"
              "assign sum = {4'(a) + b}, by_macro = {b + `LOW(a)}, called = f(a), same = W'(a) == "
              "~4'd0;\n"
              "assign carry = 8'(4'd15 + 4'd1), ones = 5'('1), fixed = X + sizes::K + f(8'd31);\n"
              "if (W > 0) begin : g localparam V = W; assign inner = {V'(a) + b}; end\n"
              "always @* begin looped = 0; for (int i = 0; i < 3; i++) looped = looped + {2'(i) + "
              "2'(a)}; end\n"
              "endmodule");
    bench_set(b, "a", 0x1f);
    bench_set(b, "b", 3);
    assert_int_equal(bench_get(b, "sum"), 2);
    assert_int_equal(bench_get(b, "by_macro"), 2);
    assert_int_equal(bench_get(b, "inner"), 2);
    assert_int_equal(bench_get(b, "called"), 3);
    assert_int_equal(bench_get(b, "same"), 1);
    assert_int_equal(bench_get(b, "carry"), 16);
    assert_int_equal(bench_get(b, "ones"), 31);
    assert_int_equal(bench_get(b, "fixed"), 2 + 1 + 3);
    assert_int_equal(bench_get(b, "looped"), 3 + 0 + 1);
}

static void casts_work_in_resets_labels_ranges_and_connections(G_GNUC_UNUSED void **state)
{
    g_autoptr(bench) b = BENCH(
        "top.sv",
        "module pass(input [7:0] a, output [7:0] q); assign q = a; endmodule\n"
        "module top(input clk, rst, input [7:0] a, output [7:0] p, m, output reg [7:0] r = 0, c);\n"
        "localparam N = 8, H = 19; reg [7:0] words [0:3]; wire [4'(H):0] low = a;\n"
        "always @(posedge clk or posedge rst) if (rst) r <= 4'(H) + 1'b1;\n"
        "  else if (r + 1'b1 >= $clog2(N)'(a)) r <= '1; else r <= r + 2'(a);\n"
        "always @(posedge clk) words[2'(a)] <= 3'(words[a[3:2]] | a);\n"
        "always @* case (2'(a) + 2'd1) 2'(H): c = low; 2'd0: c = a[3'(r)]; default: c = '1; "
        "endcase\n"
        "pass one(.a({4'(a) + 4'd9}), .q(p)); assign m = words[2'(r) + 2'd1]; endmodule");
    bench_compare(b, 200, 1, false);
}

static void a_cast_to_an_integer_type_is_signed(G_GNUC_UNUSED void **state)
{
    g_autoptr(bench) b =
        BENCH("top.sv", "module top(input [11:0] a, output [15:0] q, r, n, x, output less);\n"
                        "assign q = byte'(a), r = byte'(a) >>> 1, less = int'(a) - 5000 < 0;\n"
                        "localparam X = byte'(253) * 100 + 4;\n"
                        "function signed [11:0] same(input [11:0] v); same = v; endfunction\n"
                        "assign n = 4'(int'(a)) + 4'(same(a)) + 5, x = X; endmodule");
    bench_set(b, "a", 0x1fc);
    assert_int_equal(bench_get(b, "n"), 0xfffd);
    assert_int_equal(bench_get(b, "x"), (uint16_t)-296);
    assert_int_equal(bench_get(b, "q"), 0xfffc);
    assert_int_equal(bench_get(b, "r"), 0xfffe);
    assert_int_equal(bench_get(b, "less"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_casts_agree_with_icarus),
        cmocka_unit_test(a_cast_has_its_own_width_wherever_it_stands),
        cmocka_unit_test(casts_work_in_resets_labels_ranges_and_connections),
        cmocka_unit_test(a_cast_to_an_integer_type_is_signed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
