#include "import/c/rom.h"

static const c_node *file_of(const c_unit *unit, const c_node *array)
{
    return g_hash_table_lookup(unit->rom_files, array->text);
}

char *c_rom_path(const c_unit *unit, const c_node *array)
{
    const c_node *file = file_of(unit, array);
    g_autofree char *folder = g_path_get_dirname(file->pos.file ? file->pos.file : ".");
    return g_path_is_absolute(file->text) ? g_strdup(file->text)
                                          : g_build_filename(folder, file->text, NULL);
}

memory_image *c_rom_load(const c_unit *unit, const c_node *array, GError **error)
{
    const c_type *type = array->type;
    g_autofree char *path = c_rom_path(unit, array);
    if (type->refusal)
        error_at(error, array->pos, "%s", type->refusal);
    else if (type->kind != C_ARRAY || !c_is_integer(type->element))
        error_at(error, array->pos, "a ROM's words are integers; use a type such as uint8_t");
    else if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        error_at(error, array->pos,
                 "there is no file %s; a ROM's path is relative to the source that names it", path);
    else
        return memory_read(path,
                           (memory_shape){.width = type->element->width,
                                          .depth = type->count,
                                          .is_signed = type->element->is_signed},
                           error);
    return NULL;
}
