#include "board/uart.h"
#include "support/support.h"

// Plays all that is queued into a receiver whose line has been idle.
static uart_receiver loop_back(uart_sender *s, double send_clocks, double receive_clocks)
{
    uart_receiver r;
    uart_receiver_init(&r);
    uart_receiver_tick(&r, 0, true, receive_clocks);
    uint64_t clock = 0;
    while (s->next_clock != UINT64_MAX) {
        clock = s->next_clock;
        uart_sender_tick(s, send_clocks);
        uart_receiver_tick(&r, clock, s->line, receive_clocks);
    }
    uart_receiver_tick(&r, clock + 100000, true, receive_clocks);
    return r;
}

static void a_byte_goes_lowest_bit_first_between_start_and_stop(void **state G_GNUC_UNUSED)
{
    uart_sender s;
    uart_sender_init(&s);
    assert_true(uart_sender_add(&s, 100, "\x0D", 1));
    const char *levels = "0101100001";
    for (unsigned bit = 0; bit < 10; bit++) {
        assert_int_equal(s.next_clock, 100 + (bit * 25 + 1) / 2);
        uart_sender_tick(&s, 12.5);
        assert_int_equal(s.line, levels[bit] == '1');
    }
}

static void every_byte_arrives_at_a_rate_3_percent_off(void **state G_GNUC_UNUSED)
{
    uint8_t bytes[256];
    for (unsigned i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)i;
    uart_sender s;
    uart_sender_init(&s);
    assert_true(uart_sender_add(&s, 10, bytes, sizeof bytes));
    uart_receiver r = loop_back(&s, 218.5, 225);
    assert_int_equal(r.received, sizeof bytes);
    assert_memory_equal(r.bytes, bytes, sizeof bytes);
    assert_int_equal(r.framing_errors, 0);
}

static void a_wrong_rate_is_noticed_and_measured(void **state G_GNUC_UNUSED)
{
    uart_sender s;
    uart_sender_init(&s);
    assert_true(uart_sender_add(&s, 10, "hello", 5));
    uart_receiver r = loop_back(&s, 2400, 200);
    assert_int_not_equal(r.framing_errors, 0);
    assert_int_equal(r.shortest_pulse_clocks, 2400);
}

static void too_much_text_is_refused_whole(void **state G_GNUC_UNUSED)
{
    static const uint8_t FULL[UART_BUFFER_BYTES - 1];
    uart_sender s;
    uart_sender_init(&s);
    assert_true(uart_sender_add(&s, 0, FULL, sizeof FULL));
    assert_false(uart_sender_add(&s, 0, "ab", 2));
    assert_true(uart_sender_add(&s, 0, "a", 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_byte_goes_lowest_bit_first_between_start_and_stop),
        cmocka_unit_test(every_byte_arrives_at_a_rate_3_percent_off),
        cmocka_unit_test(a_wrong_rate_is_noticed_and_measured),
        cmocka_unit_test(too_much_text_is_refused_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
