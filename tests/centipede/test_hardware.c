// Centipede's peripheral, compiled natively, on a bench with the board's trackball and codec.
#include "board/ps2_mouse.h"
#include "board/wm8731.h"
#include "designs/centipede/centipede.c" // NOLINT(bugprone-suspicious-include): a design has no header
#include "support/support.h"

enum { CLOCK_HZ = 25175000, LINE = 800, FRAME = 525 * LINE, MS = CLOCK_HZ / 1000, LATENCY = 5 };

typedef struct {
    centipede r;
    centipede_in in;
    centipede_out out;
    uint64_t clock, mouse_clock;
    ps2_mouse mouse;
    wm8731 codec;
    bool codec_is_deaf;
    GArray *samples;
} bench;

static void bench_free(bench *b)
{
    g_array_unref(b->samples);
    g_free(b);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bench, bench_free)

static bench *bench_new(void)
{
    bench *b = g_new0(bench, 1);
    b->out.mouse = (ps2_pins){true, true};
    b->out.i2c = (i2c_pins){true, true};
    b->samples = g_array_new(FALSE, FALSE, sizeof(int16_t[2]));
    ps2_mouse_init(&b->mouse);
    wm8731_init(&b->codec, CLOCK_HZ);
    return b;
}

static void tick(bench *b, uint8_t codec_pins)
{
    unsigned host = b->out.mouse.clk | b->out.mouse.data << 1;
    if (b->clock++ == b->mouse_clock) {
        ps2_mouse_tick(&b->mouse, host);
        b->mouse_clock += (uint64_t)b->mouse.wire.wait_us * MS / 1000;
    }
    unsigned ps2 = host & b->mouse.wire.lines;
    b->in.mouse = (ps2_pins){ps2 & PS2_CLOCK, ps2 & PS2_DATA};
    b->in.i2c = (i2c_pins){b->out.i2c.scl, b->out.i2c.sda && b->codec.control.lines & I2C_DATA};
    b->in.aud = (codec_clocks){codec_pins & WM8731_BIT_CLOCK, codec_pins & WM8731_LR_CLOCK};
    b->out = centipede_tick(&b->r, b->in);
    wm8731_tick(&b->codec, &(pin_channel){.before = b->out.aud_dacdat}, 1, b->samples);
}

static void run(bench *b, unsigned clocks)
{
    enum { BLOCK = 64 };
    for (unsigned count; clocks > 0; clocks -= count) {
        uint8_t pins[BLOCK];
        count = MIN(clocks, BLOCK);
        wm8731_drive(&b->codec, pins, count);
        for (unsigned i = 0; i < count; i++)
            tick(b, pins[i]);
        if (!b->codec_is_deaf)
            wm8731_control(&b->codec, b->out.i2c.scl | b->out.i2c.sda << 1);
    }
}

static void put(bench *b, unsigned offset, unsigned value)
{
    b->in = (centipede_in){
        .chipselect = true, .write = true, .address = offset / 2, .writedata = value};
    run(b, 1);
    b->in = (centipede_in){0};
}

static uint16_t get(bench *b, unsigned offset)
{
    b->in = (centipede_in){.chipselect = true, .read = true, .address = offset / 2};
    run(b, 2);
    b->in = (centipede_in){0};
    return b->out.readdata;
}

static void put_sprite(bench *b, unsigned index, int x, int y, unsigned look)
{
    put(b, REG_SPRITES + index * SPRITE_BYTES + SPRITE_X, x);
    put(b, REG_SPRITES + index * SPRITE_BYTES + SPRITE_Y, y);
    put(b, REG_SPRITES + index * SPRITE_BYTES + SPRITE_LOOK, look);
}

static colour pixel_at(bench *b, unsigned x, unsigned y)
{
    run(b, (y * LINE + x + LATENCY + FRAME - b->clock % FRAME) % FRAME + 1);
    return b->out.vga.r << 8 | b->out.vga.g << 4 | b->out.vga.b;
}

static unsigned sprite_ink(unsigned picture, int x, int y)
{
    bool inside = x >= 0 && x < CELL && y >= 0 && y < CELL;
    return inside ? sprite_art[picture * PIXELS + y * CELL + x] : 0;
}

