#include "designs/vending/vending.c" // NOLINT(bugprone-suspicious-include): the design under test
#include "replay.h"
#include "screen.h"
#include "support/support.h"

static const char *const buttons[] = {"snacks", "coffee", "cold_drink", "candy",
                                      "note10", "note20", "cancel",     "service"};
enum { NOTE10 = 1 << 4, NOTE20 = 1 << 5, CANCEL = 1 << 6, SERVICE = 1 << 7, COMBINATIONS = 256 };
static const unsigned prices[] = {0, 30, 40, 40, 30};

// Bit i of `held` is buttons[i].
static vending_in levels(unsigned held)
{
    return (vending_in){false,         held & 1,      held & 2,      held & 4,      held & 8,
                        held & NOTE10, held & NOTE20, held & CANCEL, held & SERVICE};
}

static unsigned button_of(unsigned product)
{
    return 1U << (product - 1);
}

static vending_out push_for(vending *r, unsigned held, unsigned clocks)
{
    for (unsigned i = 0; i < clocks; i++)
        vending_tick(r, levels(held));
    vending_tick(r, levels(0));
    return vending_tick(r, levels(0));
}

static vending_out push(vending *r, unsigned held)
{
    return push_for(r, held, 1);
}

static vending_out buy(vending *r, unsigned product)
{
    push(r, button_of(product));
    push(r, NOTE20);
    return push(r, NOTE20);
}

static void each_product_comes_at_its_price(void **state G_GNUC_UNUSED)
{
    vending r = {0};
    for (unsigned product = SNACKS; product <= CANDY; product++) {
        vending_out out = push(&r, button_of(product));
        for (unsigned paid = 0; paid < prices[product]; paid += 10) {
            assert_int_equal(out.credit, paid);
            assert_int_equal(out.product, 0);
            out = push(&r, NOTE10);
        }
        assert_int_equal(out.product, product);
        assert_int_equal(out.credit + out.change + out.refund, 0);
    }
}

static void a_press_counts_once_however_long(void **state G_GNUC_UNUSED)
{
    vending r = {0};
    push_for(&r, button_of(COFFEE), 1000);
    assert_int_equal(push_for(&r, NOTE10, 500000).credit, 10);
}

static void results_hold_until_the_next_selection_or_refund(void **state G_GNUC_UNUSED)
{
    vending r = {0};
    buy(&r, CANDY);
    vending_out out = push_for(&r, CANCEL | SERVICE, 1000);
    assert_true(out.product == CANDY && out.change == 10);
    out = push(&r, NOTE20);
    assert_true(out.product == 0 && out.change == 0 && out.refund == 20);
    assert_int_equal(push(&r, CANCEL).refund, 20);
    assert_int_equal(push(&r, button_of(SNACKS)).refund, 0);
}

static void the_choice_is_free_only_until_money_is_in(void **state G_GNUC_UNUSED)
{
    vending r = {0};
    push(&r, button_of(SNACKS));
    push(&r, button_of(COFFEE));
    push(&r, NOTE20);
    push(&r, button_of(CANDY));
    assert_int_equal(push(&r, NOTE20).product, COFFEE);
}

static void two_products_at_once_are_no_choice(void **state G_GNUC_UNUSED)
{
    vending r = {0};
    push(&r, button_of(SNACKS) | button_of(CANDY));
    assert_int_equal(push(&r, NOTE10).refund, 10);
}

static void the_fifth_of_a_kind_asks_for_service(void **state G_GNUC_UNUSED)
{
    vending r = {0};
    for (unsigned product = SNACKS; product <= CANDY; product++) {
        for (unsigned i = 0; i < 4; i++)
            assert_int_equal(buy(&r, product).product, product);
        assert_int_equal(r.machine.service_request, product != SNACKS);
        vending_out out = buy(&r, product);
        assert_true(out.service_request && out.product == 0 && out.refund == 20);
    }
    assert_false(push(&r, SERVICE).service_request);
    for (unsigned product = SNACKS; product <= CANDY; product++)
        assert_int_equal(machine_stock(&r.machine, product), 4);
}

