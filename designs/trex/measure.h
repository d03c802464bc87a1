// Lengths and speeds to a thousandth of a pixel, with no multiplier and no divider.
//
// A sum takes two clocks: measure_add adds the two parts side by side, and measure_carry then
// moves a full thousand across.
#pragma once

#include <stdbool.h>

typedef struct {
    unsigned whole : 11;
    unsigned thousandths : 11;
} measure;

static inline measure measure_add(measure a, measure b)
{
    return (measure){a.whole + b.whole, a.thousandths + b.thousandths};
}

static inline measure measure_carry(measure a)
{
    return a.thousandths >= 1000 ? (measure){a.whole + 1, a.thousandths - 1000} : a;
}
