// The picture: 40x30 tiles under 48 sprites, with no frame buffer.
//
//   beam --+--> tile map --> tile ROM ----+
//          +--> which sprites? --> ROM ---+--> front ink --> palette --> VGA
#pragma once

#include "bus.h"
#include <porch/rom.h>
#include <porch/sprite.h>
#include <porch/vga.h>

enum { PIXELS = CELL * CELL, INKS = 16 };

PORCH_ROM(uint8_t, sprite_art, PICTURES * 256, "art/sprites.png");
PORCH_ROM(uint8_t, tile_art, TILE_PICTURES * 256, "art/tiles.png");
PORCH_ROM(uint32_t, palette, THEMES * 32, "art/palette.png"); // the tiles' inks, then the sprites'

// Square waves of 48 Hz and 3 Hz. Their levels are held for a frame, so that no sprite tears.
enum { FAST_HALF_PERIOD_LINES = 328 };

typedef struct {
    unsigned lines : 9;
    unsigned halves : 5; // bit 0 is the fast wave, and bit 4 the slow one
    unsigned shown : 3;  // STATUS_FAST_FEET and STATUS_SLOW_FEET
} feet;

static inline void feet_tick(feet *r, vga_beam beam)
{
    if (beam.frame_tick)
        r->shown = (r->halves & 1) * STATUS_FAST_FEET | (r->halves >> 4) * STATUS_SLOW_FEET;
    if (beam.line_tick) {
        bool turns = r->lines == FAST_HALF_PERIOD_LINES - 1;
        r->lines = turns ? 0 : r->lines + 1;
        r->halves += turns;
    }
}

typedef struct {
    unsigned x : 10, y : 10;
    uint8_t look;
} sprite;

typedef struct {
    sprite sprites[SPRITES];
    unsigned theme : 3;
} scene;

// The software fills one scene while the other is shown.
typedef struct {
    scene next, shown;
    bool committed;
} sprite_table;

static inline void sprite_table_tick(sprite_table *r, vga_beam beam, bus_write bus)
{
    bool swaps = r->committed && beam.v_blank;
    if (swaps)
        r->shown = r->next;
    r->committed = bus_writes(bus, REG_COMMIT) || (r->committed && !swaps);
    if (!bus.valid)
        return;
    if (bus.offset == REG_THEME)
        r->next.theme = bus.data;
    for (unsigned i = 0; i < SPRITES; i++) {
        unsigned base = REG_SPRITES + i * SPRITE_BYTES;
        if (bus.offset == base + SPRITE_X)
            r->next.sprites[i].x = bus.data;
        if (bus.offset == base + SPRITE_Y)
            r->next.sprites[i].y = bus.data;
        if (bus.offset == base + SPRITE_LOOK)
            r->next.sprites[i].look = bus.data;
    }
}

// The ROM has a port for each of the three front actors under the beam, and one for a shot.
enum { ACTOR_LAYERS = 3, LAYERS = ACTOR_LAYERS + 1 };

typedef struct {
    uint16_t at[LAYERS]; // addresses in the ROM, the front one first; 0 is a clear pixel
} sprite_layers;

static inline sprite_layers sprites_under(vga_beam beam, const scene *shown, unsigned feet_status)
{
    sprite_layers layers = {{0}};
    for (int i = SPRITES - 1; i >= 0; i--) {
        sprite s = shown->sprites[i];
        unsigned x = (beam.x - s.x) & SPRITE_POSITION_MASK;
        unsigned y = (beam.y - s.y) & SPRITE_POSITION_MASK;
        if (y >= CELL || (s.look & LOOK_PICTURE) == PICTURE_NONE)
            continue;
        if (x >= CELL)
            continue;
        unsigned row = look_picture(s.look, feet_status) * PIXELS | y % CELL * CELL;
        uint16_t at = (row | (s.look & LOOK_MIRRORED ? CELL - 1 : 0)) ^ x % CELL;
        if (i >= ACTOR_SPRITES) {
            layers.at[ACTOR_LAYERS] = at;
            continue;
        }
        for (int layer = ACTOR_LAYERS - 1; layer > 0; layer--)
            layers.at[layer] = layers.at[layer - 1];
        layers.at[0] = at;
    }
    return layers;
}

enum { MAP_COLUMNS = TILE_ROW_BYTES / 2, MAP_ROWS = 32, DISPLAY_STAGES = 4 };

typedef struct {
    struct {
        unsigned tile : 9;
    } map[MAP_ROWS * MAP_COLUMNS];

    vga_delay delays[DISPLAY_STAGES];
    unsigned tile : 9; // first stage
    sprite_layers layers;
    uint8_t tile_ink, sprite_inks[LAYERS]; // second
    bool shaded;
    unsigned ink : 5;  // third
    uint32_t rgb : 24; // fourth
    vga_output video;
} display;

static inline unsigned front_ink(const display *r)
{
    unsigned ink = r->tile_ink ? r->tile_ink : r->shaded;
    for (int layer = LAYERS - 1; layer >= 0; layer--)
        ink = r->sprite_inks[layer] ? INKS | r->sprite_inks[layer] : ink;
    return ink;
}

// The stages are written last first, so that each reads what the one before held.
static inline vga_pins display_tick(display *r, vga_beam beam, const sprite_table *table,
                                    unsigned feet_status, bus_write bus)
{
    vga_beam late[DISPLAY_STAGES];
    for (int i = 0; i < DISPLAY_STAGES; i++)
        late[i] = vga_delay_tick(&r->delays[i], i ? late[i - 1] : beam);
    vga_pins pins = vga_drive(&r->video, late[DISPLAY_STAGES - 1], sprite_colour(r->rgb));

    r->rgb = palette[table->shown.theme * 2 * INKS + r->ink];

    r->ink = front_ink(r);

    r->tile_ink =
        tile_art[r->tile % TILE_PICTURES * PIXELS + late[0].y % CELL * CELL + late[0].x % CELL];
    r->shaded = r->tile & TILE_SHADED;
    for (int layer = 0; layer < LAYERS; layer++)
        r->sprite_inks[layer] = sprite_art[r->layers.at[layer] % (PICTURES * PIXELS)];

    r->tile = r->map[beam.y / CELL % MAP_ROWS * MAP_COLUMNS + beam.x / CELL % MAP_COLUMNS].tile;
    r->layers = sprites_under(beam, &table->shown, feet_status);

    if (bus.valid && bus.offset >= REG_TILES)
        r->map[bus.offset / 2 % (MAP_ROWS * MAP_COLUMNS)].tile = bus.data;
    return pins;
}

// Reads a row of a picture back as a bit a pixel, so that the software's collisions are the art's.
typedef struct {
    unsigned row : 9;
    unsigned steps_left : 5;
    uint8_t ink;
    uint16_t solid;
} outliner;

static inline void outliner_tick(outliner *r, bus_write bus)
{
    if (bus_writes(bus, REG_OUTLINE)) {
        r->row = bus.data;
        r->steps_left = CELL + 1; // the ROM is a clock late
    } else if (r->steps_left) {
        r->solid = r->solid << 1 | (r->ink != 0);
        r->ink = sprite_art[r->row * CELL + (r->steps_left + CELL - 2) % CELL];
        r->steps_left--;
    }
}
