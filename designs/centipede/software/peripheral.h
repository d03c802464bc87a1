// The peripheral's driver: the only code that reads and writes its registers.
#pragma once

#include "view.h"

typedef struct {
    view shown; // what the hardware holds, so that only changes cross the bus
    uint16_t ball_x, ball_y, ball_buttons; // as last read
    int frames_to_retry;                   // 0 while the trackball is set up
} peripheral;

// Sets the trackball up, and reads the pictures' outlines.
void peripheral_open(peripheral *p, shapes *outlines);

// Waits for vertical blanking, and gives the status then. False when it is time to quit.
bool peripheral_wait(unsigned *status);

game_input peripheral_read_trackball(peripheral *p);
void peripheral_show(peripheral *p, const view *v);
void peripheral_play(unsigned sounds);
