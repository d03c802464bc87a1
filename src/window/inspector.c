#include "window/inspector.h"

#include "base/files.h"
#include "lab/inspect.h"

#include <string.h>

enum {
    INSET = 12,
    ROW_HEIGHT = 19,
    INDENT = 14,
    FIELD_HEIGHT = 26,
    MOST_CAUSES = 6,
    MOST_LINE_CHARACTERS = 140
};

// A line of the tree. A branch stands for the first `length` bytes of its first signal's path.
typedef struct {
    const inspect_signal *signal;
    int start, length; // of its own name in the path, and of the path up to that name's end
    int depth;
    bool is_branch, is_open;
} row;

struct inspector {
    lab *lab;
    GArray *signals; // of inspect_signal; NULL until first needed
    GArray *rows;    // likewise
    GString *filter;
    GHashTable *open;  // the paths of branches
    GPtrArray *pinned; // paths
    int scroll;

    inspector_pixel pixel;
    inspection *pixel_values; // NULL unless a pixel is picked
    GPtrArray *causes;        // a place, then its source text, for each
};

inspector *inspector_new(void)
{
    inspector *in = g_new(inspector, 1);
    *in = (inspector){.filter = g_string_new(NULL),
                      .open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      .pinned = g_ptr_array_new_with_free_func(g_free),
                      .causes = g_ptr_array_new_with_free_func(g_free)};
    return in;
}

void inspector_free(inspector *in)
{
    inspector_set_lab(in, NULL);
    g_string_free(in->filter, TRUE);
    g_hash_table_unref(in->open);
    g_ptr_array_unref(in->pinned);
    g_ptr_array_unref(in->causes);
    g_free(in);
}

void inspector_set_lab(inspector *in, lab *l)
{
    inspector_forget_pixel(in);
    g_clear_pointer(&in->rows, g_array_unref);
    g_clear_pointer(&in->signals, g_array_unref);
    in->lab = l;
}

// The pixel

void inspector_forget_pixel(inspector *in)
{
    g_clear_pointer(&in->pixel_values, inspection_free);
    g_ptr_array_set_size(in->causes, 0);
}

static char *source_line(source_pos pos)
{
    g_autofree char *text = files_read_text(pos.file, NULL);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", (int)pos.line + 1);
    bool exists = pos.line && pos.line <= g_strv_length(lines);
    const char *line = exists ? g_strstrip(lines[pos.line - 1]) : "";
    return g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), MOST_LINE_CHARACTERS));
}

bool inspector_pick_pixel(inspector *in, lab_view view, int x, int y, uint32_t colour)
{
    inspector_forget_pixel(in);
    in->pixel = (inspector_pixel){.view = view, .x = x, .y = y, .colour = colour};
    if (lab_pixel_clock(in->lab, view, x, y, &in->pixel.clock))
        in->pixel_values = inspect_at(in->lab, in->pixel.clock);
    if (!in->pixel_values)
        return false;
    g_autoptr(GArray) causes = inspect_colour(in->lab, in->pixel.clock);
    for (unsigned i = 0; i < MIN(causes->len, MOST_CAUSES); i++) {
        const inspect_cause *cause = &g_array_index(causes, inspect_cause, i);
        g_autofree char *name = g_path_get_basename(cause->pos.file);
        GString *place = g_string_new(NULL);
        g_string_printf(place, "%s:%u", name, cause->pos.line);
        if (cause->clocks_earlier)
            g_string_append_printf(place, ", %u clock%s earlier", cause->clocks_earlier,
                                   cause->clocks_earlier > 1 ? "s" : "");
        g_ptr_array_add(in->causes, g_string_free(place, FALSE));
        g_ptr_array_add(in->causes, source_line(cause->pos));
    }
    return true;
}

const inspector_pixel *inspector_picked_pixel(const inspector *in)
{
    return in->pixel_values ? &in->pixel : NULL;
}

static void draw_moment(const inspector *in, canvas *c, SDL_Rect *room)
{
    SDL_Rect line = box_cut_top(room, FIELD_HEIGHT);
    const inspector_pixel *pixel = inspector_picked_pixel(in);
    canvas_printf(c, line, (pen){FONT_TEXT, INK_DIM, ALIGN_RIGHT}, "clock %" PRIu64,
                  pixel ? pixel->clock : lab_clock(in->lab));
    if (!pixel) {
        canvas_text(c, line, (pen){FONT_BOLD, INK_TEXT, ALIGN_LEFT}, "Now");
        return;
    }
    SDL_Rect swatch = box_centred(box_cut_left(&line, 16), 16, 16);
    canvas_round(c, swatch, 4, INK_DIM);
    canvas_round(c, box_inset(swatch, 1, 1), 3, pixel->colour);
    canvas_printf(c, box_inset(line, 8, 0), (pen){FONT_BOLD, INK_TEXT, ALIGN_LEFT},
                  "Pixel %d, %d is %06X", pixel->x, pixel->y, pixel->colour);
    for (unsigned i = 0; i < in->causes->len; i += 2) {
        canvas_text(c, box_cut_top(room, ROW_HEIGHT - 2), (pen){FONT_SMALL, INK_ACCENT, ALIGN_LEFT},
                    in->causes->pdata[i]);
        box_cut_top(room, canvas_paragraph(c, *room, (pen){FONT_MONO, INK_TEXT, ALIGN_LEFT},
                                           in->causes->pdata[i + 1]) +
                              2);
    }
    box_cut_top(room, INSET / 2);
}

