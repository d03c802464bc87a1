// The codec, worked pin by pin.
#include "board/wm8731.h"
#include "support/support.h"

enum { CLOCK_HZ = 25175000, I2S_16_BITS = 0x42, LEFT = 0x1234, RIGHT = -0x2345 };

// Returns how many bytes were acknowledged.
static int send_message(wm8731 *c, uint32_t message)
{
    int acknowledged = 0;
    wm8731_control(c, I2C_CLOCK);
    for (int bit = 0; bit < 27; bit++) {
        bool is_ninth = bit % 9 == 8;
        unsigned data = is_ninth || message >> (23 - bit + bit / 9) & 1 ? I2C_DATA : 0;
        wm8731_control(c, data);
        wm8731_control(c, data | I2C_CLOCK);
        acknowledged += is_ninth && !(c->control.lines & I2C_DATA);
        wm8731_control(c, data);
    }
    wm8731_control(c, 0);
    wm8731_control(c, I2C_CLOCK);
    wm8731_control(c, I2C_RELEASED);
    return acknowledged;
}

static void set(wm8731 *c, unsigned index, unsigned value)
{
    assert_int_equal(send_message(c, 0x340000 | index << 9 | value), 3);
}

static wm8731 ready(unsigned interface)
{
    wm8731 c;
    wm8731_init(&c, CLOCK_HZ);
    set(&c, 6, 0x007);
    set(&c, 4, 0x012);
    set(&c, 5, 0x000);
    set(&c, 7, interface);
    set(&c, 9, 0x001);
    return c;
}

// Plays 5 ms of one stereo sample, `late` bits after each edge of the left-right clock.
static GArray *play(wm8731 *c, bool left_is_high, int late)
{
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(int16_t[2]));
    uint8_t pins[64], before = 0;
    for (int clock = 0, bit = 0; clock < CLOCK_HZ / 200; clock++, before = pins[0]) {
        wm8731_drive(c, pins, 1);
        bool falls = before & ~pins[0] & WM8731_BIT_CLOCK;
        bit = (before ^ pins[0]) & WM8731_LR_CLOCK ? 0 : bit + falls;
        uint16_t word =
            (uint16_t)(((pins[0] & WM8731_LR_CLOCK) != 0) == left_is_high ? LEFT : RIGHT);
        bool data = bit >= late && bit < late + 16 && word >> (15 - bit + late) & 1;
        wm8731_tick(c, &(pin_channel){.before = data}, 1, samples);
    }
    return samples;
}

static void assert_plays(wm8731 c, bool left_is_high, int late, int left, int right)
{
    g_autoptr(GArray) samples = play(&c, left_is_high, late);
    assert_in_range(samples->len, 234, 240);
    const int16_t(*heard)[2] = (const void *)samples->data;
    assert_int_equal(heard[200][0], left);
    assert_int_equal(heard[200][1], right);
}

static void every_format_decodes(void **state G_GNUC_UNUSED)
{
    assert_plays(ready(I2S_16_BITS), false, 1, LEFT, RIGHT);
    assert_plays(ready(0x41), true, 0, LEFT, RIGHT);  // left-justified
    assert_plays(ready(0x40), true, 16, LEFT, RIGHT); // right-justified
    assert_plays(ready(0x48), true, 8, LEFT, RIGHT);  // the same with 24 bits
    assert_plays(ready(0x61), true, 0, RIGHT, LEFT);  // sides swapped
}

static void other_rates_come_out_at_48_khz(void **state G_GNUC_UNUSED)
{
    const unsigned codes[] = {0x0C, 0x18, 0x1C};
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++) {
        wm8731 c = ready(I2S_16_BITS);
        set(&c, 8, codes[i]);
        assert_plays(c, false, 1, LEFT, RIGHT);
    }
}

static void the_volume_is_in_decibels(void **state G_GNUC_UNUSED)
{
    wm8731 c = ready(I2S_16_BITS);
    set(&c, 2, 0x79 - 20);
    assert_plays(c, false, 1, LEFT / 10, RIGHT);
}

static void each_wrong_setting_silences_it_and_is_named(void **state G_GNUC_UNUSED)
{
    const struct {
        unsigned index, value;
        const char *reason;
    } cases[] = {{6, 0x087, "chip is powered down"},
                 {6, 0x00F, "DAC is powered down"},
                 {6, 0x017, "outputs are powered down"},
                 {4, 0x002, "not selected"},
                 {5, 0x008, "muted"},
                 {7, 0x002, "not master"},
                 {7, 0x043, "DSP"},
                 {8, 0x002, "R8 is 0x002"},
                 {9, 0x000, "not active"},
                 {2, 0x12F, "volume"},
                 {15, 0, "not selected (R4 bit 4); the DAC is muted"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        wm8731 c = ready(I2S_16_BITS);
        assert_null(wm8731_why_silent(&c));
        set(&c, cases[i].index, cases[i].value);
        g_autofree char *why = wm8731_why_silent(&c);
        assert_contains(why, cases[i].reason);
        assert_plays(c, false, 1, 0, 0);
    }
}

static void only_writes_to_its_own_address_are_acknowledged(void **state G_GNUC_UNUSED)
{
    wm8731 c;
    wm8731_init(&c, CLOCK_HZ);
    assert_int_equal(send_message(&c, 0x351201), 0);
    assert_int_equal(send_message(&c, 0x1A1201), 0);
    g_autofree char *why = wm8731_why_silent(&c);
    assert_contains(why, "began with 0x1A, and the codec's begin with 0x34");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_decodes),
        cmocka_unit_test(other_rates_come_out_at_48_khz),
        cmocka_unit_test(the_volume_is_in_decibels),
        cmocka_unit_test(each_wrong_setting_silences_it_and_is_named),
        cmocka_unit_test(only_writes_to_its_own_address_are_acknowledged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
