// The register map: all that the hardware and the software know of each other. Registers are 16
// bits wide, and offsets are in bytes. Centipede's README describes them.
#pragma once

enum {
    REG_STATUS = 0x00, // read: STATUS_ flags. Write: clears the interrupt and WAS_RESET
    REG_COMMIT = 0x02, // write: shows the sprites and the theme from the next vertical blanking
    REG_THEME = 0x04,  // write: the row of the palette
    REG_SOUND = 0x06,  // write: bit n starts sound n
    REG_OUTLINE =
        0x08, // write: picture * 16 + row. Read, 1 us later: bit x is set where it is solid

    REG_BALL_STREAM = 0x10,  // write: 1 takes the trackball's bytes as packets, 0 as replies
    REG_BALL_COMMAND = 0x12, // write: a byte for the trackball
    REG_BALL_REPLY = 0x14,   // read: the last reply, and above it how many came since the command
    REG_BALL_X = 0x16,       // read: all counts to the right so far, modulo 65536
    REG_BALL_Y = 0x18,       // read: the same, upwards
    REG_BALL_BUTTONS = 0x1A, // read: BALL_ fields

    REG_SPRITES = 0x200, // write: SPRITE_BYTES for each
    REG_TILES = 0x1000,  // write: TILE_ROW_BYTES for each row, and a register for each tile
};

enum {
    STATUS_INTERRUPT = 1,
    STATUS_FAST_FEET = 2,
    STATUS_SLOW_FEET = 4,
    STATUS_CODEC_READY = 8,
    STATUS_WAS_RESET = 16,
};

// Buttons that are down, then two counts that wrap: presses of the left one, and packets lost.
enum { BALL_LEFT = 1, BALL_CLICKS_SHIFT = 8, BALL_LOSSES_SHIFT = 12, BALL_COUNT_MASK = 15 };

enum { CELL = 16, COLUMNS = 40, ROWS = 30, THEMES = 8 };

// Sprites. A lower number is in front. Positions are of the top left pixel, modulo 1024.
enum { SPRITE_X = 0, SPRITE_Y = 2, SPRITE_LOOK = 4, SPRITE_BYTES = 8 };
enum { ACTOR_SPRITES = 18, SHOT_SPRITES = 30, SPRITES = ACTOR_SPRITES + SHOT_SPRITES };

// A look is a picture and these flags. Feet alternate between an even picture and the next.
enum { LOOK_PICTURE = 0x1F, LOOK_MIRRORED = 0x20, LOOK_FAST_FEET = 0x40, LOOK_SLOW_FEET = 0x80 };

// The pictures of art/sprites.png.
enum {
    PICTURE_NONE,
    PICTURE_PLAYER,
    PICTURE_HEAD,
    PICTURE_BODY = PICTURE_HEAD + 2,
    PICTURE_HEAD_DOWN = PICTURE_BODY + 2,
    PICTURE_BODY_DOWN = PICTURE_HEAD_DOWN + 2,
    PICTURE_SPIDER = PICTURE_BODY_DOWN + 2,
    PICTURE_FLEA = PICTURE_SPIDER + 2,
    PICTURE_SCORPION = PICTURE_FLEA + 2,
    PICTURE_SHOT = PICTURE_SCORPION + 2,
    PICTURE_MUSHROOM, // the outline of the tile
    PICTURE_BURST,    // four of them
    PICTURE_200 = PICTURE_BURST + 4,
    PICTURE_300,
    PICTURE_600,
    PICTURE_1000,
    PICTURES = 32,
};

// The picture that a look shows while the feet are as in `status`.
static inline unsigned look_picture(unsigned look, unsigned status)
{
    return (look & LOOK_PICTURE) | ((look & LOOK_FAST_FEET && status & STATUS_FAST_FEET) ||
                                    (look & LOOK_SLOW_FEET && status & STATUS_SLOW_FEET));
}

// The tiles of art/tiles.png. Those from ' ' to '_' are ASCII.
enum { TILE_ROW_BYTES = 128, TILE_PICTURES = 256, TILE_SHADED = 0x100 };
enum { TILE_BLANK, TILE_GRASS, TILE_MUSHROOM = TILE_GRASS + 3, TILE_POISONED, TILE_LIFE };
enum { TILE_LOGO = 96, LOGO_COLUMNS = 32, LOGO_ROWS = 5 };

enum {
    SOUND_SHOT,
    SOUND_POP,
    SOUND_KILL,
    SOUND_DEATH,
    SOUND_STEP,
    SOUND_SPIDER,
    SOUND_FLEA,
    SOUND_FANFARE,
    SOUNDS,
};
