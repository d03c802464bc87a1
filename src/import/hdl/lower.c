#include "import/hdl/lowering.h"

static void clear_event(void *data)
{
    hdl_event *event = data;
    g_array_unref(event->updates);
    g_array_unref(event->stores);
}

static void lowering_clear(hdl_lowering *l)
{
    g_array_unref(l->pins);
    g_array_unref(l->forward);
    g_array_unref(l->bus_drives);
    g_array_unref(l->driver);
    g_array_unref(l->faults);
    g_array_unref(l->order);
    g_array_unref(l->clocks);
    g_array_unref(l->events);
    g_array_unref(l->holds);
    g_free(l->kept);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hdl_lowering, lowering_clear)

#define NEW_ARRAY(type) g_array_new(false, true, sizeof(type))

static bool check_size(const hdl_circuit *c, GError **error)
{
    return !c->too_large ||
           error_at(error, NET_SCOPE(c->net, NET_TOP)->pos,
                    "the design is too large: the limits are %d cells, %d bits of wiring and %d "
                    "memory words",
                    HDL_MAX_CELLS, HDL_MAX_BITS, HDL_MAX_MEMORY_WORDS);
}

netlist *hdl_lower(hdl_circuit *c, GArray *sources, GError **error)
{
    g_auto(hdl_lowering) l = {.c = c,
                              .pins = NEW_ARRAY(hdl_pin),
                              .forward = NEW_ARRAY(hdl_bit),
                              .bus_drives = NEW_ARRAY(hdl_assignment),
                              .driver = NEW_ARRAY(uint32_t),
                              .faults = NEW_ARRAY(hdl_fault),
                              .order = NEW_ARRAY(uint32_t),
                              .clocks = NEW_ARRAY(hdl_clock),
                              .events = NEW_ARRAY(hdl_event),
                              .holds = NEW_ARRAY(hdl_update)};
    g_array_set_clear_func(l.events, clear_event);
    if (!check_size(c, error))
        return NULL;
    hdl_resolve(&l);
    hdl_break_loops(&l);
    if (!check_size(c, error))
        return NULL;
    hdl_keep_live(&l);
    hdl_plan_clocks(&l);
    if (!hdl_check_faults(&l, error))
        return NULL;
    hdl_keep_named(&l);
    if (!hdl_build_words(&l, error))
        return NULL;
    for (uint32_t i = 0; sources && i < l.clocks->len; i++)
        if (l.kept[hdl_driver(&l, HDL_CLOCK_AT(&l, i)->bit)])
            g_array_append_val(sources, HDL_CLOCK_AT(&l, i)->source);
    return hdl_compose_rounds(&l, error);
}
