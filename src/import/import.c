#include "import/import.h"

#include "base/cache.h"
#include "base/files.h"
#include "base/tool.h"
#include "import/c/c.h"
#include "import/hdl/hdl.h"
#include "netlist/passes.h"
#include "netlist/store.h"

#include <glib/gstdio.h>
#include <string.h>

// Which files a design reads is known only once it has been read. So the cache has two entries: the
// settings give the list of files, and the settings with those files' contents give the netlist.

static void add_list(cache_key *key, const GPtrArray *texts)
{
    for (unsigned i = 0; texts && i < texts->len; i++)
        cache_key_add_text(key, texts->pdata[i]);
    cache_key_add_text(key, NULL);
}

static void add_tool(cache_key *key, const char *name)
{
    g_autofree char *identity = tool_identity(name, NULL);
    cache_key_add_text(key, identity);
}

static cache_key *settings_key(const project *p, const char *kind)
{
    cache_key *key = cache_key_new(kind);
    g_autofree char *library = files_shared("include");
    g_autofree char *settings = p->settings ? g_key_file_to_data(p->settings, NULL, NULL) : NULL;
    const char *texts[] = {p->name, p->folder, p->top, library, settings};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        cache_key_add_text(key, texts[i]);
    const GPtrArray *lists[] = {p->sources, p->includes, p->defines, p->generics, p->cores};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        add_list(key, lists[i]);
    cache_key_add(key, &p->clock_hz, sizeof p->clock_hz);
    if (p->language == PROJECT_C) {
        add_tool(key, "clang");
    } else {
        add_tool(key, "yosys");
        add_tool(key, "ghdl");
    }
    return key;
}

// `paths` holds one after the other, each with its terminator.
static cache_key *content_key(const project *p, GBytes *paths)
{
    cache_key *key = settings_key(p, "netlist");
    size_t size = 0;
    const char *text = g_bytes_get_data(paths, &size);
    for (size_t at = 0; at < size; at += strlen(text + at) + 1) {
        cache_key_add_text(key, text + at);
        cache_key_add_file(key, text + at);
    }
    return key;
}

static netlist *load_cached(const project *p, const cache_key *list_key)
{
    g_autoptr(GBytes) paths = cache_load(list_key);
    if (!paths)
        return NULL;
    g_autoptr(cache_key) key = content_key(p, paths);
    g_autoptr(GBytes) saved = cache_load(key);
    return saved ? net_load(saved) : NULL;
}

static bool changed_since(const char *path, int64_t time_us)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 &&
           status.st_ctim.tv_sec * G_USEC_PER_SEC + status.st_ctim.tv_nsec / 1000 > time_us;
}

static void store_cached(const project *p, const cache_key *list_key, const netlist *design,
                         int64_t started_us)
{
    GString *list = g_string_new(NULL);
    for (unsigned i = 0; i < design->sources->len; i++)
        g_string_append_c(g_string_append(list, design->sources->pdata[i]), '\0');
    g_autoptr(GBytes) paths = g_string_free_to_bytes(list);
    g_autoptr(cache_key) key = content_key(p, paths);

    // A file saved during the import may not be the one that the netlist was made from.
    for (unsigned i = 0; i < design->sources->len; i++) {
        if (changed_since(design->sources->pdata[i], started_us))
            return;
    }
    g_autoptr(GBytes) saved = net_save(design);
    cache_store(key, saved);
    cache_store(list_key, paths);
}

static netlist *translate(const project *p, GError **error)
{
    g_autoptr(netlist) raw = p->language == PROJECT_C ? c_import(p, error) : hdl_import(p, error);
    return raw ? net_sweep(raw) : NULL;
}

netlist *import_design(const project *p, GError **error)
{
    g_autoptr(cache_key) list_key = settings_key(p, "sources");
    netlist *design = load_cached(p, list_key);
    if (design)
        return design;

    int64_t started_us = g_get_real_time();
    design = translate(p, error);
    if (design)
        store_cached(p, list_key, design, started_us);
    return design;
}
