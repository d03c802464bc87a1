// A running design on a virtual board: its time, its controls, and what its devices show.
//
// Time is counted in clocks of the netlist, from time zero, which follows reset. What a lab shows
// depends only on the design and on which inputs changed at which clocks. A lab belongs to one
// thread at a time; it may be opened on one and used on another.
#pragma once

#include "base/pins.h"
#include "board/finding.h"
#include "board/picture.h"
#include "project/binding.h"
#include "sim/sim.h"

typedef struct lab lab;

typedef enum {
    LAB_ENGINE,
    LAB_ENGINE_IN_BACKGROUND, // never waits for the compiler, which suits a window
    LAB_INTERPRETER,
} lab_simulator;

// Zeroed, these suit a run with no window.
typedef struct {
    lab_simulator simulator;
    bool sound;          // keep samples for lab_take_sound
    bool history;        // keep what lab/history.h and lab/inspect.h need
    bool allow_software; // a co-design's software may run though it is not built in
    bool saved_data;     // the design may read and write its saved data, as in live play

    // Called after each block of clocks, reset's included. `taps` has a PIN_SAMPLED channel for
    // each of the design's own ports, inputs too, in their order. Returning false ends the run
    // with that error.
    bool (*observe)(const pin_channel *taps, uint32_t clocks, void *data, GError **error);
    void *observe_data;

    const char *trigger;   // "NAME OP VALUE", for a waveform that starts when it first holds
    uint32_t block_clocks; // the most in one block; 0 for PIN_BLOCK_CLOCKS. It changes no result
} lab_options;

// Imports the design, binds its ports and resets it. The project must outlive the lab.
lab *lab_open(const project *p, const lab_options *options, GError **error);

// As lab_open, for a design that is already imported. It too must outlive the lab.
lab *lab_new(const project *p, const netlist *design, const lab_options *options, GError **error);

void lab_free(lab *l);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lab, lab_free)

const project *lab_project(const lab *l);
const netlist *lab_design(const lab *l);
const binding *lab_binding(const lab *l);
sim_counts lab_sim_counts(const lab *l);

// Time

uint64_t lab_clock(const lab *l);  // clocks since time zero
uint64_t lab_cycles(const lab *l); // the same in cycles of the clock port, which a PLL multiplies
uint64_t lab_frames(const lab *l); // frames that have ended
double lab_clock_hz(const lab *l); // lab_clock's rate in real time

// Runs that many clocks, or fewer if lab_picture_serial changes, as just after vsync's leading
// edge. Fails only if the observer or a device does.
bool lab_run(lab *l, uint64_t clocks, GError **error);

// Runs exactly that many clocks.
bool lab_run_clocks(lab *l, uint64_t clocks, GError **error);

// Runs to the end of that many frames. Fails with `no-sync` if one never comes.
bool lab_run_frames(lab *l, uint64_t frames, GError **error);
bool lab_gave_up(const lab *l); // a wait for a frame has failed so

// Inputs. A change holds from the next clock, and goes into the history and the recording.

typedef enum { LAB_BUTTON, LAB_SWITCHES, LAB_RESET } lab_control_kind;

typedef struct {
    const char *name;  // interned; what scripts and porch.ini call it
    const char *label; // interned; what the board prints beside it
    lab_control_kind kind;
    unsigned width;
    uint64_t value; // 1 is pressed or on, whatever the port's polarity
} lab_control;

// The board's buttons, switches and reset, then the buttons of devices such as a game pad.
unsigned lab_control_count(const lab *l);
const lab_control *lab_control_at(const lab *l, unsigned index);
void lab_set_control(lab *l, unsigned index, uint64_t value);

// One step of the script language that takes no time, such as "press serve" or "mouse 3 -1".
bool lab_do(lab *l, const char *step, GError **error);

// Whether a device on this board takes a step, such as "mouse".
bool lab_has_step(const lab *l, const char *name);

// The monitor

typedef enum {
    LAB_VIEW_FRAME,  // the visible area of the last complete frame
    LAB_VIEW_LIVE,   // the same, with what the beam has drawn since over it
    LAB_VIEW_RASTER, // as LAB_VIEW_LIVE, with the porches and the sync pulses, which are tinted
} lab_view;

bool lab_has_video(const lab *l);

// Draws into `out`, resizing it. False, with `out` left alone, while there is nothing to show.
bool lab_picture(const lab *l, lab_view view, picture *out);

// Changes whenever LAB_VIEW_FRAME may have, also while the monitor runs free for want of a sync.
uint64_t lab_picture_serial(const lab *l);

// Such as "640x480@60"; NULL before the first frame and for timing that is near no standard.
const char *lab_mode_name(const lab *l);

// The clocks in a line and in a frame; 0 while unknown.
uint64_t lab_line_clocks(const lab *l);
uint64_t lab_frame_clocks(const lab *l);

// The pixel of a view that the next clock draws; in blanking it lies outside the visible area.
// False while the monitor is not locked.
bool lab_beam(const lab *l, lab_view view, int *x, int *y);

// The clock that drew a pixel of a view. False if none did.
bool lab_pixel_clock(const lab *l, lab_view view, int x, int y, uint64_t *clock);

// What has been wrong so far, as an array of `finding` that the caller frees. Cheap enough for
// every frame. lab/power_up.h has the one finding that is not.
GArray *lab_findings(const lab *l);

// A line and a frame as text, measured beside expected; NULL unless locked. The caller frees it.
char *lab_timing_diagram(const lab *l);

// Lights. A brightness is the share of the last 20 ms for which the light was on, from 0 to 1.

typedef struct {
    const char *name, *label; // interned
    unsigned width;
    float brightness[64]; // from bit 0
} lab_led_row;

unsigned lab_led_row_count(const lab *l);
lab_led_row lab_led_row_at(const lab *l, unsigned index);

// Digit 0 is the rightmost. Segments are a to g, then the point. A multiplexed digit is at full
// brightness when it is lit for its share of the time.
unsigned lab_digit_count(const lab *l);
void lab_digit_at(const lab *l, unsigned digit, float brightness[8]);

// Sound

enum { LAB_SOUND_HZ = 48000 };

// 0 if nothing on the board makes sound, 1 if left and right are always equal, else 2.
unsigned lab_sound_channels(const lab *l);

// Moves up to `most` of the oldest samples out, each a left and a right value, and returns how
// many. Those not taken within two seconds of the design's time are dropped.
size_t lab_take_sound(lab *l, int16_t (*samples)[2], size_t most);
