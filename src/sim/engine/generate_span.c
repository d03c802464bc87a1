// The function that runs spans:
//
//   hoisted guard and logic; load the carries
//   for (;;) {
//       all lanes; the sampled outputs; `count`, the lanes before the first guard
//       the changes of the other outputs in those lanes
//       if (count < 64) { each register takes its value in lane `count`; return; }
//   }
//
// Register 5 carries its value from span to span in c5.
#include "sim/engine/generate_span.h"

static unsigned register_width(const printer *p, unsigned reg)
{
    return net_width(p->n, NET_REG(p->n, reg)->node);
}

static bool print_scalar_leaf(printer *p, net_id id)
{
    const span_context *span = p->data;
    const plan_leaf *leaf = plan_leaf_of(span->plan, id);
    if (!leaf)
        return generate_leaf(p, span->pins, id);
    const char *format = leaf->kind == LEAF_STRIDE  ? "stride%u"
                         : leaf->kind == LEAF_CARRY ? "c%u"
                                                    : "channels[%u].value";
    print_assign(p, id, print_text(p, format, leaf->index));
    return true;
}

static void print_bit_register(printer *p, net_id id, unsigned reg, plan_register planned)
{
    if (planned.kind == KIND_PIPELINED)
        print_line(p, "v%u = delay_bit(&c%u, %s);", id, reg, print_mask(p, planned.a));
    else
        print_line(p, "v%u = latch(&c%u, %s, %s);", id, reg, print_mask(p, planned.a),
                   print_mask(p, planned.b));
}

static void print_linear(printer *p, net_id id, unsigned reg, const uint64_t *table)
{
    unsigned width = register_width(p, reg);
    unsigned nibbles = (width + 3) / 4;
    print_line(p, "static const u%u table%u[%u][16][%u] = {", print_word_bits(width), reg, nibbles,
               LANES + 1);
    for (unsigned i = 0; i < nibbles * 16 * (LANES + 1); i++)
        g_string_append_printf(p->out, "%" G_GUINT64_FORMAT "u,", table[i]);
    print_line(p, "};\nLINEAR(%u, v%u, c%u, table%u);", print_word_bits(width), id, reg, reg);
}

// Of a word that is pipelined or a sum, the carry is all lanes' next values; its last lane counts.
static void print_register(printer *p, net_id id, unsigned reg, plan_register planned)
{
    unsigned width = register_width(p, reg);
    unsigned bits = print_word_bits(width);
    if (planned.kind == KIND_SERIAL) {
        span_print_stored(p, id);
    } else if (width == 1) {
        print_bit_register(p, id, reg, planned);
    } else if (planned.kind == KIND_LINEAR) {
        print_linear(p, id, reg, planned.table);
    } else if (planned.kind == KIND_COUNTING) {
        const char *stride = print_scalar(p, planned.a);
        print_assign(
            p, id,
            print_cut(p, print_text(p, "COUNT(%u, c%u, %s)", bits, reg, stride), bits, width));
    } else if (planned.kind == KIND_PIPELINED) {
        print_line(p, "DELAY(%u, v%u, c%u, %s);", bits, id, reg, print_lanes(p, planned.a, bits));
    } else {
        const char *sum = print_text(p, "SUM(%u, c%u, %s, %s)", bits, reg, print_mask(p, planned.a),
                                     print_lanes(p, planned.b, bits));
        print_line(p, "DELAY(%u, v%u, c%u, %s);", bits, id, reg, print_cut(p, sum, bits, width));
    }
}

static bool print_special(printer *p, net_id id)
{
    const span_context *span = p->data;
    const net_node *node = net_at(p->n, id);
    unsigned index = (unsigned)node->value;
    const plan_leaf *leaf = plan_leaf_of(span->plan, id);
    if (!p->in_lanes || !p->in_lanes[id])
        return print_scalar_leaf(p, id);
    if (leaf)
        span_print_loop(p, leaf->index);
    else if (node->op == NET_REGISTER)
        print_register(p, id, index, span->plan->registers[index]);
    else if (node->op == NET_INPUT)
        span_print_load(
            p, id, print_text(p, "SAMPLES(%u, %u) + clock", print_word_bits(node->width), index));
    else if (span->plan->needs[id])
        span_print_stored(p, id);
    else
        return false;
    return true;
}

