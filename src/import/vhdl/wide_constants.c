// GHDL 2.0 loses the top 32 bits of a constant whose width is a multiple of 32 and whose other bits
// are all 0, or all undefined. If the dump has a constant that may have gone that way, the source
// is changed so that GHDL makes none of that width, and read again.
#include "import/vhdl/dump.h"
#include "project/text.h"

#include <string.h>

#define PROBE "_porch_probe"
#define LOW "porch_low"

static bool is_suspect(const vhdl_module *m, uint32_t net)
{
    const vhdl_cell *cell = vhdl_source(m, net);
    return vhdl_width(m, net) > 32 && vhdl_width(m, net) % 32 == 0 &&
           (cell->op == VHDL_UNKNOWN || (cell->op == VHDL_UNSIGNED && cell->parameters->len == 1 &&
                                         vhdl_item(cell->parameters, 0) == 0));
}

static bool has_suspect_start(const vhdl_module *m, const vhdl_cell *cell)
{
    return cell->op == VHDL_SIGNAL && cell->name && cell->in->len == 2 &&
           is_suspect(m, vhdl_item(cell->in, 1));
}

// An initial value is declared once more, with a bit above it.
static bool probe_start(const vhdl_workspace *w, const vhdl_cell *signal)
{
    vhdl_declared d = vhdl_declared_at(w, signal->pos, signal->name);
    vhdl_tokens *t = d.file ? d.file->tokens : NULL;
    uint32_t keyword = d.token - 1;
    while (t && vhdl_is(t, keyword, ","))
        keyword -= 2;
    if (!t || !vhdl_is(t, keyword, "signal|variable") || d.value == d.end)
        return false;
    const char *value = vhdl_join(t, d.value + 1, d.end), *name = vhdl_at(t, d.token)->key;
    const char *probe = text_intern_printf(
        " type %s" PROBE "_type is record value : %s; above : bit; end record; %s%s %s" PROBE
        " : %s" PROBE "_type := (%s, '1');",
        name, vhdl_join(t, d.type, d.value), vhdl_is(t, keyword - 1, "shared") ? "shared " : "",
        vhdl_at(t, keyword)->key, name, name, value);
    if (text_matches("^(others|[ ()=>'\"x0])*$", value) || strstr(vhdl_at(t, d.end)->text, probe))
        return false;
    vhdl_insert_after(t, d.end, probe);
    return true;
}

static bool is_low_zero_literal(const char *text)
{
    return strchr(text, '"') &&
           text_matches("^(\"[01]{32}(0{32})+\"|x\"[0-9a-f]{8}(0{8})+\")$", text);
}

// Only GHDL knows the value of a computed constant, so a function splits it if need be.
static bool split_computed(const vhdl_workspace *w, vhdl_tokens *t, uint32_t i,
                           const vhdl_declared *d)
{
    if (!text_matches("^(std_u?logic_vector|unsigned|signed)$", vhdl_base_type(w, d)) ||
        (g_str_has_suffix(vhdl_base_type(w, d), "signed") &&
         vhdl_find(d->file->tokens, 0, "std_logic_arith|numeric_bit") <
             d->file->tokens->list->len) ||
        vhdl_is(t, i + 1, "=>"))
        return false;
    vhdl_replace(t, i, "work.porch_parts.whole(%s, " LOW ")", vhdl_at(t, i)->text);
    return true;
}

