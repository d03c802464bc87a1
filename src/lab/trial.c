#include "lab/trial.h"

#include "lab/core.h"
#include "lab/origin.h"

#include <string.h>

// What a trial must put back.
typedef struct {
    lab *lab;
    void *state;
    pin_channel *channels;
} loan;

static loan borrow(lab *l, const net_state *state)
{
    net_state *own = sim_state(l->sim);
    loan taken = {l, g_memdup2(own->registers, own->size),
                  g_memdup2(l->pins->channels, l->pins->channel_count * sizeof(pin_channel))};
    memcpy(own->registers, state->registers, own->size);
    return taken;
}

static void give_back(loan *taken)
{
    lab *l = taken->lab;
    net_state *own = sim_state(l->sim);
    if (taken->state)
        memcpy(own->registers, taken->state, own->size);
    memcpy(l->pins->channels, taken->channels, l->pins->channel_count * sizeof(pin_channel));
    g_free(taken->state);
    g_free(taken->channels);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(loan, give_back)

static uint64_t hash_raster(const raster *r)
{
    uint64_t hash = (uint64_t)r->clocks;
    const uint64_t *words = r->samples;
    for (size_t i = 0; i < (size_t)r->clocks * r->sample_bytes / sizeof *words; i++)
        hash = (hash ^ hash >> 29 ^ words[i]) * UINT64_C(0x9E3779B97F4A7C15);
    return hash;
}

uint64_t trial_picture(lab *l, const net_state *state, unsigned pictures)
{
    g_auto(loan) taken = borrow(l, state);
    pin_channel *colour = device_pins(l, BIND_COLOUR, 0, NULL);
    const pin_channel *hsync = device_pins(l, BIND_HSYNC, 0, NULL);
    const pin_channel *vsync = device_pins(l, BIND_VSYNC, 0, NULL);
    monitor m;
    monitor_init(&m, l->binding->colour_bits, l->clock_hz);
    while (m.state.pictures < pictures) {
        colour->samples = monitor_samples(&m);
        monitor_tick(&m, hsync, vsync, sim_run(l->sim, MIN(monitor_room(&m), PIN_BLOCK_CLOCKS)));
    }
    uint64_t hash = hash_raster(&m.shown);
    monitor_clear(&m);
    (void)taken;
    return hash;
}

void trial_reset(lab *l, net_state *state)
{
    g_auto(loan) taken = borrow(l, state);
    pin_channel *colour = device_pins(l, BIND_COLOUR, 0, NULL);
    g_autofree void *unseen = g_malloc_n(PIN_BLOCK_CLOCKS + PIN_BLOCK_SLACK, colour->sample_bytes);
    colour->samples = unseen;
    bool was_replaying = l->replaying;
    l->replaying = true;
    lab_reset(l, NULL);
    l->replaying = was_replaying;
    memcpy(state->registers, sim_state(l->sim)->registers, state->size);
    (void)taken;
}

typedef struct {
    const netlist *netlist;
    bool *seen;      // for each node
    uint64_t *masks; // for each register
    GArray *found;   // of trial_register
    GArray *pending; // of net_id
    bool *memories;
} cone;

static uint64_t bits_read(const netlist *n, const net_node *user, unsigned operand)
{
    const net_node *amount = user->op == NET_LSHR ? net_at(n, user->in[1]) : NULL;
    if (user->op == NET_SLICE)
        return net_mask(user->width) << user->value;
    if (operand == 0 && amount && amount->op == NET_CONST && amount->value < NET_MAX_WIDTH)
        return UINT64_MAX << amount->value;
    return UINT64_MAX;
}

static void reach(cone *c, net_id id, uint64_t mask, uint32_t owner)
{
    const net_node *node = net_at(c->netlist, id);
    if (node->op == NET_REGISTER && node->value != owner) {
        if (!c->masks[node->value])
            g_array_append_vals(c->found, &(trial_register){.index = (uint32_t)node->value}, 1);
        c->masks[node->value] |= mask & net_mask(node->width);
    } else if (id && !c->seen[id]) {
        c->seen[id] = true;
        g_array_append_val(c->pending, id);
    }
}

// Follows the logic behind `root` as far as registers. It is the next state of `owner`, if of any.
static void explore(cone *c, net_id root, uint32_t owner)
{
    const netlist *n = c->netlist;
    reach(c, root, UINT64_MAX, owner);
    while (c->pending->len > 0) {
        const net_node *node = net_at(n, g_array_index(c->pending, net_id, c->pending->len - 1));
        g_array_set_size(c->pending, c->pending->len - 1);
        for (unsigned i = 0; i < G_N_ELEMENTS(node->in) && node->in[i]; i++)
            reach(c, node->in[i], bits_read(n, node, i), owner);
        if (node->op != NET_READ || c->memories[node->value])
            continue;
        c->memories[node->value] = true;
        const net_memory *memory = NET_MEMORY(n, node->value);
        for (unsigned i = 0; i < memory->writes->len; i++) {
            reach(c, NET_WRITE(memory, i)->enable, UINT64_MAX, owner);
            reach(c, NET_WRITE(memory, i)->address, UINT64_MAX, owner);
            reach(c, NET_WRITE(memory, i)->data, UINT64_MAX, owner);
        }
    }
}

GArray *trial_colour_registers(lab *l)
{
    const netlist *n = l->wired;
    g_autofree bool *seen = g_new0(bool, n->nodes->len);
    g_autofree bool *memories = g_new0(bool, n->memories->len + 1);
    g_autofree uint64_t *masks = g_new0(uint64_t, n->registers->len + 1);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(net_id));
    GArray *found = g_array_new(FALSE, FALSE, sizeof(trial_register));
    cone c = {n, seen, masks, found, pending, memories};
    const pin_channel *colour = device_pins(l, BIND_COLOUR, 0, NULL);
    if (colour)
        explore(&c, NET_PORT(n, colour - l->pins->channels)->node, UINT32_MAX);
    for (unsigned i = 0; i < found->len; i++) {
        uint32_t index = g_array_index(found, trial_register, i).index;
        explore(&c, NET_REG(n, index)->next, index);
    }
    for (unsigned i = 0; i < found->len; i++) {
        trial_register *r = &g_array_index(found, trial_register, i);
        r->mask = masks[r->index];
    }
    return found;
}

char *trial_register_name(const lab *l, uint32_t index)
{
    const net_register *r = NET_REG(l->wired, index);
    return net_path(l->wired, net_at(l->wired, r->node)->scope, r->name);
}

source_pos trial_register_pos(const lab *l, uint32_t index)
{
    const net_register *r = NET_REG(l->wired, index);
    return origin_of_bit(l->wired, r->node, 0, (source_pos){0});
}
