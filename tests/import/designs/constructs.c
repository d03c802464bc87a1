// One small design for each group of constructs. test_c_constructs.c runs them all against their
// native builds.
#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t a;
    int8_t b;
    unsigned c : 3;
    bool d;
    int64_t wide;
} inputs;

typedef struct {
    int64_t v[12];
} outputs;

#define DESIGN(name)                                                                               \
    typedef inputs name##_in;                                                                      \
    typedef outputs name##_out;                                                                    \
    outputs name##_tick(name *r, inputs in)

typedef struct {
    unsigned u3 : 3, u32 : 32;
    signed s1 : 1, s5 : 5;
    bool flag, bit : 1;
    enum { OFF, ON, BROKEN = 3 } mode : 2;
    enum { DOWN = -1, UP = 1 } way;
    uint_fast8_t fast8;
    uint_fast16_t fast16;
} integers;

DESIGN(integers)
{
    r->u3 += in.c;
    r->u32 -= in.a;
    r->s1 = in.a;
    r->s5 /= in.c + 1;
    r->s5 -= in.c;
    r->flag = in.a & 0xF0;
    r->bit--;
    r->mode = in.c;
    r->way = in.d ? UP : DOWN;
    r->fast8 += in.a;
    r->fast16 -= in.a;
    int stored = r->u3 = r->u3 + 5;
    return (outputs){{r->u3 - 8 < 0, r->u32 - 1 < 0, r->s1, r->s5 >> 1, stored, r->way / 2,
                      in.b < 1U, in.b % 3, in.wide / -3, (char)in.a + '\xFF', -in.a >> in.c,
                      INT32_MAX + in.a}};
}

typedef struct {
    uint8_t count, last;
} control;

static int first_set_bit(unsigned bits)
{
    for (int i = 0; i < 8; i++) {
        if (bits >> i & 1)
            return i;
    }
    return -1;
}

static int covered(unsigned two_bits)
{
    switch (two_bits & 3) {
    case 0:
        return 5;
    case 1:
    case 2:
        return 6;
    case 3:
        return 7;
    }
}

static bool bump(uint8_t *count)
{
    return ++*count & 1;
}

DESIGN(control)
{
    outputs out = {{first_set_bit(in.a), covered(in.a)}};
    switch (in.b) {
    case -128 ... - 100:
        out.v[2] = 1;
    default:
        out.v[2] += 2;
        if (in.d)
            break;
    case 1:;
        int shared = 4;
        out.v[2] += shared;
        break;
    case 0:
        shared = 9;
        out.v[2] = shared;
    }
    for (unsigned i = 0; i < in.c; i++) {
        switch ((in.a >> i) & 3) {
        case 0:
            continue;
        case 1:
            break;
        case 2:
            if (in.d)
                return out;
        }
        out.v[3] += i;
    }
    for (uint8_t rest = in.a; rest; rest >>= 1)
        out.v[4]++;
    int late;
    if (in.d && bump(&r->count))
        late = 1;
    else
        late = in.c || bump(&r->last) ? 2 : bump(&r->count);
    out.v[5] = late;
    assert(late < 3);
    return out;
}

typedef struct point {
    signed x : 6, y : 6;
} point;

typedef struct {
    point from, to;
    struct {
        uint8_t hidden;
    };
    struct {
        int16_t pair[2];
    } inner;
} structs;

const structs structs_power_on = {.to.y = -3, .hidden = 7, .inner = {{[1] = -300}}};

static point swapped(point p)
{
    p = (point){.y = p.x, .x = p.y};
    return p;
}

DESIGN(structs)
{
    typedef struct {
        char letter;
        long long number;
        unsigned short a : 9, b : 9, : 0, c : 1;
    } point; // hides the outer one
    r->from = in.d ? r->to : swapped(r->from);
    r->to.x += in.c;
    r->hidden ^= in.a;
    structs copy = *r;
    copy.inner.pair[in.d] += in.b;
    r->inner = copy.inner;
    point local = {'x', in.wide, .c = in.d};
    return (outputs){{swapped(r->to).y, local.number + local.c + local.a, sizeof(point), sizeof *r,
                      _Alignof(point), sizeof r->inner.pair / sizeof r->inner.pair[0],
                      (int[]){4, 5, in.a}[in.c % 3]}};
}

typedef struct {
    uint8_t small[3];
    uint16_t ram[40];
    uint8_t grid[5][7];
    point trail[24];
    uint8_t delay[20];
    uint8_t cleared[32];
    uint16_t read;
} arrays;

