#include "export/board/board_project.h"

#include "base/files.h"
#include "export/board/asic.h"
#include "export/board/parts.h"
#include "export/output.h"
#include "project/ini.h"
#include "project/text.h"

bool board_project_add(board_project *bp, const char *name, char *text)
{
    board_project_file file = {g_intern_string(name), text, NULL};
    if (text)
        g_array_append_val(bp->files, file);
    return text != NULL;
}

bool board_project_add_template(board_project *bp, const char *name, const char *template_name,
                                const char *const *pairs, GError **error)
{
    const char *common[] = {"STAMP", EXPORT_STAMP, "NAME",           bp->name, "TOP",
                            bp->top, "BOARD",      bp->board->title, "PART",   bp->board->part};
    g_autoptr(GPtrArray) all = g_ptr_array_new_null_terminated(32, NULL, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(common); i++)
        g_ptr_array_add(all, (void *)common[i]);
    for (; pairs && *pairs; pairs++)
        g_ptr_array_add(all, (void *)*pairs);
    g_autofree char *path = g_build_filename("board", template_name, NULL);
    return board_project_add(bp, name, files_template(path, (const char **)all->pdata, error));
}

static bool add_source(board_project *bp, const char *module, export_language language, char *text)
{
    const char *name = text_intern_printf("%s%s.%s", bp->board->is_asic ? "src/" : "", module,
                                          export_extension(language));
    g_ptr_array_add(bp->sources, (void *)name);
    return board_project_add(bp, name, text);
}

static bool add_netlist(board_project *bp, const netlist *n, const char *module,
                        export_language language, GError **error)
{
    export_options options = {language, module, .no_initial_values = bp->board->is_asic};
    return add_source(bp, module, language, export_text(n, &options, error));
}

static bool add_wrapped(board_project *bp, const project *p, const wrapper *w, bool translates,
                        GError **error)
{
    g_autoptr(netlist) loadable_glue = w->is_asic ? asic_add_load(w->glue, "rst_n", error) : NULL;
    g_autoptr(netlist) loadable = NULL;
    if (w->is_asic && translates) {
        loadable = asic_add_load(w->design, "power_on_n", error);
        if (!loadable)
            return false;
    }
    const netlist *glue = loadable_glue ? loadable_glue : w->glue;
    const netlist *core = loadable ? loadable : translates ? w->design : NULL;
    if (core ? !add_netlist(bp, core, bp->name, w->language, error)
             : !copies_add_sources(bp, p, w->design, error))
        return false;
    return add_netlist(bp, glue, text_intern_printf("%s_io", bp->top), w->language, error) &&
           add_source(bp, bp->top, w->language, top_text(bp, w, p, glue, core, error)) &&
           (!w->has_bus || component_add(bp, w, error));
}

static const board_file *find_board(const GPtrArray *boards, const project *p, GError **error)
{
    if (!p->board) {
        error_set(error, PORCH_ERROR_USAGE, "say which board, with --board BOARD");
        return NULL;
    }
    const board_file *board = board_file_find(boards, p->board, error);
    if (!board || board->pll)
        return board;
    error_set(error, PORCH_ERROR_USAGE,
              "porch runs projects for the %s but does not write them; `porch list` shows the "
              "boards that it exports to",
              board->title);
    return NULL;
}

// The design as it is on its own board, which need not be the one that it is going to. If it has
// constraints for the new one as well, those count.
static binding *bind_at_home(const project *p, const netlist *design, GError **error)
{
    binding *there = binding_new(p, design, error);
    if (!there || there->constraints->len)
        return there;
    binding_free(there);
    const ini_entry *setting = ini_find(p->entries, "design", "board");
    project home = *p;
    home.board = setting ? (char *)setting->value : NULL;
    return binding_new(&home, design, error);
}

static void clear_file(void *file)
{
    g_free(((board_project_file *)file)->text);
}

static board_project *allocate(void)
{
    board_project *bp = g_new0(board_project, 1);
    bp->files = g_array_new(FALSE, FALSE, sizeof(board_project_file));
    g_array_set_clear_func(bp->files, clear_file);
    bp->summary = g_string_new(NULL);
    bp->sources = g_ptr_array_new();
    bp->includes = g_ptr_array_new();
    bp->data = g_ptr_array_new();
    bp->constraints = g_ptr_array_new();
    return bp;
}

board_project *board_project_new(const project *p, const netlist *design, export_language language,
                                 GError **error)
{
    g_autoptr(board_project) bp = allocate();
    bp->boards = board_file_load_all(error);
    bp->board = bp->boards ? find_board(bp->boards, p, error) : NULL;
    g_autoptr(binding) b = bp->board ? bind_at_home(p, design, error) : NULL;
    if (!b)
        return NULL;
    bool translates = p->language != (language == EXPORT_VHDL ? PROJECT_VHDL : PROJECT_VERILOG);
    bool as_it_is = !translates && b->board == bp->board->name && !p->generics->len &&
                    (b->constraints->len || bp->board->is_asic) && text_matches("^\\w+$", p->top);
    g_autoptr(rtl_names) names = rtl_names_new(language);
    bp->name = rtl_names_take(names, "%s", p->name);
    bp->top = as_it_is             ? g_intern_string(p->top)
              : bp->board->is_asic ? rtl_names_take(names, "tt_um_%s", bp->name)
                                   : rtl_names_take(names, "%s_%s", bp->name, bp->board->name);
    bp->defines = translates ? NULL : p->defines;

    g_autoptr(netlist) split = bp->board->is_asic && translates ? asic_split_pins(design) : NULL;
    g_autoptr(wrapper) w =
        as_it_is ? NULL : wrapper_new(bp->board, split ? split : design, b, language, error);
    bp->clock_hz = w ? w->clock.hz : b->clock_hz;
    bool ok = as_it_is ? copies_add_sources(bp, p, design, error) &&
                             copies_add_constraints(bp, p, b, error)
                       : w && add_wrapped(bp, p, w, translates, error);
    if (!ok || !scripts_add(bp, w, p, error) || !documents_add(bp, w, p, error))
        return NULL;
    return g_steal_pointer(&bp);
}

void board_project_free(board_project *bp)
{
    g_clear_pointer(&bp->boards, g_ptr_array_unref);
    g_array_unref(bp->files);
    g_string_free(bp->summary, TRUE);
    g_ptr_array_unref(bp->sources);
    g_ptr_array_unref(bp->includes);
    g_ptr_array_unref(bp->data);
    g_ptr_array_unref(bp->constraints);
    g_free(bp);
}

bool board_project_write(const board_project *bp, const char *folder, GError **error)
{
    g_autofree export_file *files = g_new(export_file, bp->files->len);
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < bp->files->len; i++) {
        const board_project_file *file = &g_array_index(bp->files, board_project_file, i);
        files[i] = (export_file){file->name, file->text};
        if (!g_hash_table_add(names, (void *)file->name))
            return error_set(error, PORCH_ERROR_DESIGN,
                             "two files of the project would be called %s; rename the design's",
                             file->name);
    }
    return export_write_files(folder, files, bp->files->len, error);
}
