// Every sequence of obstacles can be cleared, by induction over the sequence.
//
// Call the dino ready when it is on the ground and the next obstacle is at least lead() away. It
// starts ready. For every obstacle, speed and pixel alignment, a search finds buttons that take a
// ready dino past the obstacle untouched, and leave it ready for the nearest one that the rules
// could put behind it. Touching is judged against both pictures of every animation at once.
#include "trex_model.h"

enum {
    SIGHT_PIXELS = 700, // the longest way from where an obstacle appears to the dino
    SIGHT_FRAMES = 150, // the longest from its appearing until it is passed
    PASS_FRAMES = 50,
};

// A cache of touches(), by stance, picture, dx and dy: 0 unknown, 1 clear, 2 touching.
typedef uint8_t touch_table[3][PICTURE_BIRD + 1][192][128];

typedef struct {
    touch_table *table;
    obstacle obstacle;
    unsigned speed; // thousandths, at the start
    int pitch;      // from this obstacle's left edge to the next one's, at the least
} trial;

static pace pace_of(unsigned speed)
{
    speed = MIN(speed, 1000U * TOP_SPEED);
    return pace_at((measure){speed / 1000, speed % 1000});
}

static int lead(unsigned speed)
{
    return 44 + 6 * (int)pace_of(speed).fast_bird;
}

static bool may_touch(const trial *t, dino d, int dx)
{
    int dy = obstacle_top(t->obstacle) - ACTOR_TOP + d.height;
    if (dx <= -128 || dx >= 64 || dy <= -64 || dy >= 64)
        return false;
    unsigned first = obstacle_picture(t->obstacle, 0);
    uint8_t *known = &(*t->table)[d.airborne ? 2 : d.ducking][first][dx + 128][dy + 64];
    if (*known == 0) {
        *known = 1;
        for (unsigned i = 0; i < 4; i++) {
            unsigned pose = d.airborne ? POSE_JUMP : (d.ducking ? POSE_DUCK : POSE_RUN) + i % 2;
            if (pictures_overlap(pose, obstacle_picture(t->obstacle, i), dx, dy))
                *known = 2;
        }
    }
    return *known == 2;
}

// Holds jump from one frame and duck from a later one.
static bool plan_works(const trial *t, int dx, unsigned jump_from, unsigned duck_from)
{
    dino d = {0};
    for (unsigned frame = 0; frame < PASS_FRAMES; frame++) {
        pace p = pace_of(t->speed + frame);
        d = dino_frame(d, (controls){frame >= jump_from, frame >= duck_from}, p.ground);
        dx -= (int)obstacle_step(t->obstacle, p);
        if (may_touch(t, d, dx) || dx + t->pitch < lead(t->speed + frame + 1))
            return false;
        if (!d.airborne && dx + (int)obstacle_width(t->obstacle) <= 0)
            return true;
    }
    return false;
}

static bool can_clear(const trial *t, int dx)
{
    for (unsigned jump_from = 0; jump_from < 10; jump_from++)
        for (unsigned duck_from = 0; duck_from < 36; duck_from++)
            if (plan_works(t, dx, jump_from, duck_from))
                return true;
    return false;
}

// The gap was drawn a while ago, at a lower speed, and since then a bird may have been gaining on
// the obstacle before it: by a pixel a frame, or by two if that is a bird as well.
static int least_pitch(obstacle o, unsigned speed)
{
    int pitch = (int)obstacle_width(o) + least_gap(o, MAX(speed - SIGHT_FRAMES, 6000U));
    int cactus = pitch + (int)kind_width(SMALL_CACTUS) - (o.kind == BIRD ? SIGHT_PIXELS / 7 : 0);
    if (!pace_of(speed + PASS_FRAMES).birds)
        return cactus;
    int gain = (o.kind == BIRD ? 2 : 1) * SIGHT_PIXELS / (int)pace_of(speed).ground;
    return MIN(cactus, pitch + (int)kind_width(BIRD) - gain);
}

// An obstacle's step changes only where the speed passes x.0, x.2 or x.8. Away from those, a speed
// moves just as the last one tried did, and its gaps are no smaller.
static bool is_worth_trying(unsigned speed)
{
    unsigned ahead = 200 - speed % 200;
    unsigned next = (speed + ahead) % 1000;
    return speed % 50 == 0 || (ahead <= PASS_FRAMES && next != 400 && next != 600);
}

static void try_obstacle(touch_table *table, obstacle o, unsigned speed)
{
    pace p = pace_of(speed);
    if ((o.kind == BIRD && !p.birds) || (o.kind == LARGE_CACTUS && o.variant && !p.large_groups))
        return;
    trial t = {table, o, speed, least_pitch(o, speed)};

    // From further away the dino just runs on, and arrives at one of these.
    for (int dx = lead(speed); dx <= lead(speed + 1) + (int)p.fast_bird; dx++)
        if (!can_clear(&t, dx))
            fail_msg("kind %u, variant %u, at %d, speed %u", o.kind, o.variant, dx, speed);
}

static void a_ready_dino_clears_any_obstacle_and_is_ready_again(void **state G_GNUC_UNUSED)
{
    g_autofree touch_table *table = g_new0(touch_table, 1);
    for (unsigned speed = 1000 * START_SPEED; speed <= 1000 * TOP_SPEED; speed++) {
        if (!is_worth_trying(speed))
            continue;
        for (unsigned variant = 0; variant < 3; variant++) {
            try_obstacle(table, (obstacle){.kind = SMALL_CACTUS, .variant = variant}, speed);
            try_obstacle(table, (obstacle){.kind = LARGE_CACTUS, .variant = variant}, speed);
            try_obstacle(table, (obstacle){.kind = BIRD, .variant = variant}, speed);
            try_obstacle(table, (obstacle){.kind = BIRD, .variant = variant, .fast = true}, speed);
        }
    }
}

static void the_search_does_fail_where_there_is_no_way(void **state G_GNUC_UNUSED)
{
    g_autofree touch_table *table = g_new0(touch_table, 1);
    trial t = {table, {.kind = LARGE_CACTUS}, 6000, 300};
    assert_true(can_clear(&t, lead(6000)));
    assert_false(can_clear(&t, 35));
    t.pitch = 100;
    assert_false(can_clear(&t, lead(6000)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ready_dino_clears_any_obstacle_and_is_ready_again),
        cmocka_unit_test(the_search_does_fail_where_there_is_no_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
