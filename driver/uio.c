#include "uio.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <time.h>
#include <unistd.h>

static const long SECOND_NS = 1000000000, FRAME_NS = 16666667;

// Only sysfs knows how large a device's first region is.
static size_t region_size(dev_t device)
{
    char text[64];
    snprintf(text, sizeof text, "/sys/dev/char/%u:%u/maps/map0/size", major(device), minor(device));
    FILE *file = fopen(text, "r");
    if (!file)
        return 0;
    size_t size = fgets(text, sizeof text, file) ? strtoul(text, NULL, 0) : 0;
    fclose(file);
    return size;
}

bool uio_open(uio_device *d, const char *path)
{
    struct stat about;
    *d = (uio_device){.file = open(path, O_RDWR | O_CLOEXEC)};
    if (d->file < 0)
        return false;
    void *mapped = MAP_FAILED;
    if (fstat(d->file, &about) == 0) {
        d->has_interrupt = S_ISCHR(about.st_mode);
        d->size = d->has_interrupt ? region_size(about.st_rdev) : (size_t)about.st_size;
        mapped = mmap(NULL, d->size, PROT_READ | PROT_WRITE, MAP_SHARED, d->file, 0);
    }
    if (mapped == MAP_FAILED) {
        int cause = errno;
        close(d->file);
        errno = cause;
        return false;
    }
    d->registers = mapped;
    return true;
}

void uio_close(uio_device *d)
{
    munmap((void *)d->registers, d->size);
    close(d->file);
}

bool uio_reaches(const uio_device *d, uint32_t offset, unsigned bytes)
{
    return offset % bytes == 0 && offset < d->size && bytes <= d->size - offset;
}

void uio_write(const uio_device *d, uint32_t offset, unsigned bytes, uint32_t value)
{
    volatile void *at = d->registers + offset;
    if (bytes == 1)
        *(volatile uint8_t *)at = (uint8_t)value;
    else if (bytes == 2)
        *(volatile uint16_t *)at = (uint16_t)value;
    else
        *(volatile uint32_t *)at = value;
}

uint32_t uio_read(const uio_device *d, uint32_t offset, unsigned bytes)
{
    volatile void *at = d->registers + offset;
    if (bytes == 1)
        return *(volatile uint8_t *)at;
    return bytes == 2 ? *(volatile uint16_t *)at : *(volatile uint32_t *)at;
}

void uio_wait(uio_device *d)
{
    // The kernel masks the interrupt each time it fires. It refuses the 1 if the node has none.
    uint32_t word = 1;
    if (d->has_interrupt && write(d->file, &word, sizeof word) == sizeof word &&
        (read(d->file, &word, sizeof word) == sizeof word || errno == EINTR))
        return;
    d->has_interrupt = false;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long next_ns = (now.tv_nsec / FRAME_NS + 1) * FRAME_NS;
    struct timespec due = {now.tv_sec + next_ns / SECOND_NS, next_ns < SECOND_NS ? next_ns : 0};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
}
