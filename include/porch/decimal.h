// Decimal counters: numbers kept as BCD, four bits a digit, so showing one needs no division.
//
//   number --> [ + 1, - 1, + other ] --> number        0x0199 + 1 is 0x0200
//
// Keep a number in a field of 4 * digits bits and pass that digit count, a constant up to 8. BCD
// numbers compare with <, == and > as they are. Counting wraps, as an odometer does.
//
// Not modelled: signs, and conversion from binary.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { DECIMAL_MAX_DIGITS = 8 };

// Place 0 is the ones, place 1 the tens.
static inline unsigned decimal_digit(uint32_t number, unsigned place)
{
    return number >> 4 * (place % DECIMAL_MAX_DIGITS) & 0xF;
}

// The largest number of that many digits, all nines: compare with it to stop a counter there.
static inline uint32_t decimal_max(unsigned digits)
{
    return 0x99999999U >> 4 * (DECIMAL_MAX_DIGITS - digits);
}

// Steps the lowest digit; one that stands at `last` goes round to `first` and steps the next.
static inline uint32_t decimal_count(uint32_t number, unsigned digits, bool up)
{
    unsigned first = up ? 0 : 9;
    unsigned last = up ? 9 : 0;
    uint32_t result = 0;
    bool carry = true;
    for (unsigned place = 0; place < digits; place++) {
        unsigned digit = decimal_digit(number, place);
        unsigned stepped = digit == last ? first : up ? digit + 1 : digit - 1;
        result |= ((carry ? stepped : digit) & 0xF) << 4 * place;
        carry = carry && digit == last;
    }
    return result;
}

static inline uint32_t decimal_increment(uint32_t number, unsigned digits)
{
    return decimal_count(number, digits, true);
}

static inline uint32_t decimal_decrement(uint32_t number, unsigned digits)
{
    return decimal_count(number, digits, false);
}

// The carry ripples through two adders a digit. On a slow part, count up over several clocks.
static inline uint32_t decimal_add(uint32_t a, uint32_t b, unsigned digits)
{
    uint32_t result = 0;
    bool carry = false;
    for (unsigned place = 0; place < digits; place++) {
        unsigned sum = decimal_digit(a, place) + decimal_digit(b, place) + carry;
        carry = sum > 9;
        result |= ((carry ? sum + 6 : sum) & 0xF) << 4 * place;
    }
    return result;
}
