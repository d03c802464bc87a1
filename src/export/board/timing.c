#include "export/board/timing.h"

#include "base/files.h"
#include "project/text.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

struct timing {
    char *folder;
    cJSON *report;
    const char *clock; // the one with the least margin
};

// These take NULL, so that look-ups can be chained.
static const cJSON *get(const cJSON *object, const char *key)
{
    return key ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

static const char *text_of(const cJSON *item)
{
    return cJSON_IsString(item) ? item->valuestring : "";
}

static double number_of(const cJSON *item)
{
    return cJSON_IsNumber(item) ? item->valuedouble : 0;
}

static cJSON *read_json(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = files_read_text(path, error);
    cJSON *json = text ? cJSON_Parse(text) : NULL;
    if (text && !json)
        error_set(error, PORCH_ERROR_TOOL, "nextpnr's %s is not JSON", name);
    return json;
}

static bitstream_usage usage_of(const cJSON *report, const char *kind)
{
    const cJSON *entry = get(get(report, "utilization"), kind);
    return (bitstream_usage){(unsigned)number_of(get(entry, "used")),
                             (unsigned)number_of(get(entry, "available"))};
}

timing *timing_read(const char *folder, bitstream_report *report, GError **error)
{
    cJSON *json = read_json(folder, "timing.report", error);
    if (!json)
        return NULL;
    timing *t = g_new(timing, 1);
    *t = (timing){g_strdup(folder), json, NULL};
    *report = (bitstream_report){.logic_cells = usage_of(json, "ICESTORM_LC"),
                                 .block_rams = usage_of(json, "ICESTORM_RAM")};
    const cJSON *clocks = get(json, "fmax");
    for (const cJSON *clock = clocks ? clocks->child : NULL; clock; clock = clock->next) {
        double achieved = number_of(get(clock, "achieved"));
        double needed = number_of(get(clock, "constraint"));
        if (!t->clock || achieved * report->needed_mhz < report->fmax_mhz * needed) {
            t->clock = clock->string;
            report->fmax_mhz = achieved;
            report->needed_mhz = needed;
        }
    }
    return t;
}

void timing_free(timing *t)
{
    cJSON_Delete(t->report);
    g_free(t->folder);
    g_free(t);
}

typedef struct {
    const char *name;
    source_pos pos;
} origin;

typedef struct {
    const cJSON *module; // as Yosys left it
    GHashTable *origins; // by key
    GString *out;
    const origin *last, *end;
} tracer;

// An export spells ball.x as ball_x, and the wrapper calls the design `core`.
static const char *key_of(const char *name)
{
    g_autofree char *bare =
        text_replace(name, "^core\\.|(\\[\\d+\\])?\\$.*|(\\.\\d+)+(_RAM)?$", "");
    g_autofree char *letters = text_replace(bare, "[^a-z0-9]", "");
    return text_intern_lower(letters);
}

static void add_origin(GHashTable *origins, const netlist *n, uint32_t scope, const char *name,
                       source_pos pos)
{
    g_autofree char *path = net_path(n, scope, name);
    origin found = {g_intern_string(path), pos};
    if (pos.file)
        g_hash_table_insert(origins, (void *)key_of(path), g_memdup2(&found, sizeof found));
}

static GHashTable *list_origins(const netlist *n)
{
    GHashTable *origins = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (unsigned i = 0; i < n->signals->len; i++)
        add_origin(origins, n, NET_SIGNAL(n, i)->scope, NET_SIGNAL(n, i)->name,
                   NET_SIGNAL(n, i)->pos);
    for (unsigned i = 0; i < n->memories->len; i++)
        add_origin(origins, n, NET_MEMORY(n, i)->scope, NET_MEMORY(n, i)->name,
                   NET_MEMORY(n, i)->pos);
    for (unsigned i = 0; i < n->ports->len; i++)
        add_origin(origins, n, NET_TOP, NET_PORT(n, i)->name, NET_PORT(n, i)->pos);
    for (unsigned i = 0; i < n->registers->len; i++) {
        const net_node *node = net_at(n, NET_REG(n, i)->node);
        add_origin(origins, n, node->scope, NET_REG(n, i)->name, node->pos);
    }
    return origins;
}

static const cJSON *first(const cJSON *container)
{
    return container ? container->child : NULL;
}

// The place of a bit in an array of bits, or -1.
static int find_bit(const cJSON *bits, double bit)
{
    int place = 0;
    for (const cJSON *item = first(bits); item; item = item->next, place++) {
        if (cJSON_IsNumber(item) && item->valuedouble == bit)
            return place;
    }
    return -1;
}

// Yosys's number for a net that nextpnr calls "wire" or "wire[3]"; 0 if it has none.
static double bit_of(const cJSON *module, const char *net)
{
    const cJSON *wire = get(get(module, "netnames"), net);
    g_auto(GStrv) parts = wire ? NULL : text_match("^(.*)\\[(\\d{1,6})\\]$", net);
    wire = parts ? get(get(module, "netnames"), parts[1]) : wire;
    int index = parts ? (int)strtol(parts[2], NULL, 10) - (int)number_of(get(wire, "offset")) : 0;
    return number_of(cJSON_GetArrayItem(get(wire, "bits"), index));
}

// The flip-flop or RAM that drives a net, or else `otherwise`.
static const char *driver_of(const cJSON *module, const char *net, const char *otherwise)
{
    double bit = bit_of(module, net);
    for (const cJSON *cell = first(get(module, "cells")); cell; cell = cell->next) {
        const cJSON *connections = get(cell, "connections");
        if (find_bit(get(connections, "Q"), bit) >= 0 ||
            find_bit(get(connections, "RDATA"), bit) >= 0)
            return cell->string;
    }
    return otherwise;
}

static void add_line(tracer *t, const char *word, const char *name, double time_ns)
{
    const origin *found = g_hash_table_lookup(t->origins, key_of(name));
    if (found) {
        g_string_append_printf(t->out, "%s:%u: %s %s", found->pos.file, found->pos.line, word,
                               found->name);
    } else {
        g_autofree char *bare = text_replace(name, "\\$.*|_SB_.*", "");
        g_string_append_printf(t->out, "%s %s", word, bare);
    }
    g_string_append_printf(t->out, ", at %.1f ns\n", time_ns);
    t->last = found;
}

static void add_named_value(tracer *t, const char *net, double time_ns)
{
    double bit = bit_of(t->module, net);
    for (const cJSON *wire = first(get(t->module, "netnames")); wire; wire = wire->next) {
        // Yosys names other nets after a flip-flop near them, with a '$' between.
        const origin *found = find_bit(get(wire, "bits"), bit) >= 0 && !strchr(wire->string, '$')
                                  ? g_hash_table_lookup(t->origins, key_of(wire->string))
                                  : NULL;
        if (found && found != t->last && found != t->end)
            add_line(t, "through", wire->string, time_ns);
        if (found)
            return;
    }
}

// The net that a cell of nextpnr's drives.
static const char *output_of(const cJSON *routed, const char *cell)
{
    const cJSON *module = first(get(routed, "modules"));
    double bit = number_of(first(get(get(get(get(module, "cells"), cell), "connections"), "O")));
    for (const cJSON *net = first(get(module, "netnames")); net; net = net->next) {
        int place = find_bit(get(net, "bits"), bit);
        if (place >= 0)
            return cJSON_GetArraySize(get(net, "bits")) > 1
                       ? text_intern_printf("%s[%d]", net->string, place)
                       : net->string;
    }
    return "";
}

static const cJSON *find_path(const timing *t)
{
    for (const cJSON *path = first(get(t->report, "critical_paths")); path; path = path->next) {
        if (g_str_has_suffix(text_of(get(path, "from")), t->clock) &&
            g_str_has_suffix(text_of(get(path, "to")), t->clock))
            return get(path, "path");
    }
    return NULL;
}

static const cJSON *find_top(const cJSON *json)
{
    const cJSON *module = first(get(json, "modules"));
    while (module && !get(get(module, "attributes"), "top"))
        module = module->next;
    return module;
}

char *timing_describe_path(const timing *t, const char *name, const netlist *design)
{
    g_autoptr(cJSON) mapped = read_json(t->folder, text_intern_printf("%s.json", name), NULL);
    g_autoptr(cJSON) routed = read_json(t->folder, "design.routed", NULL);
    g_autoptr(GHashTable) origins = list_origins(design);
    tracer trace = {find_top(mapped), origins, g_string_new(NULL), NULL, NULL};
    const cJSON *steps = find_path(t);
    const cJSON *last = cJSON_GetArrayItem(steps, cJSON_GetArraySize(steps) - 1);
    const char *cell = text_of(get(get(last, "to"), "cell"));
    const char *end = driver_of(trace.module, output_of(routed, cell), cell);
    trace.end = g_hash_table_lookup(origins, key_of(end));
    double time_ns = 0;
    for (const cJSON *step = first(steps); step; step = step->next) {
        const char *type = text_of(get(step, "type"));
        const char *net = text_of(get(step, "net"));

        if (g_str_equal(type, "routing") && !trace.out->len)
            add_line(&trace, "from", driver_of(trace.module, net, net), 0);
        else if (g_str_equal(type, "routing"))
            add_named_value(&trace, net, time_ns);
        time_ns += number_of(get(step, "delay"));
    }
    add_line(&trace, "to", end, time_ns);
    return g_string_free(trace.out, FALSE);
}
