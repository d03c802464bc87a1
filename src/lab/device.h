// What a device adapter gives the lab, and gets from it. An adapter is one file, device_NAME.c,
// that joins a model from src/board to the binding's signals; devices.c lists them all.
//
// For each block of clocks the lab asks every device how far it may run, lets it drive its inputs,
// runs the design, and lets it consume the block. A watched pin may end the block early, so only
// `consume` may move a device's time on. No result may depend on where blocks end.
#pragma once

#include "lab/lab.h"
#include "lab/script.h"

// One use of a script step.
typedef struct {
    lab *lab;
    char *const *arguments; // the words after the step's name, ending with NULL
    source_pos pos;
    bool rehearsal; // only check the arguments: the script has not started
} device_call;

typedef struct {
    const char *name;      // one word, or "expect" and another
    const char *arguments; // for messages, such as "DX DY"
    unsigned least, most;  // how many arguments
    // Any step but an expectation is an input: the lab records it and replays it.
    bool (*run)(void *device, const device_call *call, GError **error);
} device_step;

typedef struct {
    binding_role role;
    pin_mode mode;
} device_claim;

// Only `name` and `attach` are required.
typedef struct {
    const char *name; // for messages, such as "7-segment display"

    // The modes of its pins, where they are not PIN_HELD or PIN_CHANGES.
    const device_claim *claims;
    unsigned claim_count;

    // Leaves `*device` NULL if the design has no pins for it. It sets the resting values of its
    // held inputs here, since the design is reset before time zero with no device running.
    bool (*attach)(lab *l, void **device, GError **error);
    void (*detach)(void *device); // NULL means g_free

    // The clocks from now, at least 1, for which its held inputs stay as `drive` sets them.
    uint64_t (*quiet_clocks)(void *device);
    // Sets its held inputs, and fills its streamed ones for `clocks`. May be called repeatedly.
    void (*drive)(void *device, uint32_t clocks);
    // Takes in the block that has just run, which began at lab_clock.
    bool (*consume)(void *device, uint32_t clocks, GError **error);

    // One of the controls that it added has changed.
    void (*control)(void *device, unsigned id, uint64_t value);
    const device_step *steps;
    unsigned step_count;

    void (*findings)(const void *device, GArray *findings);

    // A snapshot copies the first `state_size` bytes of the device, so all that changes belongs
    // there, as plain data. A device that cannot go back says so, and the lab keeps no history.
    size_t state_size;
    bool irreversible;
} device_kind;

// Every kind, ending with NULL.
extern const device_kind *const device_kinds[];

// The channel of the nth signal with this role, or NULL if there is none. `signal` may be NULL.
pin_channel *device_pins(lab *l, binding_role role, unsigned nth, const binding_signal **signal);

const lab_options *device_lab_options(const lab *l);

// The device of this kind on the board, or NULL.
void *device_find(const lab *l, const device_kind *kind);

// During `attach`: adds a control for `press`, `release` and the window, which reaches the kind's
// `control` with `id`.
void device_add_control(lab *l, lab_control control, unsigned id);

// During `attach`: offers to be the board's source of sound, with 1 or 2 channels. False if it
// already has one.
bool device_claim_sound(lab *l, unsigned channels);

// Whether anything listens; if not, a device may save itself the work of making samples.
bool device_sound_wanted(const lab *l);

// From `consume`: the next samples, LAB_SOUND_HZ for each second of the design's time, silent ones
// too. The lab removes any steady level.
void device_play(lab *l, const int16_t (*samples)[2], size_t count);
