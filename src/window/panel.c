// The panel beside the picture: the monitor's findings, the UART console, or the inspector.
#include "lab/device_wires.h"
#include "window/app.h"

enum { INSET = 12, LINE_HEIGHT = 16, HEADING_HEIGHT = 24, TAB_COLUMNS = 8 };

// Returns the height it took.
static int draw_finding(canvas *c, SDL_Rect box, const finding *f)
{
    SDL_Rect rest = box;
    SDL_Rect heading = box_cut_top(&rest, HEADING_HEIGHT);
    uint32_t ink = f->level == FINDING_ERROR ? INK_ERROR : INK_WARNING;
    canvas_text(c, heading, (pen){FONT_BOLD, ink, ALIGN_LEFT}, f->id);
    canvas_text(c, heading, (pen){FONT_SMALL, ink, ALIGN_RIGHT}, finding_level_name(f->level));
    box_cut_top(&rest,
                canvas_paragraph(c, rest, (pen){FONT_TEXT, INK_TEXT, ALIGN_LEFT}, f->message));
    if (f->pos.file) {
        g_autofree char *name = g_path_get_basename(f->pos.file);
        canvas_printf(c, box_cut_top(&rest, HEADING_HEIGHT),
                      (pen){FONT_MONO, INK_ACCENT, ALIGN_LEFT}, "%s:%u", name, f->pos.line);
    }
    return rest.y - box.y + INSET;
}

static void draw_findings(app *a, SDL_Rect box)
{
    canvas *c = a->canvas;
    SDL_Rect page = {box.x + INSET, box.y + INSET / 2 - a->panel_scroll, box.w - 2 * INSET,
                     G_MAXINT16};
    int top = page.y;
    if (!a->findings->len)
        canvas_text(c, box, (pen){FONT_TEXT, INK_GOOD, ALIGN_CENTRE},
                    "✓ The monitor has found nothing wrong");
    for (unsigned i = 0; i < a->findings->len; i++)
        box_cut_top(&page, draw_finding(c, page, &g_array_index(a->findings, finding, i)));
    canvas_scroll(c, box, page.y - top, &a->panel_scroll);
}

// The received bytes as lines of at most `columns`. CR, LF and both together each end a line.
static GStrv console_lines(const uart_receiver *r, unsigned columns)
{
    g_autoptr(GString) text = g_string_new(NULL);
    unsigned column = 0;
    uint8_t previous = 0;
    for (uint64_t i = r->received - MIN(r->received, UART_BUFFER_BYTES); i < r->received; i++) {
        uint8_t byte = r->bytes[i % UART_BUFFER_BYTES];
        bool ends_line = byte == '\r' || byte == '\n';
        bool completes_pair = ends_line && byte + previous == '\r' + '\n';
        previous = completes_pair ? 0 : byte;
        g_autofree char *shown =
            ends_line      ? g_strdup("")
            : byte == '\t' ? g_strnfill(TAB_COLUMNS - column % TAB_COLUMNS, ' ')
                           : g_strdup_printf(g_ascii_isprint(byte) ? "%c" : "<%02X>", byte);
        if ((ends_line && !completes_pair) || column + strlen(shown) > columns) {
            g_string_append_c(text, '\n');
            column = 0;
        }
        g_string_append(text, shown);
        column += (unsigned)strlen(shown);
    }
    g_string_append(text, "▁");
    return g_strsplit(text->str, "\n", -1);
}

static void draw_console(app *a, SDL_Rect box)
{
    canvas *c = a->canvas;
    double baud = 0;
    const uart_receiver *received = device_uart_received(a->lab, &baud);
    a->typing |= canvas_clicked(c, box);
    box = box_inset(box, INSET, INSET / 2);
    SDL_Rect heading = box_cut_top(&box, HEADING_HEIGHT);
    canvas_printf(c, heading, (pen){FONT_BOLD, INK_TEXT, ALIGN_LEFT}, "%.0f baud, 8N1", baud);
    canvas_text(c, heading, (pen){FONT_SMALL, a->typing ? INK_ACCENT : INK_DIM, ALIGN_RIGHT},
                a->typing ? "Typing goes to the design; Esc ends" : "Click to type");
    g_autofree char *doubt = device_uart_doubt(a->lab);
    if (doubt)
        box_cut_top(&box,
                    canvas_paragraph(c, box, (pen){FONT_TEXT, INK_WARNING, ALIGN_LEFT}, doubt) +
                        INSET / 2);

    canvas_round(c, box, 6, a->typing ? INK_ACCENT : INK_RAISED);
    canvas_round(c, box_inset(box, 1, 1), 5, 0x0B0D10);
    box = box_inset(box, 8, 6);
    int columns = box.w * 10 / canvas_text_width(c, FONT_MONO, "0123456789") - 1;
    g_auto(GStrv) lines = console_lines(received, (unsigned)columns);
    int count = (int)g_strv_length(lines), rows = box.h / LINE_HEIGHT;
    if (canvas_hovered(c, box)) // here the scroll counts lines back from the newest
        a->panel_scroll -= 3 * canvas_pointer(c)->wheel;
    a->panel_scroll = CLAMP(a->panel_scroll, 0, MAX(count - rows, 0));
    for (int i = MAX(count - rows - a->panel_scroll, 0); i < count && box.h >= LINE_HEIGHT; i++)
        canvas_text(c, box_cut_top(&box, LINE_HEIGHT), (pen){FONT_MONO, INK_GOOD, ALIGN_LEFT},
                    lines[i]);
}

void panel_draw(app *a, SDL_Rect box)
{
    canvas_fill(a->canvas, box, INK_DESK);
    box = box_inset(box, 0, 1);
    canvas_fill(a->canvas, box, INK_BAR);
    canvas_clip(a->canvas, &box);
    if (a->panel == PANEL_FINDINGS)
        draw_findings(a, box);
    else if (a->panel == PANEL_CONSOLE)
        draw_console(a, box);
    else
        inspector_draw(a->inspector, a->canvas, box, &a->typing);
    canvas_clip(a->canvas, NULL);
}

void panel_type(app *a, const char *text)
{
    if (a->panel == PANEL_SIGNALS) {
        a->typing = *text != '\r';
        if (a->typing)
            inspector_type(a->inspector, text);
        return;
    }
    g_autofree char *quoted = script_quote(text);
    g_autofree char *step = g_strconcat("uart ", quoted, NULL);
    g_autoptr(GError) error = NULL;
    if (!lab_do(a->lab, step, &error))
        app_note(a, "%s", error->message);
    a->panel_scroll = 0;
}
