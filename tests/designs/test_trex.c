#include "replay.h"
#include "screen.h"
#include "trex_model.h"

static const news nothing = {0};

// A game one frame into its run, with the dino on the ground.
static game running_game(void)
{
    game g = new_game();
    play(&g, (news){.jump_pressed = true});
    return g;
}

// Nothing is touched unless the news says so, so the dino runs through whatever comes.
static void run_for(game *g, unsigned frames)
{
    for (unsigned i = 0; i < frames; i++)
        play(g, nothing);
}

static unsigned binary(unsigned decimal)
{
    return decimal == 0 ? 0 : binary(decimal >> 4) * 10 + decimal % 16;
}

static void a_full_jump_follows_the_reference_heights(void **state G_GNUC_UNUSED)
{
    const int heights[] = {11, 21, 30, 39, 47, 55, 62, 68, 73, 77, 81, 84, 87, 89, 90, 91, 91, 91,
                           90, 88, 86, 83, 80, 76, 71, 66, 60, 54, 47, 39, 31, 22, 13, 3,  0};
    game g = running_game();
    for (unsigned i = 0; i < G_N_ELEMENTS(heights); i++) {
        unsigned events = play(&g, (news){.held.jump = true});
        assert_int_equal(g.dino.height, heights[i]);
        assert_int_equal(events >> EVENT_JUMP & 1, i == 0);
        assert_int_equal(dino_pose(&g) == POSE_JUMP, heights[i] != 0);
    }
}

static void a_tap_is_a_hop_and_ducking_drops_faster(void **state G_GNUC_UNUSED)
{
    dino hop = dino_frame((dino){0}, (controls){.jump = true}, 6);
    for (unsigned i = 1; i < 12; i++)
        hop = dino_frame(hop, (controls){0}, 6);
    assert_int_equal(hop.height, 62);

    dino drop = hop;
    for (unsigned i = 0; i < 8; i++) {
        hop = dino_frame(hop, (controls){0}, 6);
        drop = dino_frame(drop, (controls){.duck = true}, 6);
    }
    assert_true(hop.height > 40 && drop.height == 0 && drop.ducking);
    assert_false(dino_frame(drop, (controls){true, true}, 6).airborne);
}

static unsigned frames_in_pose(game *g, news in)
{
    unsigned pose = dino_pose(g);
    unsigned frames = 0;
    for (; dino_pose(g) == pose && frames < 1000; frames++)
        play(g, in);
    return frames;
}

static void it_blinks_runs_ducks_and_dies_in_different_pictures(void **state G_GNUC_UNUSED)
{
    game g = new_game();
    frames_in_pose(&g, nothing);
    assert_int_equal(dino_pose(&g), POSE_BLINK);

    g = running_game();
    frames_in_pose(&g, nothing);
    assert_int_equal(frames_in_pose(&g, nothing), 5);
    assert_in_range(dino_pose(&g), POSE_RUN, POSE_RUN + 1);
    for (unsigned i = 0; i < 2; i++)
        frames_in_pose(&g, (news){.held.duck = true});
    assert_int_equal(frames_in_pose(&g, (news){.held.duck = true}), 8);
    assert_in_range(dino_pose(&g), POSE_DUCK, POSE_DUCK + 1);
    play(&g, (news){.overlap = true});
    assert_int_equal(dino_pose(&g), POSE_DEAD);

    for (size_t a = 0; a < 8; a++)
        for (size_t b = 0; b < a; b++)
            assert_memory_not_equal(&dino_art[a * 1024], &dino_art[b * 1024], 1024);
}

static void every_picture_leaves_its_corner_clear(void **state G_GNUC_UNUSED)
{
    for (size_t i = 0; i < 8; i++)
        assert_int_equal(dino_art[i * 1024] | obstacle_art[i * 2048] | moon_art[i * 1024], 0);
    assert_int_equal(cloud_art[0] | stars_art[0] | hills_art[0] | ground_art[0], 0);
}

static void speed_and_score_pass_the_reference_marks(void **state G_GNUC_UNUSED)
{
    const struct {
        unsigned frame, speed, points;
    } marks[] = {{630, 6630, 99},   {631, 6631, 100},    {1000, 7000, 163},  {2500, 8500, 453},
                 {3590, 9590, 700}, {7000, 13000, 1662}, {8000, 13000, 1987}};
    game g = running_game();
    unsigned frame = 1;
    for (unsigned i = 0; i < G_N_ELEMENTS(marks); frame = marks[i++].frame) {
        run_for(&g, marks[i].frame - frame);
        assert_int_equal(speed_thousandths(&g), marks[i].speed);
        assert_int_equal(binary(g.score.points), marks[i].points);
    }
}

