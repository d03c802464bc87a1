#include "peripheral.h"

#include <driver.h>
#include <string.h>

enum { SET_DEFAULTS = 0xF6, ENABLE_REPORTS = 0xF4, ACKNOWLEDGED = 0xFA };
enum { REPLY_POLL_US = 250, REPLY_POLLS = 100, RETRY_FRAMES = 120 };

static bool command_trackball(uint8_t command)
{
    iowrite16(command, REG_BALL_COMMAND);
    for (int i = 0; i < REPLY_POLLS; i++) {
        driver_delay_us(REPLY_POLL_US);
        uint16_t reply = ioread16(REG_BALL_REPLY);
        if (reply >> 8)
            return (reply & 0xFF) == ACKNOWLEDGED;
    }
    return false;
}

// The defaults are 100 packets a second and 4 counts a millimetre.
static void set_up_trackball(peripheral *p)
{
    iowrite16(0, REG_BALL_STREAM);
    bool answers = command_trackball(SET_DEFAULTS) && command_trackball(ENABLE_REPORTS);
    iowrite16(answers, REG_BALL_STREAM);
    p->frames_to_retry = answers ? 0 : RETRY_FRAMES;
}

void peripheral_open(peripheral *p, shapes *outlines)
{
    // Nothing equals this, so the first frame writes everything.
    memset(&p->shown, 0xFF, sizeof p->shown);
    set_up_trackball(p);
    p->ball_x = ioread16(REG_BALL_X);
    p->ball_y = ioread16(REG_BALL_Y);
    p->ball_buttons = ioread16(REG_BALL_BUTTONS);
    for (int row = 0; row < PICTURES * CELL; row++) {
        iowrite16((uint16_t)row, REG_OUTLINE);
        driver_delay_us(1);
        outlines->rows[row / CELL][row % CELL] = ioread16(REG_OUTLINE);
    }
    iowrite16(0, REG_STATUS);
}

bool peripheral_wait(unsigned *status)
{
    if (!wait_for_frame())
        return false;
    *status = ioread16(REG_STATUS);
    iowrite16(0, REG_STATUS);
    return true;
}

game_input peripheral_read_trackball(peripheral *p)
{
    uint16_t x = ioread16(REG_BALL_X);
    uint16_t y = ioread16(REG_BALL_Y);
    uint16_t buttons = ioread16(REG_BALL_BUTTONS);
    unsigned changed = buttons ^ p->ball_buttons;
    game_input input = {.right = (int16_t)(x - p->ball_x),
                        .up = (int16_t)(y - p->ball_y),
                        .fire = buttons & BALL_LEFT,
                        .clicked = changed >> BALL_CLICKS_SHIFT & BALL_COUNT_MASK};
    p->ball_x = x;
    p->ball_y = y;
    p->ball_buttons = buttons;
    // A trackball that has just been plugged in sends what looks like a lost packet, and no more.
    if (changed >> BALL_LOSSES_SHIFT || (p->frames_to_retry && --p->frames_to_retry == 0))
        set_up_trackball(p);
    return input;
}

static void update(int offset, int before, int after)
{
    if (before != after)
        iowrite16((uint16_t)after, (uint32_t)offset);
}

void peripheral_show(peripheral *p, const view *v)
{
    for (int i = 0; i < SPRITES; i++) {
        thing before = p->shown.sprites[i], after = v->sprites[i];
        int base = REG_SPRITES + i * SPRITE_BYTES;
        update(base + SPRITE_X, before.x, after.x);
        update(base + SPRITE_Y, before.y, after.y);
        update(base + SPRITE_LOOK, (int)before.look, (int)after.look);
    }
    update(REG_THEME, (int)p->shown.theme, (int)v->theme);
    iowrite16(0, REG_COMMIT);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++)
            update(REG_TILES + row * TILE_ROW_BYTES + column * 2, p->shown.tiles[row][column],
                   v->tiles[row][column]);
    }
    p->shown = *v;
}

void peripheral_play(unsigned sounds)
{
    if (sounds)
        iowrite16((uint16_t)sounds, REG_SOUND);
}
