#include "designs/replay.h"

#include "support/support.h"

#include <glib/gstdio.h>

bool replay_fidget(GRand *random, bool held)
{
    return held != (g_rand_int_range(random, 0, 12) == 0);
}

void replay_hold(GString *script, const char *port, bool held)
{
    g_string_append_printf(script, "%s %s\n", held ? "press" : "release", port);
}

void replay_next_frame(GString *script)
{
    g_string_append(script, "wait 1 frames\n");
}

void replay_expect_pixel(GString *script, int x, int y, colour expected)
{
    g_string_append_printf(script, "expect pixel %d %d %02X%02X%02X\n", x, y,
                           (expected >> 8) * 0x11, (expected >> 4 & 0xF) * 0x11,
                           (expected & 0xF) * 0x11);
}

void replay_expect_signal(GString *script, const char *name, unsigned expected)
{
    g_string_append_printf(script, "expect signal %s == %u\n", name, expected);
}

void replay_run(const char *design, const GString *script)
{
    g_autofree char *folder = g_dir_make_tmp("porch-replay-XXXXXX", NULL);
    g_autofree char *path = support_write(folder, "random.porch", script->str);
    g_auto(support_result) result = RUN_PORCH("test", design, path);
    g_remove(path);
    g_rmdir(folder);
    if (result.status != 0)
        fail_msg("%s%s", result.out, result.err);
}