static void sprites_overlap_each_other_and_the_tiles_pixel_by_pixel(void **state G_GNUC_UNUSED)
{
    const struct {
        unsigned index;
        int x, y;
        unsigned picture;
    } placed[] = {{0, -3, 30, PICTURE_PLAYER},
                  {7, 2, 35, PICTURE_SPIDER},
                  {17, 5, 27, PICTURE_HEAD},
                  {47, 9, 33, PICTURE_SHOT}};
    g_autoptr(bench) b = bench_new();
    for (size_t i = 0; i < G_N_ELEMENTS(placed); i++)
        put_sprite(b, placed[i].index, placed[i].x, placed[i].y, placed[i].picture);
    put(b, REG_TILES + 2 * TILE_ROW_BYTES + 2, TILE_MUSHROOM);
    put(b, REG_THEME, 2);
    put(b, REG_COMMIT, 0);
    run(b, FRAME);
    for (int y = 24; y < 56; y++) {
        for (int x = 0; x < 32; x++) {
            bool on_tile = x / CELL == 1 && y / CELL == 2;
            unsigned ink =
                on_tile ? tile_art[TILE_MUSHROOM * PIXELS + y % CELL * CELL + x % CELL] : 0;
            for (size_t i = G_N_ELEMENTS(placed); i-- > 0;) {
                unsigned own = sprite_ink(placed[i].picture, x - placed[i].x, y - placed[i].y);
                ink = own ? INKS + own : ink;
            }
            assert_int_equal(pixel_at(b, x, y), sprite_colour(palette[2 * 2 * INKS + ink]));
        }
    }
}

static void sprites_change_only_in_the_blanking_after_a_commit(void **state G_GNUC_UNUSED)
{
    g_autoptr(bench) b = bench_new();
    colour ground = pixel_at(b, 108, 208);
    put_sprite(b, 3, 100, 200, PICTURE_BODY);
    assert_int_equal(pixel_at(b, 108, 207), ground);
    put(b, REG_COMMIT, 0);
    assert_int_equal(pixel_at(b, 108, 208), ground);
    assert_int_not_equal(pixel_at(b, 108, 207), ground);
}

static void feet_move_at_48_and_3_hz(void **state G_GNUC_UNUSED)
{
    feet f = {0};
    unsigned fast = 0, slow = 0;
    for (unsigned line = 0; line < 10 * CLOCK_HZ / LINE; line++) {
        feet before = f;
        feet_tick(&f, (vga_beam){.line_tick = true, .frame_tick = line % 525 == 480});
        fast += f.halves & ~before.halves & 1;
        slow += (f.shown & ~before.shown & STATUS_SLOW_FEET) != 0;
    }
    assert_int_equal(fast, 480);
    assert_int_equal(slow, 30);

    scene s = {.sprites = {{.look = PICTURE_SPIDER | LOOK_SLOW_FEET | LOOK_MIRRORED}}};
    assert_int_equal(sprites_under((vga_beam){0}, &s, STATUS_FAST_FEET).at[0],
                     PICTURE_SPIDER * PIXELS + CELL - 1);
    assert_int_equal(sprites_under((vga_beam){0}, &s, STATUS_SLOW_FEET).at[0],
                     (PICTURE_SPIDER + 1) * PIXELS + CELL - 1);
}

static void the_interrupt_comes_in_blanking_and_stays_until_cleared(void **state G_GNUC_UNUSED)
{
    g_autoptr(bench) b = bench_new();
    run(b, 480 * LINE);
    assert_false(b->out.irq);
    run(b, 50 * LINE);
    assert_true(b->out.irq && get(b, REG_STATUS) & STATUS_INTERRUPT);
    put(b, REG_STATUS, 0);
    run(b, 1);
    assert_false(b->out.irq);
}

static void outlines_read_back_as_drawn(void **state G_GNUC_UNUSED)
{
    g_autoptr(bench) b = bench_new();
    for (unsigned row = 0; row < PICTURES * CELL; row++) {
        put(b, REG_OUTLINE, row);
        run(b, MS / 1000);
        uint16_t solid = get(b, REG_OUTLINE);
        for (unsigned x = 0; x < CELL; x++)
            assert_int_equal(solid >> x & 1, sprite_art[row * CELL + x] != 0);
    }
    for (unsigned i = 0; i < PIXELS; i++) {
        assert_int_equal(sprite_art[PICTURE_MUSHROOM * PIXELS + i] != 0,
                         tile_art[TILE_MUSHROOM * PIXELS + i] != 0);
    }
}

static void the_codec_is_set_up_once_it_answers(void **state G_GNUC_UNUSED)
{
    g_autoptr(bench) b = bench_new();
    b->codec_is_deaf = true;
    run(b, 10 * MS);
    assert_false(get(b, REG_STATUS) & STATUS_CODEC_READY);
    b->codec_is_deaf = false;
    run(b, 40 * MS);
    assert_true(get(b, REG_STATUS) & STATUS_CODEC_READY);
    assert_null(wm8731_why_silent(&b->codec));
}