static void a_milestone_sounds_and_blinks_four_times(void **state G_GNUC_UNUSED)
{
    game g = running_game();
    run_for(&g, 629);
    assert_true(play(&g, nothing) >> EVENT_MILESTONE & 1);
    for (unsigned frame = 0; frame < 120; frame++) {
        assert_int_equal(score_shown(g.score), 0x100);
        assert_int_equal(score_character(SCORE_COLUMN + 2, &g), frame / 15 % 2 ? '1' : ' ');
        assert_false(play(&g, nothing) >> EVENT_MILESTONE & 1);
    }
    assert_int_equal(score_shown(g.score), 0x120);
}

static void the_score_stops_at_its_largest(void **state G_GNUC_UNUSED)
{
    game g = running_game();
    g.score.points = 0x99998;
    run_for(&g, 50);
    assert_int_equal(g.score.points, 0x99999);
}

static void night_falls_at_every_700_points_for_12_seconds(void **state G_GNUC_UNUSED)
{
    game g = running_game();
    for (unsigned count = 0; count < 9; count++) {
        while (g.night.darkness == 0)
            play(&g, nothing);
        assert_in_range(binary(g.score.points) - 700 * (count + 1), 0, 1);
        assert_int_equal(g.night.moon_phase, count % 7);
        run_for(&g, 719);
        assert_int_equal(g.night.darkness, DARKEST);
        run_for(&g, DARKEST);
        assert_int_equal(g.night.darkness, 0);
    }
}

static void a_crash_stops_the_run_and_keeps_the_best_score(void **state G_GNUC_UNUSED)
{
    game g = running_game();
    run_for(&g, 999);
    assert_true(play(&g, (news){.overlap = true}) >> EVENT_CRASH & 1);
    game crashed = g;
    for (unsigned i = 0; i < MOURNING_FRAMES; i++)
        play(&g, (news){.jump_pressed = true, .overlap = true});
    play(&g, (news){.held.jump = true});
    assert_true(g.state == DEAD && g.travelled == crashed.travelled);
    assert_true(g.score.points == 0x163 && g.high_score == 0x163);

    play(&g, (news){.jump_pressed = true, .overlap = true});
    assert_true(g.state == RUNNING && g.score.points == 0 && speed_thousandths(&g) == 6001);
    play(&g, (news){.overlap = true});
    play(&g, (news){.restart = true});
    assert_true(g.state == INITIAL && g.high_score == 0x163);
}

static vga_pins idle_tick(void *design)
{
    return trex_tick(design, (trex_in){0}).vga;
}

static void a_crash_at_night_shows_both_scores_in_light_ink(void **state G_GNUC_UNUSED)
{
    trex r = {.game = running_game()};
    r.game.high_score = 0x12345;
    run_for(&r.game, 3699);
    play(&r.game, (news){.overlap = true});
    g_autofree screen *shot = screen_shoot(idle_tick, &r, &r.sync);
    screen_assert_text(shot, HI_COLUMN * CELL, CELL, 2, WHITE, "HI 12345   00726");
    screen_assert_text(shot, HEADLINE_COLUMN * CELL, HEADLINE_ROW * CELL, 4, WHITE, "GAME OVER");
    assert_int_equal(shot->pixels[0][0], 0x002);
}

static void the_first_three_seconds_are_clear(void **state G_GNUC_UNUSED)
{
    game g = running_game();
    run_for(&g, 179);
    assert_false(g.course.queue[0].present);
    play(&g, nothing);
    assert_true(g.course.queue[0].present);
}

static void starting_a_frame_later_gives_another_course(void **state G_GNUC_UNUSED)
{
    g_autoptr(GHashTable) courses = g_hash_table_new(NULL, NULL);
    for (unsigned wait = 0; wait < 12; wait++) {
        game g = new_game();
        run_for(&g, wait);
        play(&g, (news){.jump_pressed = true});
        run_for(&g, 1000);
        assert_true(
            g_hash_table_add(courses, GINT_TO_POINTER(g.course.room << 10 | g.course.queue[0].x)));
    }
}

static bool bird_hits(unsigned level, unsigned pose)
{
    int dy = obstacle_top((obstacle){.kind = BIRD, .variant = level}) - ACTOR_TOP;
    bool hit = false;
    for (int dx = -64; dx < 64; dx++)
        hit |= pictures_overlap(pose, PICTURE_BIRD + (dx & 1), dx, dy);
    return hit;
}

