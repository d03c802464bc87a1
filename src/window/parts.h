// Pictures of the parts on the drawn board. Each is centred in its box.
#pragma once

#include "window/canvas.h"

enum { PART_DIGIT_WIDTH = 28, PART_BIT_WIDTH = 18, PART_BUTTON_SIZE = 30, PART_CHIP_SIZE = 58 };
enum { INK_SILK = 0xE6F0E9, INK_MASK = 0x10452F, INK_TRACE = 0x1B6244, INK_GOLD = 0xD6B460 };

void part_chip(canvas *c, SDL_Rect box);
void part_digit(canvas *c, SDL_Rect box, const float brightness[8]);
void part_led(canvas *c, SDL_Rect box, float brightness);
void part_switch(canvas *c, SDL_Rect box, bool on);
void part_button(canvas *c, SDL_Rect box, bool down, bool is_reset);
void part_key_cap(canvas *c, SDL_Rect box, const char *key, bool down);
