// Where a design's ports sit: on which board and which of its pins. Constraints say so, or else the
// ports have the names that the board's maker gave them.
#pragma once

#include "project/board_file.h"

typedef struct {
    binding_bit bit;
    const char *pin; // interned
    bool pulled_up;
} placed_bit;

typedef struct {
    const board_file *board; // or NULL
    bool is_certain;         // no other board fits as well
    bool by_constraints;
    bool has_video;   // the design's video, if any, is on the board's own socket
    GArray *bits;     // of placed_bit
    GPtrArray *files; // the interned paths of the constraints that apply
    const char *clock_pin;
    double clock_hz; // from the board or the constraints; 0 if they do not say
} placement;

// `named` holds the purposes that the ports' names suggest. `wanted` is a board that the user
// named, or NULL.
placement *placement_find(const project *p, const purpose_map *named, const GPtrArray *boards,
                          const board_file *wanted, GError **error);
void placement_free(placement *placed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(placement, placement_free)

// Gives the placed bits the purposes of their pins.
void placement_assign(const placement *placed, const purpose_map *named, purpose_map *map);
