// Operators on 64 lanes, for spans. A vector is 64 words of 8, 16, 32 or 64 bits, which the
// compiler splits to suit the machine; a one-bit value is a mask, a u64 with lane 0 in bit 0.
#define VECTORS(bits)                                                                              \
    typedef u##bits vu##bits __attribute__((ext_vector_type(64), aligned(64)));                    \
    typedef i##bits vi##bits __attribute__((ext_vector_type(64), aligned(64)));                    \
    typedef vu##bits loose##bits __attribute__((aligned(1), may_alias));
VECTORS(8)
VECTORS(16)
VECTORS(32)
VECTORS(64)

// F(0, x), F(1, x), ... F(63, x)
#define EIGHT(F, x, i)                                                                             \
    F(i, x), F(i + 1, x), F(i + 2, x), F(i + 3, x), F(i + 4, x), F(i + 5, x), F(i + 6, x),         \
        F(i + 7, x)
#define EACH_LANE(F, x)                                                                            \
    EIGHT(F, x, 0), EIGHT(F, x, 8), EIGHT(F, x, 16), EIGHT(F, x, 24), EIGHT(F, x, 32),             \
        EIGHT(F, x, 40), EIGHT(F, x, 48), EIGHT(F, x, 56)
#define PLUS(lane, x) (lane) + (x)
#define CONSTANT(lane, x) (x)
#define ZIPPED(lane, x) (x) + (lane) / 2 + (lane) % 2 * 64
#define BIT_IN_BYTE(lane, x) 1 << (lane) % 8
#define BYTE_OF(lane, x) (lane) / 8

#define FOR_UNROLLED _Pragma("unroll") for
#define FOR_BY_EIGHTS _Pragma("unroll 8") for
#define FOR_VECTORISED _Pragma("clang loop vectorize(enable)") for

#define SPLAT(bits, scalar) ((vu##bits)(u##bits)(scalar))
#define RESIZE(bits, v) __builtin_convertvector(v, vu##bits)
#define LOAD(bits, words) (*(const loose##bits *)(words))
#define STORE(bits, words, v) (*(loose##bits *)(words) = (v))
#define LANE_ARRAY(bits, name) static u##bits name[128] __attribute__((aligned(64)))

// Between masks and vectors of 0 and -1. The compiler folds these into the comparisons and selects
// around them.
#if defined(__AVX512BW__)
typedef char bytes64 __attribute__((vector_size(64)));
#define TO_MASK(v) ((u64)__builtin_ia32_cvtb2mask512((bytes64)(v)))
#define FROM_MASK(mask) ((vi8)__builtin_ia32_cvtmask2b512(mask))
#else
typedef u64 words8 __attribute__((ext_vector_type(8), aligned(64)));
typedef char bytes32 __attribute__((vector_size(32)));
typedef char bytes16 __attribute__((vector_size(16)));
typedef union {
    vi8 all;
    bytes32 halves[2];
    bytes16 quarters[4];
} parts;

INLINE u64 to_mask(parts v)
{
#if defined(__AVX2__)
    return (u32)__builtin_ia32_pmovmskb256(v.halves[0]) |
           (u64)(u32)__builtin_ia32_pmovmskb256(v.halves[1]) << 32;
#else
    // The product gathers a word's eight bits in its top byte.
    typedef u8 bytes8 __attribute__((ext_vector_type(8)));
    words8 bits =
        (words8)((vu8)v.all & (vu8){EACH_LANE(BIT_IN_BYTE, 0)}) * 0x0101010101010101 >> 56;
    return __builtin_bit_cast(u64, __builtin_convertvector(bits, bytes8));
#endif
}

INLINE vi8 from_mask(u64 mask)
{
    vu8 bytes = (vu8)(words8)mask;
    vu8 bit = {EACH_LANE(BIT_IN_BYTE, 0)};
#define OWN_BYTE(lane, x) (lane) / 16 * 16 + (lane) / 8
    return (vi8)((__builtin_shufflevector(bytes, bytes, EACH_LANE(OWN_BYTE, 0)) & bit) == bit);
}
#define TO_MASK(v) to_mask((parts){v})
#define FROM_MASK(mask) from_mask(mask)
#endif