// The tree

static const GArray *signals_of(inspector *in)
{
    if (!in->signals)
        in->signals = inspect_signals(in->lab);
    return in->signals;
}

// Adds the branches of `signal` that `previous` did not open, and the signal if all are open.
static void add_rows(inspector *in, const inspect_signal *signal, const char *previous)
{
    const char *path = signal->path;
    row r = {.signal = signal, .is_branch = true};
    for (const char *dot; (dot = strchr(path + r.start, '.')); r.start = r.length + 1, r.depth++) {
        r.length = (int)(dot - path);
        g_autofree char *branch = g_strndup(path, (gsize)r.length);
        r.is_open = in->filter->len || g_hash_table_contains(in->open, branch);
        if (strncmp(path, previous, (size_t)r.length + 1) != 0)
            g_array_append_val(in->rows, r);
        if (!r.is_open)
            return;
    }
    r.is_branch = false;
    r.length = (int)strlen(path);
    g_array_append_val(in->rows, r);
}

static void make_rows(inspector *in)
{
    const GArray *signals = signals_of(in);
    in->rows = g_array_new(FALSE, FALSE, sizeof(row));
    g_autofree char *filter = g_ascii_strdown(in->filter->str, -1);
    g_autofree char *pattern = g_strconcat("*", filter, "*", NULL);
    const char *previous = "";
    for (unsigned i = 0; i < signals->len; i++) {
        const inspect_signal *signal = &g_array_index(signals, inspect_signal, i);
        g_autofree char *path = g_ascii_strdown(signal->path, -1);
        if (g_pattern_match_simple(pattern, path)) {
            add_rows(in, signal, previous);
            previous = signal->path;
        }
    }
}

void inspector_type(inspector *in, const char *text)
{
    GString *filter = in->filter;
    if (*text != '\b')
        g_string_append(filter, text);
    else if (filter->len)
        g_string_truncate(filter,
                          (gsize)(g_utf8_prev_char(filter->str + filter->len) - filter->str));
    g_clear_pointer(&in->rows, g_array_unref);
}

static char *describe_value(const inspect_signal *signal, const inspection *values)
{
    uint64_t value = inspection_value(values, signal->node);
    GString *text = g_string_new(NULL);
    if (signal->is_signed)
        g_string_printf(text, "%" PRId64, net_signed(value, signal->width));
    else
        g_string_printf(text, "%" PRIu64, value);
    return g_string_free(text, FALSE);
}

static void draw_signal(inspector *in, canvas *c, SDL_Rect box, const row *r,
                        const inspection *values)
{
    const inspect_signal *signal = r->signal;
    unsigned pin = 0;
    bool is_pinned = g_ptr_array_find_with_equal_func(in->pinned, signal->path, g_str_equal, &pin);
    if (canvas_clicked(c, box)) {
        if (is_pinned)
            g_ptr_array_remove_index(in->pinned, pin);
        else
            g_ptr_array_add(in->pinned, g_strdup(signal->path));
    }
    box_cut_left(&box, r->depth * INDENT);
    SDL_Rect mark = box_cut_left(&box, INDENT);
    if (is_pinned)
        canvas_disc(c, mark.x + 4, mark.y + mark.h / 2, 3, INK_ACCENT);

    g_autofree char *hex = g_strdup_printf("0x%" PRIX64, inspection_value(values, signal->node));
    SDL_Rect hex_box = box_cut_right(&box, MAX(canvas_text_width(c, FONT_SMALL, hex) + 8, 56));
    if (signal->width > 1)
        canvas_text(c, hex_box, (pen){FONT_SMALL, INK_DIM, ALIGN_RIGHT}, hex);
    g_autofree char *value = describe_value(signal, values);
    box.w -= canvas_text(c, box, (pen){FONT_MONO, INK_GOOD, ALIGN_RIGHT}, value) + INSET;
    canvas_text(c, box, (pen){signal->is_register ? FONT_BOLD : FONT_TEXT, INK_TEXT, ALIGN_LEFT},
                signal->path + r->start);
}

