// Putting a design on the board, and running it block by block.
#include "lab/core.h"

#include "import/import.h"
#include "lab/record.h"

#include <math.h>
#include <string.h>

enum { RESET_CYCLES = 16 };

static pin_mode mode_for(binding_role role)
{
    for (const device_kind *const *kind = device_kinds; *kind; kind++) {
        for (unsigned i = 0; i < (*kind)->claim_count; i++) {
            if ((*kind)->claims[i].role == role)
                return (*kind)->claims[i].mode;
        }
    }
    return binding_is_input(role) ? PIN_HELD : PIN_CHANGES;
}

static bool add_trigger(lab *l, GError **error)
{
    g_autoptr(script) parsed = script_parse(l->options.trigger, NULL, NULL);
    const script_step *step =
        parsed && parsed->steps->len == 1 ? (void *)parsed->steps->data : NULL;
    if (!step || g_strv_length(step->words) != 3)
        return error_set(error, PORCH_ERROR_USAGE,
                         "a trigger is NAME OP VALUE with spaces between, such as \"ball.x == 8\"");
    lab_condition condition;
    if (!condition_parse(l, step->words, step->pos, &condition, error))
        return false;
    net_add_output(l->wired, "board:trigger", condition_build(l, &condition));
    pin_block_add(l->pins, PIN_CHANGES, 1);
    return true;
}

static bool wire_up(lab *l, GError **error)
{
    l->binding = binding_new(l->project, l->design, error);
    l->wired = l->binding ? binding_wire(l->binding, l->design, l->options.observe, error) : NULL;
    if (!l->wired)
        return false;
    l->pins = pin_block_new();
    for (unsigned i = 0; i < l->wired->ports->len; i++) {
        bool is_tap = i >= l->binding->signals->len;
        pin_block_add(l->pins, is_tap ? PIN_SAMPLED : mode_for(LAB_SIGNAL(l, i)->role),
                      net_width(l->wired, NET_PORT(l->wired, i)->node));
        l->pins->channels[i].value = is_tap ? 0 : LAB_SIGNAL(l, i)->initial;
    }
    if (l->options.trigger && !add_trigger(l, error))
        return false;
    l->inputs = g_new0(uint64_t, l->wired->ports->len + 1);
    l->values = g_new0(uint64_t, l->wired->nodes->len);
    l->state_before = net_state_new(l->wired);
    l->clock_hz = l->binding->clock_hz * l->design->clock_multiply / l->design->clock_divide;

    l->sim = l->options.simulator == LAB_INTERPRETER
                 ? sim_new_interpreter(l->wired, l->pins)
                 : sim_new_engine(l->wired, l->pins,
                                  l->options.simulator == LAB_ENGINE_IN_BACKGROUND, error);
    return l->sim != NULL;
}

static bool attach_devices(lab *l, GError **error)
{
    controls_attach(l);
    for (const device_kind *const *kind = device_kinds; *kind; kind++) {
        lab_device attached = {.kind = *kind};
        bool good = (*kind)->attach(l, &attached.device, error);
        if (attached.device)
            g_array_append_val(l->devices, attached);
        if (!good)
            return false;
    }
    return true;
}

static void detach_devices(lab *l)
{
    for (unsigned i = l->devices->len; i-- > 0;) {
        const lab_device *d = LAB_DEVICE(l, i);
        (d->kind->detach ? d->kind->detach : g_free)(d->device);
    }
    g_array_set_size(l->devices, 0);
    g_array_set_size(l->controls, 0);
    l->monitor = NULL;
    l->sound.channels = 0;
}

static bool observe(lab *l, GError **error)
{
    return !l->options.observe || l->replaying ||
           l->options.observe(l->pins->channels + l->binding->signals->len, l->pins->clocks,
                              l->options.observe_data, error);
}

static void hold_reset(lab *l, bool held)
{
    pin_channel *pins = NULL;
    for (unsigned i = 0; (pins = device_pins(l, BIND_RESET, i, NULL)); i++)
        pins->value = held ? net_mask(pins->width) : 0;
}

