#include "import/verilog/workspace.h"

#include "base/files.h"
#include "import/verilog/cores.h"
#include "project/text.h"

#include <glib/gstdio.h>
#include <string.h>

#define FILE_AT(list, i) ((verilog_file *)g_ptr_array_index(list, i))

static void file_free(void *data)
{
    verilog_file *file = data;
    g_free(file->name);
    g_free(file->repaired);
    verilog_tokens_free(file->tokens);
    g_ptr_array_unref(file->includes);
    g_free(file);
}

void verilog_workspace_free(verilog_workspace *w)
{
    g_clear_pointer(&w->scratch, scratch_free);
    g_clear_pointer(&w->tree, g_ptr_array_unref);
    g_free(w->top_parameters);
    g_ptr_array_unref(w->files);
    g_ptr_array_unref(w->order);
    g_ptr_array_unref(w->all);
    g_ptr_array_unref(w->read);
    g_hash_table_unref(w->modules);
    g_hash_table_unref(w->unusable);
    g_hash_table_unref(w->undeclared);
    g_free(w);
}

char *verilog_scratch_name(char kind, unsigned number, const char *path)
{
    g_autofree char *base = g_path_get_basename(path);
    g_strcanon(base, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".", '_');
    return g_strdup_printf("%c%u_%.80s", kind, number, base);
}

verilog_file *verilog_workspace_file(const verilog_workspace *w, const char *name)
{
    uint64_t index = name[0] == 's' ? g_ascii_strtoull(name + 1, NULL, 10) : UINT64_MAX;
    return index < w->files->len && g_str_equal(FILE_AT(w->files, index)->name, name)
               ? FILE_AT(w->files, index)
               : NULL;
}

// A stub declares outputs and does nothing. It stands for something else, and is no definition.
static bool is_stub(const verilog_module *module)
{
    const verilog_tokens *t = module->file->tokens;
    uint32_t i = verilog_find(t, module->first, ";") + 1;
    while (verilog_is_any(t, i, "input output inout parameter"))
        i = verilog_find(t, i, ";") + 1;
    bool has_output = false;
    for (uint32_t k = module->first; k < i && verilog_is(t, i, "endmodule"); k++) {
        if (verilog_is(t, k, "output") && verilog_is(t, verilog_find(t, k, "= ; )"), "="))
            return false;
        has_output |= verilog_is(t, k, "output");
    }
    return has_output;
}

static void index_modules(verilog_workspace *w, verilog_file *file)
{
    const verilog_tokens *t = file->tokens;
    for (uint32_t i = 0; i < t->list->len; i++) {
        if (!verilog_is_any(t, i, "module macromodule"))
            continue;
        const char *name = verilog_at(t, i + 1 + verilog_is(t, i + 1, "automatic"))->text;
        verilog_module *module = g_new(verilog_module, 1);
        *module = (verilog_module){g_intern_string(name + (*name == '\\')), file, i, i, false};
        while (i < t->list->len && !verilog_is(t, i, "endmodule"))
            i++;
        module->end = i + (verilog_is(t, i + 1, ":") ? 3 : 1);
        g_ptr_array_add(w->all, module);
        if (!g_hash_table_contains(w->modules, module->name) && !is_stub(module))
            g_hash_table_insert(w->modules, (char *)module->name, module);
    }
}

static verilog_file *add_text(verilog_workspace *w, const char *path, const char *text,
                              verilog_origin origin)
{
    verilog_file *file = g_new0(verilog_file, 1);
    file->path = g_intern_string(path);
    file->name = verilog_scratch_name('s', w->files->len, path);
    file->origin = origin;
    file->tokens = verilog_tokens_new(text);
    file->includes = g_ptr_array_new();
    g_ptr_array_add(w->files, file);
    index_modules(w, file);
    return file;
}