#define MASK(comparison) TO_MASK(__builtin_convertvector(comparison, vi8))
#define LOW_BITS(v) MASK(((v)&1) != 0)
#define FILL(bits, mask) __builtin_convertvector(FROM_MASK(mask), vi##bits)
#define ONES(bits, mask) ((vu##bits)FILL(bits, mask) & 1)
#define SELECT(bits, mask, a, b) (FILL(bits, mask) ? (a) : (b))
#define CHOOSE(mask, a, b) (((mask) & (a)) | (~(mask) & (b)))

#define PARITY(bits, v)                                                                            \
    ({                                                                                             \
        vu##bits folded = v;                                                                       \
        FOR_UNROLLED (int by = bits / 2; by; by /= 2)                                              \
            folded ^= folded >> by;                                                                \
        folded;                                                                                    \
    })

// A scalar function in each lane.
#define EACH(bits, function, a, b)                                                                 \
    ({                                                                                             \
        static __typeof__((a)[0]) left[64], right[64];                                             \
        STORE(bits, left, (vu##bits)(a)), STORE(bits, right, (vu##bits)(b));                       \
        for (int lane = 0; lane < 64; lane++)                                                      \
            left[lane] = function(left[lane], right[lane]);                                        \
        LOAD(bits, left);                                                                          \
    })

INLINE u64 lanes_from(u32 first)
{
    return first < 64 ? ~0ull << first : 0;
}

INLINE u32 first_lane(u64 mask)
{
    return mask ? __builtin_ctzll(mask) : 64;
}

// Registers. Each gives the value in every lane, and leaves the carry for the next span.

// `v` moved up by `by` lanes, with the top of `below` coming in.
#define SHIFT_IN(below, v, by) __builtin_shufflevector(below, v, EACH_LANE(PLUS, 64 - (by)))

#define COUNT(bits, start, stride)                                                                 \
    (SPLAT(bits, start) + (vu##bits){EACH_LANE(PLUS, 0)} * SPLAT(bits, stride))

#define DELAY(bits, value, carry, next)                                                            \
    {                                                                                              \
        vu##bits after = next;                                                                     \
        value = SHIFT_IN(carry, after, 1);                                                         \
        carry = after;                                                                             \
    }

INLINE u64 delay_bit(u64 *carry, u64 next)
{
    u64 value = next << 1 | *carry;
    *carry = next >> 63;
    return value;
}

// next = (value & keep) ^ flip
INLINE u64 latch(u64 *carry, u64 keep, u64 flip)
{
    if (keep & flip) { // it toggles: compose each lane's function with those before it
        FOR_UNROLLED (int by = 1; by < 64; by *= 2) {
            flip ^= keep & flip << by;
            keep &= ~(~keep << by);
        }
        return delay_bit(carry, flip ^ (keep & -*carry));
    }
    u64 value = ((keep | flip) + flip + *carry) ^ keep; // set, hold and clear are an adder's carry
    *carry = ((value & keep) | flip) >> 63;
    return value;
}

// The next values of: next = loads ? amount : value + amount
#define SUM_ROUND(bits, by)                                                                        \
    sum = SELECT(bits, loaded, sum, sum + SHIFT_IN(SPLAT(bits, 0), sum, by));                      \
    loaded |= loaded << by
#define SUM(bits, carry, loads, amounts)                                                           \
    ({                                                                                             \
        vu##bits sum = amounts;                                                                    \
        u64 loaded = loads;                                                                        \
        SUM_ROUND(bits, 1);                                                                        \
        SUM_ROUND(bits, 2);                                                                        \
        SUM_ROUND(bits, 4);                                                                        \
        SUM_ROUND(bits, 8);                                                                        \
        SUM_ROUND(bits, 16);                                                                       \
        SUM_ROUND(bits, 32);                                                                       \
        SELECT(bits, loaded, sum,                                                                  \
               sum + __builtin_shufflevector(carry, carry, EACH_LANE(CONSTANT, 63)));              \
    })

#define LINEAR(bits, value, carry, table)                                                          \
    {                                                                                              \
        u64 start = carry;                                                                         \
        value = 0, carry = 0;                                                                      \
        FOR_UNROLLED (u32 nibble = 0; nibble < sizeof table / sizeof *table; nibble++) {           \
            const u##bits *part = table[nibble][start >> 4 * nibble & 15];                         \
            value ^= LOAD(bits, part), carry ^= part[64];                                          \
        }                                                                                          \
    }

// The lanes of a register, after as many of its earlier values as it has followers.
#define LINE(bits, name, followers)                                                                \
    static u##bits line_##name[followers + 128];                                                   \
    u##bits *const name = line_##name + followers
#define SLIDE(name, followers)                                                                     \
    __builtin_memmove(name - followers, name - followers + 64, followers * sizeof *name)

// Samples of a folded design.
#define ZIP(low, high, a, b)                                                                       \
    low = __builtin_shufflevector(a, b, EACH_LANE(ZIPPED, 0)),                                     \
    high = __builtin_shufflevector(a, b, EACH_LANE(ZIPPED, 32))

#define INTERLEAVE(bits, to, vectors, clocks)                                                      \
    {                                                                                              \
        u##bits *restrict out = to;                                                                \
        const u##bits *in = (const u##bits *)vectors;                                              \
        FOR_VECTORISED (u64 lane = 0; lane < 64; lane++)                                           \
            FOR_UNROLLED (u64 c = 0; c < clocks; c++)                                              \
                out[lane * clocks + c] = in[c * 64 + lane];                                        \
    }

// Writes by a loop are logged, because a guard may yet take their lanes back.
typedef struct {
    u64 word;
    u32 address, lane;
} overwritten;

#define WRITE(memory, at, data, entry, lane)                                                       \
    (entry = (overwritten){memory[at], at, lane}, memory[at] = data)

#define UNDO(memory, log, length, count)                                                           \
    while (length && log[length - 1].lane >= count)                                                \
    length--, memory[log[length].address] = log[length].word

// Reads. Gathering is slow, but a table of up to a few vectors can be shuffled instead, and
// neighbouring pixels mostly read neighbouring words. Memories have slack at the end for this.
#if defined(__AVX512VBMI__)
#define WINDOW 128
INLINE vu8 shuffle_bytes(const u8 *table, u32 size, vu8 at)
{
    if (size <= 64)
        return (vu8)__builtin_ia32_permvarqi512((bytes64)LOAD(8, table), (bytes64)at);
    return (vu8)__builtin_ia32_vpermi2varqi512((bytes64)LOAD(8, table), (bytes64)at,
                                               (bytes64)LOAD(8, table + 64));
}
#elif defined(__AVX2__)
#define WINDOW 64
typedef union {
    vu8 all;
    bytes32 halves[2];
} pair;

INLINE vu8 shuffle_bytes(const u8 *table, u32 size, vu8 at)
{
    typedef char loose_bytes16 __attribute__((vector_size(16), aligned(1), may_alias));
    pair low = {at & 15};
    vu8 found = 0;
    FOR_UNROLLED (u32 row = 0; row < WINDOW && row < size; row += 16) {
        loose_bytes16 part = *(const loose_bytes16 *)(table + row);
#define TWICE(lane, x) (lane) % 16
        bytes32 twice = __builtin_shufflevector(part, part, EIGHT(TWICE, 0, 0), EIGHT(TWICE, 0, 8),
                                                EIGHT(TWICE, 0, 16), EIGHT(TWICE, 0, 24));
        pair looked = {.halves = {__builtin_ia32_pshufb256(twice, low.halves[0]),
                                  __builtin_ia32_pshufb256(twice, low.halves[1])}};
        found = row == 0 ? looked.all : (at & (WINDOW - 16)) == (u8)row ? looked.all : found;
    }
    return found;
}
#else
#define WINDOW 0
#define shuffle_bytes(table, size, at) (at)
#endif

// Bit `index` of a word in each lane, or 0 past its end.
INLINE u64 bit_of_bytes(vu8 bytes, vu8 index)
{
    static const u8 bit[64] = {1, 2, 4, 8, 16, 32, 64, 128};
    vu8 picks = WINDOW ? shuffle_bytes(bit, 8, index & 7) : SPLAT(8, 1) << (index & 7);
    return MASK((bytes & picks) != 0) & MASK(index < 8);
}

INLINE u64 bit_of_scalar(u64 word, vu8 index)
{
#if defined(__AVX512VBMI__)
    typedef u64 words8 __attribute__((ext_vector_type(8)));
    vu8 shifted = (vu8)__builtin_ia32_vpmultishiftqb512((bytes64)index, (bytes64)(words8)word);
    return LOW_BITS(shifted) & MASK(index < 64);
#else
    u64 table[8] = {word};
    vu8 bytes = WINDOW ? shuffle_bytes((const u8 *)table, 8, index >> 3 & 7)
                       : RESIZE(8, SPLAT(64, word) >> RESIZE(64, index & 56));
    return bit_of_bytes(bytes, index & 7) & MASK(index < 64);
#endif
}

// A word's bytes are shuffled one after the other.
#define SHUFFLE_WORDS(bits, table, size, at)                                                       \
    ({                                                                                             \
        vu##bits words = 0;                                                                        \
        FOR_UNROLLED (u8 byte = 0; byte < bits / 8; byte++)                                        \
            words |= RESIZE(bits, shuffle_bytes((const u8 *)(table), (size) * (bits / 8),          \
                                                (at) * (u8)(bits / 8) + byte))                     \
                     << (u##bits)(8 * byte);                                                       \
        words;                                                                                     \
    })

#define READ(bits, by)                                                                             \
    static __attribute__((noinline)) void gather_##bits##_by_##by(                                 \
        u##bits *restrict words, const u##bits *restrict table, const u##by *restrict at)          \
    {                                                                                              \
        FOR_BY_EIGHTS (int lane = 0; lane < 64; lane++)                                            \
            words[lane] = table[at[lane]];                                                         \
    }                                                                                              \
    INLINE vu##bits read_##bits##_by_##by(const u##bits *table, u32 size, vu##by at)               \
    {                                                                                              \
        enum { ROOM = WINDOW / (bits / 8) };                                                       \
        if (size <= ROOM)                                                                          \
            return SHUFFLE_WORDS(bits, table, size, RESIZE(8, at));                                \
        if (size <= 4 * ROOM) {                                                                    \
            vu##bits found = SHUFFLE_WORDS(bits, table, ROOM, RESIZE(8, at));                      \
            FOR_UNROLLED (u32 first = ROOM; first < 4 * ROOM; first += ROOM)                       \
                if (first < size)                                                                  \
                    found = SELECT(bits, MASK(at < (u##by)first), found,                           \
                                   SHUFFLE_WORDS(bits, table + first, ROOM, RESIZE(8, at)));       \
            return found;                                                                          \
        }                                                                                          \
        u##by lowest = at[0] < at[63] ? at[0] : at[63];                                            \
        lowest = lowest > ROOM / 4 ? lowest - ROOM / 4 : 0;                                        \
        if (!MASK(at - lowest >= (u##by)ROOM) && !MASK(at < lowest))                               \
            return SHUFFLE_WORDS(bits, table + lowest, ROOM, RESIZE(8, at - lowest));              \
        u##bits words[64] __attribute__((aligned(64)));                                            \
        u##by addresses[64] __attribute__((aligned(64)));                                          \
        STORE(by, addresses, at);                                                                  \
        gather_##bits##_by_##by(words, table, addresses);                                          \
        return LOAD(bits, words);                                                                  \
    }
