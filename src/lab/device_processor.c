// The processor on the board: it carries out the software's requests on the bus, in lock step with
// the design. The software's own instructions take no time.
#include "board/avalon.h"
#include "lab/device_codesign.h"
#include "lab/device_wires.h"
#include "lab/software.h"

#include <inttypes.h>
#include <math.h>

enum {
    INTERRUPT_CLOCKS = 8, // before a wait looks at the interrupt, which may just have been cleared
    MOST_TRANSFER_CLOCKS = 1 << 22,
    FRAMES_A_SECOND = 60,
    SCRIPTED_SEED = 1,
};

typedef struct {
    avalon_master bus;
    uint32_t batch, next_request, answer;
    uint64_t wake_clock;
    bool awaits_interrupt;
    uint32_t seed, highscore;
    bool start_is_given; // by a step

    // Not state.
    lab *lab;
    software *software;
    GError *failure; // it stays, since the program is gone
    pin_channel *request, *address, *write_data;
    const pin_channel *read_data, *wait, *interrupt; // each NULL if the design has none
} processor;

static source_pos software_pos(const lab *l)
{
    return project_setting_pos(lab_project(l), "software", "sources");
}

static bool attach(lab *l, void **device, GError **error)
{
    const project *p = lab_project(l);
    const lab_options *options = device_lab_options(l);
    pin_channel *request = device_pins(l, BIND_BUS_REQUEST, 0, NULL);
    if (p->software->len == 0)
        return true;
    if (!request)
        return error_at(error, software_pos(l),
                        "the software needs a bus, and the design has no Avalon ports such as "
                        "write, address and writedata");
    if (!p->is_built_in && !options->allow_software)
        return error_set(error, PORCH_ERROR_USAGE,
                         "%s has software, which would run on this computer with your rights; if "
                         "you trust it, add --allow-software",
                         p->name);
    software *program = software_new(p, options->saved_data, error);
    if (!program)
        return false;
    processor *cpu = *device = g_new(processor, 1);
    *cpu = (processor){.wake_clock = 1, // so that steps at time zero come before the start
                       .seed = SCRIPTED_SEED,
                       .lab = l,
                       .software = program,
                       .request = request,
                       .address = device_pins(l, BIND_BUS_ADDRESS, 0, NULL),
                       .write_data = device_pins(l, BIND_BUS_WRITE_DATA, 0, NULL),
                       .read_data = device_pins(l, BIND_BUS_READ_DATA, 0, NULL),
                       .wait = device_pins(l, BIND_BUS_WAIT, 0, NULL),
                       .interrupt = device_pins(l, BIND_BUS_IRQ, 0, NULL)};
    cpu->bus.slave_can_wait = cpu->wait != NULL;
    return true;
}

static void detach(void *device)
{
    processor *cpu = device;
    software_free(cpu->software);
    g_clear_error(&cpu->failure);
    g_free(cpu);
}

static uint64_t quiet_clocks(void *device)
{
    const processor *cpu = device;
    uint64_t now = lab_clock(cpu->lab);
    if (cpu->bus.request != AVALON_IDLE)
        return 1;
    return cpu->wake_clock > now ? cpu->wake_clock - now : UINT64_MAX;
}

static void drive(void *device, uint32_t clocks G_GNUC_UNUSED)
{
    processor *cpu = device;
    cpu->request->value = cpu->bus.request;
    if (cpu->address)
        cpu->address->value = cpu->bus.address;
    if (cpu->write_data)
        cpu->write_data->value = cpu->bus.write_data & net_mask(cpu->write_data->width);
}

static unsigned width_of(const pin_channel *pins)
{
    return pins ? pins->width : 0;
}

static bool begin_transfer(processor *cpu, software_request r, GError **error)
{
    bool reads = r.kind == SOFTWARE_READ;
    unsigned bytes = word_bytes(MAX(width_of(cpu->write_data), width_of(cpu->read_data)));
    uint64_t last = net_mask(MIN(width_of(cpu->address), 32)) * bytes;
    const char *verb = reads ? "read" : "write";
    if (r.bytes != bytes)
        return error_at(error, software_pos(cpu->lab),
                        "the software called io%s%u, but the design's bus needs io%s%u", verb,
                        8 * r.bytes, verb, 8 * bytes);
    if (r.offset % bytes != 0 || r.offset > last)
        return error_at(error, software_pos(cpu->lab),
                        "the software tried to %s offset 0x%x, but registers are at multiples of "
                        "%u up to 0x%" PRIx64,
                        verb, r.offset, bytes, last);
    if (reads && !cpu->read_data)
        return error_at(error, software_pos(cpu->lab),
                        "the software tried to read offset 0x%x, but the design has no readdata",
                        r.offset);
    avalon_begin(&cpu->bus, reads ? AVALON_READ : AVALON_WRITE, r.offset / bytes, r.value);
    return true;
}

// What a live run starts from goes through steps, which puts it in the recording and the history.
static bool greet(processor *cpu, uint32_t saved_highscore, GError **error)
{
    if (!device_lab_options(cpu->lab)->saved_data || cpu->start_is_given)
        return true;
    g_autofree char *steps =
        g_strdup_printf("seed %u\nhighscore %u", g_random_int(), saved_highscore);
    return lab_do(cpu->lab, steps, error);
}