static void reset_makes_it_new(void **state G_GNUC_UNUSED)
{
    vending r = {0};
    buy(&r, CANDY);
    vending_tick(&r, (vending_in){.reset = true});
    assert_int_equal(push(&r, 0).product, 0);
    assert_int_equal(machine_stock(&r.machine, CANDY), 4);
}

static vga_pins idle_tick(void *design)
{
    return vending_tick(design, levels(0)).vga;
}

static void the_panel_shows_the_bill(void **state G_GNUC_UNUSED)
{
    const colour ink = sprite_colour(panel_palette[PEN_BLACK]);
    vending r = {0};
    push(&r, button_of(COLD_DRINK));
    push(&r, NOTE10);
    g_autofree screen *paying = screen_shoot(idle_tick, &r, &r.sync);
    screen_assert_text(paying, 24 * CELL, 6 * CELL, 2, ink, "COLD DRINK");
    screen_assert_text(paying, 24 * CELL, 8 * CELL, 2, ink, "PRICE       40");
    screen_assert_text(paying, 24 * CELL, 9 * CELL, 2, ink, "PAID        10");
    screen_assert_text(paying, 24 * CELL, 10 * CELL, 2, ink, "TO PAY      30");

    push(&r, NOTE20);
    push(&r, NOTE20);
    g_autofree screen *done = screen_shoot(idle_tick, &r, &r.sync);
    screen_assert_text(done, 24 * CELL, 9 * CELL, 2, ink, "PAID        50");
    screen_assert_text(done, 24 * CELL, 12 * CELL, 2, ink, "CHANGE      10");
    screen_assert_text(done, 24 * CELL, 13 * CELL, 2, ink, "REFUND       0");
    screen_assert_text(done, 32 * CELL, 18 * CELL, 2, ink, "DELIVER"); // dark, on its lit lamp
}

// One clock of the machine, audited: what was in it or went in is still in it, came out, or paid
// for exactly the goods that left the shelves.
static machine audited_step(machine before, unsigned held)
{
    keypad keys = {0};
    keypad_tick(&keys, levels(held));
    machine after = before;
    machine_tick(&after, keys.pressed, false);

    unsigned takings = 0;
    for (unsigned product = SNACKS; product <= CANDY; product++) {
        unsigned had = held & SERVICE ? 4 : machine_stock(&before, product);
        bool sold = after.event == EVENT_DELIVERED && machine_delivered(&after) == product;
        assert_true(had >= sold && machine_stock(&after, product) == had - sold);
        takings += sold * prices[product];
    }
    bool paid_out =
        after.event != EVENT_NONE && after.event != EVENT_PAID && after.event != EVENT_REFILLED;
    unsigned returned = paid_out ? 10 * (after.change_tens + after.refund_tens) : 0;
    unsigned inserted = (held & NOTE10 ? 10 : 0) + (held & NOTE20 ? 20 : 0);
    assert_int_equal(10 * before.credit_tens + inserted,
                     10 * after.credit_tens + returned + takings);

    // Credit is held only for a sale that can complete, and cancel always frees it.
    if (after.credit_tens != 0) {
        assert_true(after.state == STATE_PAY && machine_stock(&after, after.choice) > 0);
        assert_true(10U * after.credit_tens < prices[after.choice]);
        assert_false(before.state == STATE_PAY && held & CANCEL);
    }
    return after;
}

// Every field but the event, which the machine writes and never reads.
static unsigned state_key(machine m)
{
    const unsigned fields[] = {m.state,           m.choice,          m.credit_tens,
                               m.change_tens,     m.refund_tens,     m.shelves[0].sold,
                               m.shelves[1].sold, m.shelves[2].sold, m.shelves[3].sold};
    unsigned key = m.service_request;
    for (unsigned i = 0; i < G_N_ELEMENTS(fields); i++)
        key = key << 3 | fields[i];
    return key;
}

