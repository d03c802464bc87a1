// The start of every file that the engine generates. It includes nothing, to compile quickly.
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef signed char i8;
typedef short i16;
typedef int i32;
typedef long long i64;

// As pin_change and pin_channel in base/pins.h.
typedef struct {
    u64 value;
    u32 clock;
} change;

typedef struct {
    u64 value, before;
    void *samples;
    change *changes;
    u32 change_count;
    u32 unused[3];
} channel;

#define RUN                                                                                        \
    u32 run(u64 *restrict registers, void *const *restrict memories, channel *restrict channels,   \
            u32 clock, u32 end)

#define INLINE static inline __attribute__((always_inline))
#define SAMPLES(bits, port) ((u##bits *)channels[port].samples)

// Most calls run one clock, so loading every register before the loop would only cost.
#define KEEP_IN_MEMORY() __asm__ volatile("" : : "r"(registers) : "memory")

INLINE int put(channel *pin, u32 clock, u64 value)
{
    if (__builtin_expect(value == pin->value, 1))
        return 0;
    pin->value = value;
    pin->changes[pin->change_count++] = (change){value, clock};
    return 1;
}

INLINE u64 udiv(u64 a, u64 b)
{
    return b ? a / b : 0;
}

INLINE u64 urem(u64 a, u64 b)
{
    return b ? a % b : 0;
}

INLINE u64 sdiv(i64 a, i64 b)
{
    return b == 0 ? 0 : b == -1 ? -(u64)a : (u64)(a / b);
}

INLINE u64 srem(i64 a, i64 b)
{
    return b == 0 || b == -1 ? 0 : (u64)(a % b);
}
