#include "base/cache.h"

#include "base/files.h"

#include <glib/gstdio.h>
#include <link.h>
#include <string.h>
#include <sys/auxv.h>
#include <utime.h>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

// An entry is its content followed by a digest of its key and content. The digest only has to
// notice damage, so it is the quickest that GLib has.
enum { DIGEST_BYTES = 16 };
static const int64_t CACHE_LIMIT_BYTES = INT64_C(512) << 20;

struct cache_key {
    GChecksum *sum;
    const char *kind;
};

// The program's notes hold the linker's build id. It comes first, so the walk ends there.
static int add_build_id(struct dl_phdr_info *program, size_t size, void *key)
{
    (void)size;
    for (int i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &program->dlpi_phdr[i];
        if (part->p_type == PT_NOTE)
            cache_key_add(key, (const void *)(program->dlpi_addr + part->p_vaddr), part->p_memsz);
    }
    return 1;
}

cache_key *cache_key_new(const char *kind)
{
    cache_key *key = g_new(cache_key, 1);
    *key = (cache_key){.sum = g_checksum_new(G_CHECKSUM_SHA256), .kind = g_intern_string(kind)};
    dl_iterate_phdr(add_build_id, key);
    return key;
}

void cache_key_add(cache_key *key, const void *data, size_t size)
{
    g_checksum_update(key->sum, (const guchar *)&size, sizeof size);
    if (size)
        g_checksum_update(key->sum, data, (gssize)size);
}

void cache_key_add_text(cache_key *key, const char *text)
{
    cache_key_add(key, text, text ? strlen(text) + 1 : 0);
}

void cache_key_add_file(cache_key *key, const char *path)
{
    g_autofree char *content = NULL;
    gsize size = 0;
    bool found = g_file_get_contents(path, &content, &size, NULL);
    cache_key_add(key, content, found ? size + 1 : 0);
}

void cache_key_add_cpu(cache_key *key)
{
#if defined(__x86_64__)
    unsigned basic[4] = {0};
    unsigned extended[4] = {0};
    __get_cpuid(1, &basic[0], &basic[1], &basic[2], &basic[3]);
    __get_cpuid_count(7, 0, &extended[0], &extended[1], &extended[2], &extended[3]);
    basic[1] = 0; // the number of the core that we happen to run on
    cache_key_add(key, basic, sizeof basic);
    cache_key_add(key, extended, sizeof extended);
#else
    unsigned long features[] = {getauxval(AT_HWCAP), getauxval(AT_HWCAP2)};
    cache_key_add(key, features, sizeof features);
#endif
}

void cache_key_free(cache_key *key)
{
    g_checksum_free(key->sum);
    g_free(key);
}

static char *entry_path(const cache_key *key)
{
    g_autoptr(GChecksum) sum = g_checksum_copy(key->sum);
    g_autofree char *name = g_strdup_printf("%s-%.40s", key->kind, g_checksum_get_string(sum));
    return g_build_filename(g_get_user_cache_dir(), "porch", name, NULL);
}

static void make_digest(const char *path, const void *content, size_t size, guint8 *digest)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sum, (const guchar *)strrchr(path, '/'), -1);
    if (size)
        g_checksum_update(sum, content, (gssize)size);
    g_checksum_get_digest(sum, digest, &(gsize){DIGEST_BYTES});
}

GBytes *cache_load(const cache_key *key)
{
    g_autofree char *path = entry_path(key);
    g_autofree char *entry = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &entry, &size, NULL) || size < DIGEST_BYTES)
        return NULL;
    size -= DIGEST_BYTES;
    guint8 digest[DIGEST_BYTES];
    make_digest(path, entry, size, digest);
    if (memcmp(digest, entry + size, DIGEST_BYTES) != 0)
        return NULL;
    g_utime(path, NULL);
    return g_bytes_new_take(g_steal_pointer(&entry), size);
}

typedef struct {
    const char *name;
    int64_t bytes, used_s;
} entry_use;

static int newest_first(const void *a, const void *b)
{
    int64_t age = ((const entry_use *)b)->used_s - ((const entry_use *)a)->used_s;
    return (age > 0) - (age < 0);
}

static void trim(const char *folder)
{
    g_auto(GStrv) names = files_list(folder);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(entry_use));
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        GStatBuf file;
        if (g_lstat(path, &file) == 0)
            g_array_append_vals(entries, &(entry_use){*name, file.st_size, file.st_mtime}, 1);
    }
    g_array_sort(entries, newest_first);
    int64_t bytes = 0;
    for (unsigned i = 0; i < entries->len; i++) {
        const entry_use *entry = &g_array_index(entries, entry_use, i);
        bytes += entry->bytes;
        if (bytes > CACHE_LIMIT_BYTES) {
            g_autofree char *path = g_build_filename(folder, entry->name, NULL);
            g_unlink(path);
        }
    }
}

void cache_store(const cache_key *key, GBytes *content)
{
    g_autofree char *path = entry_path(key);
    g_autofree char *folder = g_path_get_dirname(path);
    size_t size = 0;
    const void *data = g_bytes_get_data(content, &size);
    guint8 digest[DIGEST_BYTES];
    make_digest(path, data, size, digest);
    g_autoptr(GString) entry = g_string_new_len(data, (gssize)size);
    g_string_append_len(entry, (const char *)digest, DIGEST_BYTES);

    g_mkdir_with_parents(folder, 0700);
    files_write(path, entry->str, (gssize)entry->len, NULL);
    trim(folder);
}