static verilog_file *add_file(verilog_workspace *w, const char *path, verilog_origin origin,
                              GError **error)
{
    for (unsigned i = 0; i < w->files->len; i++)
        if (g_str_equal(FILE_AT(w->files, i)->path, path))
            return FILE_AT(w->files, i);
    g_autofree char *text = files_read_text(path, error);
    if (text)
        g_ptr_array_add(w->read, (char *)g_intern_string(path));
    return text ? add_text(w, path, text, origin) : NULL;
}

// An include that cannot be found stays as it is: it may be in a branch that is not compiled.
static bool add_includes(verilog_workspace *w, verilog_file *file, GError **error)
{
    verilog_tokens *t = file->tokens;
    for (uint32_t i = 1; i < t->list->len; i++) {
        if (!verilog_is(t, i - 1, "`include") || verilog_at(t, i)->kind != VERILOG_STRING)
            continue;
        g_autofree char *name = verilog_string_content(t, i);
        g_autoptr(GError) ambiguity = NULL;
        g_autofree char *path = verilog_search(w, file, name, &ambiguity);
        if (ambiguity)
            return error_at(error, (source_pos){file->path, verilog_at(t, i)->line, 0}, "%s",
                            ambiguity->message);
        verilog_file *included = path ? add_file(w, path, VERILOG_USER, error) : NULL;
        if (path && !included)
            return false;
        if (included) {
            included->is_included = true;
            g_ptr_array_add(file->includes, included);
            verilog_replace(t, i, "\"%s\"", included->name);
        }
    }
    return true;
}

// A core that porch cannot make is an error only if the design uses it.
static void add_cores(verilog_workspace *w, bool of_vivado)
{
    for (unsigned i = 0; i < w->project->cores->len; i++) {
        const char *path = g_ptr_array_index(w->project->cores, i);
        if (text_matches("\\.xci$", path) != of_vivado)
            continue;
        GError *error = NULL;
        g_autofree char *text = verilog_core_module(path, &error);
        g_ptr_array_add(w->read, (char *)g_intern_string(path));
        if (text)
            add_text(w, path, text, VERILOG_MODEL);
        else
            g_hash_table_insert(w->unusable, verilog_core_name(path), error);
    }
}

// The model once more, under another name and with further inputs.
static void add_copy(verilog_workspace *w, const verilog_module *model, const char *name,
                     const char *inputs)
{
    const verilog_tokens *t = model->file->tokens;
    uint32_t closing = verilog_skip(t, verilog_port_list(t, model->first)) - 1;
    g_autofree char *head = verilog_join(t, model->first, closing);
    g_autofree char *body = verilog_join(t, closing, model->end);
    g_autoptr(GString) text = g_string_new(head);
    g_string_append_printf(text, "%s%s", inputs, body);
    g_autoptr(GRegex) own = g_regex_new(text_intern_printf("\\b%s\\b", model->name), 0, 0, NULL);
    g_autofree char *copy = g_regex_replace_literal(own, text->str, -1, 0, name, 0, NULL);
    add_text(w, model->file->path, copy, VERILOG_MODEL);
}

// (* also = "B C" *) module A ...   is also the modules B and C.
static void add_aliases(verilog_workspace *w, const verilog_module *model)
{
    const char *attribute = verilog_at(model->file->tokens, model->first)->attribute;
    g_auto(GStrv) match = attribute ? text_match("also = \"(.*)\"", attribute) : NULL;
    if (!match)
        return;
    g_auto(GStrv) names = g_strsplit(match[1], " ", -1);
    for (GStrv name = names; *name; name++)
        add_copy(w, model, *name, "");
}

