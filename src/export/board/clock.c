#include "export/board/clock.h"

#include "base/files.h"
#include "project/text.h"

#include <math.h>

#define TOLERANCE 0.01

// The limits of each kind of PLL in the slowest speed grade. Frequencies are in MHz.
typedef struct {
    const char *name;
    unsigned max_divide;
    bool powers_of_two; // the output divider takes only these
    double min_multiply, max_multiply;
    double min_output_divide, max_output_divide;
    double step;         // of the multiplier and the output divider
    double min_compared; // after the input divider
    double min_vco, max_vco;
} pll_limits;

static const pll_limits PLLS[] = {
    {"mmcm", 106, false, 2, 64, 2, 128, 0.125, 10, 600, 1200},
    {"dcm", 32, false, 2, 32, 1, 1, 1, 0, 18, 210},
    {"dcm_sp", 32, false, 2, 32, 1, 1, 1, 0, 5, 333},
    {"altpll", 512, false, 1, 512, 2, 512, 1, 5, 600, 1300},
    {"ice40", 16, true, 1, 128, 2, 64, 1, 10, 533, 1066},
};

static void consider(clock_plan *best, clock_plan candidate, double hz)
{
    candidate.hz =
        candidate.board_hz * candidate.multiply / (candidate.divide * candidate.output_divide);
    if (fabs(candidate.hz - hz) < fabs(best->hz - hz) - 1e-3)
        *best = candidate;
}

static void search(const pll_limits *pll, double hz, clock_plan *best)
{
    double input = best->board_hz / 1e6;
    unsigned steps = (unsigned)((pll->max_multiply - pll->min_multiply) / pll->step);
    for (unsigned d = 1; d <= pll->max_divide && input / d >= pll->min_compared; d++) {
        for (unsigned i = 0; i <= steps; i++) {
            double m = pll->min_multiply + i * pll->step;
            double vco = input * m / d;
            double ideal = vco * 1e6 / hz;
            double o = pll->powers_of_two ? exp2(round(log2(ideal)))
                                          : round(ideal / pll->step) * pll->step;
            o = CLAMP(o, pll->min_output_divide, pll->max_output_divide);
            if (vco >= pll->min_vco && vco <= pll->max_vco)
                consider(best, (clock_plan){pll->name, best->board_hz, 0, m, d, o}, hz);
        }
    }
}

bool clock_choose(const board_file *board, double hz, clock_plan *plan, GError **error)
{
    double board_hz = board->is_asic ? hz : board->clock_hz;
    *plan = (clock_plan){"direct", board_hz, board_hz, 1, 1, 1};
    if (fabs(board_hz / hz - 1) <= TOLERANCE)
        return true;
    // Its fractional multiplier reaches any frequency.
    if (g_str_equal(board->pll, "altera_pll") && hz >= 2e6 && hz <= 400e6)
        consider(plan, (clock_plan){board->pll, board_hz, 0, hz / board_hz, 1, 1}, hz);
    for (size_t i = 0; i < G_N_ELEMENTS(PLLS); i++) {
        if (g_str_equal(board->pll, PLLS[i].name))
            search(&PLLS[i], hz, plan);
    }
    double half_period = MAX(round(board_hz / hz / 2), 1);
    if (fabs(plan->hz / hz - 1) > TOLERANCE)
        consider(plan, (clock_plan){"divider", board_hz, 0, 1, 2, half_period}, hz);
    return fabs(plan->hz / hz - 1) <= TOLERANCE ||
           error_set(error, PORCH_ERROR_DESIGN,
                     "the %s cannot make the design's clock of %.6g MHz from its %.6g MHz; the "
                     "nearest is %.6g MHz",
                     board->title, hz / 1e6, board_hz / 1e6, plan->hz / 1e6);
}

// The iCE40's loop filter, by the frequency after the input divider.
static unsigned filter_range(double compared_hz)
{
    static const double LIMITS_MHZ[] = {17, 26, 44, 66, 101};
    unsigned range = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(LIMITS_MHZ); i++)
        range += compared_hz >= LIMITS_MHZ[i] * 1e6;
    return range;
}

static const char *bits_of(double value, unsigned width)
{
    char digits[8] = {0};
    for (unsigned i = 0; i < width; i++)
        digits[i] = (unsigned)value >> (width - 1 - i) & 1 ? '1' : '0';
    return g_intern_string(digits);
}

char *clock_text(const clock_plan *plan, export_language language, const char *output,
                 const char *locked, GError **error)
{
    const char *method = g_str_has_prefix(plan->method, "dcm") ? "dcm" : plan->method;
    g_autofree char *primitive = g_ascii_strup(plan->method, -1);
    g_autofree char *name =
        g_strdup_printf("board/clock/%s.%s", method, export_extension(language));
    const char *pairs[][2] = {
        {"OUTPUT", output},
        {"LOCKED", locked},
        {"PRIMITIVE", primitive},
        {"BOARD_MHZ", text_intern_printf("%.1f", plan->board_hz / 1e6)},
        {"MHZ", text_intern_printf("%.6f", plan->hz / 1e6)},
        {"PERIOD_NS", text_intern_printf("%.3f", 1e9 / plan->board_hz)},
        {"PERIOD_PS", text_intern_printf("%.0f", 1e12 / plan->board_hz)},
        {"MULTIPLY", text_intern_printf("%.0f", plan->multiply)},
        {"MULTIPLY_F", text_intern_printf("%.3f", plan->multiply)},
        {"DIVIDE", text_intern_printf("%u", plan->divide)},
        {"OUTPUT_DIVIDE", text_intern_printf("%.0f", plan->output_divide)},
        {"OUTPUT_DIVIDE_F", text_intern_printf("%.3f", plan->output_divide)},
        {"TOTAL_DIVIDE", text_intern_printf("%.0f", plan->divide * plan->output_divide)},
        {"COUNT_BITS", text_intern_printf("%u", net_bits((uint64_t)plan->output_divide))},
        {"DIVR", bits_of(plan->divide - 1, 4)},
        {"DIVF", bits_of(MAX(plan->multiply - 1, 0), 7)},
        {"DIVQ", bits_of(log2(plan->output_divide), 3)},
        {"FILTER_RANGE", bits_of(filter_range(plan->board_hz / plan->divide), 3)},
        {NULL, NULL},
    };
    return files_template(name, (const char *const *)pairs, error);
}
