// Xilinx's project files: Vivado's .xpr and ISE's .xise.
#include "project/manifest.h"

#include "base/files.h"
#include "project/ini.h"
#include "project/text.h"
#include "project/tree.h"

#include <string.h>

typedef struct {
    manifest *m;
    const char *active_sets[2]; // Vivado: the sources and the constraints of the first run
    bool in_active_set;
    const char *file; // the one being described
    bool file_is_used;
    bool has_uses; // it says what it is used for
    bool disabled;
    const char *set; // the file set being read
} xml_reader;

typedef struct {
    const char **names, **values;
} attributes;

// Interned; "" if it is absent.
static const char *get(attributes a, const char *name)
{
    for (unsigned i = 0; a.names[i]; i++) {
        const char *colon = strchr(a.names[i], ':');
        if (text_same(colon ? colon + 1 : a.names[i], name))
            return g_intern_string(a.values[i]);
    }
    return g_intern_string("");
}

static const char *expand_folders(const xml_reader *r, const char *path)
{
    g_autoptr(GString) text = g_string_new(path);
    static const char *const FOLDERS[][2] = {{"$PSRCDIR", "srcs"},
                                             {"$PSIMDIR", "sim"},
                                             {"$PGENDIR", "gen"},
                                             {"$PRUNDIR", "runs"},
                                             {"$PIPUSERFILESDIR", "ip_user_files"}};
    for (size_t i = 0; i < G_N_ELEMENTS(FOLDERS); i++)
        g_string_replace(text, FOLDERS[i][0],
                         text_intern_printf("%s.%s", tree_stem(r->m->path), FOLDERS[i][1]), 0);
    g_string_replace(text, "$PPRDIR", ".", 0);
    return g_intern_string(text->str);
}

static void add_setting(GPtrArray *list, const char *name, const char *value)
{
    g_ptr_array_add(list, *value ? g_strjoin("=", name, value, NULL) : g_strdup(name));
}

static void start_vivado(xml_reader *r, const char *element, attributes a)
{
    const char *name = get(a, "Name");
    const char *value = get(a, "Val");
    if (g_str_equal(element, "FileSet")) {
        r->in_active_set = name == r->active_sets[0] || name == r->active_sets[1] ||
                           g_str_equal(get(a, "Type"), "BlockSrcs");
        r->in_active_set &= !text_matches("^Sim", get(a, "Type"));
        r->set = name;
    } else if (g_str_equal(name, "Part") && !r->m->part) {
        r->m->part = value;
    } else if (!r->in_active_set) {
        return;
    } else if (g_str_equal(name, "UsedIn")) {
        r->has_uses = true;
        r->file_is_used |= !g_str_equal(value, "simulation");
    } else if (g_str_equal(name, "UserDisabled")) {
        r->disabled = g_str_equal(value, "1");
    } else if (g_str_equal(name, "TopModule") && r->set == r->active_sets[0]) {
        r->m->top = value;
    } else if (g_str_equal(name, "VerilogDir")) {
        manifest_add_path(r->m, r->m->includes, expand_folders(r, value));
    } else if (g_str_equal(element, "Define")) {
        add_setting(r->m->defines, name, value);
    } else if (g_str_equal(element, "Generic")) {
        add_setting(r->m->generics, name, value);
    }
}

static void read_ise_property(xml_reader *r, const char *name, const char *value)
{
    g_auto(GStrv) items = ini_split(value, "|");
    if (g_str_equal(name, "Implementation Top") && items[0] && items[1])
        r->m->top = g_intern_string(items[1]); // Module|top, or Architecture|top|rtl
    else if (g_str_equal(name, "Device"))
        r->m->part = value;
    for (char **item = items; *item; item++) {
        if (g_str_equal(name, "Verilog Macros"))
            add_setting(r->m->defines, *item, "");
        else if (g_str_equal(name, "Generics, Parameters"))
            add_setting(r->m->generics, *item, "");
        else if (g_str_equal(name, "Verilog Include Directories"))
            manifest_add_path(r->m, r->m->includes, *item);
    }
}

static void start_element(GMarkupParseContext *context, const char *element, const char **names,
                          const char **values, void *data, GError **error)
{
    (void)context;
    (void)error;
    xml_reader *r = data;
    attributes a = {names, values};
    if (text_same(element, "file")) {
        bool is_vivado = *element == 'F';
        r->file = is_vivado ? expand_folders(r, get(a, "Path")) : get(a, "name");
        r->disabled = is_vivado && !r->in_active_set;
        r->has_uses = r->file_is_used = false;
    } else if (g_str_equal(element, "association")) {
        r->has_uses = true;
        r->file_is_used |= g_str_equal(get(a, "name"), "Implementation");
    } else if (g_str_equal(element, "property")) {
        read_ise_property(r, get(a, "name"), get(a, "value"));
    } else {
        start_vivado(r, element, a);
    }
}

static void end_element(GMarkupParseContext *context, const char *element, void *data,
                        GError **error)
{
    (void)context;
    (void)error;
    xml_reader *r = data;
    if (g_str_equal(element, "FileSet"))
        r->in_active_set = false;
    if (text_same(element, "file") && !r->disabled && (r->file_is_used || !r->has_uses))
        manifest_add_path(r->m, r->m->files, r->file);
}

// The runs come after the file sets that they choose from.
static const char *active_set(const char *text, const char *attribute, const char *usual)
{
    g_autofree char *pattern = g_strdup_printf("<Run\\s[^>]*\\b%s=\"([^\"]*)\"", attribute);
    g_auto(GStrv) parts = text_match(pattern, text);
    return g_intern_string(parts ? parts[1] : usual);
}

bool manifest_read_xml(manifest *m, GError **error)
{
    g_autofree char *text = files_read_text(m->path, error);
    if (!text)
        return false;
    xml_reader reader = {.m = m,
                         .active_sets = {active_set(text, "SrcSet", "sources_1"),
                                         active_set(text, "ConstrsSet", "constrs_1")}};
    const GMarkupParser parser = {.start_element = start_element, .end_element = end_element};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &reader, NULL);
    g_autoptr(GError) cause = NULL;
    if (g_markup_parse_context_parse(context, text, -1, &cause) &&
        g_markup_parse_context_end_parse(context, &cause))
        return true;
    int line = 0;
    g_markup_parse_context_get_position(context, &line, NULL);
    return error_at(error, (source_pos){m->path, (uint32_t)line, 0}, "not valid XML: %s",
                    cause->message);
}