// A foundry's cell has one model for all its drive strengths: NAME_1, NAME_2 and so on.
static void add_strengths(verilog_workspace *w, const verilog_tokens *t, const char *supplies)
{
    for (uint32_t i = 0; i < t->list->len; i++) {
        const char *name = verilog_at(t, i)->text;
        if (!(g_str_has_prefix(name, "sky130_") || g_str_has_prefix(name, "sg13g2_")) ||
            g_hash_table_contains(w->modules, name))
            continue;
        g_auto(GStrv) match = text_match("^(.*)_\\d+$", name);
        const verilog_module *model = match ? g_hash_table_lookup(w->modules, match[1]) : NULL;
        if (model && model->file->origin == VERILOG_MODEL)
            add_copy(w, model, name, supplies);
    }
}

static bool add_models(verilog_workspace *w, GError **error)
{
    g_autofree char *folder = files_shared("models");
    g_auto(GStrv) names = files_list(folder);
    unsigned first = w->all->len, own_files = w->files->len;
    for (GStrv name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (g_str_has_suffix(*name, ".v") && !add_file(w, path, VERILOG_MODEL, error))
            return false;
    }
    for (unsigned i = first, end = w->all->len; i < end; i++)
        add_aliases(w, g_ptr_array_index(w->all, i));
    // Simulators want a connection by position for every port, so supplies come only if named.
    const char *supplies = "";
    for (unsigned i = 0; i < own_files; i++)
        for (uint32_t k = 0; k < FILE_AT(w->files, i)->tokens->list->len; k++)
            if (verilog_is(FILE_AT(w->files, i)->tokens, k, "VPWR"))
                supplies = ", input VPWR, VGND, VPB, VNB";
    for (unsigned i = 0; i < own_files; i++)
        add_strengths(w, FILE_AT(w->files, i)->tokens, supplies);
    return true;
}

static bool read_project(verilog_workspace *w, GError **error)
{
    // What Vivado generates beside an .xci needs its own libraries, so the description comes first.
    add_cores(w, true);
    for (unsigned i = 0; i < w->project->sources->len; i++) {
        const char *path = g_ptr_array_index(w->project->sources, i);
        if (!text_matches("\\.vhdl?$", path) && !add_file(w, path, VERILOG_USER, error))
            return false;
    }
    for (unsigned i = 0; i < w->files->len; i++)
        if (!add_includes(w, FILE_AT(w->files, i), error))
            return false;
    add_cores(w, false);
    return add_models(w, error);
}

static const verilog_module *find_top(const verilog_workspace *w, const hdl_instance *top)
{
    const verilog_module *found = g_hash_table_lookup(w->modules, top->module);
    for (unsigned i = 0; i < w->all->len && !found && top->any_case; i++) {
        const verilog_module *module = g_ptr_array_index(w->all, i);
        if (g_ascii_strcasecmp(module->name, top->module) == 0)
            found = g_hash_table_lookup(w->modules, module->name);
    }
    return found;
}

verilog_workspace *verilog_workspace_new(const project *p, const hdl_instance *top, GError **error)
{
    g_autoptr(verilog_workspace) w = g_new0(verilog_workspace, 1);
    w->project = p;
    w->files = g_ptr_array_new_with_free_func(file_free);
    w->order = g_ptr_array_new();
    w->all = g_ptr_array_new_with_free_func(g_free);
    w->modules = g_hash_table_new(g_str_hash, g_str_equal);
    w->unusable =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_error_free);
    w->read = g_ptr_array_new();
    w->undeclared = g_hash_table_new(NULL, NULL);
    if (!read_project(w, error))
        return NULL;
    w->top = find_top(w, top);
    return g_steal_pointer(&w);
}

// What files provide to others besides modules: macros, by their name with the tick, and packages.
typedef struct {
    verilog_workspace *w;
    GHashTable *providers;
} dependencies;

static void need_module(dependencies *d, verilog_module *module);

static void need_names(dependencies *d, const verilog_file *file, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        const verilog_token *token = verilog_at(file->tokens, i);
        const verilog_token *next = verilog_at(file->tokens, i + 1);
        bool may_be_instance = next->kind != VERILOG_SYMBOL || strchr("#(", next->text[0]);
        if (token->kind == VERILOG_NAME && may_be_instance && !verilog_is(file->tokens, i - 1, "."))
            need_module(d,
                        g_hash_table_lookup(d->w->modules, token->text + (*token->text == '\\')));
    }
}

