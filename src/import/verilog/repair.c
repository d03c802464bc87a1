// Each repair looks at one token and leaves the file's lines where they are.
#include "import/verilog/workspace.h"
#include "project/text.h"

enum { SMALLEST_GROUP = 8 };

// counter (clk, q);   becomes   counter unnamed_12 (clk, q);
static void name_instance(const verilog_workspace *w, verilog_tokens *t, uint32_t i)
{
    if (!verilog_starts_item(t, i) || !g_hash_table_contains(w->modules, verilog_at(t, i)->text))
        return;
    uint32_t ports = verilog_is(t, i + 1, "#") ? verilog_skip(t, i + 2) : i + 1;
    if (verilog_is(t, ports, "(") && verilog_is(t, verilog_skip(t, ports), ";"))
        verilog_replace(t, ports, " unnamed_%u (", i);
}

// (output logic [3:0] red, [3:0] green)   gains   output logic   before the second range.
// Yosys also needs them before a name with an initial value, and before the name after it.
static void repeat_directions(verilog_tokens *t, uint32_t module)
{
    uint32_t list = verilog_port_list(t, module), end = verilog_skip(t, list);
    const char *direction = NULL, *kind = "", *type = "";
    bool follows_value = false;
    for (uint32_t i = list + 1, next; verilog_is(t, list, "(") && i < end; i = next) {
        next = verilog_find(t, i, ", )") + 1;
        uint32_t first = i + verilog_is_any(t, i, "input output inout"), name = first;
        while (verilog_is_any(t, name, "reg logic wire integer signed ["))
            name = verilog_skip(t, name);
        bool has_kind = verilog_is_any(t, first, "reg logic wire integer");
        if (first > i)
            direction = verilog_at(t, i)->text;
        if (first > i || has_kind)
            kind = has_kind ? verilog_at(t, first)->text : "";
        if (name > i) {
            g_autofree char *written = verilog_join(t, first + has_kind, name);
            type = g_intern_string(written);
        }
        if (direction && first == i && (name > i || follows_value || verilog_is(t, i + 1, "=")))
            verilog_replace(t, i - 1, ", %s %s %s ", direction, has_kind ? "" : kind,
                            name > i ? "" : type);
        follows_value = verilog_is(t, name + 1, "=") && verilog_is_any(t, next + 1, ", )");
    }
}

static bool follows_question_mark(const verilog_tokens *t, uint32_t i)
{
    while (verilog_at(t, --i)->kind != VERILOG_END && !verilog_is_any(t, i, "; begin"))
        if (verilog_is(t, i, "?"))
            return true;
    return false;
}

// Yosys 0.23 takes what is assigned to a variable part, or to a part of a memory's word, as
// unsigned. This form cannot be mistaken:
//   x[i +: 8] <= a;   becomes   x[i +: 8] <= $unsigned((a) | $signed({8{1'b0}}));
static void keep_sign(verilog_tokens *t, uint32_t i)
{
    uint32_t open = i + 1;
    if (!verilog_is(t, open, "[") ||
        !verilog_is_any(t, i - 1, "; ) : begin end else endcase default"))
        return;
    while (verilog_is(t, verilog_skip(t, open), "["))
        open = verilog_skip(t, open);
    uint32_t after = verilog_skip(t, open), colon = verilog_find(t, open + 1, ": ]");
    uint32_t sign = after + verilog_is(t, after, "<"),
             end = verilog_find(t, sign, "; , ) ] } `define");
    bool is_indexed = verilog_is_any(t, colon - 1, "+ -");
    if (!verilog_is(t, colon, ":") || !(is_indexed || open > i + 1) || !verilog_is(t, sign, "=") ||
        verilog_is_any(t, sign + 1, "= # '") || !verilog_is(t, end, ";") ||
        (verilog_is(t, i - 1, ":") && follows_question_mark(t, i)))
        return;
    g_autofree char *left = verilog_join(t, open + 1, colon);
    g_autofree char *right = verilog_join(t, colon + 1, after - 1);
    g_autofree char *width = is_indexed ? g_strdup(right)
                                        : g_strdup_printf("((%s)>(%s)?(%s)-(%s):(%s)-(%s))+1", left,
                                                          right, left, right, right, left);
    verilog_replace(t, sign, "= $unsigned((");
    verilog_replace(t, end - 1, "%s ) | $signed({(%s){1'b0}}))", verilog_at(t, end - 1)->text,
                    width);
}

static bool is_logical_or(const verilog_tokens *t, uint32_t i)
{
    return verilog_is(t, i, "|") && verilog_is(t, i + 1, "|") && !verilog_at(t, i + 1)->spaced;
}

// Sprites are often hundreds of terms joined by ||, which Yosys takes quadratic time over:
//   a || b || c || d || e || f   becomes   a || (b || c) || (d || e) || f
static void group_terms(verilog_tokens *t, uint32_t first)
{
    g_autoptr(GArray) joints = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t i = first; i < t->list->len && !verilog_is_any(t, i, "? : , ; ) ] } \\") &&
                             verilog_at(t, i)->kind != VERILOG_MACRO;
         i = verilog_skip(t, i))
        if (is_logical_or(t, i))
            g_array_append_val(joints, i);
    unsigned size = MAX(1U << g_bit_storage(joints->len) / 2, SMALLEST_GROUP);
    for (unsigned k = 0; k < joints->len; k++) {
        uint32_t i = g_array_index(joints, uint32_t, k);
        bool is_border = k % size == 0;
        verilog_replace(t, i, "%s||%s", is_border && k > 0 ? ")" : "",
                        is_border && k + size < joints->len ? "(" : "");
        verilog_erase(t, i + 1, i + 2);
    }
}