void span_print_load(printer *p, net_id id, const char *words)
{
    unsigned width = net_width(p->n, id);
    unsigned bits = print_word_bits(width);
    const char *loaded = print_text(p, "LOAD(%u, %s)", bits, words);
    print_assign(p, id,
                 width == 1 ? print_text(p, "LOW_BITS(%s)", loaded)
                            : print_cut(p, loaded, bits, width));
}

// Computes a node in scalars, as it is in the first lane, in a block that the caller closes.
static const char *open_first_lane(printer *p, net_id id)
{
    const span_context *span = p->data;
    g_autoptr(GArray) roots = print_roots_new();
    print_add_root(roots, id);
    print_line(p, "{");
    print_logic(p, (schedule_job){.roots = roots, .truth = span->plan->truth});
    return print_scalar(p, id);
}

static void print_prologue(printer *p, const plan *planned)
{
    print_line(p, "if (%s) return clock | %u;\n}", open_first_lane(p, planned->out_of_phase),
               RUN_FLAG);
    for (unsigned r = 0; r < p->n->registers->len; r++) {
        plan_register reg = planned->registers[r];
        if (reg.kind == KIND_COUNTING && reg.a != reg.b) {
            print_line(p, "u64 stride%u;", r);
            print_line(p, "stride%u = %s;\n}", r, open_first_lane(p, reg.b));
        }
    }
    print_line(p, "if (%s) return clock;\n}", open_first_lane(p, planned->hoisted_guard));

    print_logic(p, plan_hoisted_job(planned));

    for (unsigned r = 0; r < p->n->registers->len; r++) {
        register_kind kind = planned->registers[r].kind;
        unsigned width = register_width(p, r);
        unsigned bits = print_word_bits(width);
        if (width > 1 && (kind == KIND_PIPELINED || kind == KIND_SUM))
            print_line(p, "vu%u c%u = SPLAT(%u, registers[%u]);", bits, r, bits, r);
        else if (kind != KIND_HELD && !planned->registers[r].delay)
            print_line(p, "u%u c%u = registers[%u];",
                       width > 32 || kind == KIND_PIPELINED || kind == KIND_LATCH ? 64 : 32, r, r);
    }
    span_declare_loops(p);
}

// Lane l of clock c goes to sample l * clocks + c. Zipping pairs of vectors does that for a power
// of two.
static void print_samples(printer *p, const plan *planned, unsigned port, unsigned bits)
{
    unsigned clocks = planned->clocks;
    print_line(p, "{\nvu%u w[%u], z[%u];", bits, clocks, clocks);
    for (unsigned c = 0; c < clocks; c++)
        print_line(p, "w[%u] = %s;", c, print_lanes(p, plan_port(planned, port, c), bits));
    if (clocks & (clocks - 1)) {
        print_line(p, "INTERLEAVE(%u, SAMPLES(%u, %u) + clock, w, %u);\n}", bits, bits, port,
                   clocks);
        return;
    }
    for (unsigned round = 1; round < clocks; round *= 2) {
        for (unsigned c = 0; c < clocks / 2; c++)
            print_line(p, "ZIP(z[%u], z[%u], w[%u], w[%u]);", 2 * c, 2 * c + 1, c, c + clocks / 2);
        for (unsigned c = 0; c < clocks; c++)
            print_line(p, "w[%u] = z[%u];", c, c);
    }
    for (unsigned c = 0; c < clocks; c++)
        print_line(p, "STORE(%u, SAMPLES(%u, %u) + clock + %u, w[%u]);", bits, bits, port,
                   c * LANES, c);
    print_line(p, "}");
}

static const char *lane_of(printer *p, net_id id, const char *lane)
{
    if (!p->in_lanes[id])
        return print_scalar(p, id);
    return print_text(p, net_width(p->n, id) == 1 ? "(v%u >> %s & 1)" : "v%u[%s]", id, lane);
}

