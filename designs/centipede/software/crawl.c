// The centipede. All segments glide from cell to cell in step. At each cell a head chooses its way,
// and a body takes the way of the segment ahead; so a chain splits just by losing a segment.
#include "game.h"

enum { QUARTERS = 4, CELL_QUARTERS = CELL * QUARTERS };
enum { FIRST_SPEED = 16, SPEED_A_WAVE = 2, TOP_SPEED = 36 }; // in quarter pixels a frame
enum { BEAT_FRAMES = 16 };

void crawl_enter(game *g)
{
    g->stride = 0;
    for (int i = 0; i < SEGMENTS; i++)
        g->segments[i] = (segment){
            .alive = true, .from = {-1 - i, FIRST_ROW}, .to = {-i, FIRST_ROW}, .heading = 1};
}

bool crawl_is_head(const game *g, int index)
{
    return index == 0 || !g->segments[index - 1].alive;
}

// Poison sends a head straight down as far as the player's rows.
static void choose_way(const game *g, segment *head)
{
    place ahead = {head->to.column + head->heading, head->to.row};
    bool at_edge = ahead.column == (head->heading > 0 ? COLUMNS : -1);
    ground met = game_ground(g, ahead);
    head->diving = (head->diving || met == POISONED) && head->to.row < PLAYER_ROW;
    if (head->diving || at_edge || met != BARE) {
        head->to.row++;
        head->heading = -head->heading;
    } else {
        head->to = ahead;
    }
}

void crawl_step(game *g)
{
    int speed = FIRST_SPEED + SPEED_A_WAVE * (g->wave - 1);
    g->stride += speed < TOP_SPEED ? speed : TOP_SPEED;
    if (g->phase_frames % BEAT_FRAMES == 0)
        game_sound(g, SOUND_STEP);
    if (g->stride < CELL_QUARTERS)
        return;
    g->stride -= CELL_QUARTERS;
    for (int i = SEGMENTS - 1; i >= 0; i--) {
        segment *s = &g->segments[i];
        place reached = s->to;
        if (!s->alive)
            continue;
        if (crawl_is_head(g, i))
            choose_way(g, s);
        else
            *s = s[-1];
        s->from = reached;
    }
}

thing crawl_thing(const game *g, int index)
{
    const segment *s = &g->segments[index];
    int pixels = g->stride / QUARTERS;
    int across = s->to.column - s->from.column, down = s->to.row - s->from.row;
    unsigned picture = crawl_is_head(g, index) ? (down ? PICTURE_HEAD_DOWN : PICTURE_HEAD)
                                               : (down ? PICTURE_BODY_DOWN : PICTURE_BODY);
    unsigned look = picture | LOOK_FAST_FEET | (across < 0 ? LOOK_MIRRORED : 0);
    return (thing){s->from.column * CELL + across * pixels, s->from.row * CELL + down * pixels,
                   s->alive ? look : PICTURE_NONE};
}

bool crawl_is_dead(const game *g)
{
    for (int i = 0; i < SEGMENTS; i++) {
        if (g->segments[i].alive)
            return false;
    }
    return true;
}

bool crawl_reached_bottom(const game *g)
{
    for (int i = 0; i < SEGMENTS; i++) {
        if (g->segments[i].alive && g->segments[i].from.row == BOTTOM_ROW)
            return true;
    }
    return false;
}
