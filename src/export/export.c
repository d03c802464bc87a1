#include "export/export.h"

#include "base/files.h"
#include "export/names.h"
#include "export/output.h"
#include "export/print.h"

#include <string.h>

const char *export_extension(export_language language)
{
    return language == EXPORT_VHDL ? "vhd" : "v";
}

char *export_top_name(export_language language, const char *name)
{
    g_autoptr(rtl_names) names = rtl_names_new(language);
    return g_strdup(rtl_names_take_exact(names, name));
}

char *export_port_name(export_language language, const netlist *design, uint32_t port)
{
    g_autofree const char **names = rtl_port_names(language, design);
    return g_strdup(names[port]);
}

typedef struct {
    GString *out;
    const char *top;
    const char *package; // NULL for Verilog
    rtl_names *names;    // of the modules
    GHashTable *printed; // the source's module name and a body -> the name it was printed under
} listing;

// The design's name leads every module's, so that several exports can share a project.
static const char *take_module_name(listing *file, const char *module)
{
    bool has_prefix = g_str_has_prefix(module, file->top) && module[strlen(file->top)] == '_';
    return rtl_names_take(file->names, "%s_%s", has_prefix ? "" : file->top, module);
}

// Children first, since VHDL wants an entity before its instances.
static void print_tree(listing *file, rtl_module *m)
{
    for (unsigned i = 0; i < m->children->len; i++)
        print_tree(file, m->children->pdata[i]);

    g_autoptr(GString) body = g_string_new(NULL);
    (file->package ? vhdl_print_body : verilog_print_body)(body, m);
    if (m->parent) {
        g_autofree char *key = g_strconcat(m->scope->module, "\n", body->str, NULL);
        m->name = g_hash_table_lookup(file->printed, key);
        if (m->name)
            return;
        m->name = take_module_name(file, m->scope->module);
        g_hash_table_insert(file->printed, g_steal_pointer(&key), (char *)m->name);
    }
    rtl_gap(file->out);
    if (file->package)
        vhdl_print_module(file->out, m, body->str, file->package);
    else
        verilog_print_module(file->out, m, body->str);
}

char *export_text(const netlist *design, const export_options *options, GError **error)
{
    if (design->clocks_lowered || design->clock_multiply != design->clock_divide) {
        error_at(error, NET_SCOPE(design, NET_TOP)->pos,
                 "%s has several clocks, a PLL, latches or asynchronous resets, so porch can "
                 "simulate it but not translate it. With --board, its own sources are exported",
                 net_name(design));
        return NULL;
    }
    g_autoptr(rtl_design) d = rtl_design_new(design, options);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(rtl_names) names = rtl_names_new(options->language);
    g_autoptr(GHashTable) printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    listing file = {out, options->top ? options->top : net_name(design), NULL, names, printed};
    rtl_module *top = d->modules->pdata[NET_TOP];
    top->name = rtl_names_take_exact(names, file.top);

    bool is_vhdl = options->language == EXPORT_VHDL;
    g_string_append_printf(out, "%s " EXPORT_STAMP ". The top comes last.\n\n",
                           is_vhdl ? "--" : "//");
    if (is_vhdl) {
        file.package = rtl_names_take(names, "%s_support", file.top);
        g_autofree char *support = files_template(
            "export/support.vhd", (const char *[]){"PACKAGE", file.package, NULL}, error);
        if (!support)
            return NULL;
        g_string_append(out, support);
    }
    print_tree(&file, top);
    return g_string_free(g_steal_pointer(&out), false);
}