static uint64_t next_sixtieth(const lab *l, uint64_t now)
{
    uint64_t period = (uint64_t)ceil(lab_clock_hz(l) / FRAMES_A_SECOND);
    return (now / period + 1) * period;
}

static bool begin_request(processor *cpu, software_request r, uint64_t now, GError **error)
{
    cpu->wake_clock = now + 1;
    switch (r.kind) {
    case SOFTWARE_HELLO:
        if (!greet(cpu, r.value, error))
            return false;
        cpu->answer = cpu->highscore;
        return true;
    case SOFTWARE_SEED:
        cpu->answer = cpu->seed;
        return true;
    case SOFTWARE_DELAY:
        cpu->wake_clock = device_tick_clock(cpu->lab, now, r.value);
        return true;
    case SOFTWARE_WAIT_FOR_FRAME:
        cpu->awaits_interrupt = cpu->interrupt != NULL;
        cpu->wake_clock = cpu->interrupt ? now + INTERRUPT_CLOCKS : next_sixtieth(cpu->lab, now);
        return true;
    default:
        return begin_transfer(cpu, r, error);
    }
}

static bool begin_next(processor *cpu, uint64_t now, GError **error)
{
    cpu->awaits_interrupt = false;
    const software_batch *batch = software_batch_at(cpu->software, cpu->batch, error);
    if (batch && cpu->next_request == batch->count) {
        software_answer(cpu->software, cpu->answer);
        cpu->next_request = 0;
        batch = software_batch_at(cpu->software, ++cpu->batch, error);
    }
    cpu->wake_clock = UINT64_MAX; // the hardware carries on after the program has returned
    if (!batch || batch->count == 0)
        return batch != NULL;
    return begin_request(cpu, batch->requests[cpu->next_request++], now, error);
}

static bool advance(processor *cpu, uint64_t now, GError **error)
{
    if (cpu->bus.request != AVALON_IDLE) {
        if (!avalon_tick(&cpu->bus, cpu->wait && cpu->wait->value,
                         cpu->read_data ? (uint32_t)cpu->read_data->value : 0))
            return cpu->bus.clocks < MOST_TRANSFER_CLOCKS ||
                   error_at(error, software_pos(cpu->lab),
                            "the bus is stuck: waitrequest has been high for %u clocks at address "
                            "0x%x",
                            cpu->bus.clocks, cpu->bus.address);
        cpu->answer = cpu->bus.read_data;
    }
    if (now < cpu->wake_clock || (cpu->awaits_interrupt && !cpu->interrupt->value))
        return true;
    return begin_next(cpu, now, error);
}

static bool consume(void *device, uint32_t clocks, GError **error)
{
    processor *cpu = device;
    if (!cpu->failure && advance(cpu, lab_clock(cpu->lab) + clocks, &cpu->failure))
        return true;
    g_propagate_error(error, g_error_copy(cpu->failure));
    return false;
}

static bool set_start(processor *cpu, uint32_t *setting, const device_call *call, GError **error)
{
    uint64_t value = 0;
    if (!script_number(call->arguments[0], 32, call->pos, &value, error))
        return false;
    if (call->rehearsal)
        return true;
    if (lab_clock(cpu->lab) > 0)
        return error_at(error, call->pos, "the software has started: put this before any wait");
    *setting = (uint32_t)value;
    cpu->start_is_given = true;
    return true;
}

static bool step_seed(void *device, const device_call *call, GError **error)
{
    return set_start(device, &((processor *)device)->seed, call, error);
}

static bool step_highscore(void *device, const device_call *call, GError **error)
{
    return set_start(device, &((processor *)device)->highscore, call, error);
}

static void findings(const void *device, GArray *found)
{
    const processor *cpu = device;
    double waited_s =
        ((double)lab_clock(cpu->lab) - (double)cpu->wake_clock) / lab_clock_hz(cpu->lab);
    if (cpu->awaits_interrupt && waited_s > 0.5)
        findings_add(found, "no-interrupt", FINDING_WARNING,
                     "the software has been in wait_for_frame() for over half a second, and irq "
                     "has stayed low; is the interrupt enabled?")
            ->pos = software_pos(cpu->lab);
}

static const device_claim CLAIMS[] = {{BIND_BUS_IRQ, PIN_WATCHED}};

static const device_step STEPS[] = {
    {"seed", "N", 1, 1, step_seed},
    {"highscore", "N", 1, 1, step_highscore},
};

const device_kind device_processor = {
    .name = "software",
    .claims = CLAIMS,
    .claim_count = G_N_ELEMENTS(CLAIMS),
    .attach = attach,
    .detach = detach,
    .quiet_clocks = quiet_clocks,
    .drive = drive,
    .consume = consume,
    .steps = STEPS,
    .step_count = G_N_ELEMENTS(STEPS),
    .findings = findings,
    .state_size = offsetof(processor, lab),
};
