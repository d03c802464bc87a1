#include "import/c_generator.h"

#include <stdbool.h>

enum { STRUCTS = 4, FUNCTIONS = 7, MAX_FIELDS = 6, SCALAR = -1, LOOP_DEPTH = 2 };

// A variable or a field: a scalar or one of the structs, maybe an array of them.
typedef struct {
    char name[24];
    int record;
    unsigned counts[2]; // 0 for no such dimension
    bool is_const;
} variable;

typedef struct {
    variable fields[MAX_FIELDS];
    unsigned count;
} record;

// A function takes a struct and two numbers. A pure one takes the struct by value.
typedef struct {
    int record, result;
    bool is_pure;
} function;

typedef struct {
    GString *out;
    const char *name;
    GRand *rand;
    record records[STRUCTS + 1]; // the last is the state
    function functions[FUNCTIONS];
    unsigned function_count;
    GArray *variables; // those in sight
    unsigned serial, loops, breakable, calls_left;
    int result; // of the function being written
    bool can_return;
} generator;

static unsigned below(generator *g, unsigned limit)
{
    return (unsigned)g_rand_int_range(g->rand, 0, (gint32)limit);
}

#define PICK(g, ...) pick(g, (const char *[]){__VA_ARGS__, NULL})
static const char *pick(generator *g, const char **choices)
{
    return choices[below(g, g_strv_length((char **)choices))];
}

static void expression(generator *g, unsigned depth);
static void scalar_place(generator *g, unsigned depth, bool to_write);
static void block(generator *g, unsigned depth);

static void constant(generator *g)
{
    if (below(g, 4))
        g_string_append_printf(g->out, "%u", below(g, below(g, 3) ? 9 : 300));
    else
        g_string_append(g->out,
                        PICK(g, "(-1)", "(-7)", "0x80000000u", "0x7FFFFFFF", "255u", "'\\xF0'",
                             "0xFFFFFFFFFFFFFFFFull", "(-5000000000ll)", "32768", "3l"));
}

// Writes `text`, filling in: @ the design's name, #e an expression, #k a constant, #p a scalar to
// assign to, #t a scalar type, #b a block, and #u and #s the next number or string of the
// arguments.
static void emit(generator *g, unsigned depth, const char *text, ...)
{
    va_list arguments;
    va_start(arguments, text);
    for (const char *c = text; *c; c++) {
        if (*c == '@')
            g_string_append(g->out, g->name);
        else if (*c != '#')
            g_string_append_c(g->out, *c);
        else if (*++c == 'e')
            expression(g, depth);
        else if (*c == 'k')
            constant(g);
        else if (*c == 'p')
            scalar_place(g, 1, true);
        else if (*c == 'b')
            block(g, depth);
        else if (*c == 'u')
            g_string_append_printf(g->out, "%u", va_arg(arguments, unsigned));
        else if (*c == 's')
            emit(g, depth, va_arg(arguments, const char *));
        else
            emit(g, 0,
                 PICK(g, "bool", "char", "int8_t", "uint8_t", "int16_t", "uint16_t", "int", "int",
                      "unsigned", "unsigned", "int64_t", "uint64_t", "@_mode", "@_signed"));
    }
    va_end(arguments);
}

static void subscripts(generator *g, const variable *v, unsigned depth)
{
    for (unsigned i = 0; i < 2 && v->counts[i]; i++) {
        if (depth == 0 || below(g, 3) == 0)
            emit(g, 0, "[#u]", below(g, v->counts[i]));
        else if (v->counts[i] & (v->counts[i] - 1))
            emit(g, depth - 1, "[(unsigned)(#e) % #u]", v->counts[i]);
        else
            emit(g, depth - 1, "[(#e) & #u]", v->counts[i] - 1);
    }
}

static bool holds(const generator *g, const variable *v, int wanted)
{
    bool found = v->record == wanted || wanted == SCALAR;
    for (unsigned i = 0; v->record != SCALAR && i < g->records[v->record].count; i++)
        found |= holds(g, &g->records[v->record].fields[i], wanted);
    return found;
}

