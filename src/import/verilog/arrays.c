// SystemVerilog's arrays of constants, which Yosys does not read. Those of one dimension become
// what it does:
//
//   localparam [7:0] A[0:1] = '{x, y};  A[i]    localparam [15:0] A = {8'(x), 8'(y)};  A[(1-i)*8 +:
//   8] logic [7:0] a[0:1] = '{x, y};               logic [7:0] a[0:1]; initial begin a[0] = x; ...
//   end
//
// A function's array argument is packed in the same way, so that such a constant can be passed.
#include "import/verilog/workspace.h"
#include "project/text.h"

// Interned expressions, in parentheses.
typedef struct {
    const char *left, *right;
} range;

typedef struct {
    uint32_t keyword, name, after; // tokens; `after` follows the declared range
    range word, elements;
    bool is_signed;
} array;

static const char *expression(const verilog_tokens *t, uint32_t first, uint32_t end)
{
    g_autofree char *text = verilog_join(t, first, end);
    return text_intern_printf("(%s)", g_strchug(text));
}

// [left:right], or [count].
static range read_range(const verilog_tokens *t, uint32_t open)
{
    uint32_t colon = verilog_find(t, open + 1, ": ]"), close = verilog_skip(t, open) - 1;
    if (colon == close)
        return (range){"(0)", text_intern_printf("(%s-1)", expression(t, open + 1, close))};
    return (range){expression(t, open + 1, colon), expression(t, colon + 1, close)};
}

// How far `index` is from the right end.
static const char *from_right(range r, const char *index)
{
    return text_intern_printf("(%s<=%s?%s-%s:%s-%s)", r.left, r.right, r.right, index, index,
                              r.right);
}

static const char *size_of(range r)
{
    return text_intern_printf("(%s+1)", from_right(r, r.left));
}

static bool read_declaration(const verilog_tokens *t, uint32_t keyword, array *a)
{
    *a = (array){.keyword = keyword, .word = {"(0)", "(0)"}};
    uint32_t i = keyword + !verilog_is_any(t, keyword, "logic reg bit int integer");
    for (; verilog_is_any(t, i, "logic reg bit int integer signed unsigned"); i++) {
        if (verilog_is_any(t, i, "int integer"))
            a->word.left = "(31)";
        a->is_signed = verilog_is_any(t, i, "int integer signed");
    }
    if (verilog_is(t, i, "[")) {
        a->word = read_range(t, i);
        i = verilog_skip(t, i);
    }
    a->name = i;
    a->after = verilog_skip(t, i + 1);
    if (verilog_at(t, i)->kind != VERILOG_NAME || !verilog_is(t, i + 1, "["))
        return false;
    a->elements = read_range(t, i + 1);
    return a->elements.left[1] != '-' && a->elements.right[1] != '-';
}

// Whether  = '{a, b, c}  follows, with nothing but an expression for each element.
static bool has_plain_list(const verilog_tokens *t, const array *a)
{
    if (!verilog_is(t, a->after, "=") || !verilog_is(t, a->after + 1, "'") ||
        !verilog_is(t, a->after + 2, "{"))
        return false;
    uint64_t count = 0;
    for (uint32_t i = a->after + 2; verilog_is_any(t, i, "{ ,"); count++) {
        if (verilog_is_any(t, verilog_find(t, i + 1, ", } ? :"), ":") || verilog_is(t, i + 2, "{"))
            return false;
        i = verilog_find(t, i + 1, ", }");
    }
    g_auto(GStrv) bounds =
        text_match("^\\((\\d+)\\)\\((\\d+)\\)$",
                   text_intern_printf("%s%s", a->elements.left, a->elements.right));
    return !bounds || (uint64_t)ABS(g_ascii_strtoll(bounds[1], NULL, 10) -
                                    g_ascii_strtoll(bounds[2], NULL, 10)) +
                              1 ==
                          count;
}

