#include "import/hdl/operators.h"

enum { WORD = NET_MAX_WIDTH, LIMB = WORD / 2 };

static hdl_vec operator_cell(hdl_circuit *c, net_op op, uint32_t width, hdl_vec a, hdl_vec b)
{
    return hdl_add_cell(c, (hdl_cell){.kind = HDL_OPERATOR, .op = op, .in = {a, b}}, width);
}

static void place(hdl_bit *bits, uint32_t low, hdl_vec part)
{
    for (uint32_t i = 0; i < part.width; i++)
        bits[low + i] = part.bits[i];
}

static hdl_vec top_bit(hdl_vec a)
{
    return hdl_slice(a, a.width - 1, 1);
}

static hdl_vec from_bit(hdl_vec a, uint32_t low)
{
    return hdl_slice(a, low, a.width - low);
}

static hdl_vec bitwise(hdl_circuit *c, net_op op, hdl_vec a, hdl_vec b)
{
    hdl_bit *out = hdl_bits(c, a.width);
    for (uint32_t low = 0; low < a.width; low += WORD) {
        hdl_vec word = hdl_word(a, low);
        place(out, low, operator_cell(c, op, word.width, word, hdl_word(b, low)));
    }
    return (hdl_vec){out, a.width};
}

hdl_vec hdl_not(hdl_circuit *c, hdl_vec a)
{
    return bitwise(c, NET_NOT, a, (hdl_vec){0});
}

hdl_vec hdl_negate(hdl_circuit *c, hdl_vec a)
{
    return hdl_binary(c, NET_SUB, hdl_const(c, a.width, 0), a);
}

hdl_vec hdl_mux(hdl_circuit *c, hdl_vec select, hdl_vec then, hdl_vec otherwise)
{
    g_assert(select.width == 1 && then.width == otherwise.width);
    if (hdl_is_const(select, NULL))
        return select.bits[0] == HDL_1 ? then : otherwise;
    hdl_bit *out = hdl_bits(c, then.width);
    for (uint32_t low = 0; low < then.width; low += WORD) {
        hdl_cell cell = {.kind = HDL_OPERATOR,
                         .op = NET_MUX,
                         .in = {select, hdl_word(then, low), hdl_word(otherwise, low)}};
        place(out, low, hdl_add_cell(c, cell, cell.in[1].width));
    }
    return (hdl_vec){out, then.width};
}

hdl_vec hdl_parity(hdl_circuit *c, hdl_vec a)
{
    if (a.width <= 1)
        return hdl_resize(c, a, 1, false);
    hdl_vec out = operator_cell(c, NET_PARITY, 1, hdl_word(a, 0), (hdl_vec){0});
    for (uint32_t low = WORD; low < a.width; low += WORD)
        out = hdl_binary(c, NET_XOR, out, hdl_parity(c, hdl_word(a, low)));
    return out;
}

hdl_vec hdl_nonzero(hdl_circuit *c, hdl_vec a)
{
    if (a.width <= 1)
        return hdl_resize(c, a, 1, false);
    return hdl_not(c, hdl_binary(c, NET_EQ, a, hdl_const(c, a.width, 0)));
}

hdl_vec hdl_saturate(hdl_circuit *c, hdl_vec a, uint32_t width)
{
    while (a.width > 1 && a.bits[a.width - 1] == HDL_0)
        a.width--;
    if (a.width <= width)
        return hdl_resize(c, a, MAX(a.width, 1), false);
    return hdl_mux(c, hdl_nonzero(c, from_bit(a, width)), hdl_repeat(c, HDL_1, width),
                   hdl_slice(a, 0, width));
}

static hdl_vec compare(hdl_circuit *c, net_op op, hdl_vec a, hdl_vec b)
{
    hdl_vec out = {0};
    for (uint32_t low = 0; low < a.width; low += WORD) {
        hdl_vec x = hdl_word(a, low), y = hdl_word(b, low);
        bool is_top = low + x.width == a.width;
        hdl_vec here = operator_cell(c, op == NET_SLT && !is_top ? NET_ULT : op, 1, x, y);
        if (low == 0)
            out = here;
        else if (op == NET_EQ)
            out = hdl_binary(c, NET_AND, here, out);
        else
            out = hdl_mux(c, operator_cell(c, NET_EQ, 1, x, y), out, here);
    }
    return a.width ? out : hdl_const(c, 1, op == NET_EQ);
}

