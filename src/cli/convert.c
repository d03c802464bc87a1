#include "base/files.h"
#include "cli/cli.h"
#include "import/c/c.h"
#include "import/memory/memory.h"

#include <string.h>

enum { MAX_BITS = 64, MAX_RATE_HZ = 1000000, MARK_WITHIN_BYTES = 64 };

typedef struct {
    char *output, *name;
    int bits, depth, rate_hz;
    gboolean is_signed;
} choices;

static void choices_clear(choices *c)
{
    g_free(c->output);
    g_free(c->name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(choices, choices_clear)

static bool has_extension(const char *path, const char *extension)
{
    const char *found = strrchr(path, '.');
    return found && g_ascii_strcasecmp(found, extension) == 0;
}

static bool check_choices(const choices *c, const char *input, GError **error)
{
    const char *problem = NULL;
    if (!c->output)
        problem = "give the file to write with -o";
    else if (c->bits < 0 || c->bits > MAX_BITS)
        problem = "--bits is from 1 to 64";
    else if (c->depth < 0 || c->depth > MEMORY_MAX_LIMBS)
        problem = "--depth is from 1 to 4194304";
    else if (c->rate_hz < 0 || c->rate_hz > MAX_RATE_HZ)
        problem = "--rate is from 1 to 1000000";
    else if (c->rate_hz && !has_extension(input, ".wav"))
        problem = "--rate is for WAV files";
    else if (!memory_is_file(input) &&
             (c->bits || c->depth || c->name || c->is_signed || !has_extension(c->output, ".c")))
        problem = "the input is not a .mif, .coe, .hex, .mem, .png or .wav file; a design "
                  "converts only to .c, with no other option";
    return !problem || error_set(error, PORCH_ERROR_USAGE, "convert: %s", problem);
}

static bool check_replaceable(const char *path, GError **error)
{
    g_autoptr(GMappedFile) old =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    size_t size = old ? MIN(g_mapped_file_get_length(old), MARK_WITHIN_BYTES) : 0;
    if (size == 0 || g_strstr_len(g_mapped_file_get_contents(old), (gssize)size, MEMORY_MARK))
        return true;
    return error_set(error, PORCH_ERROR_USAGE,
                     "%s: porch did not write this file, so it stays; remove it or choose another",
                     path);
}

static bool append_array(GString *out, const memory_image *image, const choices *c,
                         const char *input, GError **error)
{
    g_autofree char *name = c->name ? g_strdup(c->name) : g_path_get_basename(input);
    if (!c->name) {
        *strrchr(name, '.') = '\0';
        g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    }
    if (!g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*$", name, G_REGEX_DOLLAR_ENDONLY, 0))
        return error_set(error, PORCH_ERROR_USAGE,
                         "convert: '%s' cannot name a C array; give another with --name", name);
    memory_append_c(g_string_append(out, MEMORY_C_PROLOGUE), image, name, c->is_signed);
    return true;
}

static bool convert_file(GString *out, const choices *c, const char *input, GError **error)
{
    void (*append)(GString *, const memory_image *) =
        has_extension(c->output, ".mif")                                       ? memory_append_mif
        : has_extension(c->output, ".coe")                                     ? memory_append_coe
        : has_extension(c->output, ".hex") || has_extension(c->output, ".mem") ? memory_append_hex
                                                                               : NULL;
    if (!append && !has_extension(c->output, ".c"))
        return error_set(error, PORCH_ERROR_USAGE,
                         "convert: the file to write ends in .mif, .coe, .hex, .mem or .c");
    memory_shape shape = {.width = (unsigned)c->bits,
                          .depth = (uint32_t)c->depth,
                          .is_signed = c->is_signed,
                          .scale = true,
                          .sample_rate_hz = (unsigned)c->rate_hz};
    g_autoptr(memory_image) image = memory_read(input, shape, error);
    if (!image)
        return false;
    if (image->width > MAX_BITS)
        return error_at(error, (source_pos){.file = input},
                        "its words have %u bits, and convert writes at most %d", image->width,
                        MAX_BITS);
    if (!append)
        return append_array(out, image, c, input, error);
    append(out, image);
    return true;
}

static bool convert_design(GString *out, cli_call *call, GError **error)
{
    g_autoptr(project) p = project_open(call->words[0], &call->project_options, error);
    if (!p)
        return false;
    if (p->language != PROJECT_C)
        return error_set(error, PORCH_ERROR_USAGE,
                         "convert: %s is not in C, so it has no PORCH_ROM; give a memory's file",
                         p->name);
    g_autoptr(c_native) native = c_native_new(p, error);
    if (native)
        g_string_append(out, native->roms_source);
    return native;
}

static bool run_convert(cli_call *call, GError **error)
{
    g_auto(choices) c = {0};
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &c.output,
         "The file to write: .mif, .coe, .hex, .mem or .c", "FILE"},
        {"bits", 0, 0, G_OPTION_ARG_INT, &c.bits,
         "Bits a word; colours, greys and samples are scaled to it", "N"},
        {"depth", 0, 0, G_OPTION_ARG_INT, &c.depth, "Pad to this many words", "N"},
        {"rate", 0, 0, G_OPTION_ARG_INT, &c.rate_hz, "Resample a WAV file", "HZ"},
        {"signed", 0, 0, G_OPTION_ARG_NONE, &c.is_signed, "Words are two's complement", NULL},
        {"name", 0, 0, G_OPTION_ARG_FILENAME, &c.name, "The array's name in a .c file", "NAME"},
        {0},
    };
    if (!cli_parse_design(call, options, 1, error))
        return false;
    const char *input = call->words[0];
    g_autoptr(GString) out = g_string_new(NULL);
    return check_choices(&c, input, error) && check_replaceable(c.output, error) &&
           (memory_is_file(input) ? convert_file(out, &c, input, error)
                                  : convert_design(out, call, error)) &&
           files_write(c.output, out->str, (gssize)out->len, error);
}

CLI_COMMAND(run_convert, "convert", "FILE|DESIGN -o FILE",
            "Turn a picture, a sound or a design's ROMs into MIF, COE, hex or C", 100);
