#include "export/output.h"

#include "base/files.h"

#include <string.h>

enum { STAMP_DIGITS = 16, STAMP_PREFIX = sizeof EXPORT_STAMP - 2 - STAMP_DIGITS };

// Gives the text's stamp the checksum of all else in it. False if it has no stamp.
static bool stamp(char *text, size_t length)
{
    char *found = memmem(text, length, EXPORT_STAMP, STAMP_PREFIX);
    if (!found || (size_t)(text + length - found) < STAMP_PREFIX + STAMP_DIGITS)
        return false;
    memset(found + STAMP_PREFIX, '0', STAMP_DIGITS);
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)text, length);
    memcpy(found + STAMP_PREFIX, sum, STAMP_DIGITS);
    return true;
}

static bool is_intact(const char *text, size_t length)
{
    g_autofree char *stamped = g_memdup2(text, length + 1);
    return stamp(stamped, length) && memcmp(stamped, text, length) == 0;
}

static bool check_replaceable(const char *path, const char *text, GError **error)
{
    bool is_link = g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    if (!is_link && !g_file_test(path, G_FILE_TEST_EXISTS))
        return true;

    g_autofree char *old = NULL;
    size_t length = 0;
    if (!is_link && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        g_file_get_contents(path, &old, &length, NULL) &&
        (is_intact(old, length) || (length == strlen(text) && g_str_equal(old, text))))
        return true;
    return error_set(error, PORCH_ERROR_USAGE,
                     "%s is in the way: porch did not write it, or it was edited since. Nothing "
                     "was written; move it, or choose another folder",
                     path);
}

bool export_write_files(const char *folder, const export_file *files, size_t count, GError **error)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(folder, files[i].name, NULL);
        if (!check_replaceable(path, files[i].text, error))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(folder, files[i].name, NULL);
        g_autofree char *text = g_strdup(files[i].text);
        stamp(text, strlen(text));
        if (!files_write(path, text, -1, error))
            return false;
    }
    return true;
}
