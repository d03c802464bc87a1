#include "import/c/c.h"
#include "import/c/rom.h"

static const c_node *find_global(const c_unit *unit, const project *p, const char *suffix)
{
    g_autofree char *name = g_strconcat(p->top ? p->top : p->name, suffix, NULL);
    return g_hash_table_lookup(unit->globals, name);
}

static void add_fields(GStrvBuilder *fields, const c_type *ports)
{
    g_autoptr(GString) path = g_string_new(NULL);
    for (uint32_t i = 0; ports->kind == C_STRUCT && i < ports->leaves; i++) {
        c_type_leaf(ports, i, g_string_truncate(path, 0));
        g_strv_builder_add(fields, path->str + 1);
    }
}

static char *define_roms(const c_unit *unit, GError **error)
{
    g_autoptr(GString) out = g_string_new(MEMORY_C_PROLOGUE);
    for (unsigned i = 0; i < unit->roms->len; i++) {
        const c_node *array = unit->roms->pdata[i];
        g_autoptr(memory_image) image = c_rom_load(unit, array, error);
        if (!image)
            return NULL;
        memory_append_c(out, image, array->text, array->type->element->is_signed);
    }
    return g_string_free(g_steal_pointer(&out), FALSE);
}

c_native *c_native_new(const project *p, GError **error)
{
    g_autoptr(c_unit) unit = c_unit_load(p, error);
    char *roms = unit ? define_roms(unit, error) : NULL;
    if (!roms)
        return NULL;
    g_autoptr(GStrvBuilder) fields = g_strv_builder_new();
    const c_node *top = find_global(unit, p, "_tick");
    if (top && top->kind == AST_FUNCTION && top->count == 3) {
        add_fields(fields, top->children[1]->type);
        add_fields(fields, top->type);
    }
    c_native *native = g_new(c_native, 1);
    *native = (c_native){g_strv_builder_end(fields), find_global(unit, p, "_power_on"), roms};
    return native;
}

void c_native_free(c_native *native)
{
    g_strfreev(native->port_fields);
    g_free(native->roms_source);
    g_free(native);
}
