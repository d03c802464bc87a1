// A vending machine for four products, with a front panel on the screen.
#include "chimes.h"
#include "keypad.h"
#include "machine.h"
#include "panel.h"
#include <porch/seg7.h>

typedef struct {
    unsigned credit : 7;  // paid so far
    unsigned product : 3; // 1 to 4; with change and refund, held until the next selection or refund
    unsigned change : 7;
    unsigned refund : 7;
    bool service_request;
    seg7_pins seg7;
    vga_pins vga;
    bool speaker;
} vending_out;

typedef struct {
    keypad keypad;
    machine machine;
    parcel parcel;
    vga_sync sync;
    panel panel;
    seg7_mux display;
    tune chimes;
} vending;

static uint32_t credit_row(unsigned tens)
{
    return seg7_row(SEG7_DARK, SEG7_DARK, tens == 0 ? SEG7_DARK : seg7_decode(tens),
                    seg7_decode(0));
}

vending_out vending_tick(vending *r, vending_in in)
{
    vga_beam beam = vga_sync_tick(&r->sync, in.reset);

    vending_out out = {
        .credit = 10 * r->machine.credit_tens,
        .product = machine_delivered(&r->machine),
        .change = 10 * r->machine.change_tens,
        .refund = 10 * r->machine.refund_tens,
        .service_request = r->machine.service_request,
    };
    out.seg7 = seg7_scan(&r->display, beam.line_tick, credit_row(r->machine.credit_tens));
    out.vga = panel_draw(&r->panel, beam, &r->machine, r->parcel);
    out.speaker = chimes_tick(&r->chimes, beam, r->machine.event);
    parcel_tick(&r->parcel, &r->machine, beam.frame_tick);

    request pressed = keypad_tick(&r->keypad, in);
    machine_tick(&r->machine, pressed, in.reset);
    return out;
}
