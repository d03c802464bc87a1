// Random Verilog against Icarus. PORCH_SEEDS=N tries more designs, and PORCH_SEEDS=N-N prints and
// runs one.
//
// A design avoids what Verilog leaves undefined or to a race: everything is initialised, a divisor
// is never zero, an index stays in range, and clocked blocks read only registers and inputs.
// Icarus hangs on some divisions past 64 bits, so test_lowering.c checks those by multiplying.
// Nothing happens while `run` is low, as it is when the simulator's clocks first leave x.
#include "hdl/bench.h"

#include <stdio.h>

enum { INPUTS = 5, REGISTERS = 10, OUTPUTS = 10, CLOCKS = 120, MEMORY_DEPTH = 8 };

typedef struct {
    char name[8];
    int width;
} variable;

typedef struct {
    GRand *random;
    GString *out;
    variable variables[INPUTS + REGISTERS + 2];
    int visible;     // how many of them an expression may read
    bool has_memory; // likewise
} generator;

#define EMIT(g, ...) g_string_append_printf((g)->out, __VA_ARGS__)
#define CHOOSE(g, ...) choose(g, (const char *[]){__VA_ARGS__, NULL})

static int below(generator *g, int limit)
{
    return g_rand_int_range(g->random, 0, limit);
}

static const char *choose(generator *g, const char **options)
{
    return options[below(g, (int)g_strv_length((char **)options))];
}

static int random_width(generator *g)
{
    static const int edges[] = {1, 31, 32, 33, 63, 64, 65, 96, 128, 131};
    return below(g, 3) ? 1 + below(g, 12) : edges[below(g, G_N_ELEMENTS(edges))];
}

static const variable *any_variable(generator *g)
{
    return &g->variables[below(g, g->visible)];
}

static void emit_constant(generator *g, int width)
{
    EMIT(g, "%d'%sb", width, CHOOSE(g, "", "s"));
    for (int i = 0; i < width; i++)
        EMIT(g, "%d", below(g, 2));
}

static void emit_bit(generator *g, int visible)
{
    const variable *v = &g->variables[below(g, visible)];
    EMIT(g, "%s[%d]", v->name, below(g, MIN(v->width, 3)));
}

static void emit_index(generator *g, int count)
{
    EMIT(g, "({1'b0, %s[0], n} %% 7'd%d)", any_variable(g)->name, MIN(count, 64));
}

static void emit_leaf(generator *g)
{
    const variable *v = any_variable(g);
    int low = below(g, v->width), width = 1 + below(g, v->width - low);
    switch (below(g, 8)) {
    case 0:
        emit_constant(g, random_width(g));
        break;
    case 1:
        EMIT(g, "%s[%d:%d]", v->name, low + width - 1, low);
        break;
    case 2:
        EMIT(g, "%s[", v->name);
        emit_index(g, v->width - width + 1);
        EMIT(g, "+:%d]", width);
        break;
    case 3:
        EMIT(g, "%s[", g->has_memory && below(g, 3) ? "m" : "TABLE");
        emit_index(g, MEMORY_DEPTH);
        EMIT(g, "+2]");
        break;
    default:
        EMIT(g, "%s", v->name);
    }
}

static void emit_expression(generator *g, int depth);

// Each @ in the pattern is an operand.
static void emit_pattern(generator *g, const char *pattern, int depth)
{
    for (; *pattern; pattern++) {
        if (*pattern == '@')
            emit_expression(g, depth - 1);
        else
            g_string_append_c(g->out, *pattern);
    }
}

static void emit_expression(generator *g, int depth)
{
    if (depth == 0 || below(g, 6) == 0) {
        emit_leaf(g);
        return;
    }
    emit_pattern(
        g,
        CHOOSE(g, "(@ + @)", "(@ - @)", "(@ * @)", "(@ & @)", "(@ | @)", "(@ ^ @)", "(@ ~^ @)",
               "(@ < @)", "(@ <= @)", "(@ > @)", "(@ >= @)", "(@ == @)", "(@ != @)", "(@ === @)",
               "(@ && @)", "(@ || @)", "(~@)", "(-@)", "(!@)", "(&@)", "(|@)", "(^@)", "(~^@)",
               "(@ << n)", "(@ >> n)", "(@ >>> n)", "(@ <<< {n, n[2:0]})", "(@ >>> {n, n[2:0]})",
               "(@ >> 3)", "(@ ? @ : @)", "{@, @}", "{2{@}}", "$signed(@)", "$signed(@)",
               "$unsigned(@)", "($signed(@) + $signed(@))", "($signed(@) < $signed(@))",
               "(@ ** n[1:0])", "{d[5:0] / {n, 1'b1}}", "{d[40:1] % {n, 1'b1}}",
               "{$signed(d[8:0]) / $signed({n, 2'b10})}", "{$signed(d) % $signed({n, 2'b10})}"),
        depth);
}

