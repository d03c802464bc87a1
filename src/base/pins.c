#include "base/pins.h"

#include <string.h>

enum { VECTOR_BYTES = 64 };

pin_block *pin_block_new(void)
{
    return g_new0(pin_block, 1);
}

void pin_block_free(pin_block *block)
{
    for (uint32_t i = 0; i < block->channel_count; i++) {
        g_aligned_free(block->channels[i].samples);
        g_free(block->channels[i].changes);
    }
    g_free(block->channels);
    g_free(block);
}

void pin_block_add(pin_block *block, pin_mode mode, unsigned width)
{
    pin_channel channel = {
        .mode = mode, .width = (uint8_t)width, .sample_bytes = (uint8_t)word_bytes(width)};
    if (mode == PIN_STREAMED || mode == PIN_SAMPLED)
        channel.samples = g_aligned_alloc0(PIN_BLOCK_CLOCKS + PIN_BLOCK_SLACK, channel.sample_bytes,
                                           VECTOR_BYTES);
    else if (mode != PIN_HELD)
        channel.changes = g_new(pin_change, PIN_BLOCK_CLOCKS);
    block->channels = g_renew(pin_channel, block->channels, block->channel_count + 1);
    block->channels[block->channel_count++] = channel;
}

void pin_block_begin(pin_block *block)
{
    block->clocks = 0;
    for (uint32_t i = 0; i < block->channel_count; i++) {
        block->channels[i].before = block->channels[i].value;
        block->channels[i].change_count = 0;
    }
}

uint64_t pin_value_at(const pin_channel *channel, uint32_t clock)
{
    if (channel->samples)
        return word_load(channel->samples, channel->sample_bytes, clock);
    if (channel->mode == PIN_HELD)
        return channel->value;
    uint32_t low = 0; // ends as the number of changes up to and including `clock`
    for (uint32_t high = channel->change_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (channel->changes[middle].clock <= clock)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? channel->changes[low - 1].value : channel->before;
}

bool pin_put(pin_channel *channel, uint32_t clock, uint64_t value)
{
    if (channel->samples) {
        word_store(channel->samples, channel->sample_bytes, clock, value);
        return false;
    }
    if (value == channel->value)
        return false;
    channel->value = value;
    channel->changes[channel->change_count++] = (pin_change){.value = value, .clock = clock};
    return channel->mode == PIN_WATCHED;
}

uint64_t word_load(const void *words, unsigned bytes, size_t index)
{
    switch (bytes) {
    case 1:
        return ((const uint8_t *)words)[index];
    case 2:
        return ((const uint16_t *)words)[index];
    case 4:
        return ((const uint32_t *)words)[index];
    default:
        return ((const uint64_t *)words)[index];
    }
}

void word_store(void *words, unsigned bytes, size_t index, uint64_t value)
{
    switch (bytes) {
    case 1:
        ((uint8_t *)words)[index] = (uint8_t)value;
        break;
    case 2:
        ((uint16_t *)words)[index] = (uint16_t)value;
        break;
    case 4:
        ((uint32_t *)words)[index] = (uint32_t)value;
        break;
    default:
        ((uint64_t *)words)[index] = value;
    }
}
