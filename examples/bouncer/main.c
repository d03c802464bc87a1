// Moves the ball of bouncer.v, and changes its colour every second.
#include <driver.h>

enum { X = 0, Y = 2, COLOUR = 4, FRAMES = 6 }; // offsets in bytes
enum { WIDTH = 640, HEIGHT = 480, RADIUS = 24 };

static const uint16_t COLOURS[] = {0xFC0, 0xF46, 0x4EA};

int main(void)
{
    int x = 100, y = 100, dx = 4, dy = 3;
    while (wait_for_frame()) {
        iowrite16(0, FRAMES);
        if (x + dx < RADIUS || x + dx > WIDTH - RADIUS)
            dx = -dx;
        if (y + dy < RADIUS || y + dy > HEIGHT - RADIUS)
            dy = -dy;
        x += dx;
        y += dy;
        iowrite16((uint16_t)x, X);
        iowrite16((uint16_t)y, Y);
        iowrite16(COLOURS[ioread16(FRAMES) / 60 % 3], COLOUR);
    }
    return 0;
}
