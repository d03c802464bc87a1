#include "lab/compare/monkey.h"

#include <math.h>

enum { SHORTEST_FRAME_CLOCKS = 1000 };

typedef enum { HAND_CONTROL, HAND_MOUSE, HAND_UART } hand_kind;

typedef struct {
    hand_kind kind;
    unsigned control;
    uint64_t due_clock;
} hand;

struct monkey {
    lab *lab;
    GRand *rand;
    GArray *hands;
    bool rough;
    double frame_clocks;
};

uint64_t monkey_frame_clocks(const lab *l)
{
    return MAX((uint64_t)(lab_clock_hz(l) / 60), SHORTEST_FRAME_CLOCKS);
}

// Of a whole keyboard, only the keys that games use.
static bool is_worth_pressing(const monkey *m, const lab_control *control)
{
    static const char *const keys[] = {"key.up",    "key.down",  "key.left", "key.right",
                                       "key.w",     "key.a",     "key.s",    "key.d",
                                       "key.space", "key.enter", NULL};
    if (control->kind == LAB_RESET)
        return m->rough;
    return !g_str_has_prefix(control->name, "key.") || g_strv_contains(keys, control->name);
}

// Every order of magnitude is as likely as any other.
static double spread(monkey *m, double least, double most)
{
    return least * pow(most / least, g_rand_double(m->rand));
}

static uint64_t hold_clocks(monkey *m, const hand *h)
{
    const lab_control *control =
        h->kind == HAND_CONTROL ? lab_control_at(m->lab, h->control) : NULL;
    double now = (double)lab_clock(m->lab);
    double clocks = m->frame_clocks;
    if (control && control->kind == LAB_RESET) {
        if (control->value)
            return (uint64_t)spread(m, 1, 64);
        return (uint64_t)(now == 0 ? spread(m, 200, 2000) : clocks * spread(m, 40, 400));
    }
    if (m->rough && g_rand_int_range(m->rand, 0, 4) == 0)
        clocks = spread(m, 1, clocks);
    else if (control && control->kind == LAB_SWITCHES)
        clocks *= spread(m, 8, 64);
    else
        clocks *= control ? spread(m, 2, 32) : spread(m, 1, 8);
    if (m->rough)
        clocks = fmin(clocks, spread(m, 16, 64) + now * spread(m, 0.02, 0.5));
    return (uint64_t)clocks;
}

static void add_hand(monkey *m, hand h)
{
    h.due_clock = lab_clock(m->lab) + hold_clocks(m, &h);
    g_array_append_val(m->hands, h);
}

monkey *monkey_new(lab *l, uint32_t seed, bool rough)
{
    monkey *m = g_new(monkey, 1);
    *m = (monkey){l, g_rand_new_with_seed(seed), g_array_new(false, false, sizeof(hand)), rough,
                  (double)monkey_frame_clocks(l)};
    for (unsigned i = 0; i < lab_control_count(l); i++)
        if (is_worth_pressing(m, lab_control_at(l, i)))
            add_hand(m, (hand){.kind = HAND_CONTROL, .control = i});
    if (lab_has_step(l, "mouse"))
        add_hand(m, (hand){.kind = HAND_MOUSE});
    if (lab_has_step(l, "uart_bytes"))
        add_hand(m, (hand){.kind = HAND_UART});
    return m;
}

void monkey_free(monkey *m)
{
    g_rand_free(m->rand);
    g_array_unref(m->hands);
    g_free(m);
}

// Switches go to their ends more often than chance would take them there.
static uint64_t next_value(monkey *m, const lab_control *control)
{
    if (control->width == 1)
        return !control->value;
    uint64_t any = (uint64_t)g_rand_int(m->rand) << 32;
    any |= g_rand_int(m->rand);
    int choice = g_rand_int_range(m->rand, 0, 8);
    return (choice == 0 ? 0 : choice == 1 ? UINT64_MAX : any) & net_mask(control->width);
}

static void move(monkey *m, const hand *h)
{
    if (h->kind == HAND_CONTROL) {
        lab_set_control(m->lab, h->control, next_value(m, lab_control_at(m->lab, h->control)));
        return;
    }
    int first = g_rand_int_range(m->rand, 0, 256);
    int second = g_rand_int_range(m->rand, 0, 256);
    g_autofree char *step = h->kind == HAND_MOUSE
                                ? g_strdup_printf("mouse %d %d", first / 4 - 32, second / 4 - 32)
                                : g_strdup_printf("uart_bytes %d", first);
    lab_do(m->lab, step, NULL); // a device whose queue is full just misses this one
}

uint64_t monkey_act(monkey *m)
{
    uint64_t now = lab_clock(m->lab);
    uint64_t wait = UINT64_MAX;
    for (unsigned i = 0; i < m->hands->len; i++) {
        hand *h = &g_array_index(m->hands, hand, i);
        if (h->due_clock <= now) {
            move(m, h);
            h->due_clock = now + hold_clocks(m, h);
        }
        wait = MIN(wait, h->due_clock - now);
    }
    return wait;
}