static const variable *choose(generator *g, const variable *among, unsigned count, int wanted,
                              bool to_write)
{
    const variable *chosen = NULL;
    for (unsigned i = 0, weight = 0; i < count; i++) {
        unsigned own = among[i].record == SCALAR ? 1 : 3;
        if (holds(g, &among[i], wanted) && !(to_write && among[i].is_const) &&
            below(g, weight += own) < own)
            chosen = &among[i];
    }
    return chosen;
}

static const variable *root(generator *g, int wanted, bool to_write)
{
    return choose(g, (variable *)g->variables->data, g->variables->len, wanted, to_write);
}

static void place(generator *g, int wanted, unsigned depth, bool to_write)
{
    for (const variable *v = root(g, wanted, to_write);; emit(g, 0, ".")) {
        emit(g, 0, v->name);
        subscripts(g, v, depth);
        if (v->record == wanted)
            return;
        v = choose(g, g->records[v->record].fields, g->records[v->record].count, wanted, false);
    }
}

static void scalar_place(generator *g, unsigned depth, bool to_write)
{
    place(g, SCALAR, depth, to_write);
}

static void initialiser(generator *g, const variable *v, unsigned dimension, const char *value)
{
    bool is_array = dimension < 2 && v->counts[dimension];
    if (!is_array && v->record == SCALAR) {
        emit(g, 1, value);
        return;
    }
    unsigned count = is_array ? v->counts[dimension] : g->records[v->record].count;
    emit(g, 0, "{");
    for (unsigned i = 0, given = 0; i < count && given < 6; i++, given++) {
        if (below(g, 3) == 0) {
            i += below(g, count - i);
            if (is_array)
                emit(g, 0, "[#u] = ", i);
            else
                emit(g, 0, ".#s = ", g->records[v->record].fields[i].name);
        }
        initialiser(g, is_array ? v : &g->records[v->record].fields[i],
                    is_array ? dimension + 1 : 0, value);
        emit(g, 0, ", ");
    }
    emit(g, 0, "}");
}

static void struct_value(generator *g, int wanted, unsigned depth)
{
    if (depth && below(g, 4) == 0) {
        emit(g, 1, "(#e ? ");
        struct_value(g, wanted, depth - 1);
        emit(g, 0, " : ");
        struct_value(g, wanted, depth - 1);
        emit(g, 0, ")");
    } else if (root(g, wanted, false) && below(g, 5)) {
        place(g, wanted, depth, false);
    } else {
        emit(g, 0, "(@_s#u)", (unsigned)wanted);
        initialiser(g, &(variable){.record = wanted}, 0, wanted == 0 ? "#e" : "#k");
    }
}

static void pointer_value(generator *g, int wanted)
{
    bool is_choice = below(g, 5) == 0;
    emit(g, 1, is_choice ? "#e ? &" : "&");
    place(g, wanted, 1, true);
    if (is_choice) {
        emit(g, 0, " : &");
        place(g, wanted, 1, true);
    }
}

// A call that gives a scalar, or a constant if no function fits.
static void call(generator *g, bool is_pure)
{
    unsigned index = below(g, FUNCTIONS);
    const function *f = &g->functions[index];
    if (index >= g->function_count || f->is_pure != is_pure || !g->calls_left ||
        (!is_pure && !root(g, f->record, true))) {
        constant(g);
        return;
    }
    g->calls_left--;
    emit(g, 0, "@_f#u(", index);
    if (is_pure)
        struct_value(g, f->record, 1);
    else
        pointer_value(g, f->record);
    emit(g, 1, ", #e, #e)");
    for (const variable *v = &(variable){.record = f->result}; v->record != SCALAR;) {
        v = choose(g, g->records[v->record].fields, g->records[v->record].count, SCALAR, false);
        emit(g, 0, ".#s", v->name);
        subscripts(g, v, is_pure);
    }
}

