// The painted layers. Each gives a pen for the beam's pixel, two or three clocks later; pen 0 is
// clear. Outside its picture a layer reads that picture's top-left pixel, so the art leaves it 0.
#pragma once

#include "game.h"
#include <porch/rom.h>
#include <porch/sprite.h>

enum { // pixels
    DINO_LEFT = 50,
    FLOOR = 372,            // the line below the dino's feet
    ACTOR_TOP = FLOOR - 64, // of the picture of whatever stands on the floor
    HORIZON = 360,
    HILLS_TOP = HORIZON - 128,
    CLOUD_TOP = 52,
    MOON_TOP = 64,
    MOON_LEFT = 500,
};

#define DINO_SHAPE ((sprite_shape){.width = 32, .height = 32, .zoom_log2 = 1})
#define OBSTACLE_SHAPE ((sprite_shape){.width = 64, .height = 32, .zoom_log2 = 1})
#define CLOUD_SHAPE ((sprite_shape){.width = 32, .height = 8, .zoom_log2 = 1})
#define MOON_SHAPE ((sprite_shape){.width = 32, .height = 32, .zoom_log2 = 1})
#define STARS_SHAPE ((sprite_shape){.width = 128, .height = 64, .zoom_log2 = 1})
#define HILLS_SHAPE ((sprite_shape){.width = 256, .height = 32, .zoom_log2 = 2})
#define GROUND_SHAPE ((sprite_shape){.width = 128, .height = 32, .zoom_log2 = 1})

PORCH_ROM(uint8_t, dino_art, 8192, "art/dino.png");
PORCH_ROM(uint8_t, obstacle_art, 16384, "art/obstacles.png");
PORCH_ROM(uint8_t, cloud_art, 256, "art/cloud.png");
PORCH_ROM(uint8_t, moon_art, 8192, "art/moon.png");
PORCH_ROM(uint8_t, stars_art, 8192, "art/stars.png");
PORCH_ROM(uint8_t, hills_art, 8192, "art/hills.png");
PORCH_ROM(uint8_t, ground_art, 4096, "art/ground.png");

// The pictures in the sheets, from the top. Running, ducking and the bird have two each.
enum { POSE_STAND, POSE_BLINK, POSE_RUN, POSE_DUCK = 4, POSE_JUMP = 6, POSE_DEAD };
enum { PICTURE_SMALL = 0, PICTURE_LARGE = 3, PICTURE_BIRD = 6 };
enum { PICTURE_SUN = MOON_PHASES };

static inline unsigned dino_pose(const game *g)
{
    if (g->state == INITIAL)
        return g->frames >= 248 ? POSE_BLINK : POSE_STAND;
    if (g->state == DEAD)
        return POSE_DEAD;
    if (g->dino.airborne)
        return POSE_JUMP;
    return g->dino.ducking ? POSE_DUCK + g->frames / 8 % 2 : POSE_RUN + g->strides % 2;
}

static inline unsigned obstacle_picture(obstacle o, unsigned strides)
{
    if (o.kind == BIRD)
        return PICTURE_BIRD + strides / 2;
    return (o.kind == LARGE_CACTUS ? PICTURE_LARGE : PICTURE_SMALL) + o.variant;
}

static inline int obstacle_top(obstacle o)
{
    unsigned level = o.kind == BIRD ? o.variant : 0;
    return level == 2   ? ACTOR_TOP - 2 * BIRD_LEVEL
           : level == 1 ? ACTOR_TOP - BIRD_LEVEL
                        : ACTOR_TOP;
}

typedef struct {
    unsigned pose : 3, top : 9;
    sprite_spot spot;
    unsigned pen : 3;
} dino_layer;

// Two clocks.
static inline unsigned dino_draw(dino_layer *r, vga_beam beam, const game *g)
{
    unsigned pen = r->pen;
    r->pen = dino_art[sprite_address(DINO_SHAPE, r->pose, r->spot)];
    r->spot = sprite_locate(DINO_SHAPE, beam.x, beam.y, DINO_LEFT, r->top);
    r->pose = dino_pose(g);
    r->top = ACTOR_TOP - g->dino.height;
    return pen;
}

