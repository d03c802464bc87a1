// A design in C, compiled as the program it also is, under AddressSanitizer and
// UndefinedBehaviorSanitizer.
#include "sim/reference/internal.h"

#include "base/files.h"

#include <inttypes.h>

static bool write_design(const reference *r, const reference_c *source, cache_key *key,
                         GError **error)
{
    const netlist *design = r->layout->design;
    g_autoptr(GString) inputs = g_string_new(NULL);
    g_autoptr(GString) outputs = g_string_new(NULL);
    for (uint32_t i = 0; i < design->ports->len; i++) {
        bool is_input = NET_PORT(design, i)->is_input;
        g_string_append_printf(
            is_input ? inputs : outputs, "    PORCH_%s(%s, %u, 0x%" PRIx64 "u);\n",
            is_input ? "INPUT" : "OUTPUT", source->fields[i], r->layout->positions[i],
            net_mask(net_width(design, NET_PORT(design, i)->node)));
    }
    const char *const pairs[] = {
        "NAME",   net_name(design), "HAS_POWER_ON", source->has_power_on ? "1" : "0",
        "INPUTS", inputs->str,      "OUTPUTS",      outputs->str,
        NULL};
    return reference_write(r, "native_design.c", pairs, key, error);
}

// From version 15 on, clang checks no index of a struct's last array unless it is told to, with an
// option that version 14 refuses.
static void check_last_arrays(GStrvBuilder *argv)
{
    const char *probe[] = {"clang", "-fstrict-flex-arrays=2", "-E", "-x", "c", "/dev/null", NULL};
    if (tool_run_checked(&(tool_call){.argv = probe}, NULL))
        g_strv_builder_add(argv, probe[1]);
}

static bool compile(const reference *r, const reference_c *source, GError **error)
{
    // Shifting into the sign bit wraps like any other overflow; only the distance is checked.
    const char *common[] = {"clang",
                            "-O1",
                            "-g",
                            "-w",
                            "-fwrapv",
                            "-fsanitize=address,undefined",
                            "-fno-sanitize=shift-base",
                            "-fno-sanitize-recover=all",
                            NULL};
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_addv(argv, common);
    check_last_arrays(argv);
    g_strv_builder_addv(argv, (const char **)source->flags);
    g_strv_builder_add_many(argv, "-Dmain=porch_design_main", "-include", source->path, "-c",
                            reference_file(r, "native_design.c"), "-o",
                            reference_file(r, "design.o"), NULL);
    if (!files_write(reference_path(r, "roms.c"), source->roms, -1, error) ||
        !reference_build(r, argv, error))
        return false;

    g_strv_builder_addv(argv, common);
    g_strv_builder_add_many(argv, reference_file(r, "native_main.c"), reference_file(r, "roms.c"),
                            reference_file(r, "design.o"), "-o", reference_file(r, "program"),
                            NULL);
    if (reference_build(r, argv, error))
        return true;
    g_prefix_error(error, "is clang's sanitizer library installed (libclang-rt-dev)? ");
    if (error)
        (*error)->code = PORCH_ERROR_TOOL;
    return false;
}

reference *reference_new_native(const trace_layout *layout, const reference_c *source,
                                GError **error)
{
    g_autofree char *compiler = tool_identity("clang", error);
    g_autoptr(reference) r = compiler ? reference_begin(layout, NULL, "Native C", error) : NULL;
    if (!r)
        return NULL;
    g_autoptr(cache_key) key = cache_key_new("native");
    cache_key_add_text(key, compiler);
    cache_key_add_text(key, source->roms);
    for (const char *const *flag = source->flags; *flag; flag++)
        cache_key_add_text(key, *flag);
    cache_key_add_text(key, source->path);
    cache_key_add_file(key, source->path);
    for (unsigned i = 0; i < layout->design->sources->len; i++)
        cache_key_add_file(key, layout->design->sources->pdata[i]);
    if (!write_design(r, source, key, error) || !reference_write(r, "replay.h", NULL, key, error) ||
        !reference_write(r, "native_main.c", NULL, key, error))
        return NULL;

    if (!reference_load(r, key, "program")) {
        if (!compile(r, source, error))
            return NULL;
        reference_store(r, key, "program");
    }
    r->argv = g_strdupv((char *[]){(char *)reference_path(r, "program"),
                                   (char *)reference_file(r, "result"), NULL});
    return g_steal_pointer(&r);
}