// x"8000000000000000"  becomes  ("100...0" & porch_low), and (7 => '1', others => '0') gets
// porch_low for its zeros. That is a signal, so GHDL has no constant of the whole.
static bool split_value(const vhdl_workspace *w, vhdl_tokens *t, uint32_t i, bool is_assigned)
{
    if (vhdl_is(t, i, ", others => '0' )")) {
        vhdl_replace(t, i + 3, LOW);
        return true;
    }
    const char *text = vhdl_at(t, i)->key;
    const vhdl_unit *named =
        vhdl_is(t, i, "*") && !vhdl_is(t, i + 1, "(|'|.") && !vhdl_is(t, i - 1, ".")
            ? vhdl_only_constant(w, text)
            : NULL;
    if (vhdl_is(t, i - 1, "when") || *vhdl_at(t, i - 1)->key == '|')
        return false;
    if (named) {
        vhdl_declared d = vhdl_read_declaration(w, named->file, named->token + 1);
        text = d.end == d.value + 2 ? vhdl_at(d.file->tokens, d.value + 1)->key : "";
        if (!strchr(text, '"'))
            return is_assigned && split_computed(w, t, i, &d);
    }
    if (!is_low_zero_literal(text))
        return false;
    vhdl_replace(t, i, "(%.*s\"%s & " LOW ")", (int)strlen(text) - 2, text,
                 *text == '"' ? "" : " & \"000\"");
    return true;
}

// Whether only a target stands between the start of a statement and token `i`.
static bool starts_statement(const vhdl_tokens *t, uint32_t i)
{
    while (i > 0 &&
           !vhdl_is(t, i, ";|begin|then|else|loop|generate|select|if|elsif|while|return|assert|:="))
        i--;
    return !vhdl_is(t, i, "if|elsif|while|return|assert|:=");
}

// Goes through the assignments and port maps of the architecture whose keyword is at `first`.
static bool split_values(const vhdl_workspace *w, vhdl_tokens *t, uint32_t first)
{
    bool changed = false, in_process = false;
    for (uint32_t i = first + 1;
         i < t->list->len && !vhdl_is(t, i, "architecture|entity|package * of|is") &&
         !vhdl_is(t, i, "package body");
         i = vhdl_skip(t, i)) {
        if (vhdl_is(t, i, "process|function"))
            in_process = vhdl_is(t, i, "process") && !vhdl_is(t, i - 1, "end");
        bool assigns = vhdl_is(t, i, "<=") || vhdl_is(t, i - 1, "port map") ||
                       (in_process && vhdl_is(t, i - 2, ";|begin|then|else|=>|loop * :="));
        // Elsewhere, <= is a comparison, which may have to stay static.
        bool is_assigned = !vhdl_is(t, i, "<=") || starts_statement(t, i);
        for (uint32_t end = assigns ? vhdl_find(t, i, ";|then") : i; i < end; i++)
            changed |= split_value(w, t, i, is_assigned);
    }
    if (changed)
        vhdl_insert_after(t, vhdl_find(t, first, "is"),
                          " signal " LOW " : ieee.std_logic_1164.std_ulogic := '0';");
    return changed;
}

static bool protect_module(const vhdl_workspace *w, const vhdl_module *m, GHashTable *done)
{
    bool changed = false, uses_suspect = false;
    for (uint32_t i = 0; i < m->cells->len; i++) {
        const vhdl_cell *cell = vhdl_cell_at(m, i);
        changed |= has_suspect_start(m, cell) && probe_start(w, cell);
        for (uint32_t k = 0; k < (vhdl_is_signal(cell) ? 1 : cell->in->len); k++)
            uses_suspect |= is_suspect(m, vhdl_item(cell->in, k));
    }
    const vhdl_unit *entity = uses_suspect ? vhdl_entity_at(w, vhdl_cell_at(m, 0)->pos) : NULL;
    const vhdl_unit *body =
        entity ? vhdl_find_unit(w, "architecture", entity->name, NULL, 0) : NULL;
    return (body && g_hash_table_add(done, (void *)body) &&
            split_values(w, body->file->tokens, body->token)) ||
           changed;
}

bool vhdl_protect_constants(const vhdl_workspace *w, const vhdl_dump *dump)
{
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    bool changed = false;
    for (unsigned i = 0; i < dump->modules->len; i++)
        changed |= protect_module(w, dump->modules->pdata[i], done);
    return changed;
}

// Whether GHDL has kept a constant of the kind that 2.0 loses.
static bool is_survivor(const vhdl_module *m, const vhdl_cell *cell)
{
    if (cell->op != VHDL_UNSIGNED || cell->parameters->len < 2 ||
        vhdl_width(m, vhdl_item(cell->out, 0)) % 32)
        return false;
    uint32_t word = 0;
    while (word < cell->parameters->len && !vhdl_item(cell->parameters, word))
        word++;
    return word == cell->parameters->len - 1;
}