// A design with no reset starts from power-on, so that its clocks count from there.
bool lab_reset(lab *l, GError **error)
{
    if (!device_pins(l, BIND_RESET, 0, NULL))
        return true;
    uint64_t multiply = l->design->clock_multiply, divide = l->design->clock_divide;
    uint64_t clocks = MAX(RESET_CYCLES, (RESET_CYCLES * multiply + divide - 1) / divide);
    hold_reset(l, true);
    while (clocks > 0) {
        clocks -= sim_run(l->sim, (uint32_t)MIN(clocks, PIN_BLOCK_CLOCKS));
        if (!observe(l, error))
            return false;
    }
    hold_reset(l, false);
    return true;
}

// HDL that comes with no word on its clock most likely has the one that makes its video right.
// One frame on a board with only a monitor tells which that is.
static bool infer_clock(lab *l, GError **error)
{
    if (!l->binding->clock_assumed || l->project->language == PROJECT_C)
        return true;
    lab_device screen = {.kind = &device_monitor};
    if (!device_monitor.attach(l, &screen.device, error))
        return false;
    if (!screen.device)
        return true;
    g_array_append_val(l->devices, screen);
    l->monitor->clock_hz = 0;
    l->replaying = true;
    lab_reset(l, NULL);
    while (l->monitor->state.pictures == 0)
        lab_run(l, UINT64_MAX, NULL);
    const monitor_state *seen = &l->monitor->state;
    if (seen->match.is_near && seen->timing.hsync_clocks > 0)
        l->clock_hz = seen->match.mode->pixel_hz * seen->match.pixel_clocks;

    detach_devices(l);
    l->replaying = false;
    l->clock = 0;
    memcpy(sim_state(l->sim)->registers, l->state_before->registers, l->state_before->size);
    for (unsigned i = 0; i < l->pins->channel_count; i++) {
        if (!NET_PORT(l->wired, i)->is_input)
            l->pins->channels[i].value = 0;
    }
    return true;
}

lab *lab_new(const project *p, const netlist *design, const lab_options *options, GError **error)
{
    g_autoptr(lab) l = g_new0(lab, 1);
    l->project = p;
    l->design = design;
    l->options = options ? *options : (lab_options){0};
    l->devices = g_array_new(FALSE, FALSE, sizeof(lab_device));
    l->controls = g_array_new(FALSE, FALSE, sizeof(lab_wired_control));
    l->sound.wanted = l->options.sound;
    ear_init(&l->sound.ear, LAB_SOUND_HZ);
    if (!wire_up(l, error) || !infer_clock(l, error) || !attach_devices(l, error))
        return NULL;
    if (!lab_reset(l, error))
        return NULL;
    history_start(l);
    tearing_start(l);
    return g_steal_pointer(&l);
}

lab *lab_open(const project *p, const lab_options *options, GError **error)
{
    g_autoptr(netlist) design = import_design(p, error);
    lab *l = design ? lab_new(p, design, options, error) : NULL;
    if (l)
        l->imported = g_steal_pointer(&design);
    return l;
}

void lab_free(lab *l)
{
    record_finish(l, NULL);
    detach_devices(l);
    g_array_unref(l->devices);
    g_array_unref(l->controls);
    g_clear_pointer(&l->history, history_free);
    g_clear_pointer(&l->tearing, tearing_free);
    g_clear_pointer(&l->sim, sim_free);
    g_clear_pointer(&l->state_before, net_state_free);
    g_clear_pointer(&l->pins, pin_block_free);
    g_clear_pointer(&l->wired, net_free);
    g_clear_pointer(&l->binding, binding_free);
    g_clear_pointer(&l->imported, net_free);
    g_free(l->sound.ring);
    g_free(l->inputs);
    g_free(l->values);
    g_free(l);
}

const project *lab_project(const lab *l)
{
    return l->project;
}

const netlist *lab_design(const lab *l)
{
    return l->design;
}

const binding *lab_binding(const lab *l)
{
    return l->binding;
}

sim_counts lab_sim_counts(const lab *l)
{
    return sim_count(l->sim);
}

uint64_t lab_clock(const lab *l)
{
    return l->clock;
}