static void emit_statement(generator *g, const variable *target, int depth)
{
    int width = 1 + below(g, target->width);
    switch (below(g, depth ? 6 : 3)) {
    case 0:
        EMIT(g, "%s[", target->name);
        emit_index(g, target->width - width + 1);
        EMIT(g, "+:%d]", width);
        emit_pattern(g, " <= @;\n", 3);
        break;
    case 3:
        emit_pattern(g, "if (^@) begin ", 2);
        emit_statement(g, target, depth - 1);
        EMIT(g, "end else ");
        emit_statement(g, target, depth - 1);
        break;
    case 4:
        EMIT(g, "casez (n[2:0])\n");
        for (int i = below(g, 4); i >= 0; i--) {
            EMIT(g, "3'b%s%s%s: ", CHOOSE(g, "0", "1"), CHOOSE(g, "0", "1", "?"),
                 CHOOSE(g, "0", "1", "?"));
            emit_statement(g, target, depth - 1);
        }
        EMIT(g, "endcase\n");
        break;
    default:
        EMIT(g, "%s", target->name);
        emit_pattern(g, " <= @;\n", 3);
    }
}

// A clock comes only from the first `earlier` variables, so no edge can cause itself.
static void emit_edge(generator *g, int earlier)
{
    EMIT(g, "always @(%s ", CHOOSE(g, "posedge", "posedge", "negedge"));
    if (below(g, 3) == 0)
        emit_bit(g, earlier);
    else
        EMIT(g, "%s", CHOOSE(g, "clk", "clk", "half", "quarter", "gated"));
}

static void emit_register(generator *g, int index)
{
    const variable *v = &g->variables[index];
    const char *reset = CHOOSE(g, "", "", "", "", "pulse", "clear", "knock");
    emit_edge(g, index);
    if (*reset) {
        EMIT(g, " or posedge %s) if (%s) %s <= ", reset, reset, v->name);
        emit_constant(g, v->width);
        EMIT(g, "; else if (run) ");
    } else {
        EMIT(g, ") if (run) ");
    }
    emit_statement(g, v, 2);
}

static void emit_memory(generator *g, int width)
{
    emit_edge(g, INPUTS + REGISTERS);
    EMIT(g, ") if (run) begin\n");
    for (int i = 0; i < 2; i++) {
        emit_pattern(g, "if (^@) m[", 2);
        emit_index(g, MEMORY_DEPTH);
        EMIT(g, below(g, 2) ? "+2]" : "+2][%d:0]", below(g, width));
        emit_pattern(g, " <= @;\n", 3);
    }
    EMIT(g, "end\n");
}

static void declare(generator *g, const char *kind, char letter, int number)
{
    variable *v = &g->variables[g->visible++];
    g_snprintf(v->name, sizeof v->name, "%c%d", letter, number);
    v->width = random_width(g);
    EMIT(g, "%s %s [%d:0] %s", kind, CHOOSE(g, "", "signed"), v->width - 1, v->name);
    if (letter != 'i') {
        EMIT(g, " = ");
        emit_constant(g, v->width);
    }
    EMIT(g, ",\n");
}

static char *generate(uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    generator *g =
        &(generator){.random = random, .out = g_string_new("module top (\n"), .has_memory = true};
    for (int i = 0; i < INPUTS; i++)
        declare(g, "input", 'i', i);
    for (int i = 0; i < REGISTERS; i++)
        declare(g, "output reg", 'r', i);
    for (int i = 0; i < 2; i++)
        declare(g, "output reg", 'l', i);
    for (int i = 0; i < OUTPUTS; i++)
        EMIT(g, "output [%d:0] o%d,\n", random_width(g) - 1, i);
    int memory_width = random_width(g);
    EMIT(g,
         "input clk, input [63:0] d, input [4:0] n, input knock);\n"
         "reg run = 0, half = 0, quarter = 0, open = 0, pulse = 0, clear = 0;\n"
         "wire gated = clk && open;\n"
         "always @(posedge clk) begin run <= 1; clear <= run && n == 3; half <= run && !half; end\n"
         "always @(posedge half) quarter <= !quarter;\n"
         "always @(negedge clk) begin open <= run && n[0]; pulse <= run && n == 5; end\n"
         "localparam [99:0] TABLE = ");
    emit_constant(g, 100);
    EMIT(g,
         ";\nreg [%d:0] m [2:%d];\ninteger k;\ninitial for (k = 2; k < %d; k = k + 1) m[k] = k * "
         "77;\n",
         memory_width - 1, MEMORY_DEPTH + 1, MEMORY_DEPTH + 2);

    g->visible = INPUTS + REGISTERS;
    for (int i = 0; i < REGISTERS; i++)
        emit_register(g, INPUTS + i);
    emit_memory(g, memory_width);
    for (int i = 0; i < 2; i++) {
        EMIT(g, "always @* if (run && %s", CHOOSE(g, "", "clk && ", "!clk && "));
        emit_bit(g, g->visible);
        EMIT(g, ") l%d", i);
        emit_pattern(g, " = @;\n", 3);
    }
    g->visible += 2;
    for (int i = 0; i < OUTPUTS; i++) {
        EMIT(g, "assign o%d", i);
        emit_pattern(g, " = @;\n", 4);
    }
    return g_string_free(g_string_append(g->out, "endmodule\n"), false);
}

static void random_designs_agree_with_icarus(G_GNUC_UNUSED void **state)
{
    support_seed_range seeds = support_seeds(12);
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++) {
        g_autofree char *text = generate(seed);
        if (seeds.first == seeds.last)
            printf("%s", text);
        g_autoptr(bench) b = BENCH("top.v", text);
        bench_compare(b, CLOCKS, seed, true);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_designs_agree_with_icarus)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
