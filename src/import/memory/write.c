#include "import/memory/memory.h"

enum { C_LINE_COLUMNS = 76 };

static void append_word(GString *out, const memory_image *image, uint32_t index)
{
    g_string_append_printf(out, "%0*" G_GINT64_MODIFIER "X", (int)(image->width + 3) / 4,
                           image->words[index]);
}

void memory_append_mif(GString *out, const memory_image *image)
{
    g_string_append_printf(out, "-- " MEMORY_MARK "\nDEPTH = %u;\nWIDTH = %u;\n", image->depth,
                           image->width);
    g_string_append(out, "ADDRESS_RADIX = UNS;\nDATA_RADIX = HEX;\nCONTENT BEGIN\n");
    for (uint32_t i = 0; i < image->depth; i++) {
        g_string_append_printf(out, "    %u : ", i);
        append_word(out, image, i);
        g_string_append(out, ";\n");
    }
    g_string_append(out, "END;\n");
}

void memory_append_coe(GString *out, const memory_image *image)
{
    g_string_append_printf(out, "; " MEMORY_MARK " %u words of %u bits.\n", image->depth,
                           image->width);
    g_string_append(out, "memory_initialization_radix = 16;\nmemory_initialization_vector =\n");
    for (uint32_t i = 0; i < image->depth; i++) {
        append_word(out, image, i);
        g_string_append(out, i + 1 < image->depth ? ",\n" : ";\n");
    }
}

void memory_append_hex(GString *out, const memory_image *image)
{
    g_string_append_printf(out, "// " MEMORY_MARK " %u words of %u bits.\n", image->depth,
                           image->width);
    for (uint32_t i = 0; i < image->depth; i++) {
        append_word(out, image, i);
        g_string_append_c(out, '\n');
    }
}

static void append_c_word(GString *out, const memory_image *image, uint32_t index, bool is_signed)
{
    uint64_t word = image->words[index], sign = UINT64_C(1) << (image->width - 1);
    if (!is_signed)
        append_word(g_string_append(out, "0x"), image, index);
    else if (word < sign)
        g_string_append_printf(out, "%" G_GUINT64_FORMAT, word);
    else if (word == UINT64_C(1) << 63)
        g_string_append(out, "INT64_MIN");
    else
        g_string_append_printf(out, "-%" G_GUINT64_FORMAT, sign - (word - sign));
}

void memory_append_c(GString *out, const memory_image *image, const char *name, bool is_signed)
{
    unsigned bits = 8;
    while (bits < image->width)
        bits *= 2;
    if (image->width == 1 && !is_signed)
        g_string_append(out, "\nconst bool");
    else
        g_string_append_printf(out, "\nconst %sint%u_t", is_signed ? "" : "u", bits);
    g_string_append_printf(out, " %s[%u] = {", name, image->depth);
    size_t line_start = 0;
    for (uint32_t i = 0; i < image->depth; i++) {
        if (i == 0 || out->len - line_start > C_LINE_COLUMNS) {
            line_start = out->len;
            g_string_append(out, "\n   ");
        }
        append_c_word(g_string_append_c(out, ' '), image, i, is_signed);
        g_string_append_c(out, ',');
    }
    g_string_append(out, "\n};\n");
}