static void pack_use(verilog_tokens *t, uint32_t use, const array *a, const char *name)
{
    uint32_t second = verilog_skip(t, use + 1), end = second;
    const char *width = size_of(a->word), *selected = width, *bit = "0";
    const char *index = text_intern_printf("$unsigned%s", expression(t, use + 2, second - 1));
    if (verilog_is(t, second, "[")) {
        end = verilog_skip(t, second);
        uint32_t colon = verilog_find(t, second + 1, ": ? ]");
        bool is_part = verilog_is(t, colon, ":");
        bool is_indexed = is_part && verilog_is_any(t, colon - 1, "+ -");
        const char *first = expression(t, second + 1, is_part ? colon - is_indexed : end - 1);
        const char *last = is_part ? expression(t, colon + 1, end - 1) : "(1)";
        selected = is_part && !is_indexed ? size_of((range){first, last}) : last;
        bit = from_right(a->word,
                         text_intern_printf("$unsigned%s", is_part && !is_indexed ? last : first));
        // An indexed part may be named by its top bit.
        if (is_indexed)
            bit =
                text_intern_printf("%s-(%s%s%s?%s-1:0)", bit, a->word.left,
                                   verilog_is(t, colon - 1, "+") ? "<" : ">", a->word.right, last);
    }
    bool is_signed = a->is_signed && end == second;
    verilog_erase(t, use, end);
    verilog_replace(t, use, "%s%s [%s*%s+%s+:%s]%s", is_signed ? "$signed(" : "", name,
                    from_right(a->elements, index), width, bit, selected, is_signed ? ")" : "");
}

typedef struct {
    array declared;
    const char *name;
    uint32_t end; // of where it is visible
} packed_array;

static void pack_declaration(verilog_tokens *t, const array *a, uint32_t end, GArray *packed)
{
    packed_array entry = {*a, verilog_at(t, a->name)->text, end};
    g_array_append_val(packed, entry);
    verilog_erase(t, a->keyword + 1, a->after);
    verilog_replace(t, a->name, " [%s*%s-1:0] %s ", size_of(a->elements), size_of(a->word),
                    entry.name);
}

static void pack_list(verilog_tokens *t, const array *a)
{
    const char *width = size_of(a->word);
    verilog_erase(t, a->after + 1, a->after + 2);
    uint32_t i = a->after + 2;
    for (bool first = true; verilog_is_any(t, i, "{ ,"); first = false) {
        uint32_t next = verilog_find(t, i + 1, ", }");
        verilog_replace(t, i, "%s%s'(", first ? "{" : "),", width);
        i = next;
    }
    verilog_replace(t, i, ")}");
}

static void assign_list(verilog_tokens *t, const array *a)
{
    uint32_t i = a->after + 2;
    if (!verilog_is(t, verilog_skip(t, i), ";"))
        return;
    verilog_erase(t, verilog_skip(t, i), verilog_skip(t, i) + 1);
    verilog_erase(t, a->after, i);
    for (unsigned k = 0; verilog_is_any(t, i, "{ ,"); k++) {
        uint32_t next = verilog_find(t, i + 1, ", }");
        range r = a->elements;
        verilog_replace(t, i, "; %s%s [%s<=%s?%s+%u:%s-%u] = ", k ? "" : "initial begin ",
                        verilog_at(t, a->name)->text, r.left, r.right, r.left, k, r.left, k);
        i = next;
    }
    verilog_replace(t, i, "; end ");
}

static uint32_t next_word(const verilog_tokens *t, uint32_t i, const char *words)
{
    while (i < t->list->len && !verilog_is_any(t, i, words))
        i++;
    return i;
}

void verilog_repair_arrays(verilog_tokens *t)
{
    g_autoptr(GArray) packed = g_array_new(false, false, sizeof(packed_array));
    bool in_function = false;
    for (uint32_t i = 0; i < t->list->len; i++) {
        array a;
        in_function =
            verilog_is(t, i, "function") || (in_function && !verilog_is(t, i, "endfunction"));
        if (!verilog_is_any(t, i, "localparam parameter input const logic reg bit int integer") ||
            !read_declaration(t, i, &a))
            continue;
        if (verilog_is(t, i, "input")) {
            if (in_function && !verilog_is(t, a.after, "["))
                pack_declaration(t, &a, next_word(t, i, "endfunction"), packed);
        } else if (verilog_is_any(t, i, "localparam parameter const") && has_plain_list(t, &a)) {
            if (verilog_is(t, i, "const"))
                verilog_replace(t, i, "localparam");
            pack_declaration(t, &a, next_word(t, i, "endmodule endpackage"), packed);
            pack_list(t, &a);
        } else if (!in_function && has_plain_list(t, &a)) {
            assign_list(t, &a);
        }
    }
    // From the end, so that an index that is itself an element has been rewritten already.
    for (uint32_t i = t->list->len; packed->len > 0 && i-- > 0;) {
        for (unsigned k = packed->len; k-- > 0 && verilog_is(t, i + 1, "[");) {
            const packed_array *entry = &g_array_index(packed, packed_array, k);
            if (i > entry->declared.name && i < entry->end && verilog_is(t, i, entry->name))
                pack_use(t, i, &entry->declared, entry->name);
        }
    }
}
