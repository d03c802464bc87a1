// The generated code, cross-compiled and run under qemu, against the interpreter.
#include "base/scratch.h"
#include "base/tool.h"
#include "netlist/passes.h"
#include "sim/engine/generate.h"
#include "sim/pair.h"
#include "support/random_netlist.h"

#include <string.h>

enum { MOST = 64, CLOCKS = 4096 }; // as the driver has them

typedef struct {
    uint64_t port_count, state_bytes;
    uint64_t inputs[MOST], memory_offsets[MOST];
    uint64_t state[1 << 13];
} driver_job;

static void build(const scratch *work, pair *p)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(samples) taken = pair_take_samples(p, SAMPLES_TRUE);
    g_autoptr(plan) planned = plan_new(p->n, p->pins[0], taken, sim_state(p->sims[0]));
    g_autofree char *step = generate_step(p->n, p->pins[0], NULL);
    g_autofree char *span = generate_span(planned, p->pins[0], NULL);
    g_autofree char *named_step = g_strconcat("#define run step\n", step, NULL);
    g_autofree char *named_span = g_strconcat("#define run span\n", span, NULL);
    g_free(support_write(work->folder, "step.c", named_step));
    g_free(support_write(work->folder, "span.c", named_span));
    g_autofree char *driver = g_canonicalize_filename("tests/sim/aarch64/driver.c", NULL);
    const char *argv[] = {"clang",
                          "--target=aarch64-linux-gnu",
                          "-O2",
                          "-fwrapv",
                          "-fno-strict-aliasing",
                          "-w",
                          "-ffreestanding",
                          "-nostdlib",
                          "-static",
                          "-fuse-ld=lld",
                          "-Wl,-e,start",
                          "step.c",
                          "span.c",
                          driver,
                          "-o",
                          "program",
                          NULL};
    tool_run_checked(&(tool_call){.argv = argv, .folder = work->folder}, &error);
    assert_no_error(error);
}

// The ROMs go after the state.
static driver_job *describe(const pair *p)
{
    const net_state *state = sim_state(p->sims[0]);
    driver_job *job = g_new0(driver_job, 1);
    job->port_count = p->n->ports->len;
    job->state_bytes = state->size;
    memcpy(job->state, state->registers, state->size);
    for (unsigned i = 0; i < p->n->ports->len; i++)
        job->inputs[i] = p->pins[0]->channels[i].value;
    for (size_t i = 0, end = state->size; i < p->n->memories->len; i++) {
        const net_memory *memory = NET_MEMORY(p->n, i);
        char *ram = state->memories[i];
        job->memory_offsets[i] = ram ? (uint64_t)(ram - (char *)state->registers) : end;
        for (uint32_t w = 0; !ram && memory->initial && w < memory->depth; w++)
            word_store((char *)job->state + end, word_bytes(memory->width), w, memory->initial[w]);
        end += memory->depth * sizeof(uint64_t);
    }
    return job;
}

static void assert_next_bytes(tool_process *program, const void *expected, size_t size,
                              size_t compared)
{
    g_autofree char *got = g_malloc(size);
    assert_true(tool_read(program, got, size));
    assert_true(!compared || memcmp(got, expected, compared) == 0);
}

static uint64_t run_seed(uint32_t seed)
{
    g_autoptr(netlist) raw = random_netlist(seed, 60);
    g_autoptr(netlist) n = net_flatten(raw);
    pin_mode modes[MOST];
    for (unsigned i = 0; i < n->ports->len; i++)
        modes[i] = NET_PORT(n, i)->is_input ? PIN_HELD : PIN_SAMPLED;
    g_auto(pair) p = pair_new(n, modes, false, seed);
    for (int i = 0; i < 8; i++)
        pair_drive(&p, 1, true);
    g_autoptr(scratch) work = scratch_new(NULL);
    build(work, &p);

    g_autoptr(GError) error = NULL;
    const char *argv[] = {"qemu-aarch64", "./program", NULL};
    g_autoptr(tool_process) program =
        tool_start(&(tool_call){.argv = argv, .folder = work->folder}, &error);
    assert_no_error(error);
    g_autofree driver_job *job = describe(&p);
    uint64_t in_lanes = 0;
    assert_true(tool_write(program, job, sizeof *job) &&
                tool_read(program, &in_lanes, sizeof in_lanes));

    sim_run(p.sims[0], CLOCKS);
    for (unsigned i = 0; i < n->ports->len; i++) {
        const pin_channel *pin = &p.pins[0]->channels[i];
        assert_next_bytes(program, pin->samples, CLOCKS * sizeof(uint64_t),
                          pin->samples ? (size_t)CLOCKS * pin->sample_bytes : 0);
    }
    const net_state *state = sim_state(p.sims[0]);
    assert_next_bytes(program, state->registers, state->size, state->size);
    return in_lanes;
}

static void random_netlists_run_right_on_aarch64(void **state)
{
    (void)state;
    uint64_t in_lanes = 0;
    for (uint32_t seed = 0; seed < 5; seed++)
        in_lanes += run_seed(seed);
    assert_true(in_lanes > CLOCKS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_netlists_run_right_on_aarch64)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
