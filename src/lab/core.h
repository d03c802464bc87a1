// The inside of a lab, shared by the files of this folder that make it up.
#pragma once

#include "board/ear.h"
#include "board/monitor.h"
#include "lab/device.h"
#include "sim/sim.h"

typedef struct {
    const device_kind *kind;
    void *device;
} lab_device;

typedef struct {
    lab_control about;
    int signal; // in the binding; -1 for a device's control
    unsigned device, id;
} lab_wired_control;

typedef struct {
    unsigned channels;
    bool wanted, listening; // by anything; by a script
    int16_t (*ring)[2];
    uint64_t written, taken;
    double steady[2]; // the level that is being removed
    ear ear;
} lab_sound;

// Looks at the design's insides while it runs. It is called after each block, with the state from
// before the block if it asked for it by setting `wants_state`.
typedef struct lab_tracer {
    bool wants_state;
    bool (*trace)(struct lab_tracer *tracer, lab *l, net_state *before, GError **error);
} lab_tracer;

struct lab {
    const project *project;
    const netlist *design;
    netlist *imported; // the design, if the lab owns it
    binding *binding;
    netlist *wired; // port i is the binding's signal i; any taps and the trigger follow
    pin_block *pins;
    sim *sim;
    lab_options options;

    double clock_hz;
    uint64_t clock;
    GArray *devices;  // of lab_device
    GArray *controls; // of lab_wired_control
    monitor *monitor; // its device's; NULL without video
    bool gave_up_on_frame;
    lab_sound sound;

    struct tearing *tearing;
    struct history *history;
    struct recorder *recorder;
    bool replaying; // the past, which nobody observes, hears or records again

    lab_tracer *tracer;
    net_state *state_before;
    uint64_t *inputs, *values; // of `wired`, for net_evaluate
};

#define LAB_DEVICE(l, i) (&g_array_index((l)->devices, lab_device, i))
#define LAB_CONTROL(l, i) (&g_array_index((l)->controls, lab_wired_control, i))
#define LAB_SIGNAL(l, i) (&g_array_index((l)->binding->signals, binding_signal, i))

extern const device_kind device_monitor, device_leds, device_seg7, device_speaker;

// lab.c

// Runs the design with reset held. The devices do not see it.
bool lab_reset(lab *l, GError **error);

// Sets the inputs for the next clocks, and returns how many of those may run as one block.
uint32_t lab_drive(lab *l, uint64_t clocks);

// Counts the clocks of a wait for a frame that began at `since_clock`: how many more are worth
// running, or 0 with `no-sync`.
uint64_t lab_frame_patience(lab *l, uint64_t since_clock, source_pos pos, GError **error);

// controls.c

void controls_attach(lab *l);
extern const device_step control_steps[3];

// steps.c

// Runs any step but those of the player's own. An input also goes to the history and the recording.
bool steps_run(lab *l, const script_step *step, bool rehearsal, GError **error);

// Matches a step against a kind. If it is one, fills in `call`, or sets the error for a wrong
// number of arguments.
bool steps_match(const device_step *kind, const script_step *step, device_call *call,
                 GError **error);

// "; did you mean X?" for the nearest of `names`, or "". The caller frees it.
char *steps_suggest(const char *word, const GPtrArray *names);

// signals.c

// A comparison of a signal, a bit of one or a word of a memory with a number.
typedef struct {
    net_id node; // NET_NONE for a word of a memory
    uint32_t memory;
    uint64_t index; // the word, or the lowest bit
    unsigned width;
    bool is_signed;
    bool if_less, if_equal, if_greater;
    uint64_t value;
    int outside; // -1 or 1 if the number is below or above all that the signal can hold
} lab_condition;

// From the words NAME OP VALUE.
bool condition_parse(const lab *l, char *const *words, source_pos pos, lab_condition *condition,
                     GError **error);

// Adds its logic to the lab's netlist.
net_id condition_build(lab *l, const lab_condition *condition);

// Fills the lab's `values` for the clock that runs next.
void signals_evaluate_next(lab *l);

// Fills them for one clock of the block that has just run, given the state before that clock.
void signals_evaluate_block(lab *l, const net_state *state, uint32_t clock);

extern const device_step signal_steps[1];

// sound.c

extern const device_step sound_steps[2];

// tearing.c, history.c and record.c. Each does nothing if the lab has no use for it.

void tearing_start(lab *l);
void tearing_free(struct tearing *t);
uint64_t tearing_quiet_clocks(const lab *l);
void tearing_note_block(lab *l);
void tearing_findings(const lab *l, GArray *findings);

void history_start(lab *l);
void history_free(struct history *h);
void history_drop_future(lab *l);
void history_replay(lab *l, uint64_t clock); // as history_seek forwards, leaving out no clock
void history_note_block(lab *l);
void history_note_input(lab *l, const char *step);

void record_note_frame(lab *l);
void record_note_input(lab *l, const char *step);
void record_rewind(lab *l);