typedef struct {
    obstacle found; // its x is the beam's distance from its left edge
    sprite_spot spot;
    unsigned picture : 3;
    unsigned pen : 2;
    bool bird;
} obstacle_layer;

// Three clocks. Obstacles keep their distance, so one ROM serves them all: the first clock finds
// the one in the beam's column.
static inline unsigned obstacles_draw(obstacle_layer *r, vga_beam beam, const game *g)
{
    unsigned pen = r->pen;
    r->pen = obstacle_art[sprite_address(OBSTACLE_SHAPE, r->picture, r->spot)];
    r->bird = r->picture >= PICTURE_BIRD;

    r->spot = sprite_locate(OBSTACLE_SHAPE, r->found.x, beam.y, 0, obstacle_top(r->found));
    r->spot.inside &= r->found.present;
    r->picture = obstacle_picture(r->found, g->strides);

    r->found = (obstacle){0};
    for (unsigned i = 0; i < OBSTACLES; i++) {
        obstacle o = g->course.queue[i];
        o.x = beam.x - o.x;
        if (o.present && o.x < 2 * OBSTACLE_SHAPE.width)
            r->found = o;
    }
    return pen;
}

typedef struct {
    cloud found;
    sprite_spot spot;
    unsigned pen : 2;
} cloud_layer;

// Three clocks, in the same way.
static inline unsigned clouds_draw(cloud_layer *r, vga_beam beam, const game *g)
{
    unsigned pen = r->pen;
    r->pen = cloud_art[sprite_address(CLOUD_SHAPE, 0, r->spot)];

    r->spot = sprite_locate(CLOUD_SHAPE, r->found.x, beam.y - CLOUD_TOP, 0, 2 * r->found.level);
    r->spot.inside &= r->found.present;

    r->found = (cloud){0};
    for (unsigned i = 0; i < CLOUDS; i++) {
        cloud c = g->clouds.queue[i];
        c.x = beam.x - c.x;
        if (c.present && c.x < 2 * CLOUD_SHAPE.width)
            r->found = c;
    }
    return pen;
}

typedef struct {
    bool star, moon;
    unsigned hills : 2, ground : 2;
} scenery_pens;

typedef struct {
    sprite_spot stars, moon, hills, ground;
    scenery_pens pens;
} scenery_layer;

// Two clocks. The further away a layer is, the slower it scrolls.
static inline scenery_pens scenery_draw(scenery_layer *r, vga_beam beam, const game *g)
{
    scenery_pens pens = r->pens;
    unsigned moon_picture = is_dark(g->night) ? g->night.moon_phase : PICTURE_SUN;
    r->pens.star = stars_art[sprite_address(STARS_SHAPE, 0, r->stars)] & 1;
    r->pens.moon = moon_art[sprite_address(MOON_SHAPE, moon_picture, r->moon)] & 1;
    r->pens.hills = hills_art[sprite_address(HILLS_SHAPE, 0, r->hills)];
    r->pens.ground = ground_art[sprite_address(GROUND_SHAPE, 0, r->ground)];

    // The stars repeat every 256 pixels, and every other band of them is shifted to hide that.
    int drift = g->night.drift / 4;
    r->stars =
        sprite_locate(STARS_SHAPE, (beam.x + drift + (beam.y & 128)) % 256, beam.y % 128, 0, 0);
    r->stars.inside = is_dark(g->night) && beam.y < 256;
    r->moon = sprite_locate(MOON_SHAPE, beam.x, beam.y, MOON_LEFT - drift, MOON_TOP);
    r->hills = sprite_locate(HILLS_SHAPE, beam.x + g->travelled / 8, beam.y, 0, HILLS_TOP);
    r->ground = sprite_locate(GROUND_SHAPE, (beam.x + g->travelled) % 256, beam.y, 0, HORIZON);
    return pens;
}