static void no_reachable_state_loses_or_makes_money(void **state G_GNUC_UNUSED)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) found = g_array_new(FALSE, TRUE, sizeof(machine));
    g_array_set_size(found, 1);
    g_hash_table_add(seen, GUINT_TO_POINTER(0));

    for (unsigned i = 0; i < found->len; i++) {
        for (unsigned held = 0; held < COMBINATIONS; held++) {
            machine next = audited_step(g_array_index(found, machine, i), held);
            if (g_hash_table_add(seen, GUINT_TO_POINTER(state_key(next))))
                g_array_append_val(found, next);
        }
    }
    print_message("%u reachable states\n", found->len);
    machine bare = {.state = STATE_SERVICE,
                    .choice = CANDY,
                    .service_request = true,
                    .shelves = {{4}, {4}, {4}, {4}}};
    assert_true(g_hash_table_contains(seen, GUINT_TO_POINTER(state_key(bare))));
}

// Mostly notes and products, so that shelves do run empty.
static unsigned random_button(GRand *random)
{
    int lot = g_rand_int_range(random, 0, 200);
    return lot == 0 ? 7 : lot < 10 ? 6 : lot < 130 ? 4 + lot % 2 : lot % 4;
}

static void a_million_random_steps_keep_the_books_and_the_parcel(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    machine m = {0};
    parcel sold = {0};
    unsigned arrivals = 0;
    for (unsigned step = 0; step < REPLAY_RANDOM_STEPS; step++) {
        bool busy = step % 200 < 100;
        m = audited_step(m, busy ? 1U << random_button(random) : 0);
        parcel_tick(&sold, &m, true);
        if (m.state == STATE_DELIVER) {
            assert_in_range(sold.x, SHELF_LEFT, CHUTE_LEFT);
            assert_in_range(sold.y, SHELF_TOP, TRAY_TOP);
            if (step % 200 == 199) {
                assert_true(sold.x == CHUTE_LEFT && sold.y == TRAY_TOP);
                arrivals++;
            }
        }
    }
    assert_true(arrivals > 100);
}

// The middle of each place on the shelves shows an item exactly if it is in stock.
static void expect_shelves(GString *script, const machine *m)
{
    for (unsigned product = SNACKS; product <= CANDY; product++) {
        for (unsigned place = 0; place < FULL_STOCK; place++) {
            unsigned x = SHELF_LEFT + place * ITEM_SIZE + 32;
            unsigned y = shelf_top(product) + 32;
            bool stocked = place < machine_stock(m, product);
            unsigned pen = stocked ? GOODS_PENS + goods_art[(product - 1) * 1024 + 16 * 32 + 16]
                                   : backdrop_art[y / 4 * BACKDROP_WIDTH + x / 4];
            if (stocked || product != machine_delivered(m)) // the parcel may be sliding past
                replay_expect_pixel(script, (int)x, (int)y, sprite_colour(panel_palette[pen]));
        }
    }
}

static void a_thousand_full_frames_show_the_true_stock_and_amounts(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) script = g_string_new("wait 1 frames\n");
    machine m = {0};
    for (unsigned frame = 0; frame < REPLAY_FRAMES; frame++) {
        unsigned button = random_button(random);
        m = audited_step(m, 1U << button);
        g_string_append_printf(script, "press %s\nwait 3 clocks\nrelease %s\nwait 1 frames\n",
                               buttons[button], buttons[button]);
        replay_expect_signal(script, "credit", 10 * m.credit_tens);
        replay_expect_signal(script, "product", machine_delivered(&m));
        replay_expect_signal(script, "change", 10 * m.change_tens);
        replay_expect_signal(script, "refund", 10 * m.refund_tens);
        replay_expect_signal(script, "service_request", m.service_request);
        expect_shelves(script, &m);
    }
    replay_run("vending", script);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_product_comes_at_its_price),
        cmocka_unit_test(a_press_counts_once_however_long),
        cmocka_unit_test(results_hold_until_the_next_selection_or_refund),
        cmocka_unit_test(the_choice_is_free_only_until_money_is_in),
        cmocka_unit_test(two_products_at_once_are_no_choice),
        cmocka_unit_test(the_fifth_of_a_kind_asks_for_service),
        cmocka_unit_test(reset_makes_it_new),
        cmocka_unit_test(the_panel_shows_the_bill),
        cmocka_unit_test(no_reachable_state_loses_or_makes_money),
        cmocka_unit_test(a_million_random_steps_keep_the_books_and_the_parcel),
        cmocka_unit_test(a_thousand_full_frames_show_the_true_stock_and_amounts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
