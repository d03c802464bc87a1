#include "import/c/type.h"

enum { MAX_DEPTH = 64 };

#define SCALAR(its_kind, bits, sign)                                                               \
    {                                                                                              \
        .kind = (its_kind), .width = (bits), .is_signed = (sign), .leaves = 1, .columns = 1,       \
        .size = ((bits) + 7) / 8, .align = ((bits) + 7) / 8                                        \
    }

const c_type *c_type_void(void)
{
    static const c_type type = {.kind = C_VOID};
    return &type;
}

const c_type *c_type_bool(void)
{
    static const c_type type = SCALAR(C_BOOL, 1, false);
    return &type;
}

const c_type *c_type_integer(unsigned width, bool is_signed)
{
    static const c_type types[][2] = {
        {SCALAR(C_INTEGER, 8, false), SCALAR(C_INTEGER, 8, true)},
        {SCALAR(C_INTEGER, 16, false), SCALAR(C_INTEGER, 16, true)},
        {SCALAR(C_INTEGER, 32, false), SCALAR(C_INTEGER, 32, true)},
        {SCALAR(C_INTEGER, 64, false), SCALAR(C_INTEGER, 64, true)},
    };
    return &types[g_bit_storage(width) - g_bit_storage(8)][is_signed];
}

static c_type *new_type(c_arena *arena, c_type like)
{
    c_type *type = C_NEW(arena, c_type, 1);
    *type = like;
    return type;
}

c_type *c_type_refused(c_arena *arena, const char *refusal)
{
    return new_type(arena, (c_type){.kind = C_REFUSED, .refusal = refusal});
}

const c_type *c_type_bit_field(c_arena *arena, const c_type *declared, uint64_t width)
{
    if (width > 32)
        return c_type_refused(arena, "compilers disagree on arithmetic with bit-fields over 32 "
                                     "bits; use a uint64_t and mask it, or two fields");
    if (!c_is_integer(declared))
        return declared;
    c_type *type = new_type(arena, *declared);
    type->width = (unsigned)width;
    type->declared = declared;
    return type;
}

const c_type *c_type_pointer(c_arena *arena, const c_type *element)
{
    c_type *type = new_type(arena, (c_type)SCALAR(C_POINTER, 8 * sizeof(void *), false));
    type->element = element;
    type->depth = element->kind == C_STRUCT ? 1 : element->depth + 1;
    return type->depth > MAX_DEPTH ? c_type_refused(arena, "this type nests too deeply") : type;
}

// Gives an aggregate its number of leaves, or a reason why it can have no objects.
static void set_leaves(c_type *type, uint64_t leaves)
{
    if (!type->refusal && leaves > C_MAX_LEAVES)
        type->refusal = "this holds more than 4,194,304 values, the limit; use a smaller array";
    if (!type->refusal && type->depth > MAX_DEPTH)
        type->refusal = "structs and arrays nest more than 64 deep here, the limit; flatten them";
    type->leaves = type->refusal ? 0 : (uint32_t)leaves;
}

const c_type *c_type_array(c_arena *arena, const c_type *element, uint64_t count)
{
    if (element->refusal)
        return element;
    if (count == 0 || element->leaves == 0)
        return c_type_refused(arena, "this array has no size; give it a constant one above zero");
    count = MIN(count, C_MAX_LEAVES + 1);
    c_type *type = new_type(arena, (c_type){.kind = C_ARRAY,
                                            .element = element,
                                            .count = (uint32_t)count,
                                            .columns = element->columns,
                                            .depth = element->depth + 1,
                                            .size = element->size * count,
                                            .align = element->align});
    set_leaves(type, count * element->leaves);
    return type;
}

static uint64_t round_up(uint64_t value, uint64_t unit)
{
    return (value + unit - 1) / unit * unit;
}

// The System V rule: a bit-field follows the one before, unless it would cross a unit of its type.
static void lay_out(c_type *type, const c_field *members, size_t count)
{
    uint64_t bits = 0, align = 1;
    for (size_t i = 0; i < count; i++) {
        const c_type *member = members[i].type;
        uint64_t unit = member->align * 8;
        if (!unit)
            return;
        uint64_t width = member->declared ? member->width : member->size * 8;
        if (!member->declared || width == 0 || bits % unit + width > unit)
            bits = round_up(bits, unit);
        bits += width;
        if (members[i].name)
            align = MAX(align, member->align);
    }
    type->align = align;
    type->size = round_up(bits, align * 8) / 8;
}

void c_type_complete_struct(c_arena *arena, c_type *type, const c_field *members, size_t count)
{
    c_field *fields = C_NEW(arena, c_field, count);
    c_type whole = {.kind = C_STRUCT, .name = type->name, .fields = fields};
    uint64_t leaves = 0;
    for (size_t i = 0; i < count; i++) {
        const c_type *member = members[i].type;
        if (!members[i].name)
            continue;
        c_field *field = &fields[whole.count++];
        *field = members[i];
        field->leaf = (uint32_t)leaves;
        field->column = whole.columns;
        leaves += member->leaves;
        whole.columns += member->columns;
        whole.depth = MAX(whole.depth, member->depth + 1);
        if (member->refusal && !whole.refusal) {
            whole.refusal = member->refusal;
            whole.pos = member->pos.file ? member->pos : field->pos;
        }
    }
    set_leaves(&whole, leaves);
    lay_out(&whole, members, count);
    *type = whole;
}

bool c_type_equal(const c_type *a, const c_type *b)
{
    if (a == b)
        return true;
    bool derived = a->kind == C_ARRAY || a->kind == C_POINTER;
    return derived && a->kind == b->kind && a->count == b->count &&
           c_type_equal(a->element, b->element);
}

const c_field *c_type_field_holding(const c_type *type, uint32_t leaf)
{
    uint32_t low = 0, high = type->count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(type->fields[middle].leaf <= leaf ? &low : &high) = middle;
    }
    return &type->fields[low];
}

c_leaf c_type_leaf(const c_type *type, uint32_t leaf, GString *path)
{
    c_leaf found = {.words = 1};
    while (c_is_aggregate(type)) {
        if (type->kind == C_ARRAY) {
            uint32_t index = leaf / type->element->leaves;
            if (path)
                g_string_append_printf(path, "[%u]", index);
            found.word = found.word * type->count + index;
            found.words *= type->count;
            leaf %= type->element->leaves;
            type = type->element;
        } else {
            const c_field *field = c_type_field_holding(type, leaf);
            if (path && *field->name)
                g_string_append_printf(path, ".%s", field->name);
            found.column += field->column;
            found.pos = field->pos;
            leaf -= field->leaf;
            type = field->type;
        }
    }
    found.type = type;
    return found;
}

char *c_type_drop_indices(char *path)
{
    char *to = path;
    bool in_index = false;
    for (const char *c = path; *c; c++) {
        if (!in_index && *c != '[')
            *to++ = *c;
        in_index = *c == '[' || (in_index && *c != ']');
    }
    *to = '\0';
    return path;
}
