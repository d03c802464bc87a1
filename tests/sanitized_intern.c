// In a build with sanitizers, the linker puts this in the place of g_intern_string. GLib abandons
// its table of such strings each time that it grows, which LeakSanitizer reports with a stack too
// short to suppress.
#include <glib.h>

const char *intern(const char *text) __asm__("__wrap_g_intern_string");

const char *intern(const char *text)
{
    static GMutex lock;
    static GStringChunk *strings;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    if (!strings)
        strings = g_string_chunk_new(4096);
    return text ? g_string_chunk_insert_const(strings, text) : NULL;
}