static void need_file(dependencies *d, verilog_file *file)
{
    if (file->is_needed)
        return;
    file->is_needed = true;
    // Outside its modules, a macro or an included fragment may hold instances.
    uint32_t from = 0;
    for (unsigned i = 0; i < d->w->all->len; i++) {
        const verilog_module *module = g_ptr_array_index(d->w->all, i);
        if (module->file == file) {
            need_names(d, file, from, module->first);
            from = module->end;
        }
    }
    need_names(d, file, from, file->tokens->list->len);
    for (unsigned i = 0; i < file->includes->len; i++)
        need_file(d, FILE_AT(file->includes, i));
}

static void need_module(dependencies *d, verilog_module *module)
{
    if (!module || module->is_needed)
        return;
    // The branches of an `ifdef may each define it.
    for (unsigned i = 0; i < d->w->all->len; i++) {
        verilog_module *variant = g_ptr_array_index(d->w->all, i);
        if (variant->name == module->name && variant->file == module->file) {
            variant->is_needed = true;
            need_names(d, variant->file, variant->first + 2, variant->end);
        }
    }
    need_file(d, module->file);
}

// The macro or package that the token at `i` defines, or NULL. The caller frees it.
static char *provided_at(const verilog_tokens *t, uint32_t i)
{
    if (verilog_is(t, i - 1, "`define"))
        return g_strconcat("`", verilog_at(t, i)->text, NULL);
    return verilog_is(t, i - 1, "package") ? g_strdup(verilog_at(t, i)->text) : NULL;
}

static void list_provided(const verilog_file *file, GHashTable *names)
{
    for (uint32_t i = 0; i < file->tokens->list->len; i++) {
        char *name = provided_at(file->tokens, i);
        if (name && !g_hash_table_contains(names, name))
            g_hash_table_insert(names, name, (void *)file);
        else
            g_free(name);
    }
}

// The file with all that it includes.
static void list_included(verilog_file *file, GPtrArray *list)
{
    if (g_ptr_array_find(list, file, NULL))
        return;
    g_ptr_array_add(list, file);
    for (unsigned i = 0; i < file->includes->len; i++)
        list_included(FILE_AT(file->includes, i), list);
}

// Puts a file after those whose macros and packages it uses.
static void order_file(dependencies *d, verilog_file *file)
{
    if (file->is_ordered)
        return;
    file->is_ordered = true;
    need_file(d, file);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_autoptr(GHashTable) own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    list_included(file, parts);
    for (unsigned p = 0; p < parts->len; p++)
        list_provided(FILE_AT(parts, p), own);
    for (unsigned p = 0; p < parts->len; p++) {
        const verilog_tokens *t = FILE_AT(parts, p)->tokens;
        for (uint32_t i = 0; i < t->list->len; i++) {
            verilog_file *provider = g_hash_table_lookup(d->providers, verilog_at(t, i)->text);
            if (provider && !g_hash_table_contains(own, verilog_at(t, i)->text))
                order_file(d, provider);
        }
    }
    g_ptr_array_add(d->w->order, file);
}

static bool has_module(const verilog_workspace *w, const verilog_file *file, bool needed_only)
{
    for (unsigned i = 0; i < w->all->len; i++) {
        const verilog_module *module = g_ptr_array_index(w->all, i);
        if (module->file == file && (module->is_needed || !needed_only))
            return true;
    }
    return false;
}

// A file of nothing but definitions, which is meant for all the others.
static bool is_global_header(const verilog_workspace *w, const verilog_file *file)
{
    return !file->is_included && !has_module(w, file, false) &&
           verilog_find(file->tokens, 0, "`define typedef") < file->tokens->list->len;
}