// Limb by limb, each one bit wider for the carry or borrow.
static hdl_vec wide_sum(hdl_circuit *c, net_op op, hdl_vec a, hdl_vec b)
{
    hdl_bit *out = hdl_bits(c, a.width);
    hdl_vec carry = hdl_const(c, 1, 0);
    for (uint32_t low = 0; low < a.width; low += LIMB) {
        uint32_t part = MIN(a.width - low, LIMB);
        hdl_vec sum = hdl_binary(c, op, hdl_resize(c, hdl_slice(a, low, part), part + 1, false),
                                 hdl_resize(c, hdl_slice(b, low, part), part + 1, false));
        sum = hdl_binary(c, op, sum, hdl_resize(c, carry, part + 1, false));
        place(out, low, hdl_slice(sum, 0, part));
        carry = top_bit(sum);
    }
    return (hdl_vec){out, a.width};
}

static hdl_vec shifted_left(hdl_circuit *c, hdl_vec a, uint64_t amount, uint32_t width)
{
    uint32_t zeros = (uint32_t)MIN(amount, width);
    return hdl_concat(c, hdl_resize(c, a, width - zeros, false), hdl_const(c, zeros, 0));
}

static hdl_vec shifted_right(hdl_circuit *c, hdl_vec a, uint64_t amount, uint32_t width)
{
    return hdl_resize(c, from_bit(a, (uint32_t)MIN(amount, a.width)), width, false);
}

static hdl_vec wide_product(hdl_circuit *c, hdl_vec a, hdl_vec b)
{
    hdl_vec sum = hdl_const(c, a.width, 0);
    for (uint32_t i = 0; i < a.width && !c->too_large; i += LIMB) {
        hdl_vec x = hdl_resize(c, shifted_right(c, a, i, LIMB), WORD, false);
        // The products with every other limb do not overlap, so each half is one addend.
        for (uint32_t first = 0; first < WORD; first += LIMB) {
            hdl_vec row = {0};
            for (uint32_t j = first; i + j < b.width; j += WORD) {
                hdl_vec y = hdl_resize(c, shifted_right(c, b, j, LIMB), WORD, false);
                row = hdl_concat(c, hdl_binary(c, NET_MUL, x, y), row);
            }
            sum = wide_sum(c, NET_ADD, sum, shifted_left(c, row, (uint64_t)i + first, a.width));
        }
    }
    return sum;
}

// Long division, a bit at a time.
static hdl_vec wide_unsigned_division(hdl_circuit *c, net_op op, hdl_vec a, hdl_vec b)
{
    hdl_vec zero = hdl_const(c, a.width, 0), remainder = zero;
    hdl_vec divisor = hdl_resize(c, b, a.width + 1, false);
    hdl_bit *quotient = hdl_bits(c, a.width);
    for (uint32_t i = a.width; i-- > 0 && !c->too_large;) {
        hdl_vec trial = hdl_concat(c, remainder, hdl_slice(a, i, 1));
        hdl_vec fits = hdl_not(c, compare(c, NET_ULT, trial, divisor));
        trial = hdl_mux(c, fits, wide_sum(c, NET_SUB, trial, divisor), trial);
        remainder = hdl_slice(trial, 0, a.width);
        quotient[i] = fits.bits[0];
    }
    hdl_vec result = op == NET_UDIV ? (hdl_vec){quotient, a.width} : remainder;
    return hdl_mux(c, hdl_nonzero(c, b), result, zero);
}

static hdl_vec negate_if(hdl_circuit *c, hdl_vec condition, hdl_vec a)
{
    return hdl_mux(c, condition, hdl_negate(c, a), a);
}

static hdl_vec wide_signed_division(hdl_circuit *c, net_op op, hdl_vec a, hdl_vec b)
{
    hdl_vec size = wide_unsigned_division(c, op == NET_SDIV ? NET_UDIV : NET_UREM,
                                          negate_if(c, top_bit(a), a), negate_if(c, top_bit(b), b));
    hdl_vec sign = op == NET_SDIV ? hdl_binary(c, NET_XOR, top_bit(a), top_bit(b)) : top_bit(a);
    return negate_if(c, sign, size);
}

static hdl_vec shift_left(hdl_circuit *c, hdl_vec a, hdl_vec amount)
{
    amount = hdl_saturate(c, amount, a.width <= WORD ? WORD : net_bits(a.width));
    uint64_t constant;
    if (hdl_is_const(amount, &constant))
        return shifted_left(c, a, constant, a.width);
    if (a.width <= WORD)
        return operator_cell(c, NET_SHL, a.width, a, amount);
    for (uint32_t i = 0; i < amount.width; i++)
        a = hdl_mux(c, hdl_slice(amount, i, 1), shifted_left(c, a, UINT64_C(1) << i, a.width), a);
    return a;
}

