#include "window/canvas.h"

#include <SDL_ttf.h>
#include <math.h>

enum { STAMP_LIFE_DRAWINGS = 30, WHEEL_PIXELS = 54, MOST_TEXT_CHARACTERS = 4000 };

// Text or a shape in white, to be drawn in any colour.
typedef struct {
    SDL_Texture *texture; // NULL if there is nothing to draw
    int width, height;
    unsigned last_drawing;
} stamp;

struct canvas {
    SDL_Renderer *renderer;
    TTF_Font *fonts[FONT_COUNT];
    GHashTable *stamps; // by description
    unsigned drawing;
    pointer pointer;
    SDL_Rect whole, clip;
};

static const struct {
    const char *file;
    int points;
} FONTS[FONT_COUNT] = {
    [FONT_SMALL] = {"DejaVuSans.ttf", 10},    [FONT_SILK] = {"DejaVuSans-Bold.ttf", 10},
    [FONT_TEXT] = {"DejaVuSans.ttf", 12},     [FONT_BOLD] = {"DejaVuSans-Bold.ttf", 12},
    [FONT_MONO] = {"DejaVuSansMono.ttf", 12}, [FONT_TITLE] = {"DejaVuSans-Bold.ttf", 17},
};

static TTF_Font *open_font(font f)
{
    // Where Debian, Arch, Fedora and openSUSE put them.
    static const char *const FOLDERS[] = {"truetype/dejavu",        "TTF",    "dejavu-sans-fonts",
                                          "dejavu-sans-mono-fonts", "dejavu", "truetype"};
    TTF_Font *opened = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(FOLDERS) && !opened; i++) {
        g_autofree char *path =
            g_build_filename("/usr/share/fonts", FOLDERS[i], FONTS[f].file, NULL);
        opened = TTF_OpenFont(path, FONTS[f].points);
    }
    if (opened)
        TTF_SetFontHinting(opened, TTF_HINTING_LIGHT);
    return opened;
}

static void stamp_free(void *data)
{
    stamp *s = data;
    g_clear_pointer(&s->texture, SDL_DestroyTexture);
    g_free(s);
}

static bool open_parts(canvas *c, SDL_Window *window, GError **error)
{
    c->renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!c->renderer)
        c->renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
    if (!c->renderer || TTF_Init() != 0)
        return error_set(error, PORCH_ERROR_TOOL, "cannot draw in the window: %s", SDL_GetError());
    SDL_SetRenderDrawBlendMode(c->renderer, SDL_BLENDMODE_BLEND);
    for (font f = 0; f < FONT_COUNT; f++) {
        c->fonts[f] = open_font(f);
        if (!c->fonts[f])
            return error_set(error, PORCH_ERROR_TOOL,
                             "the font %s is missing: install the package fonts-dejavu-core",
                             FONTS[f].file);
    }
    return true;
}

canvas *canvas_new(SDL_Window *window, GError **error)
{
    canvas *c = g_new0(canvas, 1);
    c->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, stamp_free);
    c->pointer.at = (SDL_Point){-1, -1};
    if (!open_parts(c, window, error))
        g_clear_pointer(&c, canvas_free);
    return c;
}

void canvas_free(canvas *c)
{
    g_hash_table_unref(c->stamps);
    for (font f = 0; f < FONT_COUNT; f++)
        g_clear_pointer(&c->fonts[f], TTF_CloseFont);
    TTF_Quit();
    g_clear_pointer(&c->renderer, SDL_DestroyRenderer);
    g_free(c);
}

SDL_Renderer *canvas_renderer(const canvas *c)
{
    return c->renderer;
}

pointer *canvas_pointer(canvas *c)
{
    return &c->pointer;
}

static SDL_Color colour_of(uint32_t ink)
{
    return (SDL_Color){(Uint8)(ink >> 16), (Uint8)(ink >> 8), (Uint8)ink, (Uint8) ~(ink >> 24)};
}

SDL_Rect canvas_begin(canvas *c)
{
    SDL_GetRendererOutputSize(c->renderer, &c->whole.w, &c->whole.h);
    canvas_clip(c, NULL);
    SDL_Color desk = colour_of(INK_DESK);
    SDL_SetRenderDrawColor(c->renderer, desk.r, desk.g, desk.b, desk.a);
    SDL_RenderClear(c->renderer);
    return c->whole;
}

