#include "sim/reference/trace.h"

#include "export/export.h"

#include <string.h>

static unsigned allocate(unsigned *used_bits, unsigned width)
{
    if (*used_bits % 64 + width > 64)
        *used_bits += 64 - *used_bits % 64;
    *used_bits += width;
    return *used_bits - width;
}

trace_layout *trace_layout_new(const netlist *design)
{
    unsigned count = design->ports->len;
    trace_layout *layout = g_new(trace_layout, 1);
    *layout = (trace_layout){.design = design,
                             .positions = g_new0(unsigned, count),
                             .pull_positions = g_new0(unsigned, count),
                             .twins = g_new0(int, count)};
    unsigned stimulus_bits = 0;
    unsigned response_bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        const net_port *port = NET_PORT(design, i);
        unsigned width = net_width(design, port->node);
        layout->positions[i] = allocate(port->is_input ? &stimulus_bits : &response_bits, width);
        layout->twins[i] = export_port_twin(design, i);
        if (!port->is_input && layout->twins[i] >= 0)
            layout->pull_positions[i] = allocate(&stimulus_bits, width);
    }
    layout->stimulus_words = MAX(1, (stimulus_bits + 63) / 64);
    layout->response_words = MAX(1, (response_bits + 63) / 64);
    return layout;
}

void trace_layout_free(trace_layout *layout)
{
    g_free(layout->positions);
    g_free(layout->pull_positions);
    g_free(layout->twins);
    g_free(layout);
}

GArray *trace_new(const trace_layout *layout)
{
    return g_array_new(false, true, trace_record_words(layout) * (unsigned)sizeof(uint64_t));
}

// The port's position in a record.
static unsigned position_of(const trace_layout *layout, uint32_t port)
{
    bool is_input = NET_PORT(layout->design, port)->is_input;
    return 64 * (is_input ? 1 : 1 + layout->stimulus_words) + layout->positions[port];
}

uint64_t trace_get(const trace_layout *layout, const uint64_t *record, uint32_t port)
{
    unsigned position = position_of(layout, port);
    unsigned width = net_width(layout->design, NET_PORT(layout->design, port)->node);
    return record[position / 64] >> position % 64 & net_mask(width);
}

static void pack_port(const trace_layout *layout, uint64_t *records, const pin_channel *taps,
                      uint32_t port, uint32_t clocks)
{
    size_t stride = trace_record_words(layout);
    const pin_channel tap = taps[port];
    unsigned position = position_of(layout, port);
    for (uint32_t i = 0; i < clocks; i++) {
        uint64_t sample = tap.sample_bytes == 1 ? ((const uint8_t *)tap.samples)[i]
                                                : word_load(tap.samples, tap.sample_bytes, i);
        records[i * stride + position / 64] |= sample << position % 64;
    }
    if (layout->twins[port] < 0 || NET_PORT(layout->design, port)->is_input)
        return;

    // A wire that is low although the design lets go is being pulled by a device.
    position = 64 + layout->pull_positions[port];
    for (uint32_t i = 0; i < clocks; i++) {
        uint64_t pulled = pin_value_at(&tap, i) & ~pin_value_at(&taps[layout->twins[port]], i);
        records[i * stride + position / 64] |= pulled << position % 64;
    }
}

void trace_append(const trace_layout *layout, GArray *trace, const pin_channel *taps,
                  uint32_t clocks, uint64_t flags)
{
    size_t stride = trace_record_words(layout);
    unsigned first = trace->len;
    g_array_set_size(trace, first + clocks);
    uint64_t *records = trace_record(layout, trace, first);
    for (uint32_t port = 0; port < layout->design->ports->len; port++)
        pack_port(layout, records, taps, port, clocks);

    unsigned kept = 0;
    for (uint32_t i = 0; i < clocks; i++) {
        const uint64_t *record = records + i * stride;
        bool repeats = kept > 0;
        for (size_t word = 1; repeats && word < stride; word++)
            repeats = record[word] == records[(kept - 1) * stride + word];
        if (!repeats) {
            memmove(records + kept * stride, record, stride * sizeof *record);
            records[kept++ * stride] = flags;
        }
        records[(kept - 1) * stride]++;
    }
    g_array_set_size(trace, first + kept);
}
