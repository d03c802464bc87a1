// The speaker on the board.
#include "board/speaker.h"
#include "lab/core.h"

typedef struct {
    speaker speaker;

    // Not state.
    lab *lab;
    const pin_channel *pin;
    GArray *samples;
} horn;

static bool attach(lab *l, void **device, GError **error)
{
    (void)error;
    const pin_channel *pin = device_pins(l, BIND_SPEAKER, 0, NULL);
    if (!pin || !device_claim_sound(l, 1))
        return true;
    horn *h = *device = g_new0(horn, 1);
    h->lab = l;
    h->pin = pin;
    h->samples = g_array_new(FALSE, FALSE, sizeof(int16_t[2]));
    speaker_init(&h->speaker, lab_clock_hz(l), pin->width);
    return true;
}

static void detach(void *device)
{
    g_array_unref(((horn *)device)->samples);
    g_free(device);
}

static bool consume(void *device, uint32_t clocks, GError **error)
{
    (void)error;
    horn *h = device;
    if (!device_sound_wanted(h->lab))
        return true;
    speaker_tick(&h->speaker, h->pin, clocks, h->samples);
    device_play(h->lab, (const void *)h->samples->data, h->samples->len);
    g_array_set_size(h->samples, 0);
    return true;
}

const device_kind device_speaker = {
    .name = "speaker",
    .attach = attach,
    .detach = detach,
    .consume = consume,
    .state_size = sizeof(speaker),
};
