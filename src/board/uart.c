#include "board/uart.h"

#include <math.h>

enum { STOP_BIT = 9, FRAME_BITS = 10 };

void uart_sender_init(uart_sender *s)
{
    *s = (uart_sender){.line = true, .next_clock = UINT64_MAX};
}

bool uart_sender_add(uart_sender *s, uint64_t clock, const void *bytes, size_t count)
{
    if (count > UART_BUFFER_BYTES - (s->added - s->sent))
        return false;
    for (size_t i = 0; i < count; i++)
        s->bytes[s->added++ % UART_BUFFER_BYTES] = ((const uint8_t *)bytes)[i];
    if (s->next_clock == UINT64_MAX)
        s->next_clock = clock;
    return true;
}

void uart_sender_tick(uart_sender *s, double clocks_per_bit)
{
    if (s->bit == FRAME_BITS) {
        s->bit = 0;
        s->sent++;
    }
    if (s->sent == s->added) {
        s->next_clock = UINT64_MAX;
        return;
    }
    if (s->bit == 0)
        s->frame_clock = s->next_clock;
    unsigned frame = (unsigned)s->bytes[s->sent % UART_BUFFER_BYTES] << 1 | 1U << STOP_BIT;
    s->line = frame >> s->bit++ & 1;
    s->next_clock = s->frame_clock + (uint64_t)llround(s->bit * clocks_per_bit);
}

void uart_receiver_init(uart_receiver *r)
{
    *r = (uart_receiver){0};
}

static void take_bit(uart_receiver *r)
{
    r->frame |= (unsigned)r->line << r->bit;
    if (r->bit == STOP_BIT && r->line)
        r->bytes[r->received++ % UART_BUFFER_BYTES] = (uint8_t)(r->frame >> 1);
    else if (r->bit == STOP_BIT || (r->bit == 0 && r->line))
        r->framing_errors++;
    r->in_frame = r->bit < STOP_BIT && !(r->frame & 1);
    r->bit++;
}

void uart_receiver_tick(uart_receiver *r, uint64_t clock, bool line, double clocks_per_bit)
{
    while (r->in_frame && r->frame_clock + (uint64_t)((r->bit + 0.5) * clocks_per_bit) < clock)
        take_bit(r);
    if (line == r->line)
        return;

    // Only low pulses are timed: the line may rest high for any time, however short.
    uint64_t pulse = clock - r->edge_clock;
    if (line && r->edge_clock && (!r->shortest_pulse_clocks || pulse < r->shortest_pulse_clocks))
        r->shortest_pulse_clocks = pulse;
    if (!line)
        r->edge_clock = clock;
    if (!line && !r->in_frame) {
        r->in_frame = true;
        r->frame_clock = clock;
        r->bit = r->frame = 0;
    }
    r->line = line;
}