static gboolean is_stale(void *key G_GNUC_UNUSED, void *value, void *data)
{
    const stamp *s = value;
    const canvas *c = data;
    return c->drawing - s->last_drawing > STAMP_LIFE_DRAWINGS;
}

void canvas_present(canvas *c)
{
    SDL_RenderPresent(c->renderer);
    c->pointer.clicked = false;
    c->pointer.wheel = 0;
    c->drawing++;
    g_hash_table_foreach_remove(c->stamps, is_stale, c);
}

void canvas_clip(canvas *c, const SDL_Rect *box)
{
    c->clip = box ? *box : c->whole;
    SDL_RenderSetClipRect(c->renderer, box);
}

void canvas_fill(canvas *c, SDL_Rect box, uint32_t ink)
{
    if (SDL_RectEmpty(&box))
        return;
    SDL_Color colour = colour_of(ink);
    SDL_SetRenderDrawBlendMode(c->renderer, ink >> 24 ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
    SDL_SetRenderDrawColor(c->renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRect(c->renderer, &box);
}

static const stamp *stamp_find(canvas *c, const char *description)
{
    stamp *s = g_hash_table_lookup(c->stamps, description);
    if (s)
        s->last_drawing = c->drawing;
    return s;
}

// Frees the surface, which may be NULL.
static const stamp *stamp_add(canvas *c, const char *description, SDL_Surface *surface)
{
    stamp *s = g_new0(stamp, 1);
    s->last_drawing = c->drawing;
    if (surface) {
        s->texture = SDL_CreateTextureFromSurface(c->renderer, surface);
        s->width = surface->w;
        s->height = surface->h;
        SDL_FreeSurface(surface);
    }
    g_hash_table_insert(c->stamps, g_strdup(description), s);
    return s;
}

static void stamp_draw(canvas *c, const stamp *s, SDL_Rect part, int x, int y, uint32_t ink)
{
    if (!s->texture || SDL_RectEmpty(&part))
        return;
    SDL_Color colour = colour_of(ink);
    SDL_SetTextureColorMod(s->texture, colour.r, colour.g, colour.b);
    SDL_SetTextureAlphaMod(s->texture, colour.a);
    SDL_RenderCopy(c->renderer, s->texture, &part, &(SDL_Rect){x, y, part.w, part.h});
}

static const stamp *shape_stamp(canvas *c, int width, int height, canvas_coverage *coverage,
                                int variant)
{
    g_autofree char *description =
        g_strdup_printf("%p %d %d %d", (void *)coverage, variant, width, height);
    const stamp *s = stamp_find(c, description);
    if (s)
        return s;
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    for (int y = 0; surface && y < height; y++) {
        uint32_t *row = (uint32_t *)surface->pixels + (ptrdiff_t)y * surface->pitch / 4;
        for (int x = 0; x < width; x++) {
            double covered = coverage(x + 0.5, y + 0.5, width, height, variant);
            row[x] = (uint32_t)(255 * CLAMP(covered, 0, 1)) << 24 | 0xFFFFFF;
        }
    }
    return stamp_add(c, description, surface);
}

void canvas_shape(canvas *c, SDL_Rect box, canvas_coverage *coverage, int variant, uint32_t ink)
{
    const stamp *s = shape_stamp(c, box.w, box.h, coverage, variant);
    stamp_draw(c, s, (SDL_Rect){0, 0, box.w, box.h}, box.x, box.y, ink);
}

static double cover_disc(double x, double y, int width, int height G_GNUC_UNUSED, int is_glow)
{
    double radius = width / 2.0;
    double inside = radius - hypot(x - radius, y - radius);
    return is_glow ? pow(MAX(inside, 0) / radius, 2) : inside + 0.5;
}

void canvas_disc(canvas *c, int x, int y, int radius, uint32_t ink)
{
    canvas_shape(c, (SDL_Rect){x - radius, y - radius, 2 * radius, 2 * radius}, cover_disc, 0, ink);
}

void canvas_glow(canvas *c, int x, int y, int radius, uint32_t ink)
{
    canvas_shape(c, (SDL_Rect){x - radius, y - radius, 2 * radius, 2 * radius}, cover_disc, 1, ink);
}

void canvas_round(canvas *c, SDL_Rect box, int radius, uint32_t ink)
{
    int r = MIN(radius, MIN(box.w, box.h) / 2);
    const stamp *disc = shape_stamp(c, 2 * r, 2 * r, cover_disc, 0);
    for (int low = 0; low < 2; low++) {
        int y = box.y + low * (box.h - r);
        stamp_draw(c, disc, (SDL_Rect){0, low * r, r, r}, box.x, y, ink);
        canvas_fill(c, (SDL_Rect){box.x + r, y, box.w - 2 * r, r}, ink);
        stamp_draw(c, disc, (SDL_Rect){r, low * r, r, r}, box.x + box.w - r, y, ink);
    }
    canvas_fill(c, box_inset(box, 0, r), ink);
}

// A `wrap_width` of 0 gives one line.
static const stamp *text_stamp(canvas *c, font f, const char *text, int wrap_width)
{
    g_autofree char *description = g_strdup_printf("%d %d %s", f, wrap_width, text);
    const stamp *s = stamp_find(c, description);
    if (s)
        return s;
    g_autofree char *valid = g_strdelimit(g_utf8_make_valid(text, -1), "\t", ' ');
    if (g_utf8_strlen(valid, -1) > MOST_TEXT_CHARACTERS) // textures have a largest size
        *g_utf8_offset_to_pointer(valid, MOST_TEXT_CHARACTERS) = '\0';
    SDL_Color white = colour_of(0xFFFFFF);
    return stamp_add(
        c, description,
        wrap_width ? TTF_RenderUTF8_Blended_Wrapped(c->fonts[f], valid, white, (Uint32)wrap_width)
                   : TTF_RenderUTF8_Blended(c->fonts[f], valid, white));
}

int canvas_text_width(canvas *c, font f, const char *text)
{
    return text_stamp(c, f, text, 0)->width;
}

int canvas_text(canvas *c, SDL_Rect box, pen p, const char *text)
{
    const stamp *s = text_stamp(c, p.font, text, 0);
    int width = MIN(s->width, box.w);
    stamp_draw(c, s, (SDL_Rect){0, 0, width, s->height}, box.x + (box.w - width) * (int)p.align / 2,
               box.y + (box.h - TTF_FontHeight(c->fonts[p.font])) / 2, p.ink);
    return width;
}

int canvas_printf(canvas *c, SDL_Rect box, pen p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return canvas_text(c, box, p, text);
}

int canvas_paragraph(canvas *c, SDL_Rect box, pen p, const char *text)
{
    const stamp *s = text_stamp(c, p.font, text, MAX(box.w, 40));
    stamp_draw(c, s, (SDL_Rect){0, 0, s->width, MIN(s->height, box.h)}, box.x, box.y, p.ink);
    return s->height;
}

bool canvas_hovered(const canvas *c, SDL_Rect box)
{
    return SDL_PointInRect(&c->pointer.at, &box) && SDL_PointInRect(&c->pointer.at, &c->clip);
}

bool canvas_clicked(canvas *c, SDL_Rect box)
{
    const SDL_Point *at = &c->pointer.clicked_at;
    bool hit = c->pointer.clicked && SDL_PointInRect(at, &box) && SDL_PointInRect(at, &c->clip);
    c->pointer.clicked &= !hit;
    return hit;
}

void canvas_scroll(canvas *c, SDL_Rect box, int content_height, int *offset)
{
    int most = MAX(content_height - box.h, 0);
    if (canvas_hovered(c, box))
        *offset += WHEEL_PIXELS * c->pointer.wheel;
    *offset = CLAMP(*offset, 0, most);
    if (!most)
        return;
    int thumb = MAX(box.h * box.h / content_height, 20);
    int y = box.y + (int)((int64_t)(box.h - thumb) * *offset / most);
    canvas_round(c, (SDL_Rect){box.x + box.w - 6, y, 4, thumb}, 2, ink_faded(INK_DIM, 0.6));
}