// Where the module declares `name` as a variable or net with a range: that range, or NULL.
static char *range_of(const verilog_tokens *t, uint32_t first, const char *name)
{
    for (uint32_t i = first; i < t->list->len && !verilog_is_any(t, i, "endmodule function task");
         i++) {
        uint32_t range = i + 1 + verilog_is(t, i + 1, "signed");
        if (!verilog_is_any(t, i, "reg wire logic") || !verilog_is(t, range, "["))
            continue;
        for (uint32_t k = verilog_skip(t, range); k < verilog_find(t, i, ";");
             k = verilog_find(t, k, ", ;") + 1)
            if (verilog_is(t, k, name) && !verilog_is(t, k + 1, "["))
                return verilog_join(t, range, verilog_skip(t, range));
    }
    return NULL;
}

// output a, x;  reg [7:0] x;   becomes   output a; output [7:0] x;  reg [7:0] x;
static void widen_ports(verilog_tokens *t, uint32_t module)
{
    uint32_t first = verilog_find(t, module, ";") + 1;
    for (uint32_t i = first; i < t->list->len && !verilog_is_any(t, i, "endmodule function task");
         i++) {
        if (!verilog_is_any(t, i, "input output inout"))
            continue;
        const char *direction = verilog_at(t, i)->text;
        for (bool more = true;
             more && verilog_at(t, i + 1)->kind == VERILOG_NAME && verilog_is_any(t, i + 2, ", ;");
             i += 2) {
            g_autofree char *range = range_of(t, first, verilog_at(t, i + 1)->text);
            more = verilog_is(t, i + 2, ",");
            if (range)
                verilog_replace(t, i + 1, " %s %s", range, verilog_at(t, i + 1)->text);
            if (more)
                verilog_replace(t, i + 2, "; %s ", direction);
        }
        i -= verilog_is(t, i, direction) ? 0 : 1;
    }
}

// $display(...);   becomes   begin end   . Synthesis ignores these, and they must not touch the
// host.
static void drop_system_task(verilog_tokens *t, uint32_t i)
{
    if (!g_regex_match_simple("^\\$(f?(display|write|strobe|monitor)[bho]?|monitor(on|off)|finish|"
                              "stop|dump\\w+|fclose|fflush|timeformat|writemem[bh])$",
                              verilog_at(t, i)->text, 0, 0))
        return;
    uint32_t end = verilog_is(t, i + 1, "(") ? verilog_skip(t, i + 1) : i + 1;
    if (verilog_is(t, end, ";")) {
        verilog_erase(t, i, end + 1);
        verilog_replace(t, i, " begin end ");
    }
}

// Yosys refuses a latch in always_comb and logic in always_latch; vendors' tools only warn.
// It also takes `unique` as leave to pick any value where no branch matches.
static void relax_keyword(verilog_tokens *t, uint32_t i)
{
    if (verilog_is_any(t, i, "always_comb always_latch"))
        verilog_replace(t, i, "always @*");
    else if (verilog_is(t, i, "always_ff"))
        verilog_replace(t, i, "always");
    else if (verilog_is_any(t, i, "unique unique0 priority") &&
             verilog_is_any(t, i + 1, "case casez casex if"))
        verilog_erase(t, i, i + 1);
}

static void replace_net_type(verilog_tokens *t, uint32_t i)
{
    if (verilog_is(t, i - 1, "`default_nettype"))
        return;
    if (verilog_is_any(t, i, "tri tri0")) {
        verilog_replace(t, i, "wire");
    } else if (verilog_is(t, i, "tri1") && verilog_is(t, i - 1, "input")) {
        verilog_erase(t, i - 1, i);
        verilog_replace(t, i, "`PORCH_INPUT_TRI1");
    } else if (verilog_is(t, i, "tri1")) {
        verilog_replace(t, i, "`PORCH_TRI1");
    }
}

char *verilog_repair(const verilog_workspace *w, const verilog_file *file)
{
    g_autofree char *text = verilog_tokens_text(file->tokens);
    g_autoptr(verilog_tokens) t = verilog_tokens_new(text);
    verilog_repair_resets(t);
    t = verilog_tokens_renew(t);
    verilog_shorten_initials(t);
    verilog_repair_arrays(t);
    for (uint32_t i = 0; i < t->list->len; i++) {
        // Without parentheses Yosys would take it for a wire, and not refuse it.
        if (verilog_is_any(t, i, "$random $urandom $time") && !verilog_is(t, i + 1, "("))
            verilog_replace(t, i, "%s()", verilog_at(t, i)->text);
        if (verilog_at(t, i)->kind == VERILOG_SYSTEM)
            drop_system_task(t, i);
        if (verilog_at(t, i)->kind != VERILOG_NAME)
            continue;
        if (verilog_is(t, i, "module")) {
            repeat_directions(t, i);
            widen_ports(t, i);
        }
        name_instance(w, t, i);
        relax_keyword(t, i);
        keep_sign(t, i);
        replace_net_type(t, i);
    }
    for (uint32_t i = 0; i < t->list->len; i++)
        if (is_logical_or(t, i))
            group_terms(t, i);
    return verilog_tokens_text(t);
}
