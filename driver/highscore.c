#include "highscore.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char NAME[] = "highscore.txt", NEW_NAME[] = "highscore.txt.new";
static const char SPACES[] = " \t\r\n", BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
enum { LONGEST_TEXT = 255 };

static bool report(const char *folder, const char *why, const char *outcome)
{
    fprintf(stderr, "%s/%s: %s; %s\n", folder, NAME, why, outcome);
    return false;
}

static bool parse(const char *text, size_t size, uint32_t *score)
{
    size_t mark = strlen(BYTE_ORDER_MARK);
    const char *digits = text + (strncmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0);
    digits += strspn(digits, SPACES);
    const char *end = digits + strspn(digits, "0123456789");
    unsigned long long value = strtoull(digits, NULL, 10);
    if (end + strspn(end, SPACES) != text + size || value > UINT32_MAX)
        return false;
    *score = (uint32_t)value;
    return true;
}

// NULL, or why the file cannot be read. A missing or blank one leaves `score` at 0.
static const char *read_score(int directory, uint32_t *score)
{
    *score = 0;
    int file = openat(directory, NAME, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return errno == ENOENT ? NULL : strerror(errno);
    char text[LONGEST_TEXT + 1] = "";
    ssize_t size = read(file, text, LONGEST_TEXT);
    const char *why = size < 0 ? strerror(errno) : NULL;
    close(file);
    if (!why && (size == LONGEST_TEXT || !parse(text, (size_t)size, score)))
        why = "not a decimal number from 0 to 4294967295";
    return why;
}

uint32_t highscore_load(const char *folder)
{
    uint32_t score = 0;
    int directory = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory < 0 && errno == ENOENT)
        return 0;
    const char *why = directory < 0 ? strerror(errno) : read_score(directory, &score);
    if (directory >= 0)
        close(directory);
    if (why)
        report(folder, why, "the file is kept as it is");
    return score;
}

static int open_or_make(const char *folder)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/", folder);
    for (char *slash = path + 1; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    return open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

// The new file is whole and on the disk before it takes the old one's name.
static const char *write_score(int directory, uint32_t score)
{
    unlinkat(directory, NEW_NAME, 0);
    int file = openat(directory, NEW_NAME, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        return strerror(errno);
    bool good = dprintf(file, "%" PRIu32 "\n", score) > 0 && fsync(file) == 0 &&
                renameat(directory, NEW_NAME, directory, NAME) == 0;
    const char *why = good ? NULL : strerror(errno);
    close(file);
    if (good)
        fsync(directory);
    else
        unlinkat(directory, NEW_NAME, 0);
    return why;
}

bool highscore_raise(const char *folder, uint32_t score)
{
    if (score == 0)
        return true;
    uint32_t stored = 0;
    int directory = open_or_make(folder);
    // The lock is on the folder, because the file is replaced.
    bool locked = directory >= 0 && flock(directory, LOCK_EX) == 0;
    const char *why = locked ? read_score(directory, &stored) : strerror(errno);
    if (!why && score > stored)
        why = write_score(directory, score);
    if (directory >= 0)
        close(directory);
    char outcome[80];
    snprintf(outcome, sizeof outcome, "the file is kept, and the score of %" PRIu32 " not saved",
             score);
    return !why || report(folder, why, outcome);
}