const arrays arrays_power_on = {.ram = {1, 2, [39] = 3}, .trail[23].y = -1};

static const int8_t sine[8] = {0, 90, 127, 90, 0, -90, -127, -90};
static const point corners[5] = {{-1, 2}, [4] = {.y = 31}};
static const char words[][6] = {"one", "two\n", {"\"3\"\\"}, "\xFF\0004"};

DESIGN(arrays)
{
    r->small[in.a % 3] += in.c;
    r->read = r->ram[in.a % 40];
    if (in.d)
        r->ram[in.c * 5] += in.a;
    r->grid[in.a % 5][in.c % 7] = in.b;
    r->trail[in.a % 24] = (point){in.b, r->trail[in.c].y + 1};
    for (int i = 19; i > 0; i--)
        r->delay[i] = r->delay[i - 1];
    r->delay[0] = in.a;
    r->cleared[in.a % 32]++;
    for (int i = 0; i < 32 && in.c == 5; i++)
        r->cleared[i] = 0;
    int local[2][2] = {{in.a}, {in.b, 3}};
    local[in.d][in.c & 1] = 77;
    return (outputs){{r->ram[in.c * 5], r->grid[in.c % 5][in.a % 7], r->trail[in.a % 24].x,
                      r->delay[19], sine[in.c], corners[in.a % 5].y, words[in.c & 3][in.a % 6],
                      "0123456789"[in.a % 10], local[0][1] + local[1][0], r->cleared[in.c],
                      r->ram[(uint64_t)in.wide % 40]}};
}

typedef struct {
    point left, right, many[4];
    uint8_t bytes[6];
} pointers;

static void nudge(point *p, int by)
{
    if (p != NULL)
        p->x += by;
}

static unsigned sum(const uint8_t values[], size_t count)
{
    unsigned total = 0;
    for (const uint8_t *at = values; at < values + count; at++)
        total += *at;
    return total;
}

static int length(const char *text)
{
    const char *end = text;
    while (*end)
        end++;
    return end - text;
}

static point *side(pointers *r, bool right)
{
    if (right)
        return &r->right;
    return &r->left;
}

static const char *const names[] = {"pong", "ball", "trex!"};
static const struct {
    const int8_t *table;
    int scale;
} waves[2] = {{sine, 2}, {sine + 4, -1}};

DESIGN(pointers)
{
    nudge(side(r, in.d), in.b);
    nudge(&r->many[in.c & 3], 1);
    nudge(in.a & 1 ? r->many + 1 : NULL, 3);
    uint8_t(*row)[6] = &r->bytes;
    (*row)[in.c % 6] = in.a;
    int x = 1, y = 2, *chosen = in.d ? &x : &y, **indirect = &chosen;
    **indirect += in.a;
    return (outputs){{sum(r->bytes, 6), sum(r->bytes + 2, 3), length("hello"), x, y,
                      names[in.a % 3][in.c & 3], waves[in.d].table[in.c & 3] * waves[in.d].scale,
                      side(r, in.d) == &r->left, side(r, in.a)->x}};
}

typedef struct {
    uint8_t value;
} counter;

typedef struct {
    counter once, twice, each[2], whole[2];
    struct {
        counter inner;
        uint8_t ram[32];
    } outer;
} modules;

static uint8_t count(counter *r, unsigned step)
{
    r->value += step;
    return r->value;
}

static void count_both(counter r[2])
{
    count(r, 1);
    count(r + 1, 2);
}

typedef __typeof__(((modules *)0)->outer) queue;

static uint8_t outer_tick(queue *r, unsigned step)
{
    uint8_t at = count(&r->inner, step) % 32;
    return r->ram[at]++;
}

DESIGN(modules)
{
    outputs out = {0};
    if (in.d)
        out.v[0] = count(&r->once, in.c);
    count(&r->twice, 1);
    count(&r->twice, in.c);
    for (int i = 0; i < 2; i++)
        count(&r->each[i], in.a >> i);
    count_both(r->whole);
    if (in.b > 0)
        out.v[1] = outer_tick(&r->outer, in.c);
    if (in.a == 255)
        r->once = (counter){0};
    return out;
}

// What the designs do not use may be any C.
#ifndef FEW_HEADERS
#include <stdio.h>
#include <string.h>

static double mean;

int main(void)
{
    printf("%f\n", mean / strlen("pong"));
}
#endif
