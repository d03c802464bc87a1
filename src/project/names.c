#include "project/names.h"

#include "project/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    LOOSE = 1,       // only in HDL projects
    WITH_SYNC = 2,   // only in a design that has video
    WITH_BUS = 4,    // only in a design that has a bus
    ONE_BIT = 8,     // only on a port of one bit
    FALLBACK = 16,   // only if no other port has the purpose
    USUALLY_LOW = 32 // active low unless it is one of porch's own names
};

// Patterns match the whole of a name in lower case, without underscores, marks of direction or a
// mark of polarity. A group holds the number of the bit or of the digit.
typedef struct {
    purpose kind;
    unsigned conditions;
    const char *pattern;
} rule;

#define VGA "(?:vga|video|vid|sdl|dvi|lcd|disp|pix|pixel|colou?r|rgb)"
#define SEG7 "(?:seg7|7seg|sevenseg|sevseg|sseg|ssd|seg|segment|display|disp)"
#define AVALON "(?:av[a-z]*?(?:\\d)?(?:s\\d)?|s\\d?|slave|bus|csr)?"
#define CLOCK "(?:c|ck|clk|clock)"
#define DATA "(?:d|dat|data)"

static const rule RULES[] = {
    {PURPOSE_RESET, ONE_BIT, "reset|rst"},
    {PURPOSE_RESET, LOOSE | ONE_BIT | FALLBACK,
     "(?:sys|cpu|global|async|sync|master|main|hard|ext|btn|button|key|sw|vga|sim|rsi|[as])?"
     "(?:reset|rst|clr|clear)(?:btn|button|key|sw|switch|all|sys|pix|vga)?"},
    {PURPOSE_HSYNC, ONE_BIT, "vgahs|(?:vga)?hsync"},
    {PURPOSE_VSYNC, ONE_BIT, "vgavs|(?:vga)?vsync"},
    {PURPOSE_HSYNC, LOOSE | ONE_BIT, VGA "?(?:hs|(?:h|hor|horiz|horizontal)sync?h?|synch)" VGA "?"},
    {PURPOSE_VSYNC, LOOSE | ONE_BIT, VGA "?(?:vs|(?:v|ver|vert|vertical)sync?h?|syncv)" VGA "?"},
    {PURPOSE_RED, 0, "vga(?:r|red)"},
    {PURPOSE_GREEN, 0, "vga(?:g|green)"},
    {PURPOSE_BLUE, 0, "vga(?:b|blue)"},
    {PURPOSE_RED, LOOSE | WITH_SYNC | FALLBACK, VGA "?(?:r|red)" VGA "?(\\d?)"},
    {PURPOSE_GREEN, LOOSE | WITH_SYNC | FALLBACK, VGA "?(?:g|gr?n|green)" VGA "?(\\d?)"},
    {PURPOSE_BLUE, LOOSE | WITH_SYNC | FALLBACK, VGA "?(?:b|blue?)" VGA "?(\\d?)"},
    {PURPOSE_DAC_VISIBLE, WITH_SYNC | ONE_BIT, "(?:vga|dac)blank"},
    {PURPOSE_DAC_CLOCK, WITH_SYNC | ONE_BIT, "(?:vga|dac)(?:clk|clock)"},
    {PURPOSE_UNUSED, WITH_SYNC | ONE_BIT, "(?:vga|dac)sync"},

    {PURPOSE_SEGMENTS, 0, "seg7segments"},
    {PURPOSE_DIGITS, 0, "seg7digits"},
    {PURPOSE_DIGIT, 0, "seg7([0-7])"},
    {PURPOSE_SPEAKER, 0, "speaker"},
    {PURPOSE_SPEAKER, LOOSE | ONE_BIT | FALLBACK,
     "spkr?|buzz(?:er)?|beep(?:er)?|piezo|sound|audio(?:l|left|pwm)?|(?:aud|amp)pwm|pwmaudio"},

    {PURPOSE_UART_RX, ONE_BIT, "uartrxd?"},
    {PURPOSE_UART_TX, ONE_BIT, "uarttxd?"},
    {PURPOSE_UART_RX, LOOSE | ONE_BIT, "(?:rs|rs232|serial|ser|usb)?rxd?|rxserial|uarttxd"},
    {PURPOSE_UART_TX, LOOSE | ONE_BIT, "(?:rs|rs232|serial|ser|usb)?txd?|txserial|uartrxd"},
    {PURPOSE_PAD_LATCH, ONE_BIT, "(?:game)?pad(?:pmod)?latch|pmodlatch"},
    {PURPOSE_PAD_CLOCK, ONE_BIT, "(?:game)?pad(?:pmod)?(?:clk|clock)|pmodclk"},
    {PURPOSE_PAD_DATA, ONE_BIT, "(?:game)?pad(?:pmod)?data|pmoddata"},
    {PURPOSE_MOUSE_CLOCK, ONE_BIT,
     "(?:ps2)?(?:mouse|trackball)(?:ps2)?" CLOCK "|ps2m" CLOCK "|ps2" CLOCK "(?:2|mouse)"},
    {PURPOSE_MOUSE_DATA, ONE_BIT,
     "(?:ps2)?(?:mouse|trackball)(?:ps2)?" DATA "|ps2m" DATA "|ps2" DATA "(?:2|mouse)"},
    {PURPOSE_PS2_CLOCK, ONE_BIT, "ps2(?:k|kbd?|key|keyboard)?" CLOCK "1?"},
    {PURPOSE_PS2_DATA, ONE_BIT, "ps2(?:k|kbd?|key|keyboard)?" DATA "1?"},
    {PURPOSE_PS2_CLOCK, LOOSE | ONE_BIT,
     "(?:k|kbd?|key|keyb|keyboard|ps)(?:clk|clock)|(?:clk|clock)(?:kbd?|keyboard|ps2)"},
    {PURPOSE_PS2_DATA, LOOSE | ONE_BIT,
     "(?:k|kbd?|key|keyb|keyboard|ps)data?|data(?:kbd?|keyboard|ps2)"},
    {PURPOSE_I2C_CLOCK, ONE_BIT, "(?:fpga|aud)?i2csclk?"},
    {PURPOSE_I2C_DATA, ONE_BIT, "(?:fpga|aud)?i2csdat?"},
    {PURPOSE_CODEC_CLOCK, ONE_BIT, "aud(?:xck|mclk)"},
    {PURPOSE_CODEC_BIT_CLOCK, ONE_BIT, "audbclk"},
    {PURPOSE_CODEC_LR_CLOCK, ONE_BIT, "auddaclrck"},
    {PURPOSE_CODEC_DATA, ONE_BIT, "auddacdat"},

    {PURPOSE_BUS_WRITE_DATA, FALLBACK, AVALON "writedata"},
    {PURPOSE_BUS_READ_DATA, FALLBACK, AVALON "readdata"},
    {PURPOSE_BUS_SELECT, WITH_BUS | ONE_BIT, AVALON "chipselect"},
    {PURPOSE_BUS_READ, WITH_BUS | ONE_BIT, AVALON "read"},
    {PURPOSE_BUS_WRITE, WITH_BUS | ONE_BIT, AVALON "write"},
    {PURPOSE_BUS_ADDRESS, WITH_BUS | FALLBACK, AVALON "address"},
    {PURPOSE_HIGH, WITH_BUS, AVALON "byteenable"},
    {PURPOSE_BUS_WAIT, WITH_BUS | ONE_BIT, AVALON "waitrequest"},
    {PURPOSE_BUS_IRQ, WITH_BUS | ONE_BIT, "(?:ins(?:irq)?\\d?|" AVALON ")irq"},

    {PURPOSE_BUTTONS, LOOSE, "(?:btns?|buttons?|keys?|pb|pushbuttons?)"},
};

