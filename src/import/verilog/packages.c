// Yosys knows a package's names only in full:   import p::*; ... WIDTH   becomes   ... p::WIDTH
#include "import/verilog/workspace.h"

static bool is_declared_at(const verilog_tokens *t, uint32_t i)
{
    bool after_type =
        verilog_is_any(t, i - 1,
                       "] parameter localparam genvar input output inout wire reg logic bit byte "
                       "shortint int integer longint real string signed unsigned");
    bool after_named_type =
        verilog_at(t, i - 1)->kind == VERILOG_NAME && verilog_at(t, i - 2)->kind == VERILOG_NAME &&
        verilog_is_any(t, i - 2, "parameter localparam input output typedef function automatic");
    bool in_list =
        verilog_is(t, i - 1, ",") && verilog_is(t, i + 1, "=") && !verilog_is(t, i + 2, "=");
    return verilog_at(t, i)->kind == VERILOG_NAME && verilog_is_any(t, i + 1, "= , ; ( ) [") &&
           (after_type || after_named_type || in_list ||
            verilog_is_any(t, i - 1, "function automatic"));
}

static void add_enum_members(const verilog_tokens *t, uint32_t keyword, GHashTable *names,
                             void *owner)
{
    for (uint32_t i = verilog_find(t, keyword, "{ ;"); verilog_is_any(t, i, "{ ,");
         i = verilog_find(t, i + 1, ", }"))
        g_hash_table_insert(names, (char *)verilog_at(t, i + 1)->text, owner);
}

// Maps what is declared between `first` and `end` to `owner`. Of a package that is only its own
// items, and not the members of its structures or the variables of its functions.
static void add_declared(const verilog_tokens *t, uint32_t first, uint32_t end, GHashTable *names,
                         const char *owner)
{
    for (uint32_t i = first; i < end; i = owner ? verilog_skip(t, i) : i + 1) {
        if (verilog_is(t, i, "enum"))
            add_enum_members(t, i, names, (void *)owner);
        if (!is_declared_at(t, i) && !(verilog_is(t, i - 1, "}") && verilog_is(t, i + 1, ";")))
            continue;
        g_hash_table_insert(names, (char *)verilog_at(t, i)->text, (void *)owner);
        if (owner && verilog_is(t, i + 1, "("))
            i = verilog_find(t, i, "endfunction");
    }
}

// The tokens that hold a package, and in `first` where its items start; or NULL.
static const verilog_tokens *find_package(const verilog_workspace *w, const char *package,
                                          uint32_t *first)
{
    for (unsigned f = 0; f < w->files->len; f++) {
        const verilog_file *file = g_ptr_array_index(w->files, f);
        for (*first = 3; file->is_needed && *first < file->tokens->list->len; ++*first)
            if (verilog_is(file->tokens, *first - 3, "package") &&
                verilog_is(file->tokens, *first - 2, package))
                return file->tokens;
    }
    return NULL;
}

static bool add_package(const verilog_workspace *w, const char *package, GHashTable *names)
{
    uint32_t first;
    const verilog_tokens *t = find_package(w, package, &first);
    if (t)
        add_declared(t, first, verilog_find(t, first, "endpackage"), names, package);
    return t != NULL;
}

// Yosys reads each package alone, so one that imports another gets a copy of its items. If a name
// is in both, the import stays, and Yosys refuses it.
static void copy_package(const verilog_workspace *w, verilog_tokens *t, uint32_t i, GHashTable *own)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const char *package = verilog_at(t, i + 1)->text;
    if (!verilog_is(t, i + 5, ";") || !add_package(w, package, names))
        return;
    g_autofree const char **list = (const char **)g_hash_table_get_keys_as_array(names, NULL);
    for (const char **name = list; *name; name++)
        if (g_hash_table_contains(own, *name))
            return;
    uint32_t first = 0;
    const verilog_tokens *source = find_package(w, package, &first);
    g_autofree char *items = verilog_join(source, first, verilog_find(source, first, "endpackage"));
    verilog_erase(t, i, i + 6);
    verilog_replace(t, i, "%s", items);
}

// Returns whether every package of  import p::*, q::name;  is known.
static bool read_import(const verilog_workspace *w, const verilog_tokens *t, uint32_t i,
                        GHashTable *names)
{
    for (; verilog_is_any(t, i, "import ,"); i += 5) {
        const char *package = verilog_at(t, i + 1)->text;
        if (!verilog_is(t, i + 2, ":") ||
            (verilog_is(t, i + 4, "*") && !add_package(w, package, names)))
            return false;
        if (!verilog_is(t, i + 4, "*"))
            g_hash_table_insert(names, (char *)verilog_at(t, i + 4)->text, (char *)package);
    }
    return true;
}

void verilog_qualify_imports(const verilog_workspace *w, verilog_file *file)
{
    verilog_tokens *t = file->tokens;
    g_autoptr(GHashTable) imported = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    bool imports = verilog_find(t, 0, "import") < t->list->len;
    bool in_package = false;
    for (uint32_t i = 0; imports && i < t->list->len; i++) {
        if (verilog_is_any(t, i, "module package")) {
            g_hash_table_remove_all(own);
            in_package = verilog_is(t, i, "package");
            add_declared(t, i + 2, verilog_find(t, i, "endmodule endpackage"), own,
                         in_package ? "" : NULL);
        }
        if (verilog_is(t, i, "import") && in_package)
            copy_package(w, t, i, own);
        else if (verilog_is(t, i, "import") && read_import(w, t, i, imported))
            verilog_erase(t, i, verilog_find(t, i, ";") + 1);
        const char *name = verilog_at(t, i)->text, *package = g_hash_table_lookup(imported, name);
        bool is_part =
            verilog_is(t, i - 1, ".") || (verilog_is(t, i - 1, ":") && verilog_is(t, i - 2, ":"));
        if (package && !is_part && !g_hash_table_contains(own, name))
            verilog_replace(t, i, "%s::%s", package, name);
    }
}
