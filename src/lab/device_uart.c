// A serial terminal on the board's UART pins, at the baud rate that porch.ini gives.
#include "lab/device_wires.h"

#include <string.h>

enum { DEFAULT_BAUD = 115200, LEAST_BAUD = 50, MOST_BAUD = 12000000, MOST_BYTE_WORDS = 256 };

typedef struct {
    uart_sender sender;
    uart_receiver receiver;
    uint64_t matched; // the received bytes that expectations have used up

    lab *lab;
    double baud;
    pin_channel *rx;       // NULL if the design has none
    const pin_channel *tx; // likewise
} uart_socket;

static double clocks_per_bit(const uart_socket *s)
{
    return MAX(lab_clock_hz(s->lab) / s->baud, 1);
}

static bool attach(lab *l, void **device, GError **error)
{
    pin_channel *rx = device_pins(l, BIND_UART_RX, 0, NULL);
    const pin_channel *tx = device_pins(l, BIND_UART_TX, 0, NULL);
    if (!rx && !tx)
        return true;
    const project *p = lab_project(l);
    g_autofree char *setting = g_key_file_get_value(p->settings, "uart", "baud", NULL);
    guint64 baud = DEFAULT_BAUD;
    if (setting &&
        !g_ascii_string_to_unsigned(g_strstrip(setting), 10, LEAST_BAUD, MOST_BAUD, &baud, NULL))
        return error_set(error, PORCH_ERROR_DESIGN,
                         "%s/porch.ini: [uart] baud is a whole number from %d to %d, not `%s`",
                         p->folder, LEAST_BAUD, MOST_BAUD, setting);

    uart_socket *s = *device = g_new(uart_socket, 1);
    *s = (uart_socket){.lab = l, .baud = (double)baud, .rx = rx, .tx = tx};
    uart_sender_init(&s->sender);
    uart_receiver_init(&s->receiver);
    if (rx)
        rx->value = 1;
    return true;
}

static uint64_t quiet_clocks(void *device)
{
    const uart_socket *s = device;
    return s->sender.next_clock - lab_clock(s->lab);
}

static void drive(void *device, uint32_t clocks G_GNUC_UNUSED)
{
    uart_socket *s = device;
    if (s->rx)
        s->rx->value = s->sender.line;
}

static bool consume(void *device, uint32_t clocks, GError **error G_GNUC_UNUSED)
{
    uart_socket *s = device;
    uint64_t start = lab_clock(s->lab);
    double bit_clocks = clocks_per_bit(s);
    if (s->sender.next_clock <= start + clocks)
        uart_sender_tick(&s->sender, bit_clocks);
    if (!s->tx)
        return true;
    uart_receiver_tick(&s->receiver, start, s->tx->before, bit_clocks);
    for (uint32_t i = 0; i < s->tx->change_count; i++)
        uart_receiver_tick(&s->receiver, start + s->tx->changes[i].clock, s->tx->changes[i].value,
                           bit_clocks);
    uart_receiver_tick(&s->receiver, start + clocks, s->tx->value, bit_clocks);
    return true;
}

static bool send(uart_socket *s, const device_call *call, const void *bytes, size_t count,
                 GError **error)
{
    if (!s->rx)
        return error_at(error, call->pos, "the design has no UART input");
    if (call->rehearsal || uart_sender_add(&s->sender, lab_clock(s->lab) + 1, bytes, count))
        return true;
    return error_at(error, call->pos, "at most %d bytes can wait to be sent; add a `wait`",
                    UART_BUFFER_BYTES);
}

static char *shown(const uint8_t *bytes, size_t count)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, g_ascii_isprint(bytes[i]) ? "%c" : "\\x%02X", bytes[i]);
    return g_string_free(text, FALSE);
}

static bool expect(uart_socket *s, const device_call *call, const void *bytes, size_t count,
                   GError **error)
{
    if (!s->tx)
        return error_at(error, call->pos, "the design has no UART output");
    if (call->rehearsal)
        return true;
    const uart_receiver *r = &s->receiver;
    uint8_t fresh[UART_BUFFER_BYTES];
    size_t fresh_count = MIN(r->received - s->matched, UART_BUFFER_BYTES);
    uint64_t first = r->received - fresh_count;
    for (size_t i = 0; i < fresh_count; i++)
        fresh[i] = r->bytes[(first + i) % UART_BUFFER_BYTES];
    const uint8_t *found = memmem(fresh, fresh_count, bytes, count);
    if (found) {
        s->matched = first + (size_t)(found - fresh) + count;
        return true;
    }
    g_autofree char *wanted = shown(bytes, count);
    g_autofree char *actual = shown(fresh, fresh_count);
    g_autofree char *doubt = device_uart_doubt(s->lab);
    return error_at(error, call->pos, "expected \"%s\" from the UART, but it sent \"%s\"%s%s",
                    wanted, actual, doubt ? ". " : "", doubt ? doubt : "");
}

static bool step_send_text(void *device, const device_call *call, GError **error)
{
    return send(device, call, call->arguments[0], strlen(call->arguments[0]), error);
}

static bool step_expect_text(void *device, const device_call *call, GError **error)
{
    return expect(device, call, call->arguments[0], strlen(call->arguments[0]), error);
}

// Returns how many, or 0 on failure.
static size_t read_bytes(const device_call *call, uint8_t bytes[MOST_BYTE_WORDS], GError **error)
{
    size_t count = 0;
    for (uint64_t value = 0; call->arguments[count]; bytes[count++] = (uint8_t)value)
        if (!script_number(call->arguments[count], 8, call->pos, &value, error))
            return 0;
    return count;
}

static bool step_send_bytes(void *device, const device_call *call, GError **error)
{
    uint8_t bytes[MOST_BYTE_WORDS];
    size_t count = read_bytes(call, bytes, error);
    return count && send(device, call, bytes, count, error);
}

static bool step_expect_bytes(void *device, const device_call *call, GError **error)
{
    uint8_t bytes[MOST_BYTE_WORDS];
    size_t count = read_bytes(call, bytes, error);
    return count && expect(device, call, bytes, count, error);
}

static const device_step STEPS[] = {
    {"uart", "\"TEXT\"", 1, 1, step_send_text},
    {"uart_bytes", "BYTE...", 1, MOST_BYTE_WORDS, step_send_bytes},
    {"expect uart", "\"TEXT\"", 1, 1, step_expect_text},
    {"expect uart_bytes", "BYTE...", 1, MOST_BYTE_WORDS, step_expect_bytes},
};

const device_kind device_uart = {
    .name = "UART",
    .attach = attach,
    .quiet_clocks = quiet_clocks,
    .drive = drive,
    .consume = consume,
    .steps = STEPS,
    .step_count = G_N_ELEMENTS(STEPS),
    .state_size = offsetof(uart_socket, lab),
};

const uart_receiver *device_uart_received(const lab *l, double *baud)
{
    const uart_socket *s = device_find(l, &device_uart);
    if (!s)
        return NULL;
    *baud = s->baud;
    return &s->receiver;
}

char *device_uart_doubt(const lab *l)
{
    const uart_socket *s = device_find(l, &device_uart);
    if (!s || !s->receiver.framing_errors || !s->receiver.shortest_pulse_clocks)
        return NULL;
    return g_strdup_printf("Some bytes had no proper start or stop bit at %.0f baud; the shortest "
                           "pulse suggests %.0f. Set [uart] baud in porch.ini",
                           s->baud, lab_clock_hz(l) / (double)s->receiver.shortest_pulse_clocks);
}
