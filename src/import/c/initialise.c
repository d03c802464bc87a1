// Initialisers, and the objects with static storage, all of which are constants. clang has already
// resolved designators and missing braces.
#include "import/c/machine.h"
#include "import/c/rom.h"

#include <string.h>

static void fill_zero(c_machine *m, const c_type *type, c_cell *cells)
{
    if (type->kind == C_STRUCT) {
        for (uint32_t i = 0; i < type->count; i++)
            fill_zero(m, type->fields[i].type, cells + type->fields[i].leaf);
    } else if (type->kind == C_ARRAY) {
        fill_zero(m, type->element, cells);
        for (uint32_t i = type->element->leaves; i < type->leaves; i++)
            cells[i] = cells[i - type->element->leaves];
    } else if (type->kind == C_POINTER) {
        *cells = c_pointer_cell(m, c_place_null());
    } else if (c_is_integer(type)) {
        *cells = net_const(m->n, type->width, 0);
    }
}

c_value c_zero(c_machine *m, const c_type *type)
{
    c_value value = c_value_new(m, type);
    fill_zero(m, type, c_leaves(&value));
    return value;
}

static bool is_string_for(const c_node *node, const c_type *type)
{
    return node->kind == AST_STRING && type->kind == C_ARRAY && type->element->kind == C_INTEGER;
}

// `cells` are zero so far.
static void fill(c_machine *m, const c_node *node, const c_type *type, c_cell *cells,
                 c_order *order)
{
    if (is_string_for(node, type)) {
        for (uint32_t i = 0; i < MIN(node->value, type->count); i++)
            cells[i] = net_const(m->n, type->element->width, (unsigned char)node->text[i]);
    } else if (node->kind == AST_LIST) {
        bool only_braces =
            !c_is_aggregate(type) || (node->count && is_string_for(node->children[0], type));
        for (uint32_t i = 0; i < MIN(node->count, only_braces ? 1 : type->count); i++) {
            if (only_braces)
                fill(m, node->children[i], type, cells, order);
            else if (type->kind == C_ARRAY)
                fill(m, node->children[i], type->element, cells + (size_t)i * type->element->leaves,
                     order);
            else
                fill(m, node->children[i], type->fields[i].type, cells + type->fields[i].leaf,
                     order);
        }
    } else if (node->kind == AST_STRING) {
        c_refuse(m, node->pos, "a string needs an array of char");
    } else if (node->kind != AST_ZERO) {
        c_value value = c_convert(m, c_evaluate(m, node), type);
        memcpy(cells, c_leaves(&value), type->leaves * sizeof *cells);
        c_order_next(m, order);
    }
}

c_value c_initialiser(c_machine *m, const c_node *node, const c_type *type)
{
    c_value value = c_zero(m, type);
    c_order order = c_order_begin(m);
    fill(m, node, type, c_leaves(&value), &order);
    c_order_end(m, &order);
    return value;
}

// The file is read once for both runs of the machine.
static const uint64_t *rom_words(c_machine *m, const c_node *variable)
{
    memory_image *image = g_hash_table_lookup(m->rom_files, variable);
    if (!image) {
        image = c_rom_load(m->unit, variable, m->error);
        if (!image)
            longjmp(m->refused, 1);
        g_hash_table_insert(m->rom_files, (c_node *)variable, image);
    }
    g_autofree char *path = c_rom_path(m->unit, variable);
    net_add_source(m->n, path);
    return image->words;
}

const c_object *c_constant(c_machine *m, const c_node *variable, source_pos use)
{
    c_object *object = g_hash_table_lookup(m->variables, variable);
    if (object)
        return object;
    c_check_type(m, variable->type, variable->pos);
    if (!variable->is_const)
        c_refuse(m, variable->pos,
                 "%s can change, but only the state struct has flip-flops; move it there, or make "
                 "it const",
                 variable->text);
    bool is_rom = variable->is_extern && g_hash_table_contains(m->unit->rom_files, variable->text);
    if (variable->is_extern && !variable->count && !is_rom)
        c_refuse(m, use,
                 "%s is not defined in this design; give it an initialiser, or use PORCH_ROM",
                 variable->text);

    // The object exists before its value does, since a constant may point at itself.
    source_pos outer = c_enter(m, variable);
    object = c_object_fixed(m, variable->text, c_value_new(m, variable->type));
    g_hash_table_insert(m->variables, (c_node *)variable, object);
    bool was_in_constant = m->in_constant;
    m->in_constant = true;
    if (is_rom) {
        object->words = rom_words(m, variable);
    } else {
        c_value value = variable->count ? c_initialiser(m, variable->children[0], variable->type)
                                        : c_zero(m, variable->type);
        object->fixed = c_object_fixed(m, NULL, value)->fixed;
    }
    m->in_constant = was_in_constant;
    c_leave(m, outer);
    return object;
}