static void birds_are_to_be_jumped_ducked_or_ignored(void **state G_GNUC_UNUSED)
{
    for (unsigned i = 0; i < 2; i++) {
        assert_true(bird_hits(0, POSE_RUN + i) && bird_hits(0, POSE_DUCK + i));
        assert_true(bird_hits(1, POSE_RUN + i) && !bird_hits(1, POSE_DUCK + i));
        assert_false(bird_hits(2, POSE_RUN + i));
    }
    for (unsigned speed = 8500; speed < 13000; speed++) {
        pace p = pace_at((measure){speed / 1000, speed % 1000});
        assert_true(p.fast_bird == (speed + 800) / 1000 && p.slow_bird == (speed - 800) / 1000);
    }
}

// Draws only the lines on which the two can meet.
static bool mixer_sees_overlap(const game *g)
{
    picture drawn = {0};
    bool overlap = false;
    for (unsigned y = ACTOR_TOP; y < FLOOR; y++) {
        for (unsigned x = 0; x < DINO_LEFT + 80; x++) {
            picture_draw(&drawn, (vga_beam){.x = x, .y = y}, g);
            overlap |= drawn.overlap;
        }
    }
    return overlap;
}

static void only_pixels_that_overlap_are_a_crash(void **state G_GNUC_UNUSED)
{
    game g = running_game();
    g.dino = (dino){.airborne = true, .height = 31};
    unsigned crashes = 0;
    for (unsigned x = DINO_LEFT - 23; x < DINO_LEFT + 44; x++) { // the boxes overlap throughout
        g.course.queue[1] = (obstacle){.present = true, .kind = LARGE_CACTUS, .x = x};
        assert_int_equal(mixer_sees_overlap(&g), touches(&g));
        crashes += touches(&g);
    }
    assert_in_range(crashes, 20, 50);
}

// What a long run has met, to show that chance reaches all that the rules allow.
typedef struct {
    unsigned shapes[4][3];
    unsigned least_gaps, most_gaps, three_in_sight, clouds;
} census;

static void check_new_obstacle(const game *before, const game *g, census *seen)
{
    const obstacle *queue = g->course.queue;
    unsigned speed = speed_thousandths(g);
    unsigned drawn_at = speed_thousandths(before);
    assert_true(queue[0].kind != BIRD || drawn_at >= 8500);
    assert_true(queue[0].kind != LARGE_CACTUS || queue[0].variant == 0 || drawn_at >= 7000);
    assert_false(queue[0].kind == queue[1].kind && queue[0].kind == queue[2].kind);
    obstacle dropped = before->course.queue[OBSTACLES - 1];
    assert_true(!dropped.present || obstacle_left(dropped) + (int)obstacle_width(dropped) <= 0);

    int least = least_gap(queue[0], speed);
    int most = (3 * least + 1) / 2;
    int gap = g->course.room + VGA_WIDTH - (int)(queue[0].x + obstacle_width(queue[0]));
    assert_in_range(gap, least, most);
    seen->shapes[queue[0].kind][queue[0].variant]++;
    seen->least_gaps += gap == least;
    seen->most_gaps += gap == most;
}

static void check_course(const game *before, const game *g, census *seen)
{
    if (g->course.room > before->course.room)
        check_new_obstacle(before, g, seen);
    const obstacle *queue = g->course.queue;
    for (unsigned i = 1; i < OBSTACLES; i++) // far enough apart to share a ROM
        assert_true(!queue[i].present ||
                    obstacle_left(queue[i - 1]) - obstacle_left(queue[i]) >= 128);
    seen->three_in_sight += queue[2].present && obstacle_left(queue[2]) > 0 && queue[0].x < 620;
}

static void check_clouds(const game *before, const game *g, census *seen)
{
    const cloud *queue = g->clouds.queue;
    bool added = queue[0].x == VGA_WIDTH;
    assert_int_equal(queue[added].x, before->clouds.queue[0].x - 1);
    if (added) {
        assert_in_range(VGA_WIDTH - queue[1].x - 46, 100, 400);
        assert_in_range(queue[0].level, 0, 41);
        assert_false(before->clouds.queue[CLOUDS - 1].present);
        seen->clouds++;
    }
}

static void a_million_random_frames_break_no_rule(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    game g = new_game();
    census seen = {0};
    controls held = {0};
    uint64_t distance = 0; // thousandths
    unsigned best = 0;
    for (unsigned frame = 0; frame < REPLAY_RANDOM_STEPS; frame++) {
        uint32_t lot = g_rand_int(random);
        if (lot % 8 == 0)
            held = (controls){lot >> 3 & 1, (lot >> 4 & 3) == 0};
        unsigned fate = (lot >> 8) % 20000;
        game before = g;
        play(&g, (news){held, held.jump, .restart = fate == 0, .overlap = fate > 19996});

        assert_in_range(g.dino.height, 0, 100);
        assert_true(g.dino.airborne ? !g.dino.ducking : g.dino.height == 0);
        assert_in_range(speed_thousandths(&g), 6000, 13000);
        if (g.state == RUNNING && before.state == RUNNING) {
            distance += speed_thousandths(&before);
            check_course(&before, &g, &seen);
            check_clouds(&before, &g, &seen);
        } else if (g.state != DEAD) {
            distance = g.state == RUNNING ? 6000 : 0;
        }
        assert_int_equal(binary(g.score.points), ((distance + 999) / 1000 + 20) / 40);
        best = g.state == DEAD ? MAX(best, g.score.points) : best;
        assert_int_equal(g.high_score, best);
    }
    for (unsigned i = 0; i < 9; i++)
        assert_true(seen.shapes[SMALL_CACTUS + i / 3][i % 3] > 300);
    assert_true(seen.least_gaps && seen.most_gaps && seen.three_in_sight && seen.clouds);
}