// A wide constant that is indexed is a table, with an entry for each offset that can occur.
static hdl_vec extract_from_table(hdl_circuit *c, hdl_vec a, hdl_vec offset, uint32_t width)
{
    uint32_t zeros = 0;
    while (zeros < MIN(offset.width - 1, 16) && offset.bits[zeros] == HDL_0)
        zeros++;
    uint32_t depth = ((a.width - 1) >> zeros) + 1;
    hdl_memory table = hdl_add_memory(c, NULL, width, depth);
    hdl_bit *words = hdl_bits(c, depth * width);
    for (uint32_t i = 0; i < depth; i++)
        place(words, i * width, hdl_slice(a, i << zeros, MIN(width, a.width - (i << zeros))));
    hdl_fill(c, table, hdl_const(c, 1, 0), (hdl_vec){words, depth * width},
             hdl_repeat(c, HDL_1, width));
    return hdl_read(c, table, from_bit(offset, zeros));
}

hdl_vec hdl_extract(hdl_circuit *c, hdl_vec a, hdl_vec offset, uint32_t width)
{
    offset = hdl_saturate(c, offset, WORD);
    uint64_t constant = 0;
    if (hdl_is_const(offset, &constant) || !a.width || !width)
        return shifted_right(c, a, constant, width);
    if (a.width > WORD && width <= WORD && hdl_is_const(a, NULL))
        return extract_from_table(c, a, offset, width);
    if (a.width > WORD)
        offset = hdl_saturate(c, offset, net_bits(a.width));

    // Each bit of the offset, from the top, halves the part that can still be chosen.
    while (a.width > WORD && offset.width > 0) {
        hdl_vec select = top_bit(offset);
        uint64_t step = UINT64_C(1) << --offset.width;
        uint32_t keep = (uint32_t)MIN(a.width, width + step - 1);
        a = hdl_mux(c, select, shifted_right(c, a, step, keep), hdl_slice(a, 0, keep));
    }
    if (offset.width > 0)
        a = operator_cell(c, NET_LSHR, a.width, a, offset);
    return hdl_resize(c, a, width, false);
}

static hdl_vec shift_arithmetic(hdl_circuit *c, hdl_vec a, hdl_vec amount)
{
    if (a.width <= WORD)
        return operator_cell(c, NET_ASHR, a.width, a, hdl_saturate(c, amount, WORD));
    // The zeros shifted into a negative number's complement are ones in the number.
    hdl_vec sign = hdl_repeat(c, a.bits[a.width - 1], a.width);
    return bitwise(c, NET_XOR, hdl_extract(c, bitwise(c, NET_XOR, a, sign), amount, a.width), sign);
}

static hdl_vec wide_arithmetic(hdl_circuit *c, net_op op, hdl_vec a, hdl_vec b)
{
    switch (op) {
    case NET_ADD:
    case NET_SUB:
        return wide_sum(c, op, a, b);
    case NET_MUL:
        return wide_product(c, a, b);
    case NET_UDIV:
    case NET_UREM:
        return wide_unsigned_division(c, op, a, b);
    case NET_SDIV:
    case NET_SREM:
        return wide_signed_division(c, op, a, b);
    default:
        return bitwise(c, op, a, b);
    }
}

hdl_vec hdl_binary(hdl_circuit *c, net_op op, hdl_vec a, hdl_vec b)
{
    g_assert(op >= NET_AND && op <= NET_SLT);
    g_assert(a.width == b.width || (op >= NET_SHL && op <= NET_ASHR));
    if (op >= NET_EQ)
        return compare(c, op, a, b);
    if (!a.width)
        return a;
    if (op == NET_SHL)
        return shift_left(c, a, b);
    if (op == NET_LSHR)
        return hdl_extract(c, a, b, a.width);
    if (op == NET_ASHR)
        return shift_arithmetic(c, a, b);
    return a.width <= WORD ? operator_cell(c, op, a.width, a, b) : wide_arithmetic(c, op, a, b);
}

// Whether rounding towards zero and rounding down differ.
static hdl_vec rounds_up(hdl_circuit *c, hdl_vec remainder, hdl_vec b)
{
    return hdl_binary(c, NET_AND, hdl_nonzero(c, remainder),
                      hdl_binary(c, NET_XOR, top_bit(remainder), top_bit(b)));
}

hdl_vec hdl_floor_modulo(hdl_circuit *c, hdl_vec a, hdl_vec b)
{
    hdl_vec remainder = hdl_binary(c, NET_SREM, a, b);
    return hdl_mux(c, rounds_up(c, remainder, b), hdl_binary(c, NET_ADD, remainder, b), remainder);
}

hdl_vec hdl_floor_divide(hdl_circuit *c, hdl_vec a, hdl_vec b)
{
    hdl_vec excess = rounds_up(c, hdl_binary(c, NET_SREM, a, b), b);
    return hdl_binary(c, NET_SUB, hdl_binary(c, NET_SDIV, a, b),
                      hdl_resize(c, excess, a.width, false));
}