// Finds the lanes in which some clock differs from the one before it, and visits only those.
static void print_changes(printer *p, const plan *planned, unsigned port, unsigned width)
{
    unsigned bits = print_word_bits(width);
    unsigned clocks = planned->clocks;
    print_line(p, "{\nchannel *pin = &channels[%u];\nu64 moved = 0;", port);
    for (unsigned c = 0; c < clocks; c++) {
        net_id now = plan_port(planned, port, c);
        net_id before = plan_port(planned, port, (c + clocks - 1) % clocks);
        const char *earlier = width == 1 ? print_mask(p, before) : print_lanes(p, before, bits);
        if (c == 0)
            earlier = width == 1
                          ? print_text(p, "(%s << 1 | pin->value)", earlier)
                          : print_text(p, "SHIFT_IN(SPLAT(%u, pin->value), %s, 1)", bits, earlier);
        if (width == 1)
            print_line(p, "moved |= %s ^ %s;", print_mask(p, now), earlier);
        else
            print_line(p, "moved |= MASK(%s != %s);", print_lanes(p, now, bits), earlier);
    }
    print_line(p, "for (moved &= (stop - 1) & ~stop; moved; moved &= moved - 1) {\n"
                  "u32 lane = __builtin_ctzll(moved);");
    for (unsigned c = 0; c < clocks; c++)
        print_line(p, "put(pin, clock + lane * %u + %u, %s);", clocks, c,
                   lane_of(p, plan_port(planned, port, c), "lane"));
    print_line(p, "}\n}");
}

static void print_exit(printer *p, const plan *planned)
{
    print_line(p, "if (__builtin_expect(stop != 0, 0)) {\nu32 count = __builtin_ctzll(stop);");
    for (unsigned r = 0; r < p->n->registers->len; r++) {
        plan_register reg = planned->registers[r];
        net_id id = NET_REG(p->n, r)->node;
        if (reg.kind == KIND_COUNTING)
            print_line(p, "registers[%u] = %s;", r,
                       print_cut(p, print_text(p, "c%u + count * %s", r, print_scalar(p, reg.a)), 0,
                                 register_width(p, r)));
        else if (reg.kind == KIND_SERIAL)
            print_line(p, "registers[%u] = a%u[count];", r, id);
        else if (reg.kind != KIND_HELD)
            print_line(p, "registers[%u] = %s;", r, lane_of(p, id, "count"));
    }
    span_print_undo(p);
    print_line(p, "return clock + count * %u;\n}", planned->clocks);
}

static void print_span(printer *p, const plan *planned, const pin_block *pins)
{
    p->in_lanes = planned->in_lanes;
    print_line(p, "for (;; clock += %u) {\nu64 beyond = lanes_from((end - clock) / %u);",
               LANES * planned->clocks, planned->clocks);
    print_logic(p, plan_span_job(planned));
    print_line(p, "u64 stop = beyond | %s | %s;", print_mask(p, planned->early_guard),
               print_mask(p, planned->late_guard));
    for (unsigned i = 0; i < planned->port_count; i++) {
        const pin_channel *channel = &pins->channels[i];
        if (channel->mode == PIN_SAMPLED)
            print_samples(p, planned, i, print_word_bits(channel->width));
        else if (channel->mode == PIN_CHANGES && !planned->is_guarded[i])
            print_changes(p, planned, i, channel->width);
    }
    print_exit(p, planned);
    for (unsigned r = 0; r < p->n->registers->len; r++) {
        if (planned->registers[r].kind == KIND_COUNTING)
            print_line(p, "c%u += %u * %s;", r, LANES, print_scalar(p, planned->registers[r].a));
    }
    span_print_slides(p);
    print_line(p, "}");
}

char *generate_span(const plan *span, const pin_block *pins, GError **error)
{
    span_context context = {span, pins};
    printer p = print_begin(span->n, print_special, &context);
    print_prologue(&p, span);
    print_span(&p, span, pins);
    g_autofree char *body = print_finish(&p);
    return generate_file(body, true, error);
}