uint64_t lab_cycles(const lab *l)
{
    uint64_t multiply = l->design->clock_multiply, divide = l->design->clock_divide;
    return l->clock / multiply * divide + l->clock % multiply * divide / multiply;
}

uint64_t lab_frames(const lab *l)
{
    return l->monitor ? l->monitor->state.frames : 0;
}

double lab_clock_hz(const lab *l)
{
    return l->clock_hz;
}

uint32_t lab_drive(lab *l, uint64_t clocks)
{
    clocks = MIN(clocks, l->options.block_clocks ? l->options.block_clocks : PIN_BLOCK_CLOCKS);
    for (const lab_device *d = LAB_DEVICE(l, 0); d < LAB_DEVICE(l, l->devices->len); d++) {
        uint64_t quiet = d->kind->quiet_clocks ? d->kind->quiet_clocks(d->device) : clocks;
        clocks = MIN(clocks, quiet);
    }
    for (const lab_device *d = LAB_DEVICE(l, 0); d < LAB_DEVICE(l, l->devices->len); d++) {
        if (d->kind->drive)
            d->kind->drive(d->device, (uint32_t)clocks);
    }
    return (uint32_t)clocks;
}

static bool run_block(lab *l, uint64_t most, GError **error)
{
    uint32_t clocks = lab_drive(l, MIN(most, tearing_quiet_clocks(l)));
    lab_tracer *tracer = l->tracer;
    if (tracer && tracer->wants_state)
        memcpy(l->state_before->registers, sim_state(l->sim)->registers, l->state_before->size);
    clocks = sim_run(l->sim, clocks);

    bool good = observe(l, error) && (!tracer || tracer->trace(tracer, l, l->state_before, error));
    // Every device keeps time even after a failure, so that what the board shows stays whole.
    for (const lab_device *d = LAB_DEVICE(l, 0); d < LAB_DEVICE(l, l->devices->len); d++) {
        if (d->kind->consume && !d->kind->consume(d->device, clocks, good ? error : NULL))
            good = false;
    }
    l->clock += clocks;
    history_note_block(l);
    tearing_note_block(l);
    return good;
}

bool lab_run(lab *l, uint64_t clocks, GError **error)
{
    if (clocks > 0 && !l->replaying)
        history_drop_future(l);
    uint64_t start = l->clock, serial = lab_picture_serial(l);
    while (l->clock - start < clocks && lab_picture_serial(l) == serial) {
        if (!run_block(l, clocks - (l->clock - start), error))
            return false;
    }
    if (!l->replaying && (!l->monitor || lab_picture_serial(l) != serial))
        record_note_frame(l);
    return true;
}

bool lab_run_clocks(lab *l, uint64_t clocks, GError **error)
{
    for (uint64_t start = l->clock; l->clock - start < clocks;) {
        if (!lab_run(l, clocks - (l->clock - start), error))
            return false;
    }
    return true;
}

uint64_t lab_frame_patience(lab *l, uint64_t since_clock, source_pos pos, GError **error)
{
    uint64_t patience = l->monitor ? MAX((uint64_t)l->clock_hz, 2 * (uint64_t)RASTER_CLOCKS) : 0;
    uint64_t waited =
        l->clock - MAX(since_clock, l->monitor ? l->monitor->state.frame_end_clock : 0);
    if (waited < patience)
        return patience - waited;
    l->gave_up_on_frame = true;
    g_autoptr(GArray) findings = lab_findings(l);
    const finding *why = &g_array_index(findings, finding, 0);
    error_at(error, pos.file ? pos : (source_pos){why->pos.file, why->pos.line, 0},
             "no frame came: %s [no-sync]", why->message);
    return 0;
}

bool lab_run_frames(lab *l, uint64_t frames, GError **error)
{
    for (uint64_t first = lab_frames(l), start = l->clock; lab_frames(l) - first < frames;) {
        uint64_t clocks = lab_frame_patience(l, start, (source_pos){0}, error);
        if (clocks == 0 || !lab_run(l, clocks, error))
            return false;
    }
    return true;
}

bool lab_gave_up(const lab *l)
{
    return l->gave_up_on_frame;
}