// The widths of the constants in logic that may have been lost. None if this GHDL loses none.
static GHashTable *suspect_widths(const vhdl_dump *dump)
{
    GHashTable *widths = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < dump->modules->len; i++) {
        const vhdl_module *m = dump->modules->pdata[i];
        for (uint32_t c = 0; c < m->cells->len; c++) {
            const vhdl_cell *cell = vhdl_cell_at(m, c);
            if (is_survivor(m, cell)) {
                g_hash_table_remove_all(widths);
                return widths;
            }
            for (uint32_t k = 0; k < (vhdl_is_signal(cell) ? 1 : cell->in->len); k++) {
                uint32_t net = vhdl_item(cell->in, k);
                if (is_suspect(m, net) && vhdl_source(m, net)->op == VHDL_UNSIGNED)
                    g_hash_table_add(widths, GUINT_TO_POINTER(vhdl_width(m, net)));
            }
        }
    }
    return widths;
}

// The width of the literal at `i` if it has a top word to lose, or else 0.
static size_t width_at_risk(const vhdl_tokens *t, uint32_t i)
{
    const char *text = vhdl_at(t, i)->key;
    if (!is_low_zero_literal(text) || text_matches("^x?\"0+\"$", text) ||
        strstr(vhdl_at(t, i)->text, LOW) || vhdl_is(t, i - 1, "when"))
        return 0;
    return *text == '"' ? strlen(text) - 2 : 4 * (strlen(text) - 3);
}

bool vhdl_check_constants(const vhdl_workspace *w, const vhdl_dump *dump, GError **error)
{
    g_autoptr(GHashTable) widths = suspect_widths(dump);
    for (unsigned f = 0; f < w->files->len && g_hash_table_size(widths); f++) {
        const vhdl_tokens *t = VHDL_FILE(w, f)->tokens;
        bool in_body = false;
        for (uint32_t i = 0; i < t->list->len; i++) {
            if (vhdl_is(t, i, "function|procedure") && !vhdl_is(t, i - 1, "end"))
                in_body |= vhdl_is(t, vhdl_find(t, i, "is|;"), "is");
            else if (vhdl_is(t, i, "end") && !vhdl_is(t, i + 1, "if|case|loop|record"))
                in_body = false;
            size_t width = in_body ? width_at_risk(t, i) : 0;
            if (g_hash_table_contains(widths, GSIZE_TO_POINTER(width)))
                return error_at(
                    error, vhdl_token_pos(VHDL_FILE(w, f), i),
                    "GHDL 2.0 loses the top 32 bits of this constant in a function or "
                    "procedure. Assign it to a signal and pass that in, or use a newer GHDL");
        }
    }
    return true;
}

static void restore_start(const vhdl_module *m, const vhdl_cell *signal, const vhdl_cell *end)
{
    const char *name = text_intern_printf("%s" PROBE, signal->name);
    const vhdl_cell *probe = signal;
    while (probe < end && probe->name != name)
        probe++;
    const vhdl_cell *whole =
        probe < end ? vhdl_source(m, vhdl_item(probe->in, probe->in->len - 1)) : NULL;
    if (!whole || !vhdl_is_constant(whole))
        return;
    vhdl_cell *lost = vhdl_cell_at(m, vhdl_net_at(m, vhdl_item(signal->in, 1))->cell);
    lost->op = whole->op;
    g_array_unref(lost->parameters);
    lost->parameters = g_array_ref(whole->parameters);
}

void vhdl_restore_constants(vhdl_dump *dump)
{
    for (unsigned i = 0; i < dump->modules->len; i++) {
        const vhdl_module *m = dump->modules->pdata[i];
        for (uint32_t k = 0; k < m->cells->len; k++)
            if (has_suspect_start(m, vhdl_cell_at(m, k)))
                restore_start(m, vhdl_cell_at(m, k), vhdl_cell_at(m, 0) + m->cells->len);
    }
}
