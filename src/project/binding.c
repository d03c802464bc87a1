#include "project/binding.h"

#include "project/ini.h"
#include "project/names.h"
#include "project/signals.h"
#include "project/text.h"

#define DEFAULT_CLOCK_HZ 25175000.0

// One entry of [pins], such as "red = rgb[11:8]" or "buttons = !KEY[1] fire".
static bool assign_entry(purpose_map *map, const ini_entry *entry, GError **error)
{
    purpose_use use;
    if (!purpose_parse(entry->key, &use))
        return error_at(error, entry->pos,
                        "'%s' is not a purpose of a pin, such as hsync, red, buttons or leds",
                        entry->key);
    g_auto(GStrv) items = ini_split(entry->value, " \t,;");
    for (char **item = items; *item; item++) {
        use.inverted = **item == '!';
        const char *name = *item + use.inverted;
        g_autoptr(GArray) bits = g_array_new(FALSE, FALSE, sizeof(binding_bit));
        if (!purpose_find_bits(map->design, name, bits))
            return error_at(error, entry->pos, "%s has no port '%s'", net_name(map->design), name);
        for (unsigned i = 0; i < bits->len; i++, use.index++) {
            binding_bit bit = g_array_index(bits, binding_bit, i);
            if (map->uses[bit.port][bit.bit].kind != PURPOSE_NONE)
                return error_at(error, entry->pos, "'%s' is given two purposes", name);
            if (!purpose_assign(map, (unsigned)bit.port, bit.bit, use))
                return error_at(error, entry->pos, "'%s' is an %s, so it cannot be %s", name,
                                NET_PORT(map->design, bit.port)->is_input ? "input" : "output",
                                entry->key);
        }
    }
    if (purpose_is_single(use.kind) && use.index > 1)
        return error_at(error, entry->pos, "%s is one pin, not %u", entry->key, use.index);
    return true;
}

static bool assign_settings(purpose_map *map, const project *p, GError **error)
{
    for (unsigned i = 0; p->entries && i < p->entries->len; i++) {
        const ini_entry *entry = &g_array_index(p->entries, ini_entry, i);
        if (g_str_equal(entry->group, "pins") && !assign_entry(map, entry, error))
            return false;
    }
    return true;
}

static void assign_rest(purpose_map *map)
{
    for (unsigned port = 0; port < map->design->ports->len; port++) {
        const net_port *p = NET_PORT(map->design, port);
        unsigned width = purpose_port_width(map, port);
        purpose_use use = {.inverted = names_is_active_low(p->name)};
        use.kind = purpose_port_twin(map->design, port) >= 0 || !p->is_input ? PURPOSE_LEDS
                   : width == 1                                              ? PURPOSE_BUTTONS
                                                                             : PURPOSE_SWITCHES;
        for (; use.index < width; use.index++)
            purpose_assign(map, port, use.index, use);
    }
}

static void make_ps2_a_mouse(purpose_map *map)
{
    for (unsigned port = 0; port < map->design->ports->len; port++) {
        for (purpose_use *use = map->uses[port]; use < map->uses[port] + NET_MAX_WIDTH; use++) {
            if (use->kind == PURPOSE_PS2_CLOCK || use->kind == PURPOSE_PS2_DATA)
                use->kind += PURPOSE_MOUSE_CLOCK - PURPOSE_PS2_CLOCK;
        }
    }
}

static void clear_signal(void *signal)
{
    g_array_unref(((binding_signal *)signal)->bits);
}

binding *binding_new(const project *p, const netlist *design, GError **error)
{
    g_autoptr(purpose_map) map = purpose_map_new(design);
    if (!assign_settings(map, p, error))
        return NULL;
    names_assign(map, p->language != PROJECT_C);
    assign_rest(map);
    const ini_entry *ps2 = p->entries ? ini_find(p->entries, "design", "ps2") : NULL;
    if (ps2 && text_same(ps2->value, "mouse"))
        make_ps2_a_mouse(map);

    binding *b = g_new0(binding, 1);
    b->signals = g_array_new(FALSE, FALSE, sizeof(binding_signal));
    g_array_set_clear_func(b->signals, clear_signal);
    b->tied_high = g_array_new(FALSE, FALSE, sizeof(binding_bit));
    b->clock_hz = p->clock_hz > 0 ? p->clock_hz : DEFAULT_CLOCK_HZ;
    b->clock_assumed = p->clock_hz == 0 && p->language != PROJECT_C;
    signals_gather(b, map);
    return b;
}

void binding_free(binding *b)
{
    if (!b)
        return;
    g_array_unref(b->signals);
    g_array_unref(b->tied_high);
    g_free(b);
}