// True if a click has opened or closed it.
static bool draw_branch(inspector *in, canvas *c, SDL_Rect box, const row *r)
{
    g_autofree char *path = g_strndup(r->signal->path, (gsize)r->length);
    bool clicked = canvas_clicked(c, box);
    box_cut_left(&box, r->depth * INDENT);
    canvas_text(c, box_cut_left(&box, INDENT), (pen){FONT_TEXT, INK_DIM, ALIGN_LEFT},
                r->is_open ? "▾" : "▸");
    canvas_text(c, box, (pen){FONT_TEXT, INK_WARNING, ALIGN_LEFT}, path + r->start);
    if (clicked && !g_hash_table_remove(in->open, path))
        g_hash_table_add(in->open, g_steal_pointer(&path));
    return clicked;
}

static void draw_tree(inspector *in, canvas *c, SDL_Rect box)
{
    if (!in->rows)
        make_rows(in);
    g_autoptr(inspection) now = in->pixel_values ? NULL : inspect_now(in->lab);
    canvas_clip(c, &box);
    canvas_scroll(c, box, (int)in->rows->len * ROW_HEIGHT, &in->scroll);
    bool changed = false;
    for (int i = in->scroll / ROW_HEIGHT; i < (int)in->rows->len; i++) {
        const row *r = &g_array_index(in->rows, row, i);
        SDL_Rect line = {box.x + INSET, box.y + i * ROW_HEIGHT - in->scroll, box.w - 2 * INSET,
                         ROW_HEIGHT};
        if (line.y > box.y + box.h)
            break;
        if (canvas_hovered(c, line))
            canvas_round(c, box_inset(line, -4, 0), 4, INK_RAISED);
        if (r->is_branch)
            changed |= draw_branch(in, c, line, r);
        else
            draw_signal(in, c, line, r, now ? now : in->pixel_values);
    }
    if (changed)
        g_clear_pointer(&in->rows, g_array_unref);
}

static void draw_filter(const inspector *in, canvas *c, SDL_Rect box, bool *typing)
{
    *typing |= canvas_clicked(c, box);
    canvas_round(c, box, 6, *typing ? INK_ACCENT : INK_RAISED);
    canvas_round(c, box_inset(box, 1, 1), 5, INK_DESK);
    box = box_inset(box, 8, 5);
    int width = canvas_text(c, box, (pen){FONT_TEXT, INK_TEXT, ALIGN_LEFT}, in->filter->str);
    if (*typing)
        canvas_fill(c, (SDL_Rect){box.x + width + 1, box.y, 1, box.h}, INK_ACCENT);
    else if (!in->filter->len)
        canvas_text(c, box, (pen){FONT_TEXT, INK_DIM, ALIGN_LEFT}, "Filter, such as ball*x");
}

void inspector_draw(inspector *in, canvas *c, SDL_Rect box, bool *typing)
{
    SDL_Rect room = box_inset(box, INSET, INSET / 2);
    draw_filter(in, c, box_cut_top(&room, FIELD_HEIGHT), typing);
    box_cut_top(&room, INSET / 3);
    draw_moment(in, c, &room);
    canvas_fill(c, box_cut_top(&room, 1), INK_RAISED);
    box_cut_top(&room, INSET / 3);
    draw_tree(in, c, (SDL_Rect){box.x, room.y, box.w, room.h});
}

void inspector_draw_pinned(inspector *in, canvas *c, SDL_Rect box)
{
    g_autoptr(inspection) now = in->pinned->len && !in->pixel_values ? inspect_now(in->lab) : NULL;
    for (unsigned i = 0; in->pinned->len && i < signals_of(in)->len && box.h > ROW_HEIGHT; i++) {
        const inspect_signal *signal = &g_array_index(in->signals, inspect_signal, i);
        if (!g_ptr_array_find_with_equal_func(in->pinned, signal->path, g_str_equal, NULL))
            continue;
        g_autofree char *value = describe_value(signal, now ? now : in->pixel_values);
        SDL_Rect tag = box_inset(box_cut_top(&box, ROW_HEIGHT + 4), 0, 1);
        // As wide as the largest value, so that it stays still.
        int digits = (int)(signal->width * 31 / 100 + 1 + signal->is_signed);
        tag.w = canvas_text_width(c, FONT_TEXT, signal->path) +
                canvas_text_width(c, FONT_MONO, "0") * (digits + 4);
        canvas_round(c, tag, 5, ink_faded(INK_BAR, 0.92));
        tag = box_inset(tag, 7, 0);
        canvas_text(c, tag, (pen){FONT_TEXT, INK_TEXT, ALIGN_LEFT}, signal->path);
        canvas_text(c, tag, (pen){FONT_MONO, INK_GOOD, ALIGN_RIGHT}, value);
    }
}