static void order_files(verilog_workspace *w)
{
    g_autoptr(GHashTable) providers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    dependencies d = {w, providers};
    need_module(&d, (verilog_module *)w->top);
    // Of two files that define a macro, one that is in use anyway is the likelier.
    for (int needed = 1; needed >= 0; needed--)
        for (unsigned i = 0; i < w->files->len; i++)
            if (FILE_AT(w->files, i)->is_needed == needed)
                list_provided(FILE_AT(w->files, i), providers);
    for (unsigned i = 0; i < w->files->len; i++)
        if (is_global_header(w, FILE_AT(w->files, i)))
            order_file(&d, FILE_AT(w->files, i));
    for (unsigned known = UINT_MAX; known != w->order->len;) {
        known = w->order->len;
        for (unsigned i = 0; i < w->files->len; i++)
            if (has_module(w, FILE_AT(w->files, i), true))
                order_file(&d, FILE_AT(w->files, i));
    }
}

// A module that is not used need not even be valid. One that holds directives has to stay.
static void erase_unused(const verilog_workspace *w)
{
    for (unsigned m = 0; m < w->all->len; m++) {
        const verilog_module *module = g_ptr_array_index(w->all, m);
        bool stays = module->is_needed || !module->file->is_needed;
        int conditions = 0;
        for (uint32_t i = module->first; i < module->end && !stays; i++) {
            conditions += verilog_is_any(module->file->tokens, i, "`ifdef `ifndef") -
                          verilog_is(module->file->tokens, i, "`endif");
            stays = verilog_is(module->file->tokens, i, "`define");
        }
        if (!stays && conditions == 0)
            verilog_erase(module->file->tokens, module->first, module->end);
    }
}

bool verilog_workspace_write(const verilog_workspace *w, const char *name, const char *text,
                             GError **error)
{
    g_autofree char *path = scratch_path(w->scratch, name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_unlink(path);
    // Nothing here outlives porch, so it need not reach the disk.
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

bool verilog_workspace_prepare(verilog_workspace *w, GError **error)
{
    w->scratch = scratch_new(error);
    if (!w->scratch)
        return false;
    order_files(w);
    erase_unused(w);
    for (unsigned i = 0; i < w->files->len; i++) {
        verilog_file *file = FILE_AT(w->files, i);
        if (!file->is_needed)
            continue;
        verilog_adapt_parts(w, file);
        verilog_copy_data(w, file);
        verilog_qualify_imports(w, file);
        file->repaired = verilog_repair(w, file);
        g_autofree char *flagged = verilog_repair_exits(file, error);
        g_autofree char *text = flagged ? verilog_repair_casts(w, file, flagged) : NULL;
        if (!text || !verilog_workspace_write(w, file->name, text, error))
            return false;
    }
    return true;
}

char *verilog_workspace_defines(const verilog_workspace *w, bool for_reference, GError **error)
{
    g_autoptr(GString) defines = g_string_new(NULL);
    for (unsigned i = 0; i < w->project->defines->len; i++) {
        g_auto(GStrv) parts = g_strsplit(g_ptr_array_index(w->project->defines, i), "=", 2);
        if (!parts[0] || !g_regex_match_simple("^[A-Za-z_][\\w$]*\\z", parts[0], 0, 0)) {
            error_set(error, PORCH_ERROR_USAGE, "cannot define \"%s\": write NAME or NAME=VALUE",
                      (char *)g_ptr_array_index(w->project->defines, i));
            return NULL;
        }
        g_string_append_printf(defines, "`define %s %s\n", parts[0],
                               parts[1] ? g_strdelimit(parts[1], "\r\n", ' ') : "1");
    }
    return files_template(for_reference ? "verilog/reference_defines.v" : "verilog/yosys_defines.v",
                          (const char *[]){"DEFINES", defines->str, NULL}, error);
}
