#include "project/controls.h"

#include "project/probe.h"

enum { MIN_RESET_BITS = 5, MAX_PROBED = 64 };

static int find_hsync(const purpose_map *map)
{
    for (unsigned port = 0; port < map->design->ports->len; port++) {
        if (map->uses[port][0].kind == PURPOSE_HSYNC && purpose_port_width(map, port) == 1)
            return (int)port;
    }
    return -1;
}

static bool clears(const probe_effect *effect, bool level)
{
    return effect->cleared_bits[level] >= MIN_RESET_BITS &&
           effect->cleared_bits[level] > 2 * effect->cleared_bits[!level];
}

static void settle(purpose_map *map, binding_bit bit, int hsync)
{
    purpose_use *use = &map->uses[bit.port][bit.bit];
    probe_effect effect = probe_hold(map->design, bit, hsync);
    bool rest = use->inverted;
    if (use->kind == PURPOSE_SWITCHES) {
        use->starts_on = effect.stops_sync[rest];
        return;
    }
    if (use->kind == PURPOSE_BUTTONS && !rest && effect.stops_sync[0] && !clears(&effect, 0)) {
        use->kind = PURPOSE_SWITCHES;
        use->starts_on = true;
        return;
    }
    if (effect.stops_sync[rest] || (use->kind == PURPOSE_RESET && clears(&effect, rest)))
        rest = use->inverted = !rest;
    // Vendors' tools give registers their reset values at power-up, so such a design counts on it.
    bool resets = clears(&effect, !rest) &&
                  (effect.stops_sync[!rest] || effect.cleared_bits[!rest] * 2 > effect.state_bits);
    if (resets && hsync >= 0 && !purpose_count(map, PURPOSE_RESET))
        use->kind = PURPOSE_RESET;
}

void controls_settle(purpose_map *map)
{
    int hsync = find_hsync(map);
    unsigned probed = 0;
    for (unsigned port = 0; port < map->design->ports->len; port++) {
        for (unsigned bit = 0; bit < purpose_port_width(map, port) && probed < MAX_PROBED; bit++) {
            const purpose_use *use = &map->uses[port][bit];
            bool is_control = use->kind == PURPOSE_BUTTONS || use->kind == PURPOSE_SWITCHES;
            if (NET_PORT(map->design, port)->is_input && !use->is_fixed &&
                (use->kind == PURPOSE_RESET || (is_control && hsync >= 0))) {
                settle(map, (binding_bit){(int)port, bit, false}, hsync);
                probed++;
            }
        }
    }
}
