// The picture: the layers, stacked and coloured for the time of day. The mixer is also the
// collision detector, since it sees the dino's pixel and the obstacle's at the same moment.
//
//   clock      1        2         3        4          5
//   obstacles  find     locate    ROM   --+
//   clouds     find     locate    ROM   --+
//   dino                locate    ROM   --+-- mix --- palette --> vga_drive
//   scenery             locate    ROM   --+    |
//   captions   look up  choose    font  --+    +----> overlap
#pragma once

#include "captions.h"
#include "layers.h"

// A row for each of four degrees of darkness. In a row, each layer has eight pens.
PORCH_ROM(uint32_t, picture_palette, 256, "art/palette.png");
enum {
    PENS_SKY = 0,
    PENS_HILLS = 8,
    PENS_GROUND = 16,
    PENS_CLOUD = 24,
    PENS_CACTUS = 32,
    PENS_BIRD = 40,
    PENS_DINO = 48,
    PEN_STAR = 56,
    PEN_MOON = 57,
    PEN_INK = 58,
    PENS = 64,
};

// Bands of 64 lines, which a chequered strip blends into each other.
static inline unsigned sky_pen(vga_beam beam)
{
    bool blend = beam.y % 64 >= 56 && (beam.x ^ beam.y) & 2;
    return PENS_SKY + (beam.y / 64 + blend) % 8;
}

static inline unsigned stack(unsigned below, unsigned pens, unsigned pen)
{
    return over(below, pen != 0, pens | pen);
}

typedef struct {
    vga_delay after1, after2, after3, after4, after5;
    obstacle_layer obstacles;
    cloud_layer clouds;
    dino_layer dino;
    scenery_layer scenery;
    captions captions;
    unsigned pen : 6;
    bool overlap;
    unsigned rgb : 24;
    vga_output output;
} picture;

static inline vga_pins picture_draw(picture *r, vga_beam beam, const game *g)
{
    vga_beam beam1 = vga_delay_tick(&r->after1, beam);
    vga_beam beam2 = vga_delay_tick(&r->after2, beam1);
    vga_beam beam3 = vga_delay_tick(&r->after3, beam2);
    vga_beam beam4 = vga_delay_tick(&r->after4, beam3);
    vga_beam beam5 = vga_delay_tick(&r->after5, beam4);

    vga_pins pins = vga_drive(&r->output, beam5, sprite_colour(r->rgb));
    r->rgb = picture_palette[g->night.darkness / 8 * PENS + r->pen];

    unsigned obstacle_pens = r->obstacles.bird ? PENS_BIRD : PENS_CACTUS;
    unsigned obstacle_pen = obstacles_draw(&r->obstacles, beam, g);
    unsigned cloud_pen = clouds_draw(&r->clouds, beam, g);
    unsigned dino_pen = dino_draw(&r->dino, beam1, g);
    scenery_pens far = scenery_draw(&r->scenery, beam1, g);
    bool ink = captions_draw(&r->captions, beam, beam1, g);

    unsigned pen = sky_pen(beam3);
    pen = over(pen, far.star, PEN_STAR);
    pen = over(pen, far.moon, PEN_MOON);
    pen = stack(pen, PENS_CLOUD, cloud_pen);
    pen = stack(pen, PENS_HILLS, far.hills);
    pen = over(pen, beam3.y >= HORIZON, PENS_GROUND | far.ground);
    pen = stack(pen, obstacle_pens, obstacle_pen);
    pen = stack(pen, PENS_DINO, dino_pen);
    r->pen = over(pen, ink, PEN_INK);
    r->overlap = dino_pen != 0 && obstacle_pen != 0;
    return pins;
}
