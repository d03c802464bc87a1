#include "support/mutate.h"

#include "support/support.h"

unsigned mutate_rounds(unsigned usual)
{
    const char *factor = g_getenv("PORCH_ROUNDS");
    return usual * (factor ? (unsigned)g_ascii_strtoull(factor, NULL, 10) : 1);
}

unsigned mutate_below(GRand *rand, size_t limit)
{
    return (unsigned)g_rand_int_range(rand, 0, (gint32)limit);
}

static void edit(GRand *rand, GString *bytes)
{
    static const char MARKS[] = "019Ff-;:,.%@/*_=x []{}()<>\"'`$\\#\n\r\xFF";
    static const char *const WORDS[] = {"\\x", "0x",    "%s",         "\"\"",
                                        "nan", "1e999", "4294967296", "99999999999999999999",
                                        "/*",  "//",    "-1",         "\xE2\x80"};
    size_t at = mutate_below(rand, bytes->len);
    gssize length = 1 + mutate_below(rand, MIN(bytes->len - at, 12));
    switch (mutate_below(rand, 6)) {
    case 0:
        bytes->str[at] = (char)mutate_below(rand, 256);
        break;
    case 1:
    case 2:
        g_string_insert_c(bytes, (gssize)at, MARKS[mutate_below(rand, sizeof MARKS - 1)]);
        break;
    case 3:
        g_string_insert(bytes, (gssize)at, WORDS[mutate_below(rand, G_N_ELEMENTS(WORDS))]);
        break;
    case 4:
        g_string_erase(bytes, (gssize)at, mutate_below(rand, 4) ? length : -1);
        break;
    default:
        g_string_insert_len(bytes, mutate_below(rand, bytes->len), bytes->str + at, length);
    }
}

GString *mutate_copy(GRand *rand, const char *bytes, gssize size)
{
    GString *copy = g_string_new_len(bytes, size);
    for (unsigned edits = 1 + mutate_below(rand, 3); edits > 0 && copy->len > 0; edits--)
        edit(rand, copy);
    return copy;
}

char *mutate_write(GRand *rand, const char *folder, const char *name, const char *text, gssize size)
{
    g_autoptr(GString) copy = mutate_copy(rand, text, size);
    char *path = support_write(folder, name, "");
    assert_true(g_file_set_contents_full(path, copy->str, (gssize)copy->len,
                                         G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}
