// A game with the real outlines, and a player for it.
#pragma once

#include "designs/centipede/software/game.h"

// In the menu.
void bot_new_game(game *g, uint32_t seed);

// Chases the lowest segment, keeps away from the spider, and holds fire.
game_input bot_choose(const game *g);
