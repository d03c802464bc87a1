#include "sim/backend.h"

uint32_t sim_run(sim *s, uint32_t clocks)
{
    g_assert(clocks >= 1 && clocks <= PIN_BLOCK_CLOCKS);
    pin_block_begin(s->pins);
    s->pins->clocks = s->run(s, clocks);
    return s->pins->clocks;
}

net_state *sim_state(sim *s)
{
    return s->state;
}

sim_counts sim_count(const sim *s)
{
    return s->counts;
}

void sim_free(sim *s)
{
    s->clear(s);
    net_state_free(s->state);
    g_free(s);
}
