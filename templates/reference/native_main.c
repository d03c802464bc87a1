#include "replay.h"

void porch_power_on(void);
void porch_set_inputs(const uint64_t *stimulus);
void porch_run_clock(uint64_t *response);
void __sanitizer_set_death_callback(void (*callback)(void));

static const char *result_path;

static void report_the_clock(void)
{
    report(result_path, NULL, NULL);
}

static void set_inputs(const record *r)
{
    porch_set_inputs(r->stimulus);
}

int main(int argc, char **argv)
{
    result_path = argv[argc - 1];
    __sanitizer_set_death_callback(report_the_clock);
    porch_power_on();
    return replay(result_path, set_inputs, porch_run_clock);
}
