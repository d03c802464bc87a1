// Yosys's time grows with the square of the assignments in one initial block, and sprites and frame
// buffers have tens of thousands. So a loop that begins a block by clearing a memory goes, since
// memories start as zeros anyway, and a block of nothing but constants is cut into short ones.
#include "import/verilog/workspace.h"
#include "project/text.h"

enum { STATEMENTS_IN_A_BLOCK = 64 };

// Whether the name at `use` is a memory that no earlier initial block mentions.
static bool is_untouched_memory(const verilog_tokens *t, uint32_t use)
{
    for (uint32_t i = use; i-- > 0 && !verilog_is(t, i, "module");) {
        if (!verilog_is(t, i, verilog_at(t, use)->text))
            continue;
        // An assignment in another initial block, or a file, would have to be overwritten.
        uint32_t start = i;
        while (start > 0 &&
               !verilog_is_any(t, start, "initial always always_ff assign reg logic wire module"))
            start--;
        if (verilog_is(t, start, "initial"))
            return false;
        if (verilog_is_any(t, start, "reg logic") && verilog_find(t, start, ";") > i)
            return verilog_is(t, i + 1, "[") && verilog_is_any(t, verilog_skip(t, i + 1), "; ,");
    }
    return false;
}

// The end of  for (i = ...) m[i] = 0;  at `loop`, or `loop` if something else is there.
static uint32_t end_of_clearing(const verilog_tokens *t, uint32_t loop)
{
    uint32_t i = verilog_skip(t, loop + 1);
    bool in_block = verilog_is(t, i, "begin");
    uint32_t name = i + in_block, end = verilog_find(t, name, ";") + 1;
    if (!verilog_is(t, loop, "for") || (in_block && !verilog_is(t, end, "end")))
        return loop;
    g_autofree char *statement = verilog_join(t, name, end);
    bool clears = text_matches(
        "^\\s*\\w+\\s*\\[\\s*\\w+\\s*\\]\\s*<?=\\s*(\\d*\\s*'s?[bodh]?\\s*)?[0_]+\\s*;$",
        statement);
    return clears && is_untouched_memory(t, name) ? end + in_block : loop;
}

// m[constant] = constant;
static bool is_constant_word(const verilog_tokens *t, uint32_t i, uint32_t end)
{
    if (verilog_at(t, i)->kind != VERILOG_NAME || !verilog_is(t, i + 1, "["))
        return false;
    while (++i < end)
        if (verilog_at(t, i)->kind != VERILOG_NUMBER && verilog_at(t, i)->kind != VERILOG_SYMBOL)
            return false;
    return true;
}

static void cut_block(verilog_tokens *t, uint32_t first)
{
    g_autoptr(GArray) ends = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t i = first; !verilog_is(t, i, "end");) {
        uint32_t end = verilog_find(t, i, ";");
        if (!is_constant_word(t, i, end))
            return;
        g_array_append_val(ends, end);
        i = end + 1;
    }
    for (unsigned k = STATEMENTS_IN_A_BLOCK; k < ends->len; k += STATEMENTS_IN_A_BLOCK)
        verilog_replace(t, g_array_index(ends, uint32_t, k - 1), "; end initial begin ");
}

void verilog_shorten_initials(verilog_tokens *t)
{
    for (uint32_t i = 0; i < t->list->len; i++) {
        // After a condition of a generate, only one block may follow.
        if (!verilog_is(t, i, "initial") || verilog_is_any(t, i - 1, ") else :"))
            continue;
        bool is_block = verilog_is(t, i + 1, "begin");
        uint32_t first = i + 1 + is_block, rest = first;
        for (uint32_t end; (end = end_of_clearing(t, rest)) != rest && (is_block || rest == first);)
            rest = end;
        verilog_erase(t, is_block || rest == first ? first : i, rest);
        if (is_block)
            cut_block(t, rest);
    }
}
