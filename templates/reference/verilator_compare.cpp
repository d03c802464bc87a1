#include "Vporch_harness.h"
#include "replay.h"

static Vporch_harness *top;

// The clock falls before the inputs change, as it would on a board.
static void set_inputs(const record *r)
{
    if (top->clk) {
        top->clk = 0;
        top->eval();
    }
    memcpy(&top->stimulus, r->stimulus, sizeof r->stimulus);
    if (!r->clocks)
        top->eval();
}

static void run_clock(uint64_t *response)
{
    top->clk = 0;
    top->eval();
    memcpy(response, &top->response, sizeof(uint64_t) * RESPONSE_WORDS);
    top->clk = 1;
    top->eval();
}

int main(int argc, char **argv)
{
    top = new Vporch_harness;
    return replay(argv[argc - 1], set_inputs, run_clock);
}
