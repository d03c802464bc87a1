// Centipede's software: once a frame, read the trackball, apply the rules and show the result.
#include "peripheral.h"

#include <driver.h>

int main(void)
{
    game g;
    peripheral hardware;
    view picture;
    game_start(&g, driver_seed(), driver_highscore());
    peripheral_open(&hardware, &g.shapes);

    for (unsigned status = 0; peripheral_wait(&status);) {
        int lives = g.lives;
        if (status & STATUS_WAS_RESET)
            game_abandon(&g);
        g.shapes.feet = status;
        game_step(&g, peripheral_read_trackball(&hardware));
        view_draw(&picture, &g);
        peripheral_show(&hardware, &picture);
        peripheral_play(g.sounds);
        if (lives > 0 && g.lives == 0)
            driver_save_highscore(g.highscore);
    }
    driver_save_highscore(g.highscore);
    return 0;
}