// Expressions have no side effects. No divisor is 1: gcc turns -(a / b) into a / -b, which traps.
static void expression(generator *g, unsigned depth)
{
    unsigned kind = below(g, depth ? 20 : 5);
    if (kind == 0)
        constant(g);
    else if (kind < 7)
        scalar_place(g, depth, false);
    else if (kind < 12)
        emit(g, depth - 1, "(#e #s #e)", PICK(g, "+", "+", "-", "*", "&", "|", "^", "^"));
    else if (kind < 15)
        emit(g, depth - 1, "(#e #s #e)", PICK(g, "<", "<=", ">", ">=", "==", "!=", "&&", "||"));
    else if (kind < 17)
        emit(g, depth - 1,
             PICK(g, "(#e ? #e : #e)", "((#t)#e)", "(-#e)", "(~#e)", "(!#e)", "(+#e)"));
    else if (kind < 19)
        emit(g, depth - 1,
             PICK(g, "(#e << (#e & 31))", "(#e >> (#e & 31))", "(#e >> 3)", "(#e << 5)",
                  "(#e / ((#e & 15) + 2))", "(#e % ((#e & 15) + 1))", "(#e / 4)", "(#e % 8)",
                  "(#e / -(int)((#e & 7) + 2))", "(#e % -3)", "(#e + sizeof(@_s1))",
                  "(#e ^ @_LOW)"));
    else
        call(g, true);
}

static void condition(generator *g)
{
    emit(g, 2, PICK(g, "(#e)", "(#e & 1)", "(#e & 2)", "((uint8_t)#e < (uint8_t)#e)"));
}

static variable declarator(generator *g, int records, const char *prefix, bool may_be_long)
{
    variable v = {.record =
                      records > 0 && below(g, 3) == 0 ? (int)below(g, (unsigned)records) : SCALAR};
    g_snprintf(v.name, sizeof v.name, "%s%u", prefix, g->serial++);
    if (below(g, 4) == 0)
        v.counts[0] =
            may_be_long && v.record < 1 && below(g, 2) ? 17 + below(g, 24) : 1 + below(g, 4);
    if (v.counts[0] && v.record == SCALAR && below(g, 3) == 0)
        v.counts[1] = 2 + below(g, 2);
    emit(g, 0, v.record == SCALAR ? "#t " : "@_s#u ", (unsigned)v.record);
    emit(g, 0, v.name);
    for (unsigned i = 0; i < 2 && v.counts[i]; i++)
        emit(g, 0, "[#u]", v.counts[i]);
    return v;
}

static void add_variable(generator *g, const char *name, int type, bool is_const)
{
    variable v = {.record = type, .is_const = is_const};
    g_strlcpy(v.name, name, sizeof v.name);
    g_array_append_val(g->variables, v);
}

static void declaration(generator *g)
{
    int pointee = (int)below(g, STRUCTS);
    if (below(g, 3) == 0 && root(g, pointee, true)) {
        g_autofree char *name = g_strdup_printf("(*p%u)", g->serial++);
        emit(g, 0, "@_s#u #s = ", (unsigned)pointee, name);
        pointer_value(g, pointee);
        add_variable(g, name, pointee, false);
    } else {
        variable v = declarator(g, 2, "v", false);
        emit(g, 0, " = ");
        initialiser(g, &v, 0, below(g, 4) ? "#e" : "#k");
        g_array_append_val(g->variables, v);
    }
    emit(g, 0, ";\n");
}

static void loop(generator *g, unsigned depth)
{
    g_autofree char *i = g_strdup_printf("i%u", g->serial++);
    unsigned kind = below(g, 4), rounds = 1 + below(g, 4), variables = g->variables->len;
    if (kind == 0)
        emit(g, 0, "for (int #s = 0; #s < #u; #s++) ", i, i, rounds, i);
    else if (kind == 1)
        emit(g, 1, "for (unsigned #s = #u; #s > 0 && #e; #s -= 1) ", i, rounds, i, i);
    else
        emit(g, 0, kind == 2 ? "int #s = 0; while (#s++ < #u) " : "int #s = 0; do ", i, i, rounds);
    add_variable(g, i, SCALAR, true);
    g->loops++;
    g->breakable++;
    block(g, depth);
    g->loops--;
    g->breakable--;
    if (kind == 3)
        emit(g, 0, "while (++#s < #u);\n", i, rounds);
    g_array_set_size(g->variables, variables);
}

