// C lets a compiler evaluate operands, arguments and initialisers in any order. A design in which
// that order matters has no one meaning, so the machine logs what each operand reads and writes,
// through calls and pointers too, and compares the logs.
#include "import/c/machine.h"

typedef struct {
    const c_object *object;
    uint32_t first, end; // leaves
    unsigned operand;    // of the operator that looked last
    unsigned calls;      // how many were open
    bool is_write;
} use;

#define ACCESS(m, i) (&g_array_index((m)->accesses, use, i))

GArray *c_order_new_log(void)
{
    return g_array_new(FALSE, FALSE, sizeof(use));
}

void c_order_note(c_machine *m, const c_address *address, uint32_t leaves, bool is_write)
{
    const c_object *object = address->object;
    if (!m->unordered || object->fixed || object->words)
        return;
    uint32_t end = address->leaf + leaves + c_address_reach(address);
    use noted = {object, address->leaf, end, 0, m->calls, is_write};
    g_array_append_val(m->accesses, noted);
}

c_order c_order_begin(c_machine *m)
{
    m->unordered++;
    return (c_order){m->accesses->len, m->accesses->len, 0};
}

// The variables of calls that have returned drop out of the log.
void c_order_next(c_machine *m, c_order *order)
{
    c_spend(m, (m->accesses->len - order->start) / 16);
    unsigned kept = order->start;
    for (unsigned i = order->start; i < m->accesses->len; i++) {
        ACCESS(m, i)->operand = order->operand;
        if (!ACCESS(m, i)->object->is_gone)
            *ACCESS(m, kept++) = *ACCESS(m, i);
    }
    g_array_set_size(m->accesses, kept);
    order->start = kept;
    order->operand++;
}

static bool overlap(const use *a, const use *b)
{
    return a->object == b->object && a->first < b->end && b->first < a->end;
}

static _Noreturn void refuse_order(c_machine *m, const use *a, const use *b)
{
    const c_object *object = a->object;
    g_string_assign(m->text, object->name ? object->name : "");
    c_type_leaf(object->type, MAX(a->first, b->first), m->text);
    c_refuse(m, m->n->pos,
             "one part of this changes %s and another uses it, and compilers differ on which goes "
             "first; give the change a statement of its own",
             m->text->str + (m->text->str[0] == '.'));
}

void c_order_end(c_machine *m, const c_order *order)
{
    bool has_several = order->start > order->first &&
                       ACCESS(m, order->first)->operand != ACCESS(m, order->start - 1)->operand;
    for (unsigned i = order->first; has_several && i < order->start; i++) {
        const use *write = ACCESS(m, i);
        if (!write->is_write)
            continue;
        c_spend(m, (order->start - order->first) / 16);
        for (unsigned j = order->first; j < order->start; j++) {
            if (ACCESS(m, j)->operand != write->operand && overlap(write, ACCESS(m, j)))
                refuse_order(m, write, ACCESS(m, j));
        }
    }
    if (--m->unordered == 0)
        g_array_set_size(m->accesses, 0);
}

// The assignment comes after its operands' reads, and after all that their calls do.
void c_order_assign(c_machine *m, const c_order *order, const c_place *place, c_value value)
{
    c_assign(m, place, value);
    for (unsigned i = order->start; i < m->accesses->len; i++) {
        for (unsigned j = order->first; j < order->start; j++) {
            const use *earlier = ACCESS(m, j);
            if (earlier->is_write && earlier->calls == m->calls && overlap(ACCESS(m, i), earlier))
                refuse_order(m, ACCESS(m, i), earlier);
        }
    }
}
