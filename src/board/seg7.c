#include "board/seg7.h"

#include <string.h>

static const double GHOST_S = 20e-6, LINGER_S = 40e-3;

// The first character is the usual reading.
static const struct {
    uint8_t segments;
    const char *readings;
} glyphs[] = {
    {0x00, "_"},  {0x3F, "0O"}, {0x06, "1I"}, {0x30, "1I"}, {0x5B, "2Z"}, {0x4F, "3"},
    {0x66, "4"},  {0x6D, "5S"}, {0x7D, "6"},  {0x07, "7"},  {0x27, "7"},  {0x7F, "8"},
    {0x6F, "9g"}, {0x67, "9q"}, {0x77, "A"},  {0x5F, "a"},  {0x7C, "b"},  {0x39, "C"},
    {0x58, "c"},  {0x5E, "d"},  {0x79, "E"},  {0x7B, "e"},  {0x71, "F"},  {0x3D, "G"},
    {0x76, "H"},  {0x74, "h"},  {0x1E, "J"},  {0x0E, "J"},  {0x38, "L"},  {0x37, "N"},
    {0x54, "n"},  {0x5C, "o"},  {0x73, "P"},  {0x50, "r"},  {0x78, "t"},  {0x3E, "UV"},
    {0x1C, "uv"}, {0x6E, "y"},  {0x40, "-"},  {0x48, "="},
};

void seg7_init(seg7_digit *d, double clock_hz)
{
    *d = (seg7_digit){.ghost_clocks = (uint64_t)(GHOST_S * clock_hz),
                      .linger_clocks = (uint64_t)MAX(LINGER_S * clock_hz, 1)};
    leds_init(&d->glow, clock_hz);
}

// A pattern counts once it has been held for longer than a ghost, or about as long as the last.
static bool is_solid(const seg7_digit *d)
{
    return d->enabled && d->held_clocks > 0 &&
           (d->held_clocks >= d->ghost_clocks || 4 * d->held_clocks >= d->shown_clocks);
}

static void end_run(seg7_digit *d, bool turn_ends)
{
    // Dimming darkens the segments for part of a turn; only a whole dark turn blanks the digit.
    if (is_solid(d) && (d->segments || (turn_ends && !d->lit_this_turn))) {
        d->shown = d->segments;
        d->shown_clocks = d->held_clocks;
        d->age_clocks = 0;
        d->lit_this_turn = true;
    }
    d->lit_this_turn = d->lit_this_turn && !turn_ends;
    d->held_clocks = 0;
}

void seg7_hold(seg7_digit *d, bool enabled, uint8_t segments, uint64_t clocks)
{
    if (clocks == 0)
        return;
    if (!enabled)
        segments = 0;
    if (enabled != d->enabled || segments != d->segments)
        end_run(d, !enabled);
    d->enabled = enabled;
    d->segments = segments;
    d->held_clocks += clocks;
    d->age_clocks += clocks;
    leds_hold(&d->glow, segments, clocks);
}

uint8_t seg7_shown(const seg7_digit *d)
{
    if (d->segments && is_solid(d))
        return d->segments;
    return d->age_clocks < d->linger_clocks ? d->shown : 0;
}

static const char *readings_of(uint8_t segments)
{
    for (size_t i = 0; i < G_N_ELEMENTS(glyphs); i++) {
        if (glyphs[i].segments == (segments & ~SEG7_POINT))
            return glyphs[i].readings;
    }
    return "?";
}

char seg7_character(uint8_t segments)
{
    return readings_of(segments)[0];
}

bool seg7_reads_as(uint8_t segments, char character)
{
    const char *readings = readings_of(segments);
    return character && (strchr(readings, g_ascii_toupper(character)) ||
                         strchr(readings, g_ascii_tolower(character)));
}