static void statement(generator *g, unsigned depth);

static void switch_statement(generator *g, unsigned depth)
{
    unsigned values = below(g, 2) ? 4 : 8, first = below(g, values), default_at = below(g, 8);
    emit(g, 2, below(g, 4) ? "switch (#e & #u) {\n" : "switch ((int8_t)#e % #u) {\n", values - 1);
    g->breakable++;
    for (unsigned i = 0, count = 1 + below(g, 5); i < MIN(count, values); i++) {
        emit(g, 0, i == default_at ? "default:\n" : "case #u:\n", (first + i) % values);
        if (below(g, 5) == 0)
            continue;
        block(g, depth);
        emit(g, 0, below(g, 3) ? "break;\n" : "");
    }
    g->breakable--;
    emit(g, 0, ";}\n");
}

static void return_statement(generator *g)
{
    emit(g, 3, g->result == SCALAR ? "return #e" : "return ");
    if (g->result != SCALAR)
        struct_value(g, g->result, 1);
    emit(g, 0, ";\n");
}

static void jump(generator *g)
{
    unsigned kind = below(g, 3);
    if (kind == 0 && g->loops)
        emit(g, 0, "continue;\n");
    else if (kind <= 1 && g->breakable)
        emit(g, 0, "break;\n");
    else if (g->can_return)
        return_statement(g);
    else
        emit(g, 0, ";\n");
}

// Each statement changes at most one thing between two sequence points.
static void effect(generator *g)
{
    int type = (int)below(g, STRUCTS);
    unsigned kind = below(g, 12);
    if (kind == 0 && root(g, type, true)) {
        place(g, type, 1, true);
        emit(g, 0, " = ");
        struct_value(g, type, 2);
        emit(g, 0, ";\n");
    } else if (kind < 4) {
        emit(g, 1, below(g, 2) ? "{ int64_t got = " : "{ int64_t got = #e && ");
        call(g, false);
        emit(g, 0, "; #p ^= got; }\n");
    } else if (kind < 6) {
        emit(g, 1,
             PICK(g, "#p++;\n", "--#p;\n", "#e || (#p = #e);\n", "#e ? (void)#p-- : (void)++#p;\n",
                  "#p <<= #e & 7, #p >>= 2;\n", "#p /= (#e & 7) + 2;\n", "#p %= 5;\n",
                  "{ int64_t now = (#p += #e); #p = now; }\n",
                  "{ int64_t was = #p--; #p = was; }\n"));
    } else {
        emit(g, 3, "#p #s #e;\n", PICK(g, "=", "=", "=", "+=", "-=", "^=", "^=", "|=", "&=", "*="));
    }
}

static void statement(generator *g, unsigned depth)
{
    unsigned kind = below(g, depth ? 16 : 9);
    if (kind == 0) {
        declaration(g);
    } else if (kind == 1 || (kind > 8 && kind < 13)) {
        emit(g, 0, "if ");
        condition(g);
        if (kind == 1)
            jump(g);
        else
            emit(g, depth - 1, below(g, 2) ? "#b" : "#b else #b");
    } else if (kind == 13 && g->loops < LOOP_DEPTH) {
        loop(g, depth - 1);
    } else if (kind > 13) {
        switch_statement(g, depth - 1);
    } else {
        effect(g);
    }
}

static void block(generator *g, unsigned depth)
{
    unsigned variables = g->variables->len;
    emit(g, 0, "{\n");
    for (unsigned count = 1 + below(g, 2); count > 0; count--)
        statement(g, depth);
    if (below(g, 7) == 0)
        jump(g);
    emit(g, 0, "}\n");
    g_array_set_size(g->variables, variables);
}

