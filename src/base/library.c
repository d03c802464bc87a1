#include "base/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

struct library {
    int file; // stays open: the loader knows a library by its path, and would confuse two with one
    void *handle;
};

library *library_open(GBytes *image, GError **error)
{
    size_t size = 0;
    const void *bytes = g_bytes_get_data(image, &size);
    g_autoptr(library) lib = g_new0(library, 1);
    lib->file = memfd_create("porch", MFD_CLOEXEC);
    bool written = lib->file >= 0 && write(lib->file, bytes, size) == (ssize_t)size;
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", lib->file);
    lib->handle = written ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    if (lib->handle)
        return g_steal_pointer(&lib);
    error_set(error, PORCH_ERROR_TOOL, "cannot load compiled code: %s",
              written ? dlerror() : g_strerror(errno));
    return NULL;
}

void *library_symbol(library *lib, const char *name)
{
    return dlsym(lib->handle, name);
}

void library_free(library *lib)
{
    if (lib->handle)
        dlclose(lib->handle);
    if (lib->file >= 0)
        close(lib->file);
    g_free(lib);
}
