#include "lab/compare/play.h"

enum { SLOWEST_FRAME = 6 }; // in sixtieths of a second

static bool observe(const pin_channel *taps, uint32_t clocks, void *data,
                    GError **error G_GNUC_UNUSED)
{
    play *game = data;
    trace_append(game->layout, game->trace, taps, clocks, 0);
    return true;
}

// porch takes an asynchronous reset for a level, and HDL simulators for an edge. So they first see
// reset inactive, and the clocks in which it takes hold are not compared.
static void give_reset_an_edge(play *game)
{
    const trace_layout *layout = game->layout;
    for (unsigned i = 0; i < game->trace->len; i++)
        *trace_record(layout, game->trace, i) |= TRACE_UNCHECKED;

    g_autofree uint64_t *idle =
        g_memdup2(game->trace->data, trace_record_words(layout) * sizeof *idle);
    idle[0] = TRACE_UNCHECKED;
    const GArray *signals = lab_binding(game->lab)->signals;
    for (unsigned i = 0; i < signals->len; i++) {
        const binding_signal *signal = &g_array_index(signals, binding_signal, i);
        for (unsigned j = 0; signal->role == BIND_RESET && j < signal->bits->len; j++) {
            binding_bit bit = g_array_index(signal->bits, binding_bit, j);
            if (bit.port < 0)
                continue;
            unsigned position = layout->positions[bit.port] + bit.bit;
            idle[1 + position / 64] ^= UINT64_C(1) << position % 64;
        }
    }
    g_array_prepend_vals(game->trace, idle, 1);
}

play *play_new(const project *p, const netlist *design, const trace_layout *layout,
               const play_options *options, GError **error)
{
    g_autoptr(play) game = g_new0(play, 1);
    game->layout = layout;
    game->trace = layout ? trace_new(layout) : NULL;
    lab_options on_board = {.allow_software = options->allow_software,
                            .observe = layout ? observe : NULL,
                            .observe_data = game};
    game->lab = lab_new(p, design, &on_board, error);
    if (!game->lab)
        return NULL;
    for (unsigned i = 0; layout && i < game->trace->len; i++)
        game->reset_clocks += (uint32_t)*trace_record(layout, game->trace, i);
    if (game->reset_clocks && design->clocks_lowered)
        give_reset_an_edge(game);

    if (!options->script) {
        game->monkey = monkey_new(game->lab, options->seed, options->rough);
        return g_steal_pointer(&game);
    }
    game->script = script_read(options->script, error);
    game->player = game->script ? player_new(game->lab, game->script, NULL, error) : NULL;
    return game->player ? g_steal_pointer(&game) : NULL;
}

void play_free(play *game)
{
    g_clear_pointer(&game->monkey, monkey_free);
    g_clear_pointer(&game->player, player_free);
    g_clear_pointer(&game->script, script_free);
    g_clear_pointer(&game->lab, lab_free);
    g_clear_pointer(&game->trace, g_array_unref);
    g_free(game);
}

bool play_on(play *game, uint64_t most_clocks, GError **error)
{
    uint64_t frame_clocks = monkey_frame_clocks(game->lab);
    uint64_t clocks = MIN(most_clocks, frame_clocks - lab_clock(game->lab) % frame_clocks);
    if (game->player)
        return player_run(game->player, clocks, error);
    uint64_t quiet_clocks = monkey_act(game->monkey);
    return lab_run(game->lab, MIN(clocks, quiet_clocks), error);
}

uint64_t play_frames(const play *game)
{
    uint64_t sixtieths = lab_clock(game->lab) / monkey_frame_clocks(game->lab);
    if (!lab_has_video(game->lab))
        return sixtieths;
    return MAX(lab_frames(game->lab), sixtieths / SLOWEST_FRAME);
}
