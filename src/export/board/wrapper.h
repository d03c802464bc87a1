// The wrapper that puts a design on a board. Its logic is a netlist of its own, the glue, so that
// it can be written in either language:
//
//   board_clk --> PLL --> clk
//   pads <--> glue <--> the design       two-way pins and a bus go straight to the design
//
// A pad is a port of the top, on pins of the board. All names are interned.
#pragma once

#include "export/board/clock.h"
#include "export/names.h"

typedef enum { PAD_IN, PAD_OUT, PAD_TWO_WAY } pad_direction;

typedef struct {
    const char *name;
    pad_direction direction;
    unsigned width;
    const board_pin *pins[NET_MAX_WIDTH]; // NULL for a port that stays inside the chip
    bool pulled_up;
    purpose clock; // PURPOSE_DAC_CLOCK or PURPOSE_CODEC_CLOCK if the top drives it with one
} pad;

typedef struct {
    const board_file *board;
    const netlist *design;
    const binding *bound;
    export_language language;
    clock_plan clock;
    bool is_asic;

    netlist *glue;
    GArray *pads;       // of pad
    const char **links; // for each of the design's ports, the top's net that it is on
    GPtrArray *notes;   // what the user should know, such as a control that found no pin
    bool has_bus;

    // While it is built.
    rtl_names *names;
    GHashTable *taken; // pins
    net_id *ports;     // for each of the design's outputs, its node in the glue
    net_id *signals;   // for each of the binding's inputs, likewise
    net_id ticks;      // a free-running counter
    net_id asic_inputs[2], asic_outputs[3][8];
} wrapper;

#define WRAPPER_PAD(w, i) (&g_array_index((w)->pads, pad, i))
#define WRAPPER_SIGNAL(w, i) (&g_array_index((w)->bound->signals, binding_signal, i))

// The design and the binding must outlive it.
wrapper *wrapper_new(const board_file *board, const netlist *design, const binding *bound,
                     export_language language, GError **error);
void wrapper_free(wrapper *w);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(wrapper, wrapper_free)

// pads.c: handing out the board's pins.

// How many pins of a purpose are free. PURPOSE_NONE stands for the headers.
unsigned pads_count_free(const wrapper *w, purpose kind, unsigned unit);

// A new pad on the next `width` free pins of a purpose, or on one given pin. The pointer is good
// until the next is added.
pad *pads_take(wrapper *w, const char *name, pad_direction direction, purpose kind, unsigned unit,
               unsigned width);
pad *pads_take_pin(wrapper *w, const char *name, pad_direction direction, const board_pin *pin);
pad *pads_add(wrapper *w, const char *name, pad_direction direction, unsigned width);

// A pad's pins in the glue, where 1 is pressed or lit whatever the board's polarity.
net_id pads_read(wrapper *w, const pad *from);
void pads_drive(wrapper *w, const pad *to, net_id value);

void pads_note(wrapper *w, const char *format, ...) G_GNUC_PRINTF(2, 3);

// The index of the binding's first signal with this role and unit, or -1.
int wrapper_find(const wrapper *w, binding_role role, unsigned unit);

// A register of the glue, whose next value is still to be set; and one that follows `next`.
net_id wrapper_register(wrapper *w, const char *name, const char *suffix, unsigned width);
net_id wrapper_delay(wrapper *w, const char *name, const char *suffix, net_id next);

// The top `width` bits of a counter that goes round in about `seconds`, at most 0.04; and one bit
// that is high for a clock each time round.
net_id wrapper_phase(wrapper *w, double seconds, unsigned width);
net_id wrapper_tick(wrapper *w, double seconds);

// controls.c: reset, buttons and switches.
void wrapper_add_controls(wrapper *w);

// devices.c: the ports that bypass the glue, and then the other serial devices.
bool wrapper_add_straight_pads(wrapper *w, GError **error);
bool wrapper_add_devices(wrapper *w, GError **error);

// outputs.c and display.c.
void wrapper_add_video(wrapper *w);
void wrapper_add_speaker(wrapper *w);
void wrapper_add_leds(wrapper *w);
void wrapper_add_display(wrapper *w);