// Plays well, except that it dozes off for a while.
static trex_in pilot(const game *g, unsigned frame)
{
    if (g->state != RUNNING)
        return (trex_in){.jump = frame % 16 == 3, .restart = g->state == DEAD && frame % 16 == 9};
    trex_in in = {.jump = g->dino.airborne, .duck = frame < 100 && frame % 32 > 20};
    for (unsigned i = 0; i < OBSTACLES; i++) {
        obstacle o = g->course.queue[i];
        in.jump |= o.present && o.x > DINO_LEFT && o.x < 160 - obstacle_width(o) / 2;
    }
    return frame > 720 && frame < 900 ? (trex_in){0} : in;
}

static void expect_actors(GString *script, const game *g)
{
    const uint32_t *colours = &picture_palette[(size_t)(g->night.darkness / 8) * PENS];
    unsigned belly = dino_art[dino_pose(g) * 1024 + 24 * 32 + 10];
    replay_expect_pixel(script, DINO_LEFT + 20, ACTOR_TOP + 48 - g->dino.height,
                        sprite_colour(colours[PENS_DINO + belly]));
    for (unsigned i = 0; i < OBSTACLES; i++) {
        obstacle o = g->course.queue[i];
        unsigned trunk = obstacle_art[obstacle_picture(o, 0) * 2048 + 28 * 64 + 4];
        if (o.present && o.x > DINO_LEFT + 64 && o.x < VGA_WIDTH - 8)
            replay_expect_pixel(script, o.x + 8, ACTOR_TOP + 56,
                                sprite_colour(colours[PENS_CACTUS + trunk]));
    }
}

static void a_thousand_full_frames_show_what_the_rules_say(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) script = g_string_new("wait 1 frames\n");
    game g = new_game();
    play(&g, nothing);
    trex_in last = {0};
    for (unsigned frame = 0; frame < REPLAY_FRAMES; frame++) {
        trex_in in = pilot(&g, frame);
        replay_hold(script, "jump", in.jump);
        replay_hold(script, "duck", in.duck);
        replay_hold(script, "restart", in.restart);
        replay_next_frame(script);
        expect_actors(script, &g);
        play(&g, (news){{in.jump, in.duck}, in.jump && !last.jump, in.restart, touches(&g)});
        replay_expect_signal(script, "led_initial", g.state == INITIAL);
        replay_expect_signal(script, "led_running", g.state == RUNNING);
        replay_expect_signal(script, "led_dead", g.state == DEAD);
        replay_expect_signal(script, "game.score.points", g.score.points);
        last = in;
    }
    assert_true(g.high_score > 0x100 && g.state == RUNNING);
    replay_run("trex", script);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_jump_follows_the_reference_heights),
        cmocka_unit_test(a_tap_is_a_hop_and_ducking_drops_faster),
        cmocka_unit_test(it_blinks_runs_ducks_and_dies_in_different_pictures),
        cmocka_unit_test(every_picture_leaves_its_corner_clear),
        cmocka_unit_test(speed_and_score_pass_the_reference_marks),
        cmocka_unit_test(a_milestone_sounds_and_blinks_four_times),
        cmocka_unit_test(the_score_stops_at_its_largest),
        cmocka_unit_test(night_falls_at_every_700_points_for_12_seconds),
        cmocka_unit_test(a_crash_stops_the_run_and_keeps_the_best_score),
        cmocka_unit_test(a_crash_at_night_shows_both_scores_in_light_ink),
        cmocka_unit_test(the_first_three_seconds_are_clear),
        cmocka_unit_test(starting_a_frame_later_gives_another_course),
        cmocka_unit_test(birds_are_to_be_jumped_ducked_or_ignored),
        cmocka_unit_test(only_pixels_that_overlap_are_a_crash),
        cmocka_unit_test(a_million_random_frames_break_no_rule),
        cmocka_unit_test(a_thousand_full_frames_show_what_the_rules_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
