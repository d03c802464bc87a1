#include "base/files.h"
#include "import/memory/loader.h"

#include <glib/gstdio.h>
#include <string.h>

enum { MAX_FILE_MIB = 256, MAX_REFILLS = 16 };

typedef struct {
    const char *extension;
    bool (*load)(memory_loader *l);
    bool is_text;
} format;

static const format *format_of(const char *path)
{
    static const format formats[] = {
        {".mif", memory_load_mif, true},  {".coe", memory_load_coe, true},
        {".hex", memory_load_hex, true},  {".mem", memory_load_hex, true},
        {".png", memory_load_png, false}, {".wav", memory_load_wav, false},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(formats); i++) {
        if (g_ascii_strcasecmp(extension, formats[i].extension) == 0)
            return &formats[i];
    }
    return NULL;
}

bool memory_is_file(const char *path)
{
    return format_of(path);
}

bool memory_fail(memory_loader *l, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return error_at(l->error, l->pos, "%s", message);
}

static bool check_size(memory_loader *l, unsigned width, uint64_t depth)
{
    if (width > MEMORY_MAX_WIDTH)
        return memory_fail(l, "a word has at most %d bits", MEMORY_MAX_WIDTH);
    if (depth > MEMORY_MAX_LIMBS / MAX((width + 63) / 64, 1))
        return memory_fail(l, "a memory has at most %d words, and fewer if they are over 64 bits",
                           MEMORY_MAX_LIMBS);
    return true;
}

bool memory_declare(memory_loader *l, unsigned width, uint64_t depth)
{
    l->is_declared = true;
    l->width = width;
    l->depth = depth;
    if (l->shape.depth && depth > l->shape.depth && !l->shape.truncate)
        return memory_fail(l, "the file has %" G_GUINT64_FORMAT " words, but the memory only %u",
                           depth, l->shape.depth);
    return check_size(l, width, l->shape.depth ? l->shape.depth : depth);
}

unsigned memory_number_width(const memory_number *value)
{
    unsigned bits = 0, ones = 0;
    for (unsigned i = 0; i < value->used; i++) {
        ones += (unsigned)__builtin_popcountll(value->limbs[i]);
        if (value->limbs[i])
            bits = 64 * (i + 1) - (unsigned)__builtin_clzll(value->limbs[i]);
    }
    return MAX(bits + (value->is_negative && ones > 1), 1);
}

static void write_limbs(const memory_number *value, unsigned width, uint64_t *limbs)
{
    bool carry = true;
    for (unsigned i = 0; i * 64 < width; i++) {
        uint64_t limb = i < value->used ? value->limbs[i] : 0;
        if (value->is_negative) {
            limb = ~limb + carry;
            carry = carry && limb == 0;
        }
        limbs[i] = limb & UINT64_MAX >> (64 - MIN(width - i * 64, 64));
    }
}

void memory_number_wrap(memory_number *value, unsigned width)
{
    write_limbs(value, width, value->limbs);
    value->used = (width + 63) / 64;
    value->is_negative = false;
}

bool memory_put(memory_loader *l, uint64_t address, const memory_number *value)
{
    unsigned width = memory_number_width(value);
    memory_shape shape = l->shape;
    l->limbs_put += (MAX(width, shape.width) + 63) / 64;
    if (l->limbs_put > (uint64_t)MAX_REFILLS * MEMORY_MAX_LIMBS)
        return memory_fail(l, "the file sets more than %d words in all, the limit",
                           MAX_REFILLS * MEMORY_MAX_LIMBS);
    if (shape.depth && address >= shape.depth)
        return shape.truncate ||
               memory_fail(l, "word %" G_GUINT64_FORMAT " is past the end of a memory of %u words",
                           address, shape.depth);
    if (shape.width && width > shape.width && !shape.truncate)
        return memory_fail(l, "word %" G_GUINT64_FORMAT " needs %u bits, but the memory has %u",
                           address, width, shape.width);
    if (l->image) {
        write_limbs(value, shape.width, &l->image->words[address * l->image->limbs]);
        return true;
    }
    // Where some words are negative, the others need a sign bit too.
    l->has_negative |= value->is_negative;
    l->widest_positive = MAX(l->widest_positive, value->is_negative ? 0 : width);
    if (!l->is_declared)
        l->width = MAX(MAX(l->width, width), l->widest_positive + l->has_negative);
    l->depth = MAX(l->depth, address + 1);
    return check_size(l, l->width, l->depth);
}

bool memory_put_word(memory_loader *l, uint64_t address, uint64_t value)
{
    memory_number number;
    number.limbs[0] = value;
    number.used = 1;
    number.is_negative = false;
    return memory_put(l, address, &number);
}

static bool run(const format *f, memory_loader *l, const char *text)
{
    l->at = text;
    l->pos.line = text ? 1 : 0;
    l->limbs_put = 0;
    if (!f->load(l))
        return false;
    l->pos.line = text ? 1 : 0;
    return l->limbs_put || (l->is_declared && l->depth) ||
           memory_fail(l, "the file holds no words");
}

static bool check_file(memory_loader *l, const format *f)
{
    GStatBuf status;
    if (!f)
        return memory_fail(l, "a memory's file ends in .mif, .coe, .hex, .mem, .png or .wav");
    if (g_stat(l->pos.file, &status) != 0 || !S_ISREG(status.st_mode))
        return memory_fail(l, "there is no such file");
    return status.st_size <= (goffset)MAX_FILE_MIB << 20 ||
           memory_fail(l, "the file is over the limit of %d MiB", MAX_FILE_MIB);
}

memory_image *memory_read(const char *path, memory_shape shape, GError **error)
{
    const format *f = format_of(path);
    memory_loader l = {.shape = shape, .pos = {.file = g_intern_string(path)}, .error = error};
    if (!check_file(&l, f))
        return NULL;
    g_autofree char *text = f->is_text ? files_read_text(path, error) : NULL;
    if ((f->is_text && !text) || ((!shape.width || !shape.depth) && !run(f, &l, text)))
        return NULL;
    l.shape.width = shape.width ? shape.width : MAX(l.width, 1);
    l.shape.depth = shape.depth ? shape.depth : (uint32_t)l.depth;
    if (!check_size(&l, l.shape.width, l.shape.depth))
        return NULL;

    g_autoptr(memory_image) image = g_new(memory_image, 1);
    *image = (memory_image){l.shape.width, l.shape.depth, (l.shape.width + 63) / 64, NULL};
    image->words = g_new0(uint64_t, (size_t)image->depth * image->limbs);
    l.image = image;
    return run(f, &l, text) ? g_steal_pointer(&image) : NULL;
}

void memory_image_free(memory_image *image)
{
    g_free(image->words);
    g_free(image);
}
