#include "netlist/state.h"

#include "base/pins.h"

// Each RAM starts on a word boundary.
static size_t ram_bytes(const net_memory *memory)
{
    return memory->writes->len ? ((size_t)memory->depth * word_bytes(memory->width) + 7) & ~7UL : 0;
}

net_state *net_state_new(const netlist *n)
{
    net_state *state = g_new0(net_state, 1);
    size_t offset = state->size = sizeof(uint64_t) * MAX(n->registers->len, 1);
    for (unsigned i = 0; i < n->memories->len; i++)
        state->size += ram_bytes(NET_MEMORY(n, i));
    state->registers = g_malloc0(state->size + NET_STATE_SLACK);
    state->memories = g_new0(void *, n->memories->len + 1);

    for (unsigned i = 0; i < n->registers->len; i++)
        state->registers[i] = NET_REG(n, i)->initial;
    for (unsigned i = 0; i < n->memories->len; i++) {
        const net_memory *memory = NET_MEMORY(n, i);
        if (!memory->writes->len)
            continue;
        state->memories[i] = (char *)state->registers + offset;
        offset += ram_bytes(memory);
        for (uint32_t word = 0; memory->initial && word < memory->depth; word++)
            word_store(state->memories[i], word_bytes(memory->width), word, memory->initial[word]);
    }
    return state;
}

void net_state_free(net_state *state)
{
    g_free(state->registers);
    g_free(state->memories);
    g_free(state);
}

uint64_t net_state_read(const netlist *n, const net_state *state, uint32_t memory, uint64_t address)
{
    const net_memory *m = NET_MEMORY(n, memory);
    if (address >= m->depth)
        return 0;
    if (state->memories[memory])
        return word_load(state->memories[memory], word_bytes(m->width), address);
    return m->initial ? m->initial[address] : 0;
}
