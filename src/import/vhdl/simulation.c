// A simulator has delta cycles and obeys sensitivity lists, and hardware does neither. These edits
// take those two differences out of the scratch copy.
//
// Every flip-flop sees its clock a moment late. By then the logic has settled, however many
// assignments the clock went through, and power-up is over.
//
//   process (clk) begin if rising_edge(clk) then
//   process (clk'delayed(lag)) begin if (started and rising_edge(clk'delayed(lag))) then
#include "import/vhdl/reference.h"

#define DELAYED "'delayed(work.porch_simulation.lag)"
#define STARTED "(work.porch_simulation.started and "

// Where the name starts that ends at `last`, such as  sync.count(3).
static uint32_t start_of_name(const vhdl_tokens *t, uint32_t last)
{
    for (int depth = 0; last > 0; last--) {
        depth += vhdl_is(t, last, ")") - vhdl_is(t, last, "(");
        if (depth == 0 && vhdl_is(t, last, "*") && !vhdl_is(t, last - 1, "."))
            break;
    }
    return last;
}

// Delays the edge at `i`, if there is one, and returns its clock.
static const char *delay_edge(vhdl_tokens *t, uint32_t i)
{
    uint32_t first = i, end = i + 2, clock = i, clock_end = i;
    if (vhdl_is(t, i, "rising_edge|falling_edge (") && !vhdl_is(t, i - 1, "function|.")) {
        end = vhdl_skip(t, i + 1);
        clock = i + 2;
        clock_end = end - 1;
    } else if (vhdl_is(t, i, "' event")) {
        first = clock = start_of_name(t, i - 1);
    } else if (vhdl_is(t, i, "wait until * =") && vhdl_is(t, i + 5, ";")) {
        vhdl_insert_after(t, i + 2, DELAYED);
        return NULL;
    } else {
        return NULL;
    }
    vhdl_insert_after(t, clock_end - 1, DELAYED);
    const char *delayed = vhdl_join(t, clock, clock_end);
    vhdl_insert_before(t, first, STARTED);
    vhdl_insert_after(t, end - 1, ")");
    return delayed;
}

// Only a process that is one `if` on an edge can do with less than all that it reads.
static void complete_list(vhdl_tokens *t, uint32_t process, uint32_t edge, const char *clock)
{
    uint32_t first = vhdl_find(t, process, "begin") + 1, end = first, depth = 0;
    do {
        depth += vhdl_is(t, end, "if") ? (vhdl_is(t, end - 1, "end") ? UINT32_MAX : 1) : 0;
    } while (++end < t->list->len && depth > 0 && !(depth == 1 && vhdl_is(t, end, "elsif|else")));
    bool is_plain = clock && vhdl_is(t, first, "if") && edge < vhdl_find(t, first, "then") &&
                    vhdl_is(t, end, "; end process");
    vhdl_erase(t, process + 2, vhdl_skip(t, process + 1) - 1);
    vhdl_insert_after(t, process + 1, is_plain ? clock : "all");
}

void vhdl_prepare_simulation(const vhdl_workspace *w, vhdl_file *file)
{
    vhdl_initialise(w, file, true);
    vhdl_tokens *t = file->tokens;
    uint32_t process = 0, edge = 0;
    const char *clock = NULL;
    for (uint32_t i = 0; i < t->list->len; i++) {
        const char *found = delay_edge(t, i);
        if (found) {
            clock = found;
            edge = i;
        } else if (vhdl_is(t, i, "process (")) {
            process = i;
            clock = NULL;
        } else if (vhdl_is(t, i, "end process") && process) {
            complete_list(t, process, edge, clock);
            process = 0;
        }
    }
}