bool names_is_active_low(const char *name)
{
    return text_matches("_n(_(i|o|in|out))?$|(rst|reset|clr)_?(n|b|l|ni)$|(^|_)n_?(rst|reset|clr)",
                        name);
}

static char *normalise(const char *name, bool loose)
{
    char *lower = g_ascii_strdown(name, -1);
    g_auto(GStrv) parts =
        text_match(loose ? "^(?:(?:i|o|io|in|out|p|w)_)?(?:n_?(?=rst|reset|clr))?(.+?)"
                           "(?:_n|(?<=rst|reset|clr)_?(?:ni?|b|l))?"
                           "(?:_(?:i|o|io|pin|pad|top|sig)|_?(?:in|out))?$"
                         : "^(.+?)(?:_n)?$",
                   lower);
    g_free(lower);
    GString *text = g_string_new(parts ? parts[1] : "");
    g_string_replace(text, "_", "", 0);
    return g_string_free(text, FALSE);
}

static bool applies(const purpose_map *map, const rule *r, bool loose)
{
    unsigned c = r->conditions;
    bool has_bus =
        purpose_count(map, PURPOSE_BUS_WRITE_DATA) || purpose_count(map, PURPOSE_BUS_READ_DATA);
    return (loose || !(c & LOOSE)) && (has_bus || !(c & WITH_BUS)) &&
           !((c & WITH_SYNC) && !purpose_count(map, PURPOSE_HSYNC)) &&
           !((c & FALLBACK) && purpose_count(map, r->kind)) &&
           !(purpose_is_single(r->kind) && purpose_count(map, r->kind));
}

static void apply_rule(purpose_map *map, const rule *r, GPtrArray *names)
{
    g_autofree char *pattern = g_strdup_printf("^(?:%s)()$", r->pattern);
    bool taken[2] = {false, false};
    for (unsigned port = 0; port < names->len; port++) {
        const net_port *p = NET_PORT(map->design, port);
        unsigned width = purpose_port_width(map, port);
        if (((r->conditions & ONE_BIT) && width > 1) || !purpose_fits(r->kind, p->is_input) ||
            (purpose_is_single(r->kind) && taken[p->is_input]))
            continue;
        g_auto(GStrv) parts = text_match(pattern, names->pdata[port]);
        if (!parts)
            continue;
        unsigned number = (unsigned)strtoul(parts[1], NULL, 10);
        // A DAC's pin is active low whether it is called VGA_BLANK or VGA_BLANK_N.
        bool inverted = names_is_active_low(p->name) && r->kind != PURPOSE_DAC_VISIBLE &&
                        r->kind != PURPOSE_HSYNC && r->kind != PURPOSE_VSYNC;
        for (unsigned bit = 0; bit < width; bit++) {
            purpose_use use = {r->kind, .index = bit, .inverted = inverted};
            *(r->kind == PURPOSE_DIGIT ? &use.unit : &use.index) += number;
            taken[p->is_input] |= purpose_assign(map, port, bit, use);
        }
    }
}

void names_assign(purpose_map *map, bool loose)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (unsigned port = 0; port < map->design->ports->len; port++)
        g_ptr_array_add(names, normalise(NET_PORT(map->design, port)->name, loose));
    for (const rule *r = RULES; r < RULES + G_N_ELEMENTS(RULES); r++) {
        if (applies(map, r, loose))
            apply_rule(map, r, names);
    }
}