static void the_codec_plays_the_sum_of_the_roms_samples(void **state G_GNUC_UNUSED)
{
    enum { LENGTH = 1300 };
    g_autoptr(bench) b = bench_new();
    run(b, 36 * MS);
    g_array_set_size(b->samples, 0);
    put(b, REG_SOUND, 1 << SOUND_POP | 1 << SOUND_DEATH);
    run(b, 112 * MS);
    const int16_t(*heard)[2] = (const void *)b->samples->data;
    unsigned start = 0, first = 0;
    while (start < 2 * FIFO_WORDS && heard[start][0] == 0)
        start++;
    while (pop_sound[first] + death_sound[first] == 0)
        first++;
    assert_true(b->samples->len > start + LENGTH * REPEATS);
    for (unsigned i = 0; i < LENGTH * REPEATS; i++) {
        int expected = pop_sound[first + i / REPEATS] + death_sound[first + i / REPEATS];
        assert_int_equal(heard[start + i][0], expected);
        assert_int_equal(heard[start + i][1], expected);
    }
}

static void a_loud_mix_clips_rather_than_wraps(void **state G_GNUC_UNUSED)
{
    assert_int_equal(audio_mix(&(audio){.voices = {{0, 30000}, {0, 30000}}}), INT16_MAX);
    assert_int_equal(audio_mix(&(audio){.voices = {{0, -30000}, {0, -30000}}}), INT16_MIN);
}

static bench *with_trackball(void)
{
    bench *b = bench_new();
    put(b, REG_BALL_COMMAND, 0xF4);
    run(b, 4 * MS);
    assert_int_equal(get(b, REG_BALL_REPLY), 1 << 8 | PS2_ACK);
    put(b, REG_BALL_STREAM, 1);
    return b;
}

static void roll(bench *b, int right, int up)
{
    ps2_mouse_move(&b->mouse, right, up);
    run(b, 22 * MS);
}

static void assert_totals(bench *b, int right, int up, unsigned losses)
{
    assert_int_equal((int16_t)get(b, REG_BALL_X), right);
    assert_int_equal((int16_t)get(b, REG_BALL_Y), up);
    assert_int_equal(get(b, REG_BALL_BUTTONS) >> BALL_LOSSES_SHIFT, losses);
}

static void
counts_and_clicks_add_up_between_reads_and_overflow_saturates(void **state G_GNUC_UNUSED)
{
    g_autoptr(bench) b = with_trackball();
    roll(b, 200, -3);
    ps2_mouse_button(&b->mouse, PS2_MOUSE_LEFT, true);
    ps2_mouse_button(&b->mouse, PS2_MOUSE_LEFT, false);
    roll(b, 150, -200);
    assert_totals(b, 350, -203, 0);
    assert_int_equal(get(b, REG_BALL_BUTTONS), 1 << BALL_CLICKS_SHIFT);
    roll(b, 1000, -1000);
    assert_totals(b, 350 + 255, -203 - 255, 0);
}

static void a_bad_or_lost_byte_costs_no_count(void **state G_GNUC_UNUSED)
{
    g_autoptr(bench) b = with_trackball();
    for (int i = 0; i < 6; i++) {
        ps2_wire_inject(&b->mouse.wire, i < 3 ? PS2_FAULT_PARITY : PS2_FAULT_LOST, i % 3);
        roll(b, 9, -24); // each of these bytes could pass for a packet's first
        assert_totals(b, 9 * (i + 1), -24 * (i + 1), 0);
    }
}

static void a_packet_that_fails_twice_is_counted_and_the_next_is_good(void **state G_GNUC_UNUSED)
{
    g_autoptr(bench) b = with_trackball();
    ps2_wire_inject(&b->mouse.wire, PS2_FAULT_PARITY, 1);
    ps2_mouse_move(&b->mouse, 40, 40);
    for (int ms = 0; ms < 20 && !b->r.trackball.has_asked_again; ms++)
        run(b, MS);
    ps2_wire_inject(&b->mouse.wire, PS2_FAULT_LOST, 0);
    run(b, 10 * MS);
    roll(b, 1, 2);
    assert_totals(b, 1, 2, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_overlap_each_other_and_the_tiles_pixel_by_pixel),
        cmocka_unit_test(sprites_change_only_in_the_blanking_after_a_commit),
        cmocka_unit_test(feet_move_at_48_and_3_hz),
        cmocka_unit_test(the_interrupt_comes_in_blanking_and_stays_until_cleared),
        cmocka_unit_test(outlines_read_back_as_drawn),
        cmocka_unit_test(the_codec_is_set_up_once_it_answers),
        cmocka_unit_test(the_codec_plays_the_sum_of_the_roms_samples),
        cmocka_unit_test(a_loud_mix_clips_rather_than_wraps),
        cmocka_unit_test(counts_and_clicks_add_up_between_reads_and_overflow_saturates),
        cmocka_unit_test(a_bad_or_lost_byte_costs_no_count),
        cmocka_unit_test(a_packet_that_fails_twice_is_counted_and_the_next_is_good),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