static void define_struct(generator *g, int index)
{
    record *r = &g->records[index];
    emit(g, 0, "typedef struct {\n");
    for (r->count = 0; r->count < (index == STRUCTS ? MAX_FIELDS : 2 + (unsigned)index);
         r->count++) {
        variable *field = &r->fields[r->count];
        if (index == STRUCTS && r->count < STRUCTS) {
            *field = (variable){.record = (int)r->count};
            g_snprintf(field->name, sizeof field->name, "part%u", r->count);
            emit(g, 0, "@_s#u #s", r->count, field->name);
        } else if (index < STRUCTS && below(g, 2)) {
            *field = (variable){.record = SCALAR};
            g_snprintf(field->name, sizeof field->name, "b%u", g->serial++);
            emit(g, 0, "#s #s : #u", PICK(g, "unsigned", "signed", "int", "@_mode", "@_signed"),
                 field->name, 1 + below(g, below(g, 3) ? 8 : 32));
        } else {
            *field = declarator(g, MIN(index, 2), "f", index >= 2);
        }
        emit(g, 0, below(g, 12) ? ";\n" : "; unsigned : #u;\n", below(g, 4));
    }
    emit(g, 0, index == STRUCTS ? "} @;\n" : "} @_s#u;\n", (unsigned)index);
}

static void define_function(generator *g)
{
    function *f = &g->functions[g->function_count];
    f->is_pure = below(g, 3) == 0;
    f->record = (int)below(g, f->is_pure ? 2 : STRUCTS);
    f->result = g->result = below(g, 4) ? SCALAR : (int)below(g, 2);
    unsigned variables = g->variables->len;
    emit(g, 0, f->result == SCALAR ? "static #t" : "static @_s#u", (unsigned)f->result);
    emit(g, 0, " @_f#u(@_s#u #s, #t a, #t b) {\n", g->function_count, (unsigned)f->record,
         f->is_pure ? "s" : "*s");
    add_variable(g, f->is_pure ? "s" : "(*s)", f->record, false);
    add_variable(g, "a", SCALAR, false);
    add_variable(g, "b", SCALAR, false);
    g->calls_left = 1;
    for (unsigned count = 1 + below(g, 3); count > 0; count--)
        statement(g, 2);
    return_statement(g);
    emit(g, 0, "}\n");
    g_array_set_size(g->variables, variables);
    g->function_count++;
}

static void define_top(generator *g)
{
    emit(g, 0, "const @ @_power_on = ");
    initialiser(g, &(variable){.record = STRUCTS}, 0, "#k");
    emit(g, 0,
         ";\ntypedef struct { @_s0 s; #t a; int b; unsigned c : 3; } @_in;\n"
         "typedef struct { @_s0 t; #t x; int64_t y; unsigned z; } @_out;\n"
         "@_out @_tick(@ *r, @_in in) {\n");
    add_variable(g, "in.s", 0, true);
    add_variable(g, "in.a", SCALAR, true);
    add_variable(g, "in.b", SCALAR, true);
    add_variable(g, "in.c", SCALAR, false);
    for (unsigned i = 0; i < 3; i++)
        add_variable(g, "(*r)", STRUCTS, false);
    g->can_return = false;
    g->calls_left = 8;
    for (unsigned count = 8; count > 0; count--)
        statement(g, 3);
    emit(g, 0, "return (@_out){");
    struct_value(g, 0, 1);
    emit(g, 3, ", #e, #e + #e + #e, #e ^ #e};\n}\n");
}

void c_generate(GString *out, const char *name, guint32 seed)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(GArray) variables = g_array_new(FALSE, FALSE, sizeof(variable));
    generator g = {
        .out = out, .name = name, .rand = rand, .variables = variables, .can_return = true};
    emit(&g, 0,
         "typedef enum { @_A, @_B = 6 } @_mode;\ntypedef enum { @_LOW = -2, @_HIGH } @_signed;\n");
    for (int i = 0; i <= STRUCTS; i++)
        define_struct(&g, i);
    for (unsigned i = 0; i < 3; i++) {
        emit(&g, 0, "static const ");
        variable table = declarator(&g, 2, "@_t", true);
        table.is_const = true;
        emit(&g, 0, " = ");
        initialiser(&g, &table, 0, "#k");
        emit(&g, 0, ";\n");
        g_array_append_val(variables, table);
    }
    while (g.function_count < FUNCTIONS)
        define_function(&g);
    define_top(&g);
}
