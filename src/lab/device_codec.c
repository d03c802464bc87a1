// The WM8731 on the board. A change on the I2C lines ends a block, so that it can answer in time.
#include "board/wm8731.h"
#include "lab/device_codesign.h"

static const double SET_UP_S = 0.1; // that a design may take before silence is a finding

typedef struct {
    wm8731 chip;

    // Not state.
    lab *lab;
    const pin_channel *data;
    pin_channel *clocks, *i2c_in; // these three are NULL if the design lacks them
    const pin_channel *i2c_out;
    bool is_heard; // rather than a speaker
    GArray *samples;
} codec;

static bool attach(lab *l, void **device, GError **error G_GNUC_UNUSED)
{
    const pin_channel *data = device_pins(l, BIND_CODEC_DATA, 0, NULL);
    pin_channel *i2c_in = device_pins(l, BIND_I2C_IN, 0, NULL);
    if (i2c_in)
        i2c_in->value = I2C_RELEASED;
    if (!data)
        return true;
    codec *c = *device = g_new(codec, 1);
    *c = (codec){.lab = l,
                 .data = data,
                 .clocks = device_pins(l, BIND_CODEC_CLOCKS, 0, NULL),
                 .i2c_in = i2c_in,
                 .i2c_out = device_pins(l, BIND_I2C_OUT, 0, NULL),
                 .is_heard = device_claim_sound(l, 2),
                 .samples = g_array_new(FALSE, FALSE, sizeof(int16_t[2]))};
    wm8731_init(&c->chip, lab_clock_hz(l));
    return true;
}

static void detach(void *device)
{
    g_array_unref(((codec *)device)->samples);
    g_free(device);
}

static void drive(void *device, uint32_t clocks)
{
    codec *c = device;
    if (c->i2c_in)
        c->i2c_in->value = c->chip.control.lines;
    if (c->clocks)
        wm8731_drive(&c->chip, c->clocks->samples, clocks);
}

static bool consume(void *device, uint32_t clocks, GError **error G_GNUC_UNUSED)
{
    codec *c = device;
    wm8731_tick(&c->chip, c->data, clocks, c->samples);
    if (c->is_heard && c->samples->len)
        device_play(c->lab, (const void *)c->samples->data, c->samples->len);
    g_array_set_size(c->samples, 0);
    if (c->i2c_out && c->i2c_out->change_count)
        wm8731_control(&c->chip, (unsigned)c->i2c_out->value);
    return true;
}

static void findings(const void *device, GArray *found)
{
    const codec *c = device;
    if ((double)lab_clock(c->lab) < SET_UP_S * lab_clock_hz(c->lab))
        return;
    g_autofree char *why = c->clocks ? wm8731_why_silent(&c->chip)
                                     : g_strdup("porch models it as master only, so aud_bclk and "
                                                "aud_daclrck must be inputs of the design");
    if (why)
        findings_add(found, "codec-silent", FINDING_WARNING, "the WM8731 is silent: %s", why);
}

static const device_claim CLAIMS[] = {
    {BIND_CODEC_CLOCKS, PIN_STREAMED},
    {BIND_I2C_OUT, PIN_WATCHED},
};

const device_kind device_codec = {
    .name = "audio codec",
    .claims = CLAIMS,
    .claim_count = G_N_ELEMENTS(CLAIMS),
    .attach = attach,
    .detach = detach,
    .drive = drive,
    .consume = consume,
    .findings = findings,
    .state_size = sizeof(wm8731),
};
